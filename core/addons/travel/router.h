/* Answers requests for paths, and owns all that makes the next answer quicker. None of that is
 * state: it can be dropped at any time. */
#ifndef TILTH_ADDONS_TRAVEL_ROUTER_H
#define TILTH_ADDONS_TRAVEL_ROUTER_H

#include "addons/travel/search.h"

/* Starts zeroed, and serves one sealed schema. */
typedef struct tl_router {
    TL_ARRAY(tl_gauge *) gauges;
    tl_rows grounds; /* of pointers, by map and gauge */
    tl_searcher searcher;
    uint64_t held; /* about how many bytes the surveys and the searcher have */
    TL_ARRAY(tilth_point) tiles;
} tl_router;

/* The map holds `from`, and the names and options have been checked. */
typedef struct tl_request {
    const tl_map *map;
    tilth_point from;
    const tilth_point *to; /* or NULL, for the nearest tile that `is` and is `having` */
    tilth_id is, having;
    const tilth_path_options *options;
} tl_request;

/* A negative cost on the path gives TILTH_ERROR_ARGUMENT. */
tilth_status tl_find_route(tl_router *router, const tl_request *request, tilth_path *path);

/* It lasts as long as the router. NULL without memory. */
const tl_gauge *tl_router_gauge(tl_router *router, const tl_schema *schema, tl_gauge_kind kind,
                                tilth_id name);

/* Must be called before the map is freed. */
void tl_router_forget_map(tl_shell *shell, tl_router *router, tilth_map_id map);
void tl_router_forget(tl_shell *shell, tl_router *router);
void tl_router_free(tl_shell *shell, tl_router *router);

#endif
