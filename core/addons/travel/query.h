/* The parameters of one search, and the integer weights in which it counts.
 *
 * A tile's weight is its cost times a power of two, and a step's weight is that times TL_STRAIGHT
 * or TL_DIAGONAL. So sums are exact, and paths of equal cost tie in whatever order their steps are
 * added. */
#ifndef TILTH_ADDONS_TRAVEL_QUERY_H
#define TILTH_ADDONS_TRAVEL_QUERY_H

#include "addons/travel/cost_cache.h"
#include "base/memory.h"
#include "grid/directions.h"

#include <stdlib.h>

#define TL_FINEST_SCALE 0x1p24F

/* The most that a path may weigh. One more step and an estimate still fit in 63 bits. */
#define TL_HEAVIEST (UINT64_C(1) << 61)

typedef struct tl_query {
    tl_cost_cache *costs;
    tl_cost_cache *is,
        *having; /* the conditions of a search for the nearest; NULL when `to` is given */
    tilth_point from, to;
    tilth_point period; /* see tl_period_of */
    uint32_t moves;
    int32_t reach; /* the most moves away from `from` that a path may go; never 0 */
    float scale;
    uint64_t limit; /* the most that the path may weigh */
} tl_query;

/* A tile's weight: at least 1, even for a negative cost, and capped where a single step exceeds
 * TL_HEAVIEST. */
static inline uint64_t tl_weight(float cost, float scale) {
    /* Positive floats sort as their bits do, so one comparison finds both rare cases. */
    const tl_cell lightest = {.number = 1}, heaviest = {.number = 0x1p49F};
    const tl_cell scaled = {.number = cost * scale};
    if (scaled.bits - lightest.bits <= heaviest.bits - lightest.bits)
        return (uint64_t)(int64_t)scaled.number;
    return scaled.integer < lightest.integer ? 1 : UINT64_C(1) << 49;
}

static inline uint64_t tl_step_weight(uint64_t weight, uint32_t direction) {
    return weight * (direction % 2 ? TL_DIAGONAL : TL_STRAIGHT);
}

static inline uint32_t tl_difference(int32_t a, int32_t b) {
    return (uint32_t)abs(a - b);
}

/* The length of each side that wraps, and else INT32_MAX. */
static inline tilth_point tl_period_of(const tl_map *map) {
    return (tilth_point){map->wrap & TILTH_WRAP_X ? (int32_t)map->width : INT32_MAX,
                         map->wrap & TILTH_WRAP_Y ? (int32_t)map->height : INT32_MAX};
}

/* The shorter way around, on a side that wraps. */
static inline uint32_t tl_apart(int32_t a, int32_t b, int32_t period) {
    const uint32_t direct = tl_difference(a, b);
    return TL_MIN(direct, (uint32_t)period - direct);
}

/* The number of moves between two tiles on open ground. */
static inline uint32_t tl_moves_between(const tl_query *query, tilth_point a, tilth_point b,
                                        uint32_t moves) {
    uint32_t across = tl_apart(a.x, b.x, query->period.x),
             down = tl_apart(a.y, b.y, query->period.y);
    return moves == TL_DIRECTIONS ? TL_MAX(across, down) : across + down;
}

/* The weight of a path that goes so far across and down, if every tile weighed 1. */
static inline uint64_t tl_open_weight(uint32_t across, uint32_t down, uint32_t moves) {
    uint32_t saved =
        moves == TL_DIRECTIONS ? TL_MIN(across, down) * (2 * TL_STRAIGHT - TL_DIAGONAL) : 0;
    return (across + down) * TL_STRAIGHT - saved;
}

/* The same between two tiles. */
static inline uint64_t tl_open_distance(const tl_query *query, tilth_point a, tilth_point b,
                                        uint32_t moves) {
    return tl_open_weight(tl_apart(a.x, b.x, query->period.x), tl_apart(a.y, b.y, query->period.y),
                          moves);
}

/* Compares by row, then by column. */
static inline bool tl_precedes(tilth_point a, tilth_point b) {
    return a.y != b.y ? a.y < b.y : a.x < b.x;
}

/* The bits below a position, which may lie outside the word. */
static inline uint64_t tl_bits_below(int32_t position) {
    return position >= TL_ROW ? UINT64_MAX : (UINT64_C(1) << TL_MAX(position, 0)) - 1;
}

/* A bit for each tile in row y of a block that is within `radius` moves of the first tile. */
static inline uint64_t tl_row_within(const tl_query *query, tilth_point corner, int32_t y,
                                     int32_t radius) {
    const int32_t spare = radius - (int32_t)tl_apart(corner.y + y, query->from.y, query->period.y);
    const int32_t across = query->moves == TL_DIRECTIONS && spare >= 0 ? radius : spare;
    const int32_t turns = query->period.x < INT32_MAX;
    uint64_t bits = 0;
    for (int32_t turn = -turns; turn <= turns; turn++) {
        const int32_t x = query->from.x - corner.x + turn * query->period.x;
        bits |= tl_bits_below(x + across + 1) & ~tl_bits_below(x - across);
    }
    return bits;
}

/* A rectangle of blocks, which may go on across a side that wraps. */
typedef struct tl_block_range {
    tilth_point first; /* the corner of one */
    uint32_t columns, count;
} tl_block_range;

/* The blocks that may have generated tiles within `radius` of the first tile. */
tl_block_range tl_query_blocks(const tl_query *query, int32_t radius);

/* The corner of one of them. */
tilth_point tl_query_block(const tl_query *query, tl_block_range range, uint32_t index);

/* A lower bound on the cost of the passable tiles in those blocks. False if memory runs out. */
bool tl_query_least(const tl_query *query, int32_t radius, float *least);

/* A bit for each tile of a block that a path may use: the passable ones within reach, and the
 * path's first tile. */
void tl_query_usable(const tl_query *query, tilth_point corner, const tl_cost_block *costs,
                     uint64_t usable[TL_ROW]);

/* A bit for each tile of a block that meets `is` and `having`. False if memory runs out. */
bool tl_query_matches(const tl_query *query, tilth_point corner, uint64_t matches[TL_ROW]);

#endif
