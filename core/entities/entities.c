/* Adds, moves and removes entities, and tells their index. */
#include "entities/entities.h"

#include "base/error.h"
#include "base/memory.h"

static void restore_places(tl_table *all, const tl_page *gone, tl_page *page) {
    tl_entity_index *index = all->owner;
    tl_entity *entity = (tl_entity *)gone->rows;
    tl_entity *restored = (tl_entity *)page->rows;
    for (uint64_t bits = gone->present | page->present; bits && index->is_built; bits &= bits - 1) {
        const uint64_t bit = bits & (0 - bits);
        tl_entity current = gone->present & bit ? *entity++ : (tl_entity){0},
                  wanted = page->present & bit ? *restored : (tl_entity){0};
        /* After a return to a savepoint, an id may have gone to another kind of entity. */
        if (current.prototype != wanted.prototype)
            tl_index_move(index, tl_page_key(page, bits), &current, (tl_entity){0});
        wanted.node = current.node;
        tl_entity *row = page->present & bit ? restored++ : &current;
        if (current.map == wanted.map && current.x == wanted.x && current.y == wanted.y) {
            *row = wanted;
        } else {
            *row = current;
            tl_index_move(index, tl_page_key(page, bits), row, wanted);
        }
    }
}

static void restore_component(tl_table *rows, const tl_page *gone, tl_page *page) {
    for (uint64_t bits = gone->present ^ page->present; bits; bits &= bits - 1)
        tl_index_refresh(rows->owner, tl_page_key(page, bits));
}

bool tl_entities_init(const tl_schema *schema, tl_entities *entities, tl_undo *undo) {
    tl_entity_index *index = &entities->index;
    TL_ASSERT(!index->is_built);
    if (!entities->all.undo)
        entities->all = (tl_table){.row_size = sizeof(tl_entity),
                                   .undo = undo,
                                   .restored = restore_places,
                                   .owner = index};
    bool ready = TL_RESERVE(schema->context, entities->components, schema->components.count);
    if (ready)
        entities->components.count = schema->components.count;
    for (uint32_t i = 0; i < entities->components.count; i++) {
        tl_table *rows = &entities->components.items[i];
        tl_component_table_init(&schema->components.items[i], rows, undo);
        rows->restored = restore_component;
        rows->owner = index;
    }
    *index =
        (tl_entity_index){schema, &entities->all, entities->components.items, .is_built = false};
    return ready;
}

void tl_entities_free(tl_context *context, tl_entities *entities) {
    for (uint32_t i = 0; i < entities->components.count; i++)
        tl_table_free(context, &entities->components.items[i]);
    tl_free(context, entities->components.items);
    tl_table_free(context, &entities->all);
    tl_index_drop(&entities->index);
}

tilth_status tl_entity_add(tl_context *context, tl_entities *entities, tilth_entity id,
                           tl_entity entity) {
    TL_ASSERT(id > entities->last);
    if (entities->all.count >= context->options.max_entities)
        return TL_FAIL(context, TILTH_ERROR_LIMIT, "more than the limit of %u entities",
                       context->options.max_entities);
    tl_entity *row = tl_table_insert(context, &entities->all, id);
    if (!row)
        return TL_NO_MEMORY(context);
    row->prototype = entity.prototype;
    if (entity.map)
        tl_entity_place(entities, id, row, entity.map, entity.x, entity.y);
    entities->last = id;
    return TILTH_OK;
}

bool tl_entity_move(tl_context *context, tl_entities *entities, tilth_entity id, tilth_map_id map,
                    uint32_t x, uint32_t y) {
    tl_entity *entity = tl_table_edit(context, &entities->all, id);
    if (entity)
        tl_entity_place(entities, id, entity, map, x, y);
    return entity != NULL;
}

bool tl_entity_remove(tl_context *context, tl_entities *entities, tilth_entity id) {
    tl_table *components = entities->components.items;
    for (uint32_t i = 0; i < entities->components.count; i++)
        if (components[i].count > 0 && !tl_table_preserve(context, &components[i], id))
            return false;
    if (!tl_entity_move(context, entities, id, 0, 0, 0))
        return false;
    for (uint32_t i = 0; i < entities->components.count; i++)
        if (components[i].count > 0 && tl_page_with(&components[i], id))
            tl_table_remove(context, &components[i], id);
    tl_table_remove(context, &entities->all, id);
    return true;
}

bool tl_entities_leave_map(tl_context *context, tl_entities *entities, tilth_map_id map) {
    const tilth_rect everywhere = {0, 0, TILTH_MAX_MAP_SIDE, TILTH_MAX_MAP_SIDE};
    tl_entity_list found = {0};
    bool has_room = tl_index_list(&entities->index, map, everywhere, 0, &found);
    tl_sort_entities(&found);
    for (uint32_t i = 0; has_room && i < found.count; i++)
        has_room = tl_entity_move(context, entities, found.items[i], 0, 0, 0);
    tl_free(context, found.items);
    return has_room;
}

tl_field_value *tl_entity_attach(tl_entities *entities, tilth_entity id, uint32_t component) {
    const tl_schema *schema = entities->index.schema;
    tl_table *rows = &entities->components.items[component];
    const uint64_t before = rows->count;
    tl_field_value *row =
        tl_component_add(schema->context, &schema->components.items[component], rows, id);
    if (rows->count > before)
        tl_index_refresh(&entities->index, id);
    return row;
}

bool tl_entity_detach(tl_entities *entities, tilth_entity id, uint32_t component) {
    tl_context *context = entities->index.schema->context;
    tl_table *rows = &entities->components.items[component];
    tl_page *page = tl_page_with(rows, id);
    if (!page || !tl_page_preserve(context, rows, page))
        return !page;
    tl_table_remove(context, rows, id);
    tl_index_refresh(&entities->index, id);
    return true;
}
