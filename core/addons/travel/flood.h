/* Tells whether a search can succeed, by flooding from the end that it is looking for: the first
 * tile, or every match of a search for the nearest. It ignores costs and takes 64 tiles at a time,
 * so a little of it now and then ends a hopeless search early. No corner is cut, so four moves join
 * the same tiles as eight. */
#ifndef TILTH_ADDONS_TRAVEL_FLOOD_H
#define TILTH_ADDONS_TRAVEL_FLOOD_H

#include "addons/travel/query.h"

typedef enum tl_verdict { TL_UNDECIDED, TL_JOINED, TL_APART, TL_FLOOD_LACKS_MEMORY } tl_verdict;

/* Starts zeroed. */
typedef struct tl_flood {
    TL_ARRAY(struct tl_basin) basins;
    tl_rows positions; /* of basins, by block */
    TL_ARRAY(uint32_t) rising;
    uint32_t blocks_seeded;
} tl_flood;

/* Goes on for about as long as a search takes to settle that many tiles. */
tl_verdict tl_flood_advance(tl_flood *flood, const tl_query *query, uint64_t effort);

/* Readies it for another query. */
void tl_flood_clear(tl_shell *shell, tl_flood *flood);
void tl_flood_free(tl_shell *shell, tl_flood *flood);

#endif
