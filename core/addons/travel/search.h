/* A* to a tile, and Dijkstra's search for the nearest match. The result depends only on the query
 * and the map: heuristics and the order of the frontier change only how long it takes. */
#ifndef TILTH_ADDONS_TRAVEL_SEARCH_H
#define TILTH_ADDONS_TRAVEL_SEARCH_H

#include "addons/travel/flood.h"
#include "addons/travel/landmarks.h"
#include "addons/travel/nodes.h"

typedef enum tl_search_result {
    TL_FOUND,
    TL_NO_PATH,
    TL_PAST_LIMIT, /* nothing within the query's limit, though there may be beyond it */
    TL_SEARCH_LACKS_MEMORY
} tl_search_result;

/* Memory that searches reuse. Starts zeroed. */
typedef struct tl_searcher {
    tl_nodes nodes;
    tl_frontier frontier;
    tl_flood flood;
    TL_ARRAY(uint32_t) marked; /* the nodes whose marks must be reset */
    TL_ARRAY(uint32_t) trail;  /* the nodes of the path last found */
    uint64_t weight;           /* of that path */
    uint64_t settled;          /* tiles, by all searches so far */
} tl_searcher;

/* Finds the path to query->to. Its nodes can be read until the next search. */
tl_search_result tl_search_path(tl_searcher *searcher, const tl_query *query,
                                const tl_heuristic *heuristic);

/* Finds the nearest matching tile, and the weight of the path to it. */
tl_search_result tl_search_nearest(tl_searcher *searcher, const tl_query *query, tilth_point *tile,
                                   uint64_t *weight);

/* Frees its memory. It can still be used afterward. */
void tl_searcher_clear(tl_context *context, tl_searcher *searcher);

#endif
