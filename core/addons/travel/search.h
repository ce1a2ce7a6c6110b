/* The searches. What they find is fixed by the query and the map: estimates, landmarks and the
 * order of the frontier change only how long it takes. */
#ifndef TILTH_ADDONS_TRAVEL_SEARCH_H
#define TILTH_ADDONS_TRAVEL_SEARCH_H

#include "addons/travel/flood.h"
#include "addons/travel/landmarks.h"
#include "addons/travel/nodes.h"

typedef enum tl_finding {
    TL_FOUND,
    TL_NO_WAY,
    TL_PAST_LIMIT, /* nothing within the query's limit, though there may be beyond it */
    TL_SEARCH_LACKS_MEMORY
} tl_finding;

/* Memory that searches reuse. Starts zeroed. */
typedef struct tl_searcher {
    tl_sheets sheets;
    tl_frontier frontier;
    tl_flood flood;
    TL_ARRAY(uint32_t) marked; /* nodes */
    TL_ARRAY(uint32_t) trail;  /* the nodes of the path last found */
    uint64_t weight;           /* of that path */
    uint64_t settled;          /* tiles, by all searches so far */
} tl_searcher;

/* Finds the path to query->to. Its nodes can be read until the next search. */
tl_finding tl_search_path(tl_searcher *searcher, const tl_query *query, const tl_guide *guide);

/* Finds the tile that a search for the nearest ends on, and the weight of the way to it. */
tl_finding tl_search_nearest(tl_searcher *searcher, const tl_query *query, tilth_point *tile,
                             uint64_t *weight);

/* Frees its memory, and leaves it fit for use. */
void tl_searcher_clear(tl_shell *shell, tl_searcher *searcher);

#endif
