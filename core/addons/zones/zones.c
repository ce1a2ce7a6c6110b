/* Edits zones, and keeps the index of each map in step with them. */
#include "addons/zones/zones.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/rect.h"

#include <string.h>

static uint64_t span_bits(int64_t first, int64_t end, int64_t step) {
    uint64_t bits = 0;
    for (int64_t i = TL_MAX(first, 0); i < TL_MIN(end, TL_SQUARE_SIDE); i++)
        bits |= UINT64_C(1) << i * step;
    return bits;
}

uint64_t tl_square_bits(uint64_t key, tilth_rect area) {
    tilth_point corner = tl_square_corner(key);
    int64_t x = area.x - corner.x, y = area.y - corner.y;
    return span_bits(x, x + area.width, 1) * span_bits(y, y + area.height, TL_SQUARE_SIDE);
}

/* Binary search: the index of the first mask whose key is not less. */
static uint32_t find_mask(const tl_zone_masks *masks, uint64_t key) {
    uint32_t low = 0, high = masks->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (masks->items[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint64_t tl_zone_bits(const tl_zone *zone, uint64_t key) {
    uint32_t at = find_mask(&zone->masks, key);
    return at < zone->masks.count && zone->masks.items[at].key == key ? zone->masks.items[at].bits
                                                                      : 0;
}

/* Inserts or replaces a mask, or removes it if it has no bits. The list must have room. */
static void set_mask(tl_zone_masks *masks, tl_zone_mask mask) {
    uint32_t at = find_mask(masks, mask.key);
    uint32_t end = at + (at < masks->count && masks->items[at].key == mask.key),
             kept = mask.bits != 0;
    TL_ASSERT(masks->count + at + kept - end <= masks->capacity && !tl_is_shared(masks->items));
    if (end < masks->count && end != at + kept)
        memmove(masks->items + at + kept, masks->items + end, (masks->count - end) * sizeof mask);
    masks->count += at + kept - end;
    if (kept)
        masks->items[at] = mask;
}

static void drop_if_empty(tl_context *context, tl_table *squares, uint64_t key) {
    const tl_zone_masks *list = tl_table_find(squares, key);
    if (list && list->count == 0)
        tl_table_remove(context, squares, key);
}

static tl_zone_masks *edit_square(tl_context *context, tl_table *squares, uint64_t key) {
    tl_zone_masks *list = tl_table_insert(context, squares, key);
    return list && tl_unshare(context, (void *)&list->items) ? list : NULL;
}

static tl_zone *edit_zone(tl_context *context, tl_zones *zones, tilth_entity id) {
    tl_zone *zone = tl_table_edit(context, &zones->all, id);
    return zone && tl_unshare(context, (void *)&zone->masks.items) ? zone : NULL;
}

static bool make_room(tl_context *context, tl_table *squares, uint64_t key) {
    tl_zone_masks *list = edit_square(context, squares, key);
    return list && TL_RESERVE(context, *list, list->count + 1);
}

static tilth_rect bounds_of(tl_zone_mask mask) {
    tilth_point corner = tl_square_corner(mask.key);
    uint64_t columns = 0;
    for (uint64_t rows = mask.bits; rows; rows >>= TL_SQUARE_SIDE)
        columns |= rows & 0xFF;
    int32_t x = (int32_t)tl_lowest_bit(columns),
            y = (int32_t)tl_lowest_bit(mask.bits) / TL_SQUARE_SIDE;
    return (tilth_rect){corner.x + x, corner.y + y, (int32_t)tl_highest_bit(columns) - x + 1,
                        (int32_t)tl_highest_bit(mask.bits) / TL_SQUARE_SIDE - y + 1};
}

tilth_rect tl_zone_bounds(tl_zone *zone) {
    for (uint32_t i = zone->bounds.width ? zone->masks.count : 0; i < zone->masks.count; i++)
        zone->bounds = tl_rect_union(zone->bounds, bounds_of(zone->masks.items[i]));
    return zone->bounds;
}

/* Sets a zone's tiles in one square, and updates the index. Both must be preserved and unshared. */
static void put(tl_context *context, tl_table *squares, tl_zone *zone, tilth_entity id,
                tl_zone_mask mask) {
    uint64_t old = tl_zone_bits(zone, mask.key);
    if (old & ~mask.bits)
        zone->bounds = (tilth_rect){0};
    else if (zone->bounds.width)
        zone->bounds = tl_rect_union(zone->bounds, bounds_of(mask));
    zone->tiles += tl_count_bits(mask.bits) - tl_count_bits(old);
    set_mask(&zone->masks, mask);
    TL_ASSERT((zone->tiles == 0) == (zone->masks.count == 0));
    set_mask(tl_table_find(squares, mask.key), (tl_zone_mask){id, mask.bits});
    drop_if_empty(context, squares, mask.key);
}

bool tl_zone_put(tl_context *context, tl_zones *zones, tilth_entity id, tl_zone_mask mask) {
    tl_zone *zone = edit_zone(context, zones, id);
    if (!zone)
        return false;
    tl_table *squares = &zones->maps.items[zone->map]->squares;
    bool room = TL_RESERVE(context, zone->masks, zone->masks.count + 1) &&
                make_room(context, squares, mask.key);
    if (room)
        put(context, squares, zone, id, mask);
    else
        drop_if_empty(context, squares, mask.key);
    return room;
}

/* Advances *key, which starts at 0, to the area's next square. False after the last. */
static bool next_square(tilth_rect area, uint64_t *key) {
    tilth_point at = {area.x, area.y};
    if (*key) {
        at = tl_square_corner(*key);
        at.x += TL_SQUARE_SIDE;
        if (at.x >= area.x + area.width)
            at = (tilth_point){area.x, at.y + TL_SQUARE_SIDE};
    }
    *key = tl_square_key((uint32_t)at.x, (uint32_t)at.y);
    return area.width > 0 && area.height > 0 && at.y < area.y + area.height;
}

static bool take_out(tl_context *context, tl_table *squares, tl_zone *zone, tilth_entity id,
                     tilth_rect area) {
    if (area.width == 0 || area.height == 0)
        return true;
    uint64_t first = tl_square_key((uint32_t)area.x, (uint32_t)area.y),
             last = tl_square_key((uint32_t)(area.x + area.width - 1),
                                  (uint32_t)(area.y + area.height - 1));
    for (uint32_t i = find_mask(&zone->masks, last + 1);
         i-- > 0 && zone->masks.items[i].key >= first;) {
        tl_zone_mask mask = zone->masks.items[i];
        uint64_t inside = tl_square_bits(mask.key, area);
        if (!(mask.bits & inside))
            continue;
        if (!edit_square(context, squares, mask.key))
            return false;
        put(context, squares, zone, id, (tl_zone_mask){mask.key, mask.bits & ~inside});
    }
    return true;
}

tilth_status tl_zone_edit(tl_context *context, tl_zones *zones, tilth_entity id, tilth_rect area,
                          bool present) {
    tl_zone *zone = edit_zone(context, zones, id);
    if (!zone)
        return TL_NO_MEMORY(context);
    tl_table *squares = &zones->maps.items[zone->map]->squares;
    uint32_t count = zone->masks.count;
    if (!present)
        return take_out(context, squares, zone, id, area) ? TILTH_OK : TL_NO_MEMORY(context);
    for (uint64_t key = 0; count <= TL_MAX_ZONE_SQUARES && next_square(area, &key);)
        count += tl_zone_bits(zone, key) == 0;
    if (count > TL_MAX_ZONE_SQUARES)
        return TL_FAIL(context, TILTH_ERROR_LIMIT,
                       "a zone can touch at most %d squares of 8x8 tiles", TL_MAX_ZONE_SQUARES);
    bool room = TL_RESERVE(context, zone->masks, count);
    for (uint64_t key = 0; room && next_square(area, &key);)
        room = make_room(context, squares, key);
    for (uint64_t key = 0; next_square(area, &key);) {
        if (room)
            put(context, squares, zone, id,
                (tl_zone_mask){key, tl_zone_bits(zone, key) | tl_square_bits(key, area)});
        else
            drop_if_empty(context, squares, key);
    }
    return room ? TILTH_OK : TL_NO_MEMORY(context);
}

static bool leave_map(tl_context *context, tl_zones *zones, tilth_entity id) {
    tl_zone *zone = edit_zone(context, zones, id);
    if (!zone || !zone->map)
        return zone != NULL;
    tl_zone_index *index = zones->maps.items[zone->map];
    if (!take_out(context, &index->squares, zone, id, (tilth_rect){0, 0, 1 << 16, 1 << 16}) ||
        !tl_table_preserve(context, &index->members, id))
        return false;
    TL_ASSERT(zone->tiles == 0);
    tl_table_remove(context, &index->members, id);
    zone->map = 0;
    return true;
}

void tl_zones_init(tl_zones *zones, tl_undo *undo) {
    zones->all = (tl_table){
        .row_size = sizeof(tl_zone), .undo = undo, .share_or_free = tl_share_or_free_first};
}

static tl_zone_index *need_index(tl_context *context, tl_zones *zones, tilth_map_id map) {
    if (tl_zone_index_of(zones, map))
        return zones->maps.items[map];
    tl_zone_index *index =
        TL_RESERVE(context, zones->maps, map + 1) ? tl_allocate(context, 1, sizeof *index) : NULL;
    if (!index)
        return NULL;
    index->squares = (tl_table){.row_size = sizeof(tl_zone_masks),
                                .undo = zones->all.undo,
                                .share_or_free = tl_share_or_free_first};
    index->members = (tl_table){.row_size = sizeof(uint64_t), .undo = zones->all.undo};
    zones->maps.count = TL_MAX(zones->maps.count, map + 1);
    return zones->maps.items[map] = index;
}

bool tl_zone_set(tl_context *context, tl_zones *zones, tilth_entity id, tilth_map_id map,
                 tilth_entity owner) {
    tl_zone_index *index = need_index(context, zones, map);
    if (!index || (map && !tl_table_insert(context, &index->members, id)))
        return false;
    tl_zone *zone = tl_table_insert(context, &zones->all, id);
    if (!zone && map)
        tl_table_remove(context, &index->members, id);
    if (!zone || (zone->map != map && !leave_map(context, zones, id)))
        return false;
    zone->map = map;
    zone->owner = owner;
    return true;
}

bool tl_zone_preserve(tl_context *context, tl_zones *zones, tilth_entity id) {
    if (!tl_table_find(&zones->all, id))
        return true;
    const tl_zone *zone = edit_zone(context, zones, id);
    if (!zone || !zone->map)
        return zone != NULL;
    tl_zone_index *index = zones->maps.items[zone->map];
    for (uint32_t i = 0; i < zone->masks.count; i++)
        if (!edit_square(context, &index->squares, zone->masks.items[i].key))
            return false;
    return tl_table_preserve(context, &index->members, id);
}

void tl_zone_remove(tl_context *context, tl_zones *zones, tilth_entity id) {
    if (!tl_table_find(&zones->all, id))
        return;
    bool had_memory = leave_map(context, zones, id);
    TL_ASSERT(had_memory);
    tl_table_remove(context, &zones->all, id);
}

bool tl_zones_leave_map(tl_context *context, tl_zones *zones, tilth_map_id map) {
    const tl_zone_index *index = tl_zone_index_of(zones, map);
    for (uint64_t id = 0; index && tl_table_next(&index->members, &id);)
        if (!leave_map(context, zones, id))
            return false;
    return true;
}

void tl_zones_free(tl_context *context, tl_zones *zones) {
    for (uint32_t i = 0; i < zones->maps.count; i++) {
        if (!zones->maps.items[i])
            continue;
        tl_table_free(context, &zones->maps.items[i]->squares);
        tl_table_free(context, &zones->maps.items[i]->members);
        tl_free(context, zones->maps.items[i]);
    }
    tl_table_free(context, &zones->all);
    tl_free(context, (void *)zones->maps.items);
}

bool tl_zones_within(tl_context *context, const tl_zone_index *index, tilth_rect area,
                     tl_entity_list *found) {
    uint32_t west = (uint32_t)area.x, east = west + (uint32_t)area.width - 1, kept = 0;
    for (int32_t y = area.y - area.y % TL_SQUARE_SIDE; area.width > 0 && y < area.y + area.height;
         y += TL_SQUARE_SIDE) {
        const tl_zone_masks *list;
        for (uint64_t key = tl_square_key(west, (uint32_t)y) - 1,
                      last = tl_square_key(east, (uint32_t)y);
             key < last && (list = tl_table_next(&index->squares, &key)) && key <= last;) {
            uint64_t inside = tl_square_bits(key, area);
            for (uint32_t i = 0; i < list->count; i++)
                if ((list->items[i].bits & inside) && !TL_PUSH(context, *found, list->items[i].key))
                    return false;
        }
    }
    tl_sort_entities(found);
    for (uint32_t i = 0; i < found->count; i++)
        if (i == 0 || found->items[i] != found->items[kept - 1])
            found->items[kept++] = found->items[i];
    found->count = kept;
    return true;
}
