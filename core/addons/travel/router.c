#include "addons/travel/router.h"

#include "addons/travel/candidates.h"
#include "base/error.h"

#include <math.h>

/* Past this many bytes, the caches start afresh. It leaves room to search all of 2048x2048. */
enum { MOST_HELD = 192 << 20, NO_REACH = 1 << 18 };

/* What is known of one map through one gauge. */
typedef struct Ground {
    tl_survey survey;
    tl_landmarks landmarks[2]; /* for four moves and for eight */
} Ground;

static bool find_gauge(tl_router *router, const tl_schema *schema, tl_gauge_kind kind,
                       tilth_id name, uint32_t *position) {
    for (*position = 0; *position < router->gauges.count; ++*position)
        if (router->gauges.items[*position]->kind == kind &&
            router->gauges.items[*position]->name == name)
            return true;
    if (!TL_RESERVE(schema->shell, router->gauges, *position + 1) ||
        !(router->gauges.items[*position] = tl_gauge_create(schema, kind, name)))
        return false;
    router->gauges.count++;
    return true;
}

const tl_gauge *tl_router_gauge(tl_router *router, const tl_schema *schema, tl_gauge_kind kind,
                                tilth_id name) {
    uint32_t position;
    return find_gauge(router, schema, kind, name, &position) ? router->gauges.items[position]
                                                             : NULL;
}

static Ground *find_ground(tl_router *router, const tl_map *map, tl_gauge_kind kind,
                           tilth_id name) {
    tl_shell *shell = map->schema->shell;
    uint32_t gauge;
    if (!find_gauge(router, map->schema, kind, name, &gauge))
        return NULL;
    uint64_t key = (uint64_t)map->id << 32 | gauge;
    Ground **row = (Ground **)tl_rows_find(&router->grounds, key);
    if (row)
        return *row;
    Ground *ground = tl_allocate(shell, 1, sizeof *ground);
    router->grounds.row_size = sizeof(uint64_t);
    if (!ground || !(row = (Ground **)tl_rows_insert(shell, &router->grounds, key))) {
        tl_free(shell, ground);
        return NULL;
    }
    ground->survey = (tl_survey){.map = map, .gauge = router->gauges.items[gauge]};
    return *row = ground;
}

/* Map 0 stands for all. */
void tl_router_forget_map(tl_shell *shell, tl_router *router, tilth_map_id map) {
    uint64_t before = shell->memory;
    Ground **row;
    for (uint64_t key = 0; (row = (Ground **)tl_rows_next(&router->grounds, &key));) {
        if (map && key >> 32 != map)
            continue;
        tl_survey_free(shell, &(*row)->survey);
        tl_landmarks_clear(shell, &(*row)->landmarks[0]);
        tl_landmarks_clear(shell, &(*row)->landmarks[1]);
        tl_free(shell, *row);
        tl_rows_remove(shell, &router->grounds, key);
    }
    router->held -= TL_MIN(router->held, before - shell->memory);
}

void tl_router_forget(tl_shell *shell, tl_router *router) {
    tl_router_forget_map(shell, router, 0);
    tl_searcher_clear(shell, &router->searcher);
    router->held = 0;
}

void tl_router_free(tl_shell *shell, tl_router *router) {
    tl_router_forget(shell, router);
    tl_rows_free(shell, &router->grounds);
    for (uint32_t i = 0; i < router->gauges.count; i++)
        tl_gauge_free(shell, router->gauges.items[i]);
    tl_free(shell, (void *)router->gauges.items);
    tl_free(shell, router->tiles.items);
}

static tl_finding search_with_landmarks(tl_searcher *searcher, Ground *ground,
                                        const tl_query *query) {
    tl_landmarks *landmarks = &ground->landmarks[query->moves == TL_DIRECTIONS];
    tl_guide guide = {0};
    if (!tl_landmarks_suit(query))
        return tl_search_path(searcher, query, &guide);
    if (!tl_landmarks_guide(landmarks, query, &searcher->frontier, &guide))
        return TL_SEARCH_LACKS_MEMORY;
    uint64_t settled = searcher->settled;
    tl_finding finding = tl_search_path(searcher, query, &guide);
    landmarks->work += searcher->settled - settled;
    return finding;
}

static tl_finding search_at_scale(tl_searcher *searcher, Ground *ground, tl_query query) {
    if (query.is) {
        tilth_point tile = query.from;
        uint64_t weight = 0;
        tl_finding finding;
        if (!tl_try_candidates(searcher, &query, &finding, &tile, &weight))
            finding = tl_search_nearest(searcher, &query, &tile, &weight);
        if (finding != TL_FOUND)
            return finding;
        query.is = query.having = NULL;
        query.to = tile;
        query.limit = weight;
    }
    return search_with_landmarks(searcher, ground, &query);
}

/* Counts in the finest unit in which the path is not too heavy. The greatest cost is given the
 * slack of one rounding to float32, so that ten tiles of 0.3 are within 3. */
static tl_finding search(tl_searcher *searcher, Ground *ground, tl_query query, double max_cost) {
    query.scale = TL_FINEST_SCALE;
    for (;;) {
        double limit = max_cost * (1 + 0x1p-23) * query.scale * TL_STRAIGHT;
        bool limited = max_cost > 0 && limit < (double)TL_HEAVIEST;
        query.limit = limited ? (uint64_t)limit : TL_HEAVIEST;
        tl_finding finding = search_at_scale(searcher, ground, query);
        if (finding != TL_PAST_LIMIT || limited)
            return finding;
        query.scale *= 0x1p-16F;
    }
}

static tilth_status trace(tl_router *router, const tl_request *request, tilth_path *path) {
    tl_shell *shell = request->map->schema->shell;
    const tl_searcher *searcher = &router->searcher;
    if (!TL_RESERVE(shell, router->tiles, searcher->trail.count))
        return TL_NO_MEMORY(shell);
    tilth_point *tiles = router->tiles.items;
    double sums[2] = {0, 0};
    tiles[0] = request->from;
    for (uint32_t i = 1; i < searcher->trail.count; i++) {
        float cost = tl_node_cost(&searcher->sheets, searcher->trail.items[i]);
        tiles[i] = tl_node_tile(&searcher->sheets, searcher->trail.items[i]);
        if (cost < 0)
            return TL_FAIL(shell, TILTH_ERROR_ARGUMENT,
                           "the cost \"%s\" is negative at tile %d, %d of map %u",
                           tl_name_text(shell, request->options->cost), tiles[i].x, tiles[i].y,
                           request->map->id);
        sums[tl_direction_between(tiles[i - 1], tiles[i]) % 2] += cost;
    }
    *path = (tilth_path){tiles, searcher->trail.count, sums[0] + sums[1] * sqrt(2)};
    return TILTH_OK;
}

static tilth_status answer(tl_router *router, const tl_request *request, tilth_path *path) {
    const tl_map *map = request->map;
    const tilth_path_options *options = request->options;
    tl_query query = {.from = request->from,
                      .to = request->to ? *request->to : request->from,
                      .moves = options->moves,
                      .reach =
                          (int32_t)(options->reach ? TL_MIN(options->reach, NO_REACH) : NO_REACH)};
    if (!tl_map_contains(map, query.to))
        return TILTH_OK;
    Ground *ground = find_ground(router, map, TL_COST, options->cost);
    if (!ground)
        return TL_NO_MEMORY(map->schema->shell);
    query.costs = &ground->survey;
    if (!request->to) {
        Ground *is = find_ground(router, map, TL_IS, request->is);
        Ground *having = find_ground(router, map, TL_HAVING, request->having);
        if (!is || !having)
            return TL_NO_MEMORY(map->schema->shell);
        query.is = &is->survey;
        query.having = &having->survey;
    }
    tl_finding finding = search(&router->searcher, ground, query, options->max_cost);
    if (finding == TL_SEARCH_LACKS_MEMORY)
        return TL_NO_MEMORY(map->schema->shell);
    return finding == TL_FOUND ? trace(router, request, path) : TILTH_OK;
}

tilth_status tl_find_route(tl_router *router, const tl_request *request, tilth_path *path) {
    tl_shell *shell = request->map->schema->shell;
    uint64_t before = shell->memory;
    *path = (tilth_path){0};
    tilth_status status = answer(router, request, path);
    router->held = TL_MAX(router->held + shell->memory, before) - before;
    /* A chunk that could not be read back has left zeros in a survey. */
    tilth_status reading = tl_reading_status(request->map->store);
    if (reading != TILTH_OK || router->held > MOST_HELD)
        tl_router_forget(shell, router);
    return reading != TILTH_OK ? reading : status;
}
