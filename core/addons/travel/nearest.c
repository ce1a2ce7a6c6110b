/* Finds the nearest match by a search to each of a few candidates. */
#include "addons/travel/nearest.h"

#include "addons/travel/bitboard.h"

enum { MOST_CANDIDATES = 12, FIRST_RADIUS = 4, LAST_RADIUS = 64 };

typedef struct Candidates {
    tilth_point tiles[MOST_CANDIDATES], closest;
    uint32_t count;    /* all that were found, which may be more than `tiles` holds */
    uint32_t distance; /* of the closest, in moves */
} Candidates;

static void note(const tl_query *query, tilth_point tile, Candidates *found) {
    uint32_t distance = tl_moves_between(query, query->from, tile, query->moves);
    if (found->count == 0 || distance < found->distance) {
        found->closest = tile;
        found->distance = distance;
    }
    if (found->count < MOST_CANDIDATES)
        found->tiles[found->count] = tile;
    found->count++;
}

static bool gather_block(const tl_query *query, tilth_point corner, int32_t radius,
                         Candidates *found) {
    const tl_cost_block *having = tl_cost_cache_block(query->having, corner, false);
    if (!having || !having->open_rows)
        return having != NULL;
    const tl_cost_block *is = tl_cost_cache_block(query->is, corner, false);
    if (!is)
        return false;
    const int32_t from = query->from.y - corner.y,
                  rows = query->period.y < INT32_MAX ? query->period.y : radius;
    for (uint64_t left = is->open_rows & having->open_rows & tl_bits_below(from + rows + 1) &
                         ~tl_bits_below(from - rows);
         left; left &= left - 1) {
        const int32_t y = (int32_t)tl_lowest_bit(left);
        uint64_t bits = is->open[y] & having->open[y];
        for (bits &= bits ? tl_row_within(query, corner, y, radius) : 0; bits; bits &= bits - 1)
            note(query, (tilth_point){corner.x + (int32_t)tl_lowest_bit(bits), corner.y + y},
                 found);
    }
    return true;
}

/* Collects the matching tiles within `radius` moves of the start. False if memory runs out. */
static bool gather(const tl_query *query, int32_t radius, Candidates *found) {
    radius = TL_MIN(radius, query->reach);
    found->count = 0;
    const tl_block_range range = tl_query_blocks(query, radius);
    for (uint32_t i = 0; i < range.count; i++)
        if (!gather_block(query, tl_query_block(query, range, i), radius, found))
            return false;
    return true;
}

static tl_search_result search_to(tl_searcher *searcher, tl_query query, tilth_point to,
                                  uint64_t limit) {
    query.is = query.having = NULL;
    query.to = to;
    query.limit = limit;
    tl_search_result result;
    return tl_try_bitboard(searcher, &query, &result)
               ? result
               : tl_search_path(searcher, &query, &(tl_heuristic){0});
}

/* Collects the matches that a path of at most this weight might reach. False if they are too many
 * or too far away. */
static bool gather_rivals(const tl_query *query, uint64_t weight, Candidates *found,
                          uint64_t *lightest) {
    int32_t horizon = 2 * (int32_t)found->distance + FIRST_RADIUS;
    float least;
    if (!tl_query_least(query, horizon, &least))
        return false;
    *lightest = tl_weight(least, query->scale) * TL_STRAIGHT;
    uint64_t radius = weight / *lightest;
    return radius <= (uint64_t)horizon && gather(query, (int32_t)radius, found) &&
           found->count <= MOST_CANDIDATES;
}

bool tl_try_candidates(tl_searcher *searcher, const tl_query *query, tl_search_result *result) {
    Candidates found = {0};
    for (int32_t radius = FIRST_RADIUS; found.count == 0; radius *= 4) {
        if (radius > LAST_RADIUS || !gather(query, radius, &found))
            return false;
        if (found.count == 0 && radius >= query->reach) {
            *result = TL_NO_PATH;
            return true;
        }
    }
    tilth_point closest = found.closest, best = closest;
    if ((*result = search_to(searcher, *query, closest, query->limit)) != TL_FOUND)
        return false;
    uint64_t lightest;
    if (!gather_rivals(query, searcher->weight, &found, &lightest))
        return false;
    for (const tilth_point *rival = found.tiles; rival < found.tiles + found.count; rival++) {
        /* In a tie, the tile that comes first in row order wins. */
        uint64_t limit = searcher->weight - !tl_precedes(*rival, best);
        if (tl_same_point(*rival, closest) ||
            lightest * tl_moves_between(query, query->from, *rival, query->moves) > limit)
            continue;
        tl_search_result outcome = search_to(searcher, *query, *rival, limit);
        if (outcome == TL_SEARCH_LACKS_MEMORY)
            return false;
        if (outcome == TL_FOUND)
            best = *rival;
    }
    return true;
}
