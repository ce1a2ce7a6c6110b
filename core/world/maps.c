/* The public calls on whole maps, and on variables. */
#include "grid/packing.h"
#include "world/addon.h"
#include "world/call_log.h"
#include "world/savepoints.h"
#include "world/world.h"

#include <float.h>

void tilth_map_options_init(tilth_map_options *options, size_t size) {
    tilth_map_options defaults = {.chunk_side = TL_ROW};
    tl_options_export(options, size, &defaults, sizeof defaults);
}

static tilth_status set_up_map(tilth_world *world, tl_map *map, const tilth_map_options *options) {
    tl_contents *contents = world->contents;
    for (uint32_t i = 0; i < options->tag_count; i++) {
        TL_TRY(tl_check_name(world->context, options->tags[i]));
        TL_TRY(tl_map_set_tag(map, options->tags[i], true));
    }
    TL_TRY(tl_check_wrap(&contents->plan, map));
    return tl_run_generators(&contents->scheduler, &contents->plan, &contents->state, map,
                             map->chunks.items, map->chunks.count);
}

tilth_status tilth_map_create(tilth_world *world, int32_t width, int32_t height,
                              const tilth_map_options *options, tilth_map_id *map) {
    TL_NEED(world, map);
    TL_TRY(tl_check_writable(world));
    tilth_map_options own;
    tilth_map_options_init(&own, sizeof own);
    TL_TRY(tl_options_import(world->context, &own, sizeof own, options));
    if (own.tag_count > 0)
        TL_NEED(world, own.tags);
    TL_LOG_CALL(world, tilth_map_create(world, width, height, options, map), TL_MAP_CREATE,
                .area = {0, 0, width, height}, .numbers = {own.lazy != 0, own.chunk_side, own.wrap},
                .names = {own.fill}, .list = own.tags, .list_count = own.tag_count);
    const tl_definition *fill = tl_schema_find(&world->contents->schema, TL_TYPE, own.fill);
    if (own.fill && (!fill || fill->type.layer != TILTH_LAYER_TYPE))
        return TL_FAIL(world->context, TILTH_ERROR_UNKNOWN, "there is no tile type \"%s\"",
                       tl_name_text(world->context, own.fill));
    tl_map *made;
    tl_state *state = &world->contents->state;
    TL_TRY(tl_state_add_map(state,
                            (tl_map_spec){width, height, own.chunk_side, fill ? fill->slot : 0,
                                          .lazy = own.lazy, .wrap = own.wrap},
                            &made));
    tilth_status status = set_up_map(world, made, &own);
    if (status != TILTH_OK) {
        tl_state_drop_maps(state, made->id - 1);
        return status;
    }
    *map = made->id;
    return TILTH_OK;
}

static tilth_status find_to_change(tilth_world *world, tilth_map_id id, tl_map **map) {
    TL_TRY(tl_check_writable(world));
    TL_TRY(tl_find_map(world, id, map));
    return tl_preserve_map(world, *map);
}

static tilth_status remove_map(tilth_world *world, void *map) {
    tl_state *state = &world->contents->state;
    tilth_map_id id = ((tl_map *)map)->id;
    return tl_addons_detach_map(world->contents, id) &&
                   tl_entities_leave_map(world->context, &state->entities, id)
               ? tl_take_map_out(world, map)
               : TL_NO_MEMORY(world->context);
}

tilth_status tilth_map_remove(tilth_world *world, tilth_map_id map) {
    tl_map *found;
    TL_LOG_CALL(world, tilth_map_remove(world, map), TL_MAP_REMOVE, map);
    TL_TRY(find_to_change(world, map, &found));
    return tl_all_or_nothing(world, remove_map, found);
}

tilth_status tilth_map_get_info(tilth_world *world, tilth_map_id map, tilth_map_info *info,
                                size_t size) {
    tl_map *found;
    TL_NEED(world, info);
    TL_TRY(tl_find_map(world, map, &found));
    tilth_map_info own = {
        (int32_t)found->width, (int32_t)found->height, found->side,   found->columns, found->rows,
        found->paused,         found->lazy != NULL,    found->extent, found->tiles,   found->wrap,
        found->store->revision};
    tl_copy_out(info, size, &own, sizeof own);
    return TILTH_OK;
}

tilth_status tilth_map_pack(tilth_world *world, tilth_map_id map, const tilth_rect *keep) {
    tl_map *found;
    TL_TRY(tl_find_map(world, map, &found));
    if (keep)
        return tl_pack_outside(found, *keep) ? TILTH_OK : TL_NO_MEMORY(world->context);
    tl_map_forget_previews(found);
    tl_addons_drop_caches(world->contents, map);
    return tl_pack_map(found, false) ? TILTH_OK : TL_NO_MEMORY(world->context);
}

tilth_status tilth_map_is_packed(tilth_world *world, tilth_map_id map, int32_t *result) {
    tl_map *found;
    TL_NEED(world, result);
    TL_TRY(tl_find_map(world, map, &found));
    *result = 1;
    for (uint32_t i = 0; *result && i < found->chunks.count; i++)
        for (uint32_t plane = 0; plane < found->schema->planes.count; plane++)
            *result &= found->chunks.items[i]->planes[plane].cells == NULL;
    return TILTH_OK;
}

tilth_status tilth_map_set_paused(tilth_world *world, tilth_map_id map, int32_t paused) {
    tl_map *found;
    TL_LOG_CALL(world, tilth_map_set_paused(world, map, paused), TL_MAP_PAUSE, map,
                .numbers = {paused != 0});
    TL_TRY(find_to_change(world, map, &found));
    found->paused = paused != 0;
    return TILTH_OK;
}

tilth_status tilth_map_set_tag(tilth_world *world, tilth_map_id map, tilth_id tag,
                               int32_t present) {
    tl_map *found;
    TL_LOG_CALL(world, tilth_map_set_tag(world, map, tag, present), TL_MAP_TAG, map,
                .numbers = {present != 0}, .names = {tag});
    TL_TRY(find_to_change(world, map, &found));
    TL_TRY(tl_check_name(world->context, tag));
    return tl_map_set_tag(found, tag, present != 0);
}

tilth_status tilth_map_has_tag(tilth_world *world, tilth_map_id map, tilth_id tag,
                               int32_t *present) {
    tl_map *found;
    TL_NEED(world, present);
    TL_TRY(tl_find_map(world, map, &found));
    *present = tl_map_has_tag(found, tag);
    return TILTH_OK;
}

typedef struct Variable {
    tl_map *map; /* NULL for a world variable */
    uint32_t slot;
    bool dormant;
    double *value;
} Variable;

static tilth_status find_variable(tilth_world *world, tilth_map_id map, tilth_id name,
                                  Variable *found) {
    const tl_schema *schema = &world->contents->schema;
    tl_kind kind = map ? TL_MAP_VARIABLE : TL_WORLD_VARIABLE;
    found->map = NULL;
    TL_TRY(map ? tl_find_map(world, map, &found->map) : tl_check_readable(world));
    const tl_definition *definition = tl_schema_find_any(schema, kind, name);
    if (!definition)
        TL_TRY(tl_schema_need(schema, kind, name, &definition));
    found->dormant = definition->lifetime == TL_DORMANT;
    found->slot = definition->slot;
    found->value =
        (found->map ? found->map->variables : world->contents->state.variables) + found->slot;
    return TILTH_OK;
}

tilth_status tilth_variable_get(tilth_world *world, tilth_map_id map, tilth_id variable,
                                double *value) {
    Variable found;
    TL_NEED(world, value);
    TL_TRY(find_variable(world, map, variable, &found));
    *value = *found.value;
    return TILTH_OK;
}

tilth_status tilth_variable_set(tilth_world *world, tilth_map_id map, tilth_id variable,
                                double value) {
    Variable found;
    TL_LOG_CALL(world, tilth_variable_set(world, map, variable, value), TL_VARIABLE_SET, map,
                .value = value, .names = {variable});
    TL_TRY(tl_check_writable(world));
    TL_TRY(find_variable(world, map, variable, &found));
    if (found.dormant)
        return TL_FAIL(world->context, TILTH_ERROR_UNKNOWN,
                       "\"%s\" is dormant, and can only be read",
                       tl_name_text(world->context, variable));
    if (!(fabs(value) <= FLT_MAX))
        return TL_FAIL(world->context, TILTH_ERROR_ARGUMENT,
                       "\"%s\" cannot hold NaN, infinity or a number so large",
                       tl_name_text(world->context, variable));
    const tl_schema *schema = &world->contents->schema;
    if (fabs(value) >= 0x1p53 &&
        (found.map ? schema->map_variables : schema->world_variables).items[found.slot].integer)
        return TL_FAIL(world->context, TILTH_ERROR_ARGUMENT,
                       "\"%s\" holds integers below 2^53 in size, so it cannot be %.17g",
                       tl_name_text(world->context, variable), value);
    TL_TRY(tl_preserve_map(world, found.map));
    tl_set_variable(&world->contents->plan, &world->contents->state, found.map, found.slot, value);
    return TILTH_OK;
}
