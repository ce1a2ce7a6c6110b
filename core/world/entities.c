/* The public calls on entities and their places. */
#include "world/entities.h"

#include "schema/types.h"
#include "world/addon.h"
#include "world/arguments.h"
#include "world/call_log.h"

#include <inttypes.h>

tilth_status tl_find_entity(tilth_world *world, tilth_entity entity, tl_entity **found) {
    TL_TRY(tl_check_readable(world));
    const tl_entities *entities = &world->contents->state.entities;
    *found = tl_table_find(&entities->all, entity);
    if (*found)
        return TILTH_OK;
    return TL_FAIL(world->context, TILTH_ERROR_UNKNOWN, "entity %" PRIu64 " %s", entity,
                   entity && entity <= entities->last ? "has been removed" : "does not exist");
}

tilth_status tl_find_component(tilth_world *world, tilth_id component,
                               const tl_component_kind **kind, tl_table **rows) {
    TL_TRY(tl_check_readable(world));
    const tl_definition *found =
        tl_schema_find_any(&world->contents->schema, TL_COMPONENT, component);
    if (!found)
        return TL_FAIL(world->context, TILTH_ERROR_UNKNOWN, "there is no component \"%s\"",
                       tl_name_text(world->context, component));
    *kind = &world->contents->schema.components.items[found->slot];
    *rows = &world->contents->state.entities.components.items[found->slot];
    return TILTH_OK;
}

tilth_status tilth_entity_create(tilth_world *world, tilth_id prototype, tilth_entity *entity) {
    TL_NEED(world, entity);
    TL_LOG_CALL(world, tilth_entity_create(world, prototype, entity), TL_ENTITY_CREATE,
                .names = {prototype});
    TL_TRY(tl_check_writable(world));
    if (prototype)
        TL_TRY(tl_check_name(world->context, prototype));
    tl_entities *entities = &world->contents->state.entities;
    TL_TRY(tl_entity_add(world->context, entities, entities->last + 1,
                         (tl_entity){.prototype = prototype}));
    *entity = entities->last;
    return TILTH_OK;
}

tilth_status tilth_entity_remove(tilth_world *world, tilth_entity entity) {
    tl_entity *found;
    TL_LOG_CALL(world, tilth_entity_remove(world, entity), TL_ENTITY_REMOVE, .entity = entity);
    TL_TRY(tl_check_writable(world));
    TL_TRY(tl_find_entity(world, entity, &found));
    if (!tl_addons_prepare_detach(world->contents, entity, true) ||
        !tl_entity_remove(world->context, &world->contents->state.entities, entity))
        return TL_NO_MEMORY(world->context);
    tl_addons_detach_entity(world->contents, entity, true);
    return TILTH_OK;
}

tilth_status tilth_entity_get_info(tilth_world *world, tilth_entity entity, tilth_entity_info *info,
                                   size_t size) {
    tl_entity *found;
    TL_NEED(world, info);
    TL_TRY(tl_find_entity(world, entity, &found));
    tilth_entity_info own = {found->prototype, found->map, found->x, found->y};
    tl_copy_out(info, size, &own, sizeof own);
    return TILTH_OK;
}

tilth_status tilth_entity_is(tilth_world *world, tilth_entity entity, tilth_id prototype,
                             int32_t *result) {
    tl_entity *found;
    TL_NEED(world, result);
    TL_TRY(tl_find_entity(world, entity, &found));
    *result = tl_descends_from(&world->contents->schema, found->prototype, prototype);
    return TILTH_OK;
}

tilth_status tilth_entity_move(tilth_world *world, tilth_entity entity, tilth_map_id map, int32_t x,
                               int32_t y) {
    tl_entity *found;
    tl_target target;
    TL_LOG_CALL(world, tilth_entity_move(world, entity, map, x, y), TL_ENTITY_MOVE, map, entity,
                .area = {x, y, 0, 0});
    TL_TRY(tl_check_writable(world));
    TL_TRY(tl_find_entity(world, entity, &found));
    if (map)
        TL_TRY(tl_find_target(world, map, TILTH_LAYER_TYPE, &(tilth_rect){x, y, 1, 1}, &target));
    tl_state *state = &world->contents->state;
    if (!tl_addons_prepare_detach(world->contents, entity, false) ||
        !tl_entity_move(world->context, &state->entities, entity, map, (uint32_t)x, (uint32_t)y))
        return TL_NO_MEMORY(world->context);
    tl_addons_detach_entity(world->contents, entity, false);
    return TILTH_OK;
}

static tilth_status find_having(tilth_world *world, tilth_id component, tl_table **rows) {
    const tl_component_kind *kind;
    TL_TRY(tl_check_readable(world));
    *rows = &world->contents->state.entities.all;
    return component ? tl_find_component(world, component, &kind, rows) : TILTH_OK;
}

tilth_status tilth_entity_next(tilth_world *world, tilth_id component, tilth_entity *entity) {
    tl_table *rows;
    TL_NEED(world, entity);
    TL_TRY(find_having(world, component, &rows));
    if (!tl_table_next(rows, entity))
        *entity = 0;
    return TILTH_OK;
}

tilth_status tilth_entity_count(tilth_world *world, tilth_id component, uint64_t *count) {
    tl_table *rows;
    TL_NEED(world, count);
    TL_TRY(find_having(world, component, &rows));
    *count = rows->count;
    return TILTH_OK;
}

tilth_status tilth_entity_find(tilth_world *world, tilth_map_id map, const tilth_rect *area,
                               tilth_id component, const tilth_entity **entities, uint32_t *count) {
    tl_target target;
    tl_table *rows;
    TL_NEED(world, entities);
    TL_NEED(world, count);
    TL_TRY(tl_find_target(world, map, TILTH_LAYER_TYPE, area, &target));
    TL_TRY(find_having(world, component, &rows));
    world->found.count = 0;
    if (!tl_index_list(&world->contents->state.entities.index, map, target.area, component,
                       &world->found))
        return TL_NO_MEMORY(world->context);
    tl_sort_entities(&world->found);
    *entities = world->found.items;
    *count = world->found.count;
    return TILTH_OK;
}
