/* What a query allows and matches in each block. */
#include "addons/travel/query.h"

#include <float.h>
#include <string.h>

void tl_query_blocks(const tl_query *query, int32_t radius, tilth_point *first, tilth_point *last) {
    tilth_rect land = query->costs->map->extent;
    tilth_point from = query->from;
    int32_t west = TL_MIN(land.x, from.x), east = TL_MAX(land.x + land.width - 1, from.x);
    int32_t north = TL_MIN(land.y, from.y), south = TL_MAX(land.y + land.height - 1, from.y);
    *first = tl_block_corner(
        (tilth_point){TL_MAX(from.x - radius, west), TL_MAX(from.y - radius, north)});
    *last = tl_block_corner(
        (tilth_point){TL_MIN(from.x + radius, east), TL_MIN(from.y + radius, south)});
}

bool tl_query_least(const tl_query *query, int32_t radius, float *least) {
    tilth_point first, last;
    float in_block;
    *least = FLT_MAX;
    tl_query_blocks(query, TL_MIN(radius, query->reach), &first, &last);
    for (tilth_point corner = first; corner.y <= last.y; corner.y += TL_ROW) {
        for (corner.x = first.x; corner.x <= last.x; corner.x += TL_ROW) {
            if (!tl_cost_cache_least(query->costs, corner, &in_block))
                return false;
            *least = TL_MIN(*least, in_block);
        }
    }
    return true;
}

void tl_query_usable(const tl_query *query, tilth_point corner, const tl_cost_block *costs,
                     uint64_t usable[TL_ROW]) {
    tilth_point from = {query->from.x - corner.x, query->from.y - corner.y};
    tilth_point farthest = {from.x < TL_ROW / 2 ? TL_ROW - 1 : 0,
                            from.y < TL_ROW / 2 ? TL_ROW - 1 : 0};
    memcpy(usable, costs->open, sizeof costs->open);
    if (tl_moves_between(from, farthest, query->moves) > (uint32_t)query->reach)
        for (int32_t y = 0; y < TL_ROW; y++)
            usable[y] &= tl_row_within(from, y, query->reach, query->moves);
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
