/* A* to a tile, and Dijkstra's search for the nearest match. The result depends only on the query
 * and the map: heuristics and the order of the queue change only how long it takes. */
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

/* One tile of a path. */
typedef struct tl_path_step {
    tilth_point tile;
    float cost;
    uint32_t node;
    uint64_t weight; /* of the path up to here */
} tl_path_step;

/* Memory that searches reuse. Starts zeroed. */
typedef struct tl_searcher {
    tl_nodes nodes;
    tl_waves waves;       /* for A* */
    tl_frontier frontier; /* for Dijkstra's search */
    tl_flood flood;
    TL_ARRAY(uint32_t) marked;    /* the nodes whose marks must be reset */
    TL_ARRAY(tl_path_step) trail; /* the path last found */
    uint64_t weight;              /* of that path */
    uint64_t settled;             /* tiles, by all searches so far */
} tl_searcher;

/* Finds the path to query->to. If there is none, the trail stays as it was. */
tl_search_result tl_search_path(tl_searcher *searcher, const tl_query *query,
                                const tl_heuristic *heuristic);

/* Finds the nearest matching tile, and the weight of the path to it. */
tl_search_result tl_search_nearest(tl_searcher *searcher, const tl_query *query, tilth_point *tile,
                                   uint64_t *weight);

/* Frees its memory. It can still be used afterward. */
void tl_searcher_clear(tl_context *context, tl_searcher *searcher);

#endif
