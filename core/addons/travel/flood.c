#include "addons/travel/flood.h"

#include "base/bits.h"

#include <math.h>
#include <string.h>

/* What it takes to spread through a block and to read one, in the unit of `effort`. */
enum { SPREAD_EFFORT = 24, READ_EFFORT = 48 };

/* The flood in one block. */
typedef struct tl_basin {
    tilth_point corner;
    uint64_t fresh_rows; /* those that have tiles yet to spread from */
    uint64_t usable[TL_ROW], wet[TL_ROW];
} tl_basin;

static tl_basin *find_basin(tl_flood *flood, const tl_query *query, tilth_point corner) {
    const tl_map *map = query->costs->map;
    tl_shell *shell = map->schema->shell;
    flood->positions.row_size = sizeof(uint64_t);
    uint64_t *position = tl_rows_insert(shell, &flood->positions, tl_block_key(map, corner));
    if (position && *position)
        return &flood->basins.items[*position - 1];
    const tl_patch *costs = tl_survey_patch(query->costs, corner, false);
    if (!position || !costs || !TL_PUSH(shell, flood->basins, (tl_basin){.corner = corner}))
        return NULL;
    *position = flood->basins.count;
    tl_basin *basin = &flood->basins.items[*position - 1];
    tl_query_usable(query, corner, costs, basin->usable);
    return basin;
}

static void wet_row(tl_basin *basin, uint32_t y, uint64_t tiles) {
    tiles &= basin->usable[y] & ~basin->wet[y];
    basin->wet[y] |= tiles;
    basin->fresh_rows |= (uint64_t)(tiles != 0) << y;
}

static bool pour(tl_flood *flood, const tl_query *query, tilth_point corner,
                 const uint64_t tiles[TL_ROW]) {
    uint64_t any = 0;
    for (uint32_t y = 0; y < TL_ROW; y++)
        any |= tiles[y];
    if (!any || !tl_map_contains(query->costs->map, corner))
        return true;
    tl_basin *basin = find_basin(flood, query, corner);
    if (!basin)
        return false;
    bool was_rising = basin->fresh_rows != 0;
    for (uint32_t y = 0; y < TL_ROW; y++)
        wet_row(basin, y, tiles[y]);
    return was_rising || !basin->fresh_rows ||
           TL_PUSH(query->costs->map->schema->shell, flood->rising,
                   (uint32_t)(basin - flood->basins.items));
}

/* Grows the wet tiles of a row to whole runs of usable ones: east by a carry, west by doubling. */
static uint64_t fill_row(uint64_t wet, uint64_t usable) {
    wet |= ((usable + wet) ^ usable) & usable;
    for (uint32_t shift = 1; shift < TL_ROW; shift *= 2) {
        wet |= wet >> shift & usable;
        usable &= usable >> shift;
    }
    return wet;
}

static void fill_basin(tl_basin *basin) {
    while (basin->fresh_rows) {
        uint32_t y = tl_lowest_bit(basin->fresh_rows);
        basin->fresh_rows &= basin->fresh_rows - 1;
        basin->wet[y] = fill_row(basin->wet[y], basin->usable[y]);
        if (y > 0)
            wet_row(basin, y - 1, basin->wet[y]);
        if (y < TL_ROW - 1)
            wet_row(basin, y + 1, basin->wet[y]);
    }
}

static bool spill(tl_flood *flood, const tl_query *query, uint32_t position, uint32_t side) {
    const tl_basin *basin = &flood->basins.items[position];
    tilth_point step = tl_step((tilth_point){0, 0}, 2 * side);
    uint64_t tiles[TL_ROW] = {0};
    if (side == TL_NORTH)
        tiles[TL_ROW - 1] = basin->wet[0];
    else if (side == TL_SOUTH)
        tiles[0] = basin->wet[TL_ROW - 1];
    else
        for (uint32_t y = 0; y < TL_ROW; y++)
            tiles[y] = side == TL_EAST ? basin->wet[y] >> 63 : basin->wet[y] << 63;
    return pour(flood, query,
                (tilth_point){basin->corner.x + step.x * TL_ROW, basin->corner.y + step.y * TL_ROW},
                tiles);
}

static tl_verdict spread(tl_flood *flood, const tl_query *query) {
    uint32_t position = flood->rising.items[--flood->rising.count];
    tl_basin *basin = &flood->basins.items[position];
    tilth_point target = query->is ? query->from : query->to, block = tl_block_corner(target);
    fill_basin(basin);
    if (tl_same_point(basin->corner, block) &&
        basin->wet[target.y - block.y] >> (target.x - block.x) & 1)
        return TL_JOINED;
    /* The last side is taken up first, so the flood heads for its target. */
    uint32_t across = block.x > basin->corner.x ? TL_EAST : TL_WEST;
    uint32_t down = block.y > basin->corner.y ? TL_SOUTH : TL_NORTH;
    bool wide = tl_apart(block.x, basin->corner.x) > tl_apart(block.y, basin->corner.y);
    uint32_t best = wide ? across : down, second = wide ? down : across;
    const uint32_t sides[TL_SIDES] = {best ^ 2, second ^ 2, second, best};
    for (uint32_t i = 0; i < TL_SIDES; i++)
        if (!spill(flood, query, position, sides[i]))
            return TL_FLOOD_LACKS_MEMORY;
    return TL_UNDECIDED;
}

static tl_verdict seed_first_tile(tl_flood *flood, const tl_query *query) {
    tilth_point corner = tl_block_corner(query->from);
    uint64_t tiles[TL_ROW] = {0};
    tiles[query->from.y - corner.y] = UINT64_C(1) << (query->from.x - corner.x);
    if (flood->blocks_seeded++ > 0)
        return TL_APART;
    return pour(flood, query, corner, tiles) ? TL_UNDECIDED : TL_FLOOD_LACKS_MEMORY;
}

static tl_verdict seed_next_matches(tl_flood *flood, const tl_query *query) {
    tilth_point first, last;
    tl_query_blocks(query, query->reach, &first, &last);
    int32_t columns = (last.x - first.x) / TL_ROW + 1, block = (int32_t)flood->blocks_seeded++;
    tilth_point corner = {first.x + block % columns * TL_ROW, first.y + block / columns * TL_ROW};
    if (corner.y > last.y)
        return TL_APART;
    float is, having = INFINITY;
    uint64_t tiles[TL_ROW];
    bool had_memory = tl_survey_least(query->is, corner, &is) &&
                      (isinf(is) || tl_survey_least(query->having, corner, &having)) &&
                      (isinf(having) || (tl_query_matches(query, corner, tiles) &&
                                         pour(flood, query, corner, tiles)));
    return had_memory ? TL_UNDECIDED : TL_FLOOD_LACKS_MEMORY;
}

static uint64_t blocks_read(const tl_query *query) {
    return query->costs->reads + (query->is ? query->is->reads + query->having->reads : 0);
}

tl_verdict tl_flood_advance(tl_flood *flood, const tl_query *query, uint64_t effort) {
    tl_verdict verdict = TL_UNDECIDED;
    for (uint64_t spent = 0; verdict == TL_UNDECIDED && spent < effort; spent++) {
        uint64_t reads = blocks_read(query);
        if (flood->rising.count > 0) {
            verdict = spread(flood, query);
            spent += SPREAD_EFFORT;
        } else {
            verdict = query->is ? seed_next_matches(flood, query) : seed_first_tile(flood, query);
        }
        spent += (blocks_read(query) - reads) * READ_EFFORT;
    }
    return verdict;
}

void tl_flood_clear(tl_shell *shell, tl_flood *flood) {
    tl_rows_free(shell, &flood->positions);
    memset(&flood->positions, 0, sizeof flood->positions);
    flood->basins.count = flood->rising.count = flood->blocks_seeded = 0;
}

void tl_flood_free(tl_shell *shell, tl_flood *flood) {
    tl_rows_free(shell, &flood->positions);
    tl_free(shell, flood->basins.items);
    tl_free(shell, flood->rising.items);
}
