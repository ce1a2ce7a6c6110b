/* A path is found in two phases. A* runs backward from the goal until it settles the first tile.
 * Then a walk goes forward, and at each tile takes the first step, clockwise from north, that can
 * be part of a cheapest path. So the result does not depend on the heuristic. */
#include "addons/travel/search.h"

/* How many tiles a search settles before it first runs the flood fill. Most paths are found by
 * then. A search for the nearest runs it early, since often nothing matches. */
enum { PATH_PATIENCE = 1024, NEAREST_PATIENCE = 32 };

/* The most nodes that are settled at once. A word has a bit for each neighbor of each. */
enum { BATCH = 64 / TL_DIRECTIONS };

/* The mark of a node that the walk has tried. */
#define TRIED (TL_UNSEEN - 1)

typedef struct Search {
    tl_searcher *searcher;
    tl_context *context;
    tl_query query;
    tl_heuristic heuristic;
    uint64_t least;   /* no tile within the horizon weighs less */
    uint64_t horizon; /* a tl_open_distance from the first tile */
    uint64_t settled, next_check;
    bool bounded; /* some tile may be out of reach */
    bool past_limit;
} Search;

static Search begin(tl_searcher *searcher, const tl_query *query, uint64_t patience) {
    const tl_map *map = query->costs->map;
    tl_nodes_start(&searcher->nodes, query);
    return (Search){.searcher = searcher,
                    .context = map->schema->context,
                    .query = *query,
                    .next_check = patience,
                    .bounded = (uint32_t)query->reach < map->width + map->height};
}

static tl_search_result end(const Search *search, tl_search_result result) {
    tl_searcher *searcher = search->searcher;
    for (uint32_t i = 0; i < searcher->marked.count; i++)
        searcher->nodes.marks.items[searcher->marked.items[i]] = TL_UNSEEN;
    searcher->marked.count = 0;
    tl_flood_clear(search->context, &searcher->flood);
    searcher->settled += search->settled;
    return searcher->nodes.out_of_memory ? TL_SEARCH_LACKS_MEMORY : result;
}

static inline bool make_room(const Search *search, uint32_t tiles) {
    tl_searcher *searcher = search->searcher;
    if (!TL_RESERVE(search->context, searcher->marked,
                    searcher->marked.count + (uint64_t)tiles * TL_DIRECTIONS))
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

/* Counts some tiles as settled, and makes room to go on from them. False if the search should end.
 */
static inline bool settle(Search *search, uint32_t tiles) {
    search->settled += tiles;
    return (search->settled < search->next_check || ask_flood(search)) && make_room(search, tiles);
}

static inline void mark(tl_searcher *searcher, uint32_t node, uint64_t value) {
    searcher->nodes.marks.items[node] = value;
    searcher->marked.items[searcher->marked.count++] = node;
}

TL_ALWAYS_INLINE bool is_in_reach(const Search *search, tilth_point tile, uint32_t moves) {
    const tl_query *query = &search->query;
    return !search->bounded ||
           tl_moves_between(query, query->from, tile, moves) <= (uint32_t)query->reach;
}

static inline bool is_within_limit(Search *search, uint64_t key) {
    if (key > search->query.limit)
        search->past_limit = true;
    return key <= search->query.limit;
}

static inline uint64_t weight_at(const Search *search, uint32_t node) {
    return tl_weight(tl_node_cost(&search->searcher->nodes, node), search->query.scale);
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

/* The heuristic: a lower bound on the weight from the first tile to another. It is consistent, so
 * keys never fall along a path. It counts what the tile itself weighs, as landmarks do, which keeps
 * a search from settling the land beside a road. */
TL_ALWAYS_INLINE uint64_t estimate(const Search *search, uint32_t node, tilth_point tile,
                                   uint32_t moves, bool guided) {
    const tilth_point from = search->query.from;
    const uint64_t span =
        guided ? tl_open_weight(tl_difference(from.x, tile.x), tl_difference(from.y, tile.y), moves)
               : tl_open_distance(&search->query, from, tile, moves);
    const uint64_t bound = TL_MIN(span, search->horizon) * search->least;
    const uint64_t own = guided && moves == TL_DIRECTIONS ? 0 : weight_at(search, node);
    if (guided) {
        const uint64_t known = tl_heuristic_bound(&search->heuristic, tile, own, moves);
        return TL_MAX(bound, known);
    }
    return bound + (TL_MAX(own, search->least) - search->least) * TL_STRAIGHT;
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

/* Takes up to `most` nodes of the wave, and gives how many of them are still worth settling. */
static inline uint32_t take_batch(Search *search, uint32_t most, uint32_t batch[BATCH]) {
    uint64_t *marks = search->searcher->nodes.marks.items;
    const uint64_t limit = search->query.limit;
    uint32_t taken, count = 0;
    const tl_wave_entry *entries = tl_waves_take(&search->searcher->waves, most, &taken);
    for (uint32_t i = 0; i < taken; i++) {
        const uint32_t node = entries[i].node;
        const uint64_t due = marks[node] & (entries[i].key <= limit);
        marks[node] -= due;
        batch[count] = node;
        count += (uint32_t)due;
    }
    return count;
}

/* What settling a node offers to its neighbors. */
typedef struct Offer {
    uint32_t next[TL_DIRECTIONS];
    uint64_t marks[2]; /* by a straight step and by a diagonal one */
    tilth_point tile;
    uint64_t padding; /* to a power of two */
} Offer;

/* Gives a bit for each neighbor whose mark the offer would lower. */
TL_ALWAYS_INLINE uint32_t reach_back(Search *search, uint32_t node, Offer *offer, uint32_t moves,
                                     bool guided) {
    tl_nodes *nodes = &search->searcher->nodes;
    offer->tile = tl_node_tile(nodes, node);
    if (!is_in_reach(search, offer->tile, moves))
        return 0;
    if (guided)
        tl_heuristic_prefetch(&search->heuristic, offer->tile);
    const uint64_t own = 2 * weight_at(search, node), here = nodes->marks.items[node] + 1;
    offer->marks[0] = here + own * TL_STRAIGHT;
    offer->marks[1] = here + own * TL_DIAGONAL;
    uint32_t better = 0;
    if (tl_node_is_inner(nodes, node)) {
        const uint64_t *marks = nodes->marks.items + node;
        TL_UNROLLED
        for (uint32_t i = TL_DIRECTIONS; i-- > 0;)
            better += better + (i % (TL_DIRECTIONS / moves) == 0 &&
                                offer->marks[i % 2] < marks[tl_node_offset(i)]);
        return better & tl_nodes_steps(nodes, node, moves, offer->next);
    }
    const uint32_t steps = tl_nodes_steps_at_edge(nodes, node, offer->next);
    TL_UNROLLED
    for (uint32_t i = 0; i < TL_DIRECTIONS; i += TL_DIRECTIONS / moves)
        better |= (uint32_t)(offer->marks[i % 2] < nodes->marks.items[offer->next[i]]) << i;
    return steps & better;
}

/* Which neighbors gain cannot be foreseen, so one loop takes those of all the nodes. It has no
 * other branch that depends on what it loads, and so its cache misses overlap. */
TL_ALWAYS_INLINE void settle_batch(Search *search, const uint32_t *batch, uint32_t count,
                                   uint32_t moves, bool guided) {
    tl_searcher *searcher = search->searcher;
    Offer offers[BATCH];
    uint64_t better = 0, keys[BATCH * TL_DIRECTIONS];
    for (uint32_t i = count; i-- > 0;)
        better = better << TL_DIRECTIONS | reach_back(search, batch[i], &offers[i], moves, guided);
    uint64_t *marks = searcher->nodes.marks.items;
    uint32_t *lowered = searcher->marked.items + searcher->marked.count;
    for (count = 0; better; better &= better - 1) {
        const uint32_t bit = tl_lowest_bit(better), direction = bit % TL_DIRECTIONS;
        const Offer *offer = &offers[bit / TL_DIRECTIONS];
        const uint32_t node = lowered[count] = offer->next[direction];
        const uint64_t offered = offer->marks[moves == TL_DIRECTIONS ? bit % 2 : 0];
        const uint64_t old = marks[node], gains = offered < old;
        marks[node] = old ^ ((old ^ offered) & (0 - gains));
        tl_node_prefetch(&searcher->nodes, node);
        keys[count] = offered / 2 +
                      estimate(search, node, tl_neighbor(offer->tile, direction), moves, guided);
        count += (uint32_t)gains;
    }
    searcher->marked.count += count;
    for (uint32_t i = 0; i < count; i++)
        if (is_within_limit(search, keys[i]))
            tl_waves_add(&searcher->waves, keys[i], lowered[i]);
}

/* Settles every node whose key is below the weight of the cheapest path, and gives that weight. A
 * node may be settled before its weight is final, and is then settled again. */
TL_ALWAYS_INLINE bool search_backward(Search *search, uint32_t first, uint32_t goal,
                                      uint64_t *total, uint32_t moves, bool guided) {
    tl_searcher *searcher = search->searcher;
    tl_waves *waves = &searcher->waves;
    tl_query *query = &search->query;
    const uint64_t key = estimate(search, goal, query->to, moves, guided);
    uint32_t batch[BATCH], most = 1;
    bool found = false;
    /* Few nodes are settled twice if a wave spans at most a quarter of the lightest step. */
    tl_waves_start(search->context, waves, tl_highest_bit(search->least * TL_STRAIGHT / 4), key);
    mark(searcher, goal, 1);
    tl_waves_add(waves, key, goal);
    for (;;) {
        if (searcher->nodes.marks.items[first] / 2 <= query->limit) {
            found = true;
            *total = searcher->nodes.marks.items[first] / 2;
            if (*total <= waves->least)
                return true;
            query->limit = *total - 1;
            search->next_check = UINT64_MAX;
        }
        /* Batches grow with each wave. Open ground takes only one, and more nodes would be ties. */
        most += most < BATCH && !waves->ring[TL_CURRENT].count;
        if (!tl_waves_continue(waves) || !is_within_limit(search, waves->least))
            return found;
        const uint32_t count = take_batch(search, most, batch);
        if (!settle(search, count))
            return false;
        settle_batch(search, batch, count, moves, guided);
    }
}

/* Goes along the cheapest path that has the first steps in clockwise order.
 *
 * A step is on a cheapest path if the mark where it leads bears that out. But A* stopped without
 * settling all the nodes that tie with the first tile, and on open ground there are very many.
 * Such a node can be on a cheapest path only if the weight so far equals its estimate, as it then
 * did at every tile before. The walk tries each once, and backtracks if it fails. */
TL_ALWAYS_INLINE bool walk_forward(Search *search, uint32_t first, uint32_t goal, uint64_t total,
                                   uint32_t moves, bool guided) {
    tl_searcher *searcher = search->searcher;
    tl_nodes *nodes = &searcher->nodes;
    uint32_t node = first;
    uint64_t spent = 0;
    bool ties = true;
    for (searcher->trail.count = 0;;) {
        const tl_path_step step = {tl_node_tile(nodes, node), tl_node_cost(nodes, node), node,
                                   spent};
        if (!TL_PUSH(search->context, searcher->trail, step))
            return false;
        if (node == goal)
            return true;
        uint32_t next[TL_DIRECTIONS], nearer = 0;
        uint32_t steps = tl_nodes_steps(nodes, node, moves, next);
        if (!make_room(search, 1))
            return false;
        TL_UNROLLED
        for (uint32_t i = 0; i < TL_DIRECTIONS; i += TL_DIRECTIONS / moves)
            nearer |= (uint32_t)(nodes->marks.items[next[i]] < nodes->marks.items[node]) << i;
        for (steps &= ties ? steps : nearer; steps; steps &= steps - 1) {
            const uint32_t direction = tl_lowest_bit(steps);
            node = next[direction];
            spent = step.weight + tl_step_weight(weight_at(search, node), direction);
            const uint64_t known = nodes->marks.items[node];
            const tilth_point tile = tl_node_tile(nodes, node);
            const bool is_proven = spent + known / 2 == total;
            const bool is_tie = ties && spent == estimate(search, node, tile, moves, guided);
            if (!(is_proven || is_tie) || known == TRIED || !is_in_reach(search, tile, moves))
                continue;
            if (is_proven) {
                ties = is_tie;
                break;
            }
            if (spent + estimate_rest(search, tile) <= total) {
                mark(searcher, node, TRIED);
                search->settled++;
                break;
            }
        }
        if (!steps) {
            searcher->trail.count -= 2;
            node = searcher->trail.items[searcher->trail.count].node;
            spent = searcher->trail.items[searcher->trail.count].weight;
        }
    }
}

TL_ALWAYS_INLINE tl_search_result find_path(Search *search, uint32_t first, uint32_t goal,
                                            uint32_t moves, bool guided) {
    uint64_t total = 0;
    const bool found = search_backward(search, first, goal, &total, moves, guided);
    if (search->searcher->waves.out_of_memory)
        return TL_SEARCH_LACKS_MEMORY;
    if (!found)
        return search->past_limit ? TL_PAST_LIMIT : TL_NO_PATH;
    search->searcher->weight = total;
    return walk_forward(search, first, goal, total, moves, guided) ? TL_FOUND
                                                                   : TL_SEARCH_LACKS_MEMORY;
}

tl_search_result tl_search_path(tl_searcher *searcher, const tl_query *query,
                                const tl_heuristic *heuristic) {
    Search search = begin(searcher, query, PATH_PATIENCE);
    uint32_t first, goal;
    search.heuristic = *heuristic;
    if (!tl_nodes_at(&searcher->nodes, query->from, &first) ||
        !tl_nodes_at(&searcher->nodes, query->to, &goal))
        return TL_SEARCH_LACKS_MEMORY;
    if (!tl_node_bit(tl_node_block_of(&searcher->nodes, goal)->open, goal) ||
        !is_in_reach(&search, query->to, query->moves))
        return TL_NO_PATH;
    if (!find_horizon(&search) || !make_room(&search, 1))
        return TL_SEARCH_LACKS_MEMORY;
    if (query->moves == TL_DIRECTIONS)
        return end(&search, heuristic->present
                                ? find_path(&search, first, goal, TL_DIRECTIONS, true)
                                : find_path(&search, first, goal, TL_DIRECTIONS, false));
    return end(&search, heuristic->present ? find_path(&search, first, goal, TL_SIDES, true)
                                           : find_path(&search, first, goal, TL_SIDES, false));
}

static void reach_forward(Search *search, uint32_t node, uint64_t weight) {
    tl_nodes *nodes = &search->searcher->nodes;
    uint32_t next[TL_DIRECTIONS], unsettled = 0;
    uint32_t steps = tl_nodes_steps(nodes, node, search->query.moves, next);
    for (uint32_t i = 0; i < TL_DIRECTIONS; i++)
        unsettled |= (uint32_t)(nodes->marks.items[next[i]] & 1) << i;
    for (steps &= unsettled; steps; steps &= steps - 1) {
        uint32_t i = tl_lowest_bit(steps);
        uint64_t total = weight + tl_step_weight(weight_at(search, next[i]), i);
        if (total >= nodes->marks.items[next[i]] / 2 ||
            !is_in_reach(search, tl_node_tile(nodes, next[i]), search->query.moves) ||
            !is_within_limit(search, total))
            continue;
        mark(search->searcher, next[i], 2 * total + 1);
        tl_frontier_add(&search->searcher->frontier, total, next[i]);
    }
}

static bool make_room_to_reach(const Search *search) {
    tl_searcher *searcher = search->searcher;
    searcher->nodes.out_of_memory |= !tl_frontier_reserve(search->context, &searcher->frontier);
    return make_room(search, 1);
}

/* Takes the next node, whose weight is final. False when the search should end. */
static bool settle_next(Search *search, uint32_t *node, uint64_t *weight) {
    uint64_t *marks = search->searcher->nodes.marks.items;
    do {
        if (!tl_frontier_take(&search->searcher->frontier, node))
            return false;
    } while (marks[*node] % 2 == 0);
    *weight = --marks[*node] / 2;
    return settle(search, 1) && make_room_to_reach(search);
}

tl_search_result tl_search_nearest(tl_searcher *searcher, const tl_query *query, tilth_point *tile,
                                   uint64_t *weight) {
    Search search = begin(searcher, query, NEAREST_PATIENCE);
    tl_nodes *nodes = &searcher->nodes;
    uint32_t node;
    bool found = false;
    if (!tl_nodes_at(nodes, query->from, &node) || !make_room_to_reach(&search))
        return TL_SEARCH_LACKS_MEMORY;
    mark(searcher, node, 1);
    tl_frontier_add(&searcher->frontier, 0, node);
    for (uint64_t here; settle_next(&search, &node, &here) && (!found || here == *weight);) {
        const tl_node_block *block = tl_node_block_of(nodes, node);
        if (tl_node_bit(block->is, node) && tl_node_bit(block->having, node)) {
            tilth_point match = tl_node_tile(nodes, node);
            if (!found || tl_precedes(match, *tile))
                *tile = match;
            *weight = here;
            found = true;
        } else if (!found) {
            reach_forward(&search, node, here);
        }
    }
    tl_frontier_clear(&searcher->frontier);
    return end(&search, found ? TL_FOUND : search.past_limit ? TL_PAST_LIMIT : TL_NO_PATH);
}

void tl_searcher_clear(tl_context *context, tl_searcher *searcher) {
    tl_nodes_free(context, &searcher->nodes);
    tl_flood_free(context, &searcher->flood);
    tl_free(context, searcher->frontier.entries.items);
    tl_waves_free(context, &searcher->waves);
    tl_free(context, searcher->marked.items);
    tl_free(context, searcher->trail.items);
    *searcher = (tl_searcher){.nodes = searcher->nodes, .settled = searcher->settled};
}
