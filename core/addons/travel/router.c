/* Turns a request into searches, and their result into a path. */
#include "addons/travel/router.h"

#include "addons/travel/bitboard.h"
#include "addons/travel/nearest.h"
#include "base/error.h"

#include <math.h>

/* Past this many bytes, all caches are dropped. That leaves room to search all of a 2048x2048
 * map. */
enum { MOST_HELD = 192 << 20, NO_REACH = 1 << 18 };

/* The caches for one sampler on one map. */
typedef struct MapCache {
    tl_cost_cache cache;
    tl_landmarks landmarks[2]; /* for four moves and for eight */
} MapCache;

static bool find_sampler(tl_router *router, const tl_schema *schema, tl_sampler_kind kind,
                         tilth_id name, uint32_t *position) {
    for (*position = 0; *position < router->samplers.count; ++*position)
        if (router->samplers.items[*position]->kind == kind &&
            router->samplers.items[*position]->name == name)
            return true;
    if (!TL_RESERVE(schema->context, router->samplers, *position + 1) ||
        !(router->samplers.items[*position] = tl_sampler_create(schema, kind, name)))
        return false;
    router->samplers.count++;
    return true;
}

const tl_sampler *tl_router_sampler(tl_router *router, const tl_schema *schema,
                                    tl_sampler_kind kind, tilth_id name) {
    uint32_t position;
    return find_sampler(router, schema, kind, name, &position) ? router->samplers.items[position]
                                                               : NULL;
}

static MapCache *find_map_cache(tl_router *router, const tl_map *map, tl_sampler_kind kind,
                                tilth_id name) {
    tl_context *context = map->schema->context;
    uint32_t sampler;
    if (!find_sampler(router, map->schema, kind, name, &sampler))
        return NULL;
    uint64_t key = (uint64_t)map->id << 32 | sampler;
    MapCache **row = (MapCache **)tl_table_find(&router->map_caches, key);
    if (row)
        return *row;
    MapCache *map_cache = tl_allocate(context, 1, sizeof *map_cache);
    router->map_caches.row_size = sizeof(uint64_t);
    if (!map_cache || !(row = (MapCache **)tl_table_insert(context, &router->map_caches, key))) {
        tl_free(context, map_cache);
        return NULL;
    }
    map_cache->cache.map = map;
    map_cache->cache.sampler = router->samplers.items[sampler];
    return *row = map_cache;
}

/* Map 0 stands for all. */
void tl_router_forget_map(tl_context *context, tl_router *router, tilth_map_id map) {
    uint64_t before = context->memory;
    MapCache **row;
    for (uint64_t key = 0; (row = (MapCache **)tl_table_next(&router->map_caches, &key));) {
        if (map && key >> 32 != map)
            continue;
        tl_cost_cache_free(context, &(*row)->cache);
        tl_landmarks_clear(context, &(*row)->landmarks[0]);
        tl_landmarks_clear(context, &(*row)->landmarks[1]);
        tl_free(context, *row);
        tl_table_remove(context, &router->map_caches, key);
    }
    router->held -= TL_MIN(router->held, before - context->memory);
}

void tl_router_forget(tl_context *context, tl_router *router) {
    tl_router_forget_map(context, router, 0);
    tl_searcher_clear(context, &router->searcher);
    router->held = 0;
}

void tl_router_free(tl_context *context, tl_router *router) {
    tl_router_forget(context, router);
    tl_table_free(context, &router->map_caches);
    for (uint32_t i = 0; i < router->samplers.count; i++)
        tl_sampler_free(context, router->samplers.items[i]);
    tl_free(context, (void *)router->samplers.items);
    tl_free(context, router->tiles.items);
}

static tl_search_result search_with_landmarks(tl_searcher *searcher, MapCache *map_cache,
                                              const tl_query *query) {
    tl_landmarks *landmarks = &map_cache->landmarks[query->moves == TL_DIRECTIONS];
    tl_heuristic heuristic = {0};
    if (!tl_landmarks_suit(query))
        return tl_search_path(searcher, query, &heuristic);
    if (!tl_landmarks_heuristic(landmarks, query, &searcher->waves, &heuristic))
        return TL_SEARCH_LACKS_MEMORY;
    uint64_t settled = searcher->settled;
    tl_search_result result = tl_search_path(searcher, query, &heuristic);
    /* No landmark could save the tiles on the path and beside it. */
    settled += 3 * (uint64_t)tl_moves_between(query, query->from, query->to, TL_SIDES);
    landmarks->work += TL_MAX(searcher->settled, settled) - settled;
    return result;
}

static tl_search_result search_at_scale(tl_searcher *searcher, MapCache *map_cache,
                                        tl_query query) {
    tl_search_result result;
    if (query.is) {
        tilth_point tile = query.from;
        uint64_t weight = 0;
        if (tl_try_candidates(searcher, &query, &result))
            return result;
        result = tl_search_nearest(searcher, &query, &tile, &weight);
        if (result != TL_FOUND)
            return result;
        query.is = query.having = NULL;
        query.to = tile;
        query.limit = weight;
    }
    return tl_try_bitboard(searcher, &query, &result)
               ? result
               : search_with_landmarks(searcher, map_cache, &query);
}

/* Searches at the finest scale at which the path's weight does not overflow. max_cost gets the
 * slack of one float32 rounding, so that ten tiles of 0.3 are within 3. */
static tl_search_result search(tl_searcher *searcher, MapCache *map_cache, tl_query query,
                               double max_cost) {
    query.scale = TL_FINEST_SCALE;
    for (;;) {
        double limit = max_cost * (1 + 0x1p-23) * query.scale * TL_STRAIGHT;
        bool limited = max_cost > 0 && limit < (double)TL_HEAVIEST;
        query.limit = limited ? (uint64_t)limit : TL_HEAVIEST;
        tl_search_result result = search_at_scale(searcher, map_cache, query);
        if (result != TL_PAST_LIMIT || limited)
            return result;
        query.scale *= 0x1p-16F;
    }
}

static tilth_status trace(tl_router *router, const tl_route_request *request, tilth_path *path) {
    tl_context *context = request->map->schema->context;
    const tl_searcher *searcher = &router->searcher;
    if (!TL_RESERVE(context, router->tiles, searcher->trail.count))
        return TL_NO_MEMORY(context);
    tilth_point *tiles = router->tiles.items;
    double straight = 0, diagonal = 0;
    tiles[0] = request->from;
    for (uint32_t i = 1; i < searcher->trail.count; i++) {
        float cost = searcher->trail.items[i].cost;
        tiles[i] = searcher->trail.items[i].tile;
        if (cost < 0)
            return TL_FAIL(context, TILTH_ERROR_ARGUMENT,
                           "the cost \"%s\" is negative at tile %d, %d of map %u",
                           tl_name_text(context, request->options->cost), tiles[i].x, tiles[i].y,
                           request->map->id);
        if (tiles[i].x == tiles[i - 1].x || tiles[i].y == tiles[i - 1].y)
            straight += cost;
        else
            diagonal += cost;
    }
    *path = (tilth_path){tiles, searcher->trail.count, straight + diagonal * sqrt(2)};
    return TILTH_OK;
}

static tilth_status answer(tl_router *router, const tl_route_request *request, tilth_path *path) {
    const tl_map *map = request->map;
    const tilth_path_options *options = request->options;
    tl_query query = {.from = request->from,
                      .to = request->to ? *request->to : request->from,
                      .period = tl_period_of(map),
                      .moves = options->moves,
                      .reach =
                          (int32_t)(options->reach ? TL_MIN(options->reach, NO_REACH) : NO_REACH)};
    if (!tl_map_contains(map, query.to))
        return TILTH_OK;
    MapCache *map_cache = find_map_cache(router, map, TL_COST, options->cost);
    if (!map_cache)
        return TL_NO_MEMORY(map->schema->context);
    query.costs = &map_cache->cache;
    if (!request->to) {
        MapCache *is = find_map_cache(router, map, TL_IS, request->is);
        MapCache *having = find_map_cache(router, map, TL_HAVING, request->having);
        if (!is || !having)
            return TL_NO_MEMORY(map->schema->context);
        query.is = &is->cache;
        query.having = &having->cache;
    }
    tl_search_result result = search(&router->searcher, map_cache, query, options->max_cost);
    if (result == TL_SEARCH_LACKS_MEMORY)
        return TL_NO_MEMORY(map->schema->context);
    return result == TL_FOUND ? trace(router, request, path) : TILTH_OK;
}

tilth_status tl_find_route(tl_router *router, const tl_route_request *request, tilth_path *path) {
    tl_context *context = request->map->schema->context;
    uint64_t before = context->memory;
    *path = (tilth_path){0};
    tilth_status status = answer(router, request, path);
    router->held = TL_MAX(router->held + context->memory, before) - before;
    /* A chunk that could not be read back has left zeros in a cost cache. */
    tilth_status reading = tl_take_read_error(request->map->store);
    if (reading != TILTH_OK || router->held > MOST_HELD)
        tl_router_forget(context, router);
    return reading != TILTH_OK ? reading : status;
}
