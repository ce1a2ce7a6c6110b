/* Adds, moves and removes entities, and keeps their spatial index current. */
#include "entities/entities.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>

enum { SQUARE = 8 };

static uint64_t square_key(tilth_map_id map, uint32_t x, uint32_t y) {
    return (uint64_t)map << 32 | (uint64_t)(y / SQUARE) << 16 | x / SQUARE;
}

bool tl_entities_init(const tl_schema *schema, tl_entities *entities, tl_undo *undo) {
    if (!entities->all.undo) {
        entities->all = (tl_table){.row_size = sizeof(tl_entity), .undo = undo};
        entities->squares = (tl_table){.row_size = sizeof(tl_entity_list),
                                       .undo = undo,
                                       .share_or_free = tl_share_or_free_first};
    }
    bool ready = TL_RESERVE(schema->context, entities->components, schema->components.count);
    if (ready)
        entities->components.count = schema->components.count;
    for (uint32_t i = 0; i < entities->components.count; i++)
        tl_component_table_init(&schema->components.items[i], &entities->components.items[i], undo);
    return ready;
}

void tl_entities_free(tl_context *context, tl_entities *entities) {
    for (uint32_t i = 0; i < entities->components.count; i++)
        tl_table_free(context, &entities->components.items[i]);
    tl_free(context, entities->components.items);
    tl_table_free(context, &entities->squares);
    tl_table_free(context, &entities->all);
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
    *row = entity;
    entities->last = id;
    return TILTH_OK;
}

static void drop_if_empty(tl_context *context, tl_entities *entities, uint64_t key) {
    const tl_entity_list *square = tl_table_find(&entities->squares, key);
    if (square && square->count == 0)
        tl_table_remove(context, &entities->squares, key);
}

static bool preserve_square(tl_context *context, tl_entities *entities, uint64_t key) {
    tl_entity_list *square = tl_table_edit(context, &entities->squares, key);
    return square && tl_unshare(context, (void *)&square->items) &&
           tl_table_preserve(context, &entities->all, square->items[square->count - 1]);
}

static void leave_square(tl_context *context, tl_entities *entities, uint64_t key, uint32_t slot) {
    tl_entity_list *square = tl_table_find(&entities->squares, key);
    TL_ASSERT(slot < square->count && !tl_is_shared(square->items));
    square->items[slot] = square->items[--square->count];
    ((tl_entity *)tl_table_find(&entities->all, square->items[slot]))->slot = slot;
    if (square->count == 0)
        tl_table_remove(context, &entities->squares, key);
}

bool tl_entity_move(tl_context *context, tl_entities *entities, tilth_entity id, tilth_map_id map,
                    uint32_t x, uint32_t y) {
    tl_entity *entity = tl_table_edit(context, &entities->all, id);
    if (!entity)
        return false;
    tl_entity moved = {entity->prototype, map, (uint16_t)(map ? x : 0), (uint16_t)(map ? y : 0),
                       entity->slot};
    uint64_t from = square_key(entity->map, entity->x, entity->y),
             to = square_key(map, moved.x, moved.y);
    bool leaves = from != to && entity->map;
    if (leaves && !preserve_square(context, entities, from))
        return false;
    if (from != to && map) {
        tl_entity_list *square = tl_table_insert(context, &entities->squares, to);
        if (!square || !tl_unshare(context, (void *)&square->items) ||
            !TL_PUSH(context, *square, id)) {
            drop_if_empty(context, entities, to);
            return false;
        }
        moved.slot = square->count - 1;
    }
    if (leaves)
        leave_square(context, entities, from, entity->slot);
    *entity = moved;
    return true;
}

bool tl_entity_remove(tl_context *context, tl_entities *entities, tilth_entity id) {
    tl_table *components = entities->components.items;
    for (uint32_t i = 0; i < entities->components.count; i++)
        if (!tl_table_preserve(context, &components[i], id))
            return false;
    if (!tl_entity_move(context, entities, id, 0, 0, 0))
        return false;
    for (uint32_t i = 0; i < entities->components.count; i++)
        if (tl_table_find(&components[i], id))
            tl_table_remove(context, &components[i], id);
    tl_table_remove(context, &entities->all, id);
    return true;
}

bool tl_entities_leave_map(tl_context *context, tl_entities *entities, tilth_map_id map) {
    const tl_entity_list *square;
    for (uint64_t key = square_key(map, 0, 0) - 1;
         (square = tl_table_next(&entities->squares, &key)) && key >> 32 == map; key--)
        if (!tl_entity_move(context, entities, square->items[square->count - 1], 0, 0, 0))
            return false;
    return true;
}

/* Counting first takes one allocation for each square, where inserting one by one takes several. */
bool tl_entities_index(tl_context *context, tl_entities *entities) {
    tl_entity *entity;
    tl_entity_list *square;
    for (uint64_t id = 0; (entity = tl_table_next(&entities->all, &id));) {
        if (!entity->map)
            continue;
        square = tl_table_insert(context, &entities->squares,
                                 square_key(entity->map, entity->x, entity->y));
        if (!square)
            return false;
        entity->slot = square->count++;
    }
    for (uint64_t key = 0; (square = tl_table_next(&entities->squares, &key));)
        if (!TL_RESERVE(context, *square, square->count))
            return false;
    for (uint64_t id = 0; (entity = tl_table_next(&entities->all, &id));) {
        if (!entity->map)
            continue;
        square = tl_table_find(&entities->squares, square_key(entity->map, entity->x, entity->y));
        square->items[entity->slot] = id;
    }
    return true;
}

static int compare_ids(const void *a, const void *b) {
    tilth_entity first = *(const tilth_entity *)a, second = *(const tilth_entity *)b;
    return (first > second) - (first < second);
}

void tl_sort_entities(tl_entity_list *list) {
    if (list->count > 1)
        qsort(list->items, list->count, sizeof(tilth_entity), compare_ids);
}

bool tl_entities_within(tl_context *context, const tl_entities *entities, tilth_map_id map,
                        tilth_rect area, const tl_table *having, tl_entity_list *found) {
    uint32_t west = (uint32_t)area.x, north = (uint32_t)area.y, width = (uint32_t)area.width,
             height = (uint32_t)area.height;
    found->count = 0;
    for (uint32_t y = north - north % SQUARE; width > 0 && y < north + height; y += SQUARE) {
        const tl_entity_list *square;
        for (uint64_t key = square_key(map, west, y) - 1;
             (square = tl_table_next(&entities->squares, &key)) &&
             key <= square_key(map, west + width - 1, y);) {
            for (uint32_t i = 0; i < square->count; i++) {
                const tl_entity *entity = tl_table_find(&entities->all, square->items[i]);
                bool wanted = entity->x - west < width && entity->y - north < height &&
                              (!having || tl_table_find(having, square->items[i]));
                if (wanted && !TL_PUSH(context, *found, square->items[i]))
                    return false;
            }
        }
    }
    tl_sort_entities(found);
    return true;
}
