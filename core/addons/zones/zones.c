#include "addons/zones/zones.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/rect.h"

#include <string.h>

static uint64_t span_bits(int64_t first, int64_t end, int64_t step) {
    uint64_t bits = 0;
    for (int64_t i = TL_MAX(first, 0); i < TL_MIN(end, TL_PLOT_SIDE); i++)
        bits |= UINT64_C(1) << i * step;
    return bits;
}

uint64_t tl_square_bits(uint64_t key, tilth_rect area) {
    tilth_point corner = tl_square_corner(key);
    int64_t x = area.x - corner.x, y = area.y - corner.y;
    return span_bits(x, x + area.width, 1) * span_bits(y, y + area.height, TL_PLOT_SIDE);
}

/* The position of the first plot that does not come before the key. */
static uint32_t find_plot(const tl_plots *plots, uint64_t key) {
    uint32_t low = 0, high = plots->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (plots->items[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint64_t tl_zone_bits(const tl_zone *zone, uint64_t key) {
    uint32_t at = find_plot(&zone->plots, key);
    return at < zone->plots.count && zone->plots.items[at].key == key ? zone->plots.items[at].bits
                                                                      : 0;
}

/* There must be room. No bits take the plot out. */
static void set_plot(tl_plots *plots, tl_plot plot) {
    uint32_t at = find_plot(plots, plot.key);
    uint32_t end = at + (at < plots->count && plots->items[at].key == plot.key),
             kept = plot.bits != 0;
    TL_ASSERT(plots->count + at + kept - end <= plots->capacity && !tl_is_shared(plots->items));
    if (end < plots->count && end != at + kept)
        memmove(plots->items + at + kept, plots->items + end, (plots->count - end) * sizeof plot);
    plots->count += at + kept - end;
    if (kept)
        plots->items[at] = plot;
}

static void drop_if_empty(tl_shell *shell, tl_rows *squares, uint64_t key) {
    const tl_plots *list = tl_rows_find(squares, key);
    if (list && list->count == 0)
        tl_rows_remove(shell, squares, key);
}

static tl_plots *edit_square(tl_shell *shell, tl_rows *squares, uint64_t key) {
    tl_plots *list = tl_rows_insert(shell, squares, key);
    return list && tl_unshare(shell, (void *)&list->items) ? list : NULL;
}

static tl_zone *edit_zone(tl_shell *shell, tl_zones *zones, tilth_entity id) {
    tl_zone *zone = tl_rows_edit(shell, &zones->all, id);
    return zone && tl_unshare(shell, (void *)&zone->plots.items) ? zone : NULL;
}

static bool make_room(tl_shell *shell, tl_rows *squares, uint64_t key) {
    tl_plots *list = edit_square(shell, squares, key);
    return list && TL_RESERVE(shell, *list, list->count + 1);
}

static tilth_rect bounds_of(tl_plot plot) {
    tilth_point corner = tl_square_corner(plot.key);
    uint64_t columns = 0;
    for (uint64_t rows = plot.bits; rows; rows >>= TL_PLOT_SIDE)
        columns |= rows & 0xFF;
    int32_t x = (int32_t)tl_lowest_bit(columns),
            y = (int32_t)tl_lowest_bit(plot.bits) / TL_PLOT_SIDE;
    return (tilth_rect){corner.x + x, corner.y + y, (int32_t)tl_highest_bit(columns) - x + 1,
                        (int32_t)tl_highest_bit(plot.bits) / TL_PLOT_SIDE - y + 1};
}

tilth_rect tl_zone_bounds(tl_zone *zone) {
    for (uint32_t i = zone->bounds.width ? zone->plots.count : 0; i < zone->plots.count; i++)
        zone->bounds = tl_rect_around(zone->bounds, bounds_of(zone->plots.items[i]));
    return zone->bounds;
}

/* The zone and the square must be ready to be written. */
static void put(tl_shell *shell, tl_rows *squares, tl_zone *zone, tilth_entity id, tl_plot plot) {
    uint64_t old = tl_zone_bits(zone, plot.key);
    if (old & ~plot.bits)
        zone->bounds = (tilth_rect){0};
    else if (zone->bounds.width)
        zone->bounds = tl_rect_around(zone->bounds, bounds_of(plot));
    zone->tiles += tl_count_bits(plot.bits) - tl_count_bits(old);
    set_plot(&zone->plots, plot);
    TL_ASSERT((zone->tiles == 0) == (zone->plots.count == 0));
    set_plot(tl_rows_find(squares, plot.key), (tl_plot){id, plot.bits});
    drop_if_empty(shell, squares, plot.key);
}

bool tl_zone_put(tl_shell *shell, tl_zones *zones, tilth_entity id, tl_plot plot) {
    tl_zone *zone = edit_zone(shell, zones, id);
    if (!zone)
        return false;
    tl_rows *squares = &zones->maps.items[zone->map]->squares;
    bool room = TL_RESERVE(shell, zone->plots, zone->plots.count + 1) &&
                make_room(shell, squares, plot.key);
    if (room)
        put(shell, squares, zone, id, plot);
    else
        drop_if_empty(shell, squares, plot.key);
    return room;
}

/* Moves *key on to the area's next square, from 0; false after the last. */
static bool next_square(tilth_rect area, uint64_t *key) {
    tilth_point at = {area.x, area.y};
    if (*key) {
        at = tl_square_corner(*key);
        at.x += TL_PLOT_SIDE;
        if (at.x >= area.x + area.width)
            at = (tilth_point){area.x, at.y + TL_PLOT_SIDE};
    }
    *key = tl_square_key((uint32_t)at.x, (uint32_t)at.y);
    return area.width > 0 && area.height > 0 && at.y < area.y + area.height;
}

static bool take_out(tl_shell *shell, tl_rows *squares, tl_zone *zone, tilth_entity id,
                     tilth_rect area) {
    if (area.width == 0 || area.height == 0)
        return true;
    uint64_t first = tl_square_key((uint32_t)area.x, (uint32_t)area.y),
             last = tl_square_key((uint32_t)(area.x + area.width - 1),
                                  (uint32_t)(area.y + area.height - 1));
    for (uint32_t i = find_plot(&zone->plots, last + 1);
         i-- > 0 && zone->plots.items[i].key >= first;) {
        tl_plot plot = zone->plots.items[i];
        uint64_t inside = tl_square_bits(plot.key, area);
        if (!(plot.bits & inside))
            continue;
        if (!edit_square(shell, squares, plot.key))
            return false;
        put(shell, squares, zone, id, (tl_plot){plot.key, plot.bits & ~inside});
    }
    return true;
}

tilth_status tl_zone_edit(tl_shell *shell, tl_zones *zones, tilth_entity id, tilth_rect area,
                          bool present) {
    tl_zone *zone = edit_zone(shell, zones, id);
    if (!zone)
        return TL_NO_MEMORY(shell);
    tl_rows *squares = &zones->maps.items[zone->map]->squares;
    uint32_t count = zone->plots.count;
    if (!present)
        return take_out(shell, squares, zone, id, area) ? TILTH_OK : TL_NO_MEMORY(shell);
    for (uint64_t key = 0; count <= TL_MAX_PLOTS && next_square(area, &key);)
        count += tl_zone_bits(zone, key) == 0;
    if (count > TL_MAX_PLOTS)
        return TL_FAIL(shell, TILTH_ERROR_LIMIT, "a zone can touch at most %d squares of 8x8 tiles",
                       TL_MAX_PLOTS);
    bool room = TL_RESERVE(shell, zone->plots, count);
    for (uint64_t key = 0; room && next_square(area, &key);)
        room = make_room(shell, squares, key);
    for (uint64_t key = 0; next_square(area, &key);) {
        if (room)
            put(shell, squares, zone, id,
                (tl_plot){key, tl_zone_bits(zone, key) | tl_square_bits(key, area)});
        else
            drop_if_empty(shell, squares, key);
    }
    return room ? TILTH_OK : TL_NO_MEMORY(shell);
}

static bool leave_map(tl_shell *shell, tl_zones *zones, tilth_entity id) {
    tl_zone *zone = edit_zone(shell, zones, id);
    if (!zone || !zone->map)
        return zone != NULL;
    tl_zoning *zoning = zones->maps.items[zone->map];
    if (!take_out(shell, &zoning->squares, zone, id, (tilth_rect){0, 0, 1 << 16, 1 << 16}) ||
        !tl_rows_preserve(shell, &zoning->members, id))
        return false;
    TL_ASSERT(zone->tiles == 0);
    tl_rows_remove(shell, &zoning->members, id);
    zone->map = 0;
    return true;
}

void tl_zones_init(tl_zones *zones, tl_undo *undo) {
    zones->all =
        (tl_rows){.row_size = sizeof(tl_zone), .undo = undo, .own_blocks = tl_own_first_member};
}

static tl_zoning *need_zoning(tl_shell *shell, tl_zones *zones, tilth_map_id map) {
    if (tl_zoning_of(zones, map))
        return zones->maps.items[map];
    tl_zoning *zoning =
        TL_RESERVE(shell, zones->maps, map + 1) ? tl_allocate(shell, 1, sizeof *zoning) : NULL;
    if (!zoning)
        return NULL;
    zoning->squares = (tl_rows){
        .row_size = sizeof(tl_plots), .undo = zones->all.undo, .own_blocks = tl_own_first_member};
    zoning->members = (tl_rows){.row_size = sizeof(uint64_t), .undo = zones->all.undo};
    zones->maps.count = TL_MAX(zones->maps.count, map + 1);
    return zones->maps.items[map] = zoning;
}

bool tl_zone_set(tl_shell *shell, tl_zones *zones, tilth_entity id, tilth_map_id map,
                 tilth_entity owner) {
    tl_zoning *zoning = need_zoning(shell, zones, map);
    if (!zoning || (map && !tl_rows_insert(shell, &zoning->members, id)))
        return false;
    tl_zone *zone = tl_rows_insert(shell, &zones->all, id);
    if (!zone && map)
        tl_rows_remove(shell, &zoning->members, id);
    if (!zone || (zone->map != map && !leave_map(shell, zones, id)))
        return false;
    zone->map = map;
    zone->owner = owner;
    return true;
}

bool tl_zone_preserve(tl_shell *shell, tl_zones *zones, tilth_entity id) {
    if (!tl_rows_find(&zones->all, id))
        return true;
    const tl_zone *zone = edit_zone(shell, zones, id);
    if (!zone || !zone->map)
        return zone != NULL;
    tl_zoning *zoning = zones->maps.items[zone->map];
    for (uint32_t i = 0; i < zone->plots.count; i++)
        if (!edit_square(shell, &zoning->squares, zone->plots.items[i].key))
            return false;
    return tl_rows_preserve(shell, &zoning->members, id);
}

void tl_zone_remove(tl_shell *shell, tl_zones *zones, tilth_entity id) {
    if (!tl_rows_find(&zones->all, id))
        return;
    bool had_memory = leave_map(shell, zones, id);
    TL_ASSERT(had_memory);
    tl_rows_remove(shell, &zones->all, id);
}

bool tl_zones_leave_map(tl_shell *shell, tl_zones *zones, tilth_map_id map) {
    const tl_zoning *zoning = tl_zoning_of(zones, map);
    for (uint64_t id = 0; zoning && tl_rows_next(&zoning->members, &id);)
        if (!leave_map(shell, zones, id))
            return false;
    return true;
}

void tl_zones_free(tl_shell *shell, tl_zones *zones) {
    for (uint32_t i = 0; i < zones->maps.count; i++) {
        if (!zones->maps.items[i])
            continue;
        tl_rows_free(shell, &zones->maps.items[i]->squares);
        tl_rows_free(shell, &zones->maps.items[i]->members);
        tl_free(shell, zones->maps.items[i]);
    }
    tl_rows_free(shell, &zones->all);
    tl_free(shell, (void *)zones->maps.items);
}

bool tl_zones_within(tl_shell *shell, const tl_zoning *zoning, tilth_rect area,
                     tl_entity_list *found) {
    uint32_t west = (uint32_t)area.x, east = west + (uint32_t)area.width - 1, kept = 0;
    for (int32_t y = area.y - area.y % TL_PLOT_SIDE; area.width > 0 && y < area.y + area.height;
         y += TL_PLOT_SIDE) {
        const tl_plots *list;
        for (uint64_t key = tl_square_key(west, (uint32_t)y) - 1,
                      last = tl_square_key(east, (uint32_t)y);
             key < last && (list = tl_rows_next(&zoning->squares, &key)) && key <= last;) {
            uint64_t inside = tl_square_bits(key, area);
            for (uint32_t i = 0; i < list->count; i++)
                if ((list->items[i].bits & inside) && !TL_PUSH(shell, *found, list->items[i].key))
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
