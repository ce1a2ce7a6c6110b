/* What a query allows and matches in each block. */
#include "addons/travel/query.h"

#include <float.h>
#include <string.h>

static uint32_t blocks_in(int32_t length) {
    return ((uint32_t)length + TL_ROW - 1) / TL_ROW;
}

/* Along one axis, on which there is land from `low` to `high`. Gives how many blocks. */
static uint32_t blocks_along(int32_t from, int32_t radius, int32_t low, int32_t high,
                             int32_t period, int32_t *first) {
    if (period == INT32_MAX || (from - radius >= 0 && from + radius < period)) {
        *first = TL_MAX(from - radius, TL_MIN(low, from)) & -TL_ROW;
        return blocks_in(TL_MIN(from + radius, TL_MAX(high, from)) - *first + 1);
    }
    if (2 * (radius + TL_ROW) >= period)
        return blocks_along(from, radius + period, low, high, INT32_MAX, first);
    *first = tl_wrapped(from - radius, (uint32_t)period) & -TL_ROW;
    return blocks_in(period - *first) + blocks_in(tl_wrapped(from + radius, (uint32_t)period) + 1);
}

tl_block_range tl_query_blocks(const tl_query *query, int32_t radius) {
    const tilth_rect land = query->costs->map->extent;
    tl_block_range range;
    range.columns = blocks_along(query->from.x, radius, land.x, land.x + land.width - 1,
                                 query->period.x, &range.first.x);
    range.count =
        range.columns * blocks_along(query->from.y, radius, land.y, land.y + land.height - 1,
                                     query->period.y, &range.first.y);
    return range;
}

tilth_point tl_query_block(const tl_query *query, tl_block_range range, uint32_t index) {
    const tl_map *map = query->costs->map;
    return (tilth_point){
        tl_wrapped((int64_t)range.first.x + (int64_t)(index % range.columns) * TL_ROW,
                   blocks_in((int32_t)map->width) * TL_ROW),
        tl_wrapped((int64_t)range.first.y + (int64_t)(index / range.columns) * TL_ROW,
                   blocks_in((int32_t)map->height) * TL_ROW)};
}

bool tl_query_least(const tl_query *query, int32_t radius, float *least) {
    const tl_block_range range = tl_query_blocks(query, TL_MIN(radius, query->reach));
    float in_block;
    *least = FLT_MAX;
    for (uint32_t i = 0; i < range.count; i++) {
        if (!tl_cost_cache_least(query->costs, tl_query_block(query, range, i), &in_block))
            return false;
        *least = TL_MIN(*least, in_block);
    }
    return true;
}

void tl_query_usable(const tl_query *query, tilth_point corner, const tl_cost_block *costs,
                     uint64_t usable[TL_ROW]) {
    tilth_point from = {query->from.x - corner.x, query->from.y - corner.y};
    memcpy(usable, costs->open, sizeof costs->open);
    if (tl_moves_between(query, query->from, corner, query->moves) + 2 * TL_ROW >
        (uint32_t)query->reach)
        for (int32_t y = 0; y < TL_ROW; y++)
            usable[y] &= usable[y] ? tl_row_within(query, corner, y, query->reach) : 0;
    if (tl_same_point(tl_block_corner(query->from), corner))
        usable[from.y] |= UINT64_C(1) << from.x;
}

bool tl_query_matches(const tl_query *query, tilth_point corner, uint64_t matches[TL_ROW]) {
    const tl_cost_block *is = tl_cost_cache_block(query->is, corner, false);
    const tl_cost_block *having = tl_cost_cache_block(query->having, corner, false);
    for (size_t y = 0; is && having && y < TL_ROW; y++)
        matches[y] = is->open[y] & having->open[y];
    return is && having;
}
