/* Adds, moves and removes entities, and tells their index. */
#include "entities/entities.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

/* Brings the index from one row of an entity to another. Either may be NULL. */
static void restore_place(tl_entity_index *index, tilth_entity id, const tl_entity *gone,
                          tl_entity *restored) {
    tl_entity row = gone ? *gone : (tl_entity){0};
    const tl_entity wanted = restored ? *restored : (tl_entity){0};
    /* After a return to a savepoint, an id may have gone to another kind of entity. */
    if (row.prototype != wanted.prototype)
        tl_index_move(index, id, &row, 0, 0, 0);
    row.prototype = wanted.prototype;
    if (row.map && !row.node)
        tl_set_place(&row, wanted.map, wanted.x, wanted.y);
    else if (row.map != wanted.map || row.x != wanted.x || row.y != wanted.y)
        tl_index_move(index, id, &row, wanted.map, wanted.x, wanted.y);
    if (restored)
        *restored = row;
}

static void restore_places(tl_table *all, const tl_page *gone, tl_page *page) {
    tl_entity_index *index = all->owner;
    const bool has_same_rows = gone->held == page->held && gone->present == page->present;
    uint32_t at = 0;
    for (uint64_t bits = gone->held | page->held; bits && index->is_built; bits &= bits - 1, at++) {
        if (has_same_rows && memcmp((tl_entity *)gone->rows + at, (tl_entity *)page->rows + at,
                                    sizeof(tl_entity)) == 0)
            continue;
        const tilth_entity id = tl_page_key(page, bits);
        restore_place(index, id, tl_page_has(gone, id) ? tl_row_of(all, gone, id) : NULL,
                      tl_page_has(page, id) ? tl_row_of(all, page, id) : NULL);
    }
}

static void restore_component(tl_table *rows, const tl_page *gone, tl_page *page) {
    const tl_component_kind *kind = rows->user;
    for (uint64_t bits = gone->present ^ page->present; bits; bits &= bits - 1)
        tl_index_refresh(rows->owner, tl_page_key(page, bits), kind->name);
}

bool tl_entities_init(const tl_schema *schema, tl_entities *entities, tl_undo *undo) {
    tl_entity_index *index = &entities->index;
    TL_ASSERT(!index->is_built);
    if (!entities->all.undo)
        entities->all = (tl_table){.row_size = sizeof(tl_entity),
                                   .undo = undo,
                                   .relocations = &entities->relocations,
                                   .restored = restore_places,
                                   .owner = index};
    bool ready = TL_RESERVE(schema->context, entities->found, schema->components.count) &&
                 TL_RESERVE(schema->context, entities->components, schema->components.count);
    if (ready)
        entities->components.count = schema->components.count;
    for (uint32_t i = 0; i < entities->components.count; i++) {
        tl_table *rows = &entities->components.items[i];
        tl_component_table_init(&schema->components.items[i], rows, undo);
        rows->restored = restore_component;
        rows->relocations = &entities->relocations;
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
    tl_free(context, entities->found.items);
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
    tl_table *all = &entities->all;
    tl_page *own = tl_page_with(all, id);
    tl_found_page *found = entities->found.items;
    uint32_t count = 0;
    for (uint32_t i = 0; i < entities->components.count; i++) {
        tl_table *rows = &entities->components.items[i];
        tl_page *page = rows->count > 0 ? tl_page_with(rows, id) : NULL;
        if (page && !tl_page_preserve(context, rows, page))
            return false;
        found[count] = (tl_found_page){rows, page};
        count += page != NULL;
    }
    if (!tl_page_preserve(context, all, own))
        return false;
    tl_entity *entity = tl_row_of(all, own, id);
    if (entities->index.is_built && entity->node)
        tl_index_move(&entities->index, id, entity, 0, 0, 0);
    entity->prototype = 0;
    for (uint32_t i = 0; i < count; i++)
        tl_page_remove(context, found[i].table, found[i].page, id);
    tl_page_remove(context, all, own, id);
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

tl_field_value *tl_entity_attach(tl_entities *entities, tilth_entity id, const tl_entity *entity,
                                 uint32_t component) {
    const tl_schema *schema = entities->index.schema;
    tl_table *rows = &entities->components.items[component];
    const uint64_t before = rows->count;
    tl_field_value *row =
        tl_component_add(schema->context, &schema->components.items[component], rows, id);
    if (rows->count > before && entity->map)
        tl_index_refresh(&entities->index, id, schema->components.items[component].name);
    return row;
}

bool tl_entity_detach(tl_entities *entities, tilth_entity id, uint32_t component) {
    tl_context *context = entities->index.schema->context;
    tl_table *rows = &entities->components.items[component];
    tl_page *page = tl_page_with(rows, id);
    if (!page || !tl_page_preserve(context, rows, page))
        return !page;
    tl_page_remove(context, rows, page, id);
    tl_index_refresh(&entities->index, id,
                     entities->index.schema->components.items[component].name);
    return true;
}
