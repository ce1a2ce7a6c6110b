/* Finds paths, and owns the caches that make the next search faster. They are not part of the
 * state, and can be dropped at any time. */
#ifndef TILTH_ADDONS_TRAVEL_ROUTER_H
#define TILTH_ADDONS_TRAVEL_ROUTER_H

#include "addons/travel/search.h"

/* Starts zeroed, and serves one sealed schema. */
typedef struct tl_router {
    TL_ARRAY(tl_sampler *) samplers;
    tl_table map_caches; /* of pointers, by map and sampler */
    tl_searcher searcher;
    uint64_t held; /* about how many bytes the caches and the searcher hold */
    TL_ARRAY(tilth_point) tiles;
} tl_router;

/* The caller has checked the names, the options, and that `from` is on the map. */
typedef struct tl_route_request {
    const tl_map *map;
    tilth_point from;
    const tilth_point *to; /* or NULL, to find the nearest tile that meets the next two */
    tilth_id is, having;
    const tilth_path_options *options;
} tl_route_request;

/* A negative cost on the path gives TILTH_ERROR_ARGUMENT. */
tilth_status tl_find_route(tl_router *router, const tl_route_request *request, tilth_path *path);

/* It lasts as long as the router. NULL if memory runs out. */
const tl_sampler *tl_router_sampler(tl_router *router, const tl_schema *schema,
                                    tl_sampler_kind kind, tilth_id name);

/* Drops a map's caches. It must be called when that map is freed. */
void tl_router_forget_map(tl_context *context, tl_router *router, tilth_map_id map);
void tl_router_forget(tl_context *context, tl_router *router);
void tl_router_free(tl_context *context, tl_router *router);

#endif
