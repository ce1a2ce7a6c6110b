/* A flood fill that tells whether a search can succeed at all. It starts from what the search is
 * looking for: the path's first tile, or every match of a search for the nearest. It ignores costs
 * and fills 64 tiles at a time, so running it in turns with a search ends a hopeless one early.
 * Paths cut no corners, so four moves connect the same tiles as eight. */
#ifndef TILTH_ADDONS_TRAVEL_FLOOD_H
#define TILTH_ADDONS_TRAVEL_FLOOD_H

#include "addons/travel/query.h"

typedef enum tl_flood_result {
    TL_UNDECIDED,
    TL_CONNECTED,
    TL_DISCONNECTED,
    TL_FLOOD_LACKS_MEMORY
} tl_flood_result;

/* Starts zeroed. */
typedef struct tl_flood {
    TL_ARRAY(struct tl_flood_block) blocks;
    tl_table positions; /* index + 1 in `blocks`, by tl_block_key */
    TL_ARRAY(uint32_t) pending;
    uint32_t blocks_seeded;
} tl_flood;

/* Continues for about as long as a search takes to settle `effort` tiles. */
tl_flood_result tl_flood_advance(tl_flood *flood, const tl_query *query, uint64_t effort);

/* Resets it for another query. */
void tl_flood_clear(tl_context *context, tl_flood *flood);
void tl_flood_free(tl_context *context, tl_flood *flood);

#endif
