/* The public calls on zones. */
#include "addons/zones/addon.h"
#include "world/arguments.h"
#include "world/call_log.h"
#include "world/entities.h"
#include "world/savepoints.h"

#include <inttypes.h>

static tilth_status find_zone(tilth_world *world, tilth_entity id, const tl_zone **zone) {
    tl_entity *entity;
    TL_TRY(tl_find_entity(world, id, &entity));
    *zone = tl_table_find(&tl_zones_of(world)->all, id);
    return *zone
               ? TILTH_OK
               : TL_FAIL(world->context, TILTH_ERROR_ARGUMENT, "entity %" PRIu64 " is no zone", id);
}

typedef struct Change {
    tilth_entity zone, owner;
    tilth_map_id map;
    tilth_rect area;
    bool present;
} Change;

static tilth_status set(tilth_world *world, void *arguments) {
    const Change *change = arguments;
    return tl_zone_set(world->context, tl_zones_of(world), change->zone, change->map, change->owner)
               ? TILTH_OK
               : TL_NO_MEMORY(world->context);
}

static tilth_status edit(tilth_world *world, void *arguments) {
    const Change *change = arguments;
    return tl_zone_edit(world->context, tl_zones_of(world), change->zone, change->area,
                        change->present);
}

tilth_status tilth_zone_set(tilth_world *world, tilth_entity zone, tilth_map_id map,
                            tilth_entity owner) {
    tl_entity *entity;
    tl_map *found;
    TL_LOG_CALL(world, tilth_zone_set(world, zone, map, owner), TL_ZONE_SET, map, zone,
                .numbers = {owner});
    TL_TRY(tl_check_writable(world));
    TL_TRY(tl_find_entity(world, zone, &entity));
    if (map)
        TL_TRY(tl_find_map(world, map, &found));
    if (owner > world->contents->state.entities.last)
        return tl_find_entity(world, owner, &entity);
    const tl_zone *old = tl_table_find(&tl_zones_of(world)->all, zone);
    Change change = {zone, owner, .map = map};
    return old && old->map != map ? tl_all_or_nothing(world, set, &change) : set(world, &change);
}

tilth_status tilth_zone_edit(tilth_world *world, tilth_entity zone, const tilth_rect *area,
                             int32_t present) {
    const tl_zone *found;
    tl_target target;
    TL_TRY(tl_check_writable(world));
    TL_TRY(find_zone(world, zone, &found));
    if (!found->map)
        return TL_FAIL(world->context, TILTH_ERROR_STATE,
                       "zone %" PRIu64 " has no map, and so no tiles", zone);
    TL_TRY(tl_find_target(world, found->map, TILTH_LAYER_TYPE, area, &target));
    TL_LOG_CALL(world, tilth_zone_edit(world, zone, area, present), TL_ZONE_EDIT, .entity = zone,
                .area = target.area, .numbers = {present != 0});
    /* Adding tiles allocates before it changes anything, and removing one tile is a single step.
     * Only removing several can fail halfway. */
    Change change = {zone, .area = target.area, .present = present != 0};
    return present || tl_target_tile_count(&target) == 1 ? edit(world, &change)
                                                         : tl_all_or_nothing(world, edit, &change);
}

tilth_status tilth_zone_get_info(tilth_world *world, tilth_entity entity, tilth_zone_info *info,
                                 size_t size) {
    tl_entity *found;
    TL_NEED(world, info);
    TL_TRY(tl_find_entity(world, entity, &found));
    tl_zone *zone = tl_table_find(&tl_zones_of(world)->all, entity);
    tilth_zone_info own = {0};
    if (zone)
        own = (tilth_zone_info){1, zone->map, zone->owner, .tiles = zone->tiles};
    if (zone && size > offsetof(tilth_zone_info, bounds))
        own.bounds = tl_zone_bounds(zone);
    tl_copy_out(info, size, &own, sizeof own);
    return TILTH_OK;
}

tilth_status tilth_zone_covers(tilth_world *world, tilth_entity zone, int32_t x, int32_t y,
                               int32_t *result) {
    const tl_zone *found;
    TL_NEED(world, result);
    TL_TRY(find_zone(world, zone, &found));
    *result = (uint32_t)x <= UINT16_MAX && (uint32_t)y <= UINT16_MAX &&
              (tl_zone_bits(found, tl_square_key((uint32_t)x, (uint32_t)y)) >>
                   (y % TL_SQUARE_SIDE * TL_SQUARE_SIDE + x % TL_SQUARE_SIDE) &
               1);
    return TILTH_OK;
}

/* Lists the tiles of the masks from `first` up to `end`, which lie in one row of squares. */
static tilth_point *list_rows(const tl_zone_mask *first, const tl_zone_mask *end,
                              tilth_point *tiles) {
    for (int32_t y = 0; y < TL_SQUARE_SIDE; y++) {
        for (const tl_zone_mask *mask = first; mask < end; mask++) {
            tilth_point corner = tl_square_corner(mask->key);
            for (uint64_t bits = mask->bits >> y * TL_SQUARE_SIDE & 0xFF; bits; bits &= bits - 1)
                *tiles++ = (tilth_point){corner.x + (int32_t)tl_lowest_bit(bits), corner.y + y};
        }
    }
    return tiles;
}

tilth_status tilth_zone_tiles(tilth_world *world, tilth_entity zone, const tilth_point **tiles,
                              uint32_t *count) {
    const tl_zone *found;
    TL_NEED(world, tiles);
    TL_NEED(world, count);
    TL_TRY(find_zone(world, zone, &found));
    *count = found->tiles;
    if (!TL_RESERVE(world->context, world->points, *count))
        return TL_NO_MEMORY(world->context);
    const tl_zone_mask *masks = found->masks.items;
    tilth_point *next = world->points.items;
    for (uint32_t first = 0, end = 1; first < found->masks.count; end++) {
        if (end < found->masks.count &&
            tl_square_corner(masks[end].key).y == tl_square_corner(masks[first].key).y)
            continue;
        next = list_rows(masks + first, masks + end, next);
        first = end;
    }
    *tiles = world->points.items;
    return TILTH_OK;
}

static bool list_all(tl_context *context, const tl_table *rows, tl_entity_list *found) {
    for (uint64_t id = 0; tl_table_next(rows, &id);)
        if (!TL_PUSH(context, *found, id))
            return false;
    return true;
}

tilth_status tilth_zone_find(tilth_world *world, tilth_map_id map, const tilth_rect *area,
                             tilth_id component, const tilth_entity **zones, uint32_t *count) {
    tl_target target;
    const tl_component_kind *kind;
    tl_table *having = NULL;
    TL_NEED(world, zones);
    TL_NEED(world, count);
    TL_TRY(map || area ? tl_find_target(world, map, TILTH_LAYER_TYPE, area, &target)
                       : tl_check_readable(world));
    if (component)
        TL_TRY(tl_find_component(world, component, &kind, &having));
    const tl_zones *all = tl_zones_of(world);
    tl_entity_list *found = &world->found;
    found->count = *count = 0;
    const tl_zone_index *index = tl_zone_index_of(all, map);
    bool listed = !map     ? list_all(world->context, &all->all, found)
                  : !index ? true
                  : area   ? tl_zones_within(world->context, index, *area, found)
                           : list_all(world->context, &index->members, found);
    for (uint32_t i = 0; listed && i < found->count; i++)
        if (!having || tl_table_find(having, found->items[i]))
            found->items[(*count)++] = found->items[i];
    *zones = found->items;
    return listed ? TILTH_OK : TL_NO_MEMORY(world->context);
}
