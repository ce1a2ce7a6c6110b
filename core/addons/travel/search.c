/* A path is found in two phases. A* runs backward from the goal until it settles the first tile.
 * Then a walk goes forward, and at each tile takes the first step, clockwise from north, that can
 * be part of a cheapest path. So the result does not depend on the heuristic. */
#include "addons/travel/search.h"

/* How many tiles a search settles before it first runs the flood fill. Most paths are found by
 * then. A search for the nearest runs it early, since often nothing matches. */
enum { PATH_PATIENCE = 1024, NEAREST_PATIENCE = 32 };

typedef struct Search {
    tl_searcher *searcher;
    tl_context *context;
    tl_query query;
    tl_heuristic heuristic;
    uint64_t least;   /* no tile within the horizon weighs less */
    uint64_t horizon; /* a tl_open_distance from the first tile */
    uint64_t settled, next_check;
    bool past_limit;
} Search;

static Search begin(tl_searcher *searcher, const tl_query *query, uint64_t patience) {
    tl_nodes_start(&searcher->nodes, query);
    return (Search){.searcher = searcher,
                    .context = query->costs->map->schema->context,
                    .query = *query,
                    .next_check = patience};
}

static tl_search_result end(const Search *search, tl_search_result result) {
    tl_searcher *searcher = search->searcher;
    for (uint32_t i = 0; i < searcher->marked.count; i++)
        searcher->nodes.marks.items[searcher->marked.items[i]] = TL_UNSEEN;
    searcher->marked.count = 0;
    tl_frontier_clear(&searcher->frontier);
    tl_flood_clear(search->context, &searcher->flood);
    searcher->settled += search->settled;
    return searcher->nodes.out_of_memory ? TL_SEARCH_LACKS_MEMORY : result;
}

static inline bool make_room(const Search *search) {
    tl_searcher *searcher = search->searcher;
    if (!tl_frontier_reserve(search->context, &searcher->frontier) ||
        !TL_RESERVE(search->context, searcher->marked,
                    (uint64_t)searcher->marked.count + TL_DIRECTIONS))
        searcher->nodes.out_of_memory = true;
    return !searcher->nodes.out_of_memory;
}

/* Runs the flood fill for as long as the search has run so far. False if the search should end. */
static bool ask_flood(Search *search) {
    tl_flood_result outcome =
        tl_flood_advance(&search->searcher->flood, &search->query, search->settled);
    search->next_check = outcome == TL_UNDECIDED ? 2 * search->settled : UINT64_MAX;
    search->searcher->nodes.out_of_memory |= outcome == TL_FLOOD_LACKS_MEMORY;
    search->past_limit &= outcome != TL_DISCONNECTED;
    return outcome == TL_UNDECIDED || outcome == TL_CONNECTED;
}

/* Takes the next node whose weight is final. False when the search should end. */
static inline bool settle_next(Search *search, uint32_t *node, uint64_t *weight) {
    int64_t *marks = search->searcher->nodes.marks.items;
    do {
        if (!tl_frontier_take(&search->searcher->frontier, node))
            return false;
    } while (marks[*node] < 0);
    *weight = (uint64_t)marks[*node];
    marks[*node] = ~marks[*node];
    return (++search->settled < search->next_check || ask_flood(search)) && make_room(search);
}

static inline void mark(tl_searcher *searcher, uint32_t node, int64_t value) {
    searcher->nodes.marks.items[node] = value;
    searcher->marked.items[searcher->marked.count++] = node;
}

TL_ALWAYS_INLINE void offer(Search *search, uint32_t node, uint64_t weight, uint64_t estimate) {
    if (weight + estimate > search->query.limit) {
        search->past_limit = true;
        return;
    }
    mark(search->searcher, node, (int64_t)weight);
    tl_node_prefetch(&search->searcher->nodes, node);
    tl_frontier_add(&search->searcher->frontier, weight + estimate, node);
}

/* The heuristic needs the least cost of any tile, which is too slow to find on a large map. So it
 * looks only as far as a horizon somewhat past the goal, and stops growing there. */
static bool find_horizon(Search *search) {
    const tl_query *query = &search->query;
    int32_t distance =
        (int32_t)(tl_open_distance(query, query->from, query->to, query->moves) / TL_STRAIGHT);
    int32_t radius = distance + distance / 2 + 16;
    float least;
    if (!tl_query_least(query, radius, &least))
        return false;
    search->horizon = (uint64_t)radius * TL_STRAIGHT;
    search->least = TL_MIN(tl_weight(least, query->scale), TL_HEAVIEST / 2 / search->horizon);
    return true;
}

/* The heuristic: a lower bound on the weight from the first tile to this one. It is consistent, so
 * a node's weight is final once it leaves the frontier. */
TL_ALWAYS_INLINE uint64_t estimate(const Search *search, tilth_point tile, uint32_t moves) {
    uint64_t span = tl_open_distance(&search->query, search->query.from, tile, moves);
    uint64_t bound = TL_MIN(span, search->horizon) * search->least;
    if (!search->heuristic.present)
        return bound;
    tl_heuristic_prefetch(&search->heuristic, tile);
    uint64_t guided = tl_heuristic_bound(&search->heuristic, tile);
    return TL_MAX(bound, guided);
}

/* A lower bound on the weight from a tile to the goal. That path either stays within the horizon,
 * or goes out to it and back. */
static uint64_t estimate_rest(const Search *search, tilth_point tile) {
    const tl_query *query = &search->query;
    uint64_t out = tl_open_distance(query, query->from, tile, query->moves);
    uint64_t around = 2 * search->horizon - TL_MIN(out, search->horizon) -
                      tl_open_distance(query, query->from, query->to, query->moves);
    uint64_t direct = tl_open_distance(query, tile, query->to, query->moves);
    return TL_MIN(direct, around) * search->least;
}

TL_ALWAYS_INLINE void reach_back(Search *search, uint32_t node, uint64_t weight, uint32_t moves) {
    tl_nodes *nodes = &search->searcher->nodes;
    uint32_t next[TL_DIRECTIONS], better = 0;
    uint32_t steps = tl_nodes_steps(nodes, node, moves, next);
    uint64_t own = tl_weight(tl_node_cost(nodes, node), search->query.scale);
    const uint64_t totals[2] = {weight + own * TL_STRAIGHT, weight + own * TL_DIAGONAL};
    tilth_point tile = tl_node_tile(nodes, node);
    TL_UNROLLED
    for (uint32_t i = 0; i < TL_DIRECTIONS; i += TL_DIRECTIONS / moves)
        better |= (uint32_t)((int64_t)totals[i % 2] < nodes->marks.items[next[i]]) << i;
    for (steps &= better; steps; steps &= steps - 1) {
        uint32_t i = tl_lowest_bit(steps);
        offer(search, next[i], totals[i % 2], estimate(search, tl_neighbor(tile, i), moves));
    }
}

static bool search_backward(Search *search, uint32_t first, uint32_t goal, uint64_t *total) {
    offer(search, goal, 0, estimate(search, search->query.to, search->query.moves));
    for (uint32_t node; settle_next(search, &node, total);) {
        if (node == first)
            return true;
        if (search->query.moves == TL_DIRECTIONS)
            reach_back(search, node, *total, TL_DIRECTIONS);
        else
            reach_back(search, node, *total, TL_SIDES);
    }
    return false;
}

/* Whether a node, reached with a weight of `spent`, may lie on a cheapest path.
 *
 * For a settled node the answer is exact. But A* stopped without settling all the nodes that tie
 * with the first tile, and on open ground there are very many. Such a node can be on a cheapest
 * path only if `spent` equals its estimate. The walk tries each once, and backtracks if it
 * fails. */
static bool is_promising(Search *search, uint32_t node, uint64_t spent, uint64_t total) {
    tl_nodes *nodes = &search->searcher->nodes;
    int64_t rest = ~nodes->marks.items[node];
    if (rest >= 0)
        return spent + (uint64_t)rest == total;
    tilth_point tile = tl_node_tile(nodes, node);
    if (spent != estimate(search, tile, search->query.moves) ||
        spent + estimate_rest(search, tile) > total)
        return false;
    mark(search->searcher, node, ~(int64_t)total);
    search->settled++;
    return true;
}

static uint64_t weight_of_step(const Search *search, uint32_t to, uint32_t direction) {
    return tl_step_weight(
        tl_weight(tl_node_cost(&search->searcher->nodes, to), search->query.scale), direction);
}

static bool walk_forward(Search *search, uint32_t first, uint32_t goal, uint64_t total) {
    tl_searcher *searcher = search->searcher;
    tl_nodes *nodes = &searcher->nodes;
    uint64_t spent = 0;
    searcher->trail.count = 0;
    for (uint32_t node = first; node != goal;) {
        uint32_t next[TL_DIRECTIONS];
        uint32_t steps = tl_nodes_steps(nodes, node, search->query.moves, next);
        if (!make_room(search))
            return false;
        for (; steps; steps &= steps - 1) {
            uint32_t i = tl_lowest_bit(steps);
            uint64_t further = spent + weight_of_step(search, next[i], i);
            if (!is_promising(search, next[i], further, total))
                continue;
            if (!TL_PUSH(search->context, searcher->trail, node))
                return false;
            node = next[i];
            spent = further;
            break;
        }
        if (steps)
            continue;
        uint32_t back = searcher->trail.items[--searcher->trail.count];
        spent -=
            weight_of_step(search, node,
                           tl_direction_between(search->query.costs->map, tl_node_tile(nodes, back),
                                                tl_node_tile(nodes, node)));
        node = back;
    }
    return TL_PUSH(search->context, searcher->trail, goal);
}

tl_search_result tl_search_path(tl_searcher *searcher, const tl_query *query,
                                const tl_heuristic *heuristic) {
    Search search = begin(searcher, query, PATH_PATIENCE);
    uint32_t first, goal;
    uint64_t total;
    search.heuristic = *heuristic;
    if (!tl_nodes_at(&searcher->nodes, query->from, &first) ||
        !tl_nodes_at(&searcher->nodes, query->to, &goal))
        return TL_SEARCH_LACKS_MEMORY;
    if (!tl_node_bit(tl_node_block_of(&searcher->nodes, goal)->usable, goal))
        return TL_NO_PATH;
    if (!find_horizon(&search) || !make_room(&search))
        return TL_SEARCH_LACKS_MEMORY;
    if (!search_backward(&search, first, goal, &total))
        return end(&search, search.past_limit ? TL_PAST_LIMIT : TL_NO_PATH);
    searcher->weight = total;
    return end(&search,
               walk_forward(&search, first, goal, total) ? TL_FOUND : TL_SEARCH_LACKS_MEMORY);
}

static void reach_forward(Search *search, uint32_t node, uint64_t weight) {
    tl_nodes *nodes = &search->searcher->nodes;
    uint32_t next[TL_DIRECTIONS], unsettled = 0;
    uint32_t steps = tl_nodes_steps(nodes, node, search->query.moves, next);
    for (uint32_t i = 0; i < TL_DIRECTIONS; i++)
        unsettled |= (uint32_t)(nodes->marks.items[next[i]] >= 0) << i;
    for (steps &= unsettled; steps; steps &= steps - 1) {
        uint32_t i = tl_lowest_bit(steps);
        uint64_t total = weight + weight_of_step(search, next[i], i);
        if ((int64_t)total < nodes->marks.items[next[i]])
            offer(search, next[i], total, 0);
    }
}

tl_search_result tl_search_nearest(tl_searcher *searcher, const tl_query *query, tilth_point *tile,
                                   uint64_t *weight) {
    Search search = begin(searcher, query, NEAREST_PATIENCE);
    tl_nodes *nodes = &searcher->nodes;
    uint32_t node;
    bool found = false;
    if (!tl_nodes_at(nodes, query->from, &node) || !make_room(&search))
        return TL_SEARCH_LACKS_MEMORY;
    offer(&search, node, 0, 0);
    for (uint64_t here; settle_next(&search, &node, &here) && (!found || here == *weight);) {
        if (tl_node_bit(tl_node_block_of(nodes, node)->matches, node)) {
            tilth_point match = tl_node_tile(nodes, node);
            if (!found || tl_precedes(match, *tile))
                *tile = match;
            *weight = here;
            found = true;
        } else if (!found) {
            reach_forward(&search, node, here);
        }
    }
    return end(&search, found ? TL_FOUND : search.past_limit ? TL_PAST_LIMIT : TL_NO_PATH);
}

void tl_searcher_clear(tl_context *context, tl_searcher *searcher) {
    tl_nodes_free(context, &searcher->nodes);
    tl_flood_free(context, &searcher->flood);
    tl_free(context, searcher->frontier.entries.items);
    tl_free(context, searcher->marked.items);
    tl_free(context, searcher->trail.items);
    *searcher = (tl_searcher){.nodes = searcher->nodes, .settled = searcher->settled};
}
