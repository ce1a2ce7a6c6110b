/* A* on whole rows of tiles at a time, for a short path with four moves over land that has only a
 * few different costs, such as roads and fields. */
#ifndef TILTH_ADDONS_TRAVEL_BITBOARD_H
#define TILTH_ADDONS_TRAVEL_BITBOARD_H

#include "addons/travel/search.h"

/* Does what tl_search_path would. False, with the trail as it was, if it gives up. */
bool tl_try_bitboard(tl_searcher *searcher, const tl_query *query, tl_search_result *result);

#endif
