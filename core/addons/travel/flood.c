/* A bit-parallel flood fill over 64x64 blocks. */
#include "addons/travel/flood.h"

#include "base/bits.h"

#include <math.h>
#include <string.h>

/* The cost of filling a block and of reading one from the map, in the unit of `effort`. */
enum { SPREAD_EFFORT = 24, READ_EFFORT = 48 };

/* The flood in one block. */
typedef struct tl_flood_block {
    tilth_point corner;
    uint64_t fresh_rows; /* a bit for each row with tiles that it has yet to spread from */
    uint64_t usable[TL_ROW], reached[TL_ROW];
} tl_flood_block;

static tl_flood_block *find_block(tl_flood *flood, const tl_query *query, tilth_point corner) {
    const tl_map *map = query->costs->map;
    tl_context *context = map->schema->context;
    flood->positions.row_size = sizeof(uint64_t);
    uint64_t *position = tl_table_insert(context, &flood->positions, tl_block_key(map, corner));
    if (position && *position)
        return &flood->blocks.items[*position - 1];
    const tl_cost_block *costs = tl_cost_cache_block(query->costs, corner, false);
    if (!position || !costs || !TL_PUSH(context, flood->blocks, (tl_flood_block){.corner = corner}))
        return NULL;
    *position = flood->blocks.count;
    tl_flood_block *flooded = &flood->blocks.items[*position - 1];
    tl_query_usable(query, corner, costs, flooded->usable);
    return flooded;
}

static void reach_row(tl_flood_block *flooded, uint32_t y, uint64_t tiles) {
    tiles &= flooded->usable[y] & ~flooded->reached[y];
    flooded->reached[y] |= tiles;
    flooded->fresh_rows |= (uint64_t)(tiles != 0) << y;
}

static bool add_tiles(tl_flood *flood, const tl_query *query, tilth_point corner,
                      const uint64_t tiles[TL_ROW]) {
    uint64_t any = 0;
    for (uint32_t y = 0; y < TL_ROW; y++)
        any |= tiles[y];
    if (!any)
        return true;
    tl_flood_block *flooded = find_block(flood, query, corner);
    if (!flooded)
        return false;
    bool was_pending = flooded->fresh_rows != 0;
    for (uint32_t y = 0; y < TL_ROW; y++)
        reach_row(flooded, y, tiles[y]);
    return was_pending || !flooded->fresh_rows ||
           TL_PUSH(query->costs->map->schema->context, flood->pending,
                   (uint32_t)(flooded - flood->blocks.items));
}

/* Extends the reached tiles of a row over whole runs of usable ones: eastward by the carry of an
 * addition, and westward by doubling shifts. */
static uint64_t fill_row(uint64_t reached, uint64_t usable) {
    reached |= ((usable + reached) ^ usable) & usable;
    for (uint32_t shift = 1; shift < TL_ROW; shift *= 2) {
        reached |= reached >> shift & usable;
        usable &= usable >> shift;
    }
    return reached;
}

static void fill_block(tl_flood_block *flooded) {
    while (flooded->fresh_rows) {
        uint32_t y = tl_lowest_bit(flooded->fresh_rows);
        flooded->fresh_rows &= flooded->fresh_rows - 1;
        flooded->reached[y] = fill_row(flooded->reached[y], flooded->usable[y]);
        if (y > 0)
            reach_row(flooded, y - 1, flooded->reached[y]);
        if (y < TL_ROW - 1)
            reach_row(flooded, y + 1, flooded->reached[y]);
    }
}

static bool spill(tl_flood *flood, const tl_query *query, uint32_t position, uint32_t side) {
    const tl_flood_block *flooded = &flood->blocks.items[position];
    const tl_map *map = query->costs->map;
    const tilth_point corner = flooded->corner;
    /* A tile on that side of the block, and the one beyond it. */
    const tilth_point from = {
        side == TL_EAST ? TL_MIN(corner.x + TL_ROW, (int32_t)map->width) - 1 : corner.x,
        side == TL_SOUTH ? TL_MIN(corner.y + TL_ROW, (int32_t)map->height) - 1 : corner.y};
    const tilth_point to = tl_map_step(map, from, 2 * side);
    uint64_t tiles[TL_ROW] = {0};
    if (!tl_map_contains(map, to))
        return true;
    if (side == TL_NORTH || side == TL_SOUTH)
        tiles[to.y % TL_ROW] = flooded->reached[from.y % TL_ROW];
    else
        for (uint32_t y = 0; y < TL_ROW; y++)
            tiles[y] = (flooded->reached[y] >> from.x % TL_ROW & 1) << to.x % TL_ROW;
    return add_tiles(flood, query, tl_block_corner(to), tiles);
}

static tl_flood_result spread(tl_flood *flood, const tl_query *query) {
    uint32_t position = flood->pending.items[--flood->pending.count];
    tl_flood_block *flooded = &flood->blocks.items[position];
    tilth_point target = query->is ? query->from : query->to, block = tl_block_corner(target);
    fill_block(flooded);
    if (tl_same_point(flooded->corner, block) &&
        flooded->reached[target.y - block.y] >> (target.x - block.x) & 1)
        return TL_CONNECTED;
    /* `pending` is a stack, so the side that faces the target goes on last. */
    uint32_t across = block.x > flooded->corner.x ? TL_EAST : TL_WEST;
    uint32_t down = block.y > flooded->corner.y ? TL_SOUTH : TL_NORTH;
    bool wide =
        tl_difference(block.x, flooded->corner.x) > tl_difference(block.y, flooded->corner.y);
    uint32_t best = wide ? across : down, second = wide ? down : across;
    const uint32_t sides[TL_SIDES] = {best ^ 2, second ^ 2, second, best};
    for (uint32_t i = 0; i < TL_SIDES; i++)
        if (!spill(flood, query, position, sides[i]))
            return TL_FLOOD_LACKS_MEMORY;
    return TL_UNDECIDED;
}

static tl_flood_result seed_first_tile(tl_flood *flood, const tl_query *query) {
    tilth_point corner = tl_block_corner(query->from);
    uint64_t tiles[TL_ROW] = {0};
    tiles[query->from.y - corner.y] = UINT64_C(1) << (query->from.x - corner.x);
    if (flood->blocks_seeded++ > 0)
        return TL_DISCONNECTED;
    return add_tiles(flood, query, corner, tiles) ? TL_UNDECIDED : TL_FLOOD_LACKS_MEMORY;
}

static tl_flood_result seed_next_matches(tl_flood *flood, const tl_query *query) {
    const tl_block_range range = tl_query_blocks(query, query->reach);
    if (flood->blocks_seeded >= range.count)
        return TL_DISCONNECTED;
    const tilth_point corner = tl_query_block(query, range, flood->blocks_seeded++);
    float is, having = INFINITY;
    uint64_t tiles[TL_ROW];
    bool had_memory = tl_cost_cache_least(query->is, corner, &is) &&
                      (isinf(is) || tl_cost_cache_least(query->having, corner, &having)) &&
                      (isinf(having) || (tl_query_matches(query, corner, tiles) &&
                                         add_tiles(flood, query, corner, tiles)));
    return had_memory ? TL_UNDECIDED : TL_FLOOD_LACKS_MEMORY;
}

static uint64_t blocks_read(const tl_query *query) {
    return query->costs->reads + (query->is ? query->is->reads + query->having->reads : 0);
}

tl_flood_result tl_flood_advance(tl_flood *flood, const tl_query *query, uint64_t effort) {
    tl_flood_result outcome = TL_UNDECIDED;
    for (uint64_t spent = 0; outcome == TL_UNDECIDED && spent < effort; spent++) {
        uint64_t reads = blocks_read(query);
        if (flood->pending.count > 0) {
            outcome = spread(flood, query);
            spent += SPREAD_EFFORT;
        } else {
            outcome = query->is ? seed_next_matches(flood, query) : seed_first_tile(flood, query);
        }
        spent += (blocks_read(query) - reads) * READ_EFFORT;
    }
    return outcome;
}

void tl_flood_clear(tl_context *context, tl_flood *flood) {
    if (!flood->blocks_seeded)
        return;
    tl_table_free(context, &flood->positions);
    memset(&flood->positions, 0, sizeof flood->positions);
    flood->blocks.count = flood->pending.count = flood->blocks_seeded = 0;
}

void tl_flood_free(tl_context *context, tl_flood *flood) {
    tl_table_free(context, &flood->positions);
    tl_free(context, flood->blocks.items);
    tl_free(context, flood->pending.items);
}
