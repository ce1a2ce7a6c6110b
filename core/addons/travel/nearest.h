/* A faster way to find the nearest matching tile, when few matches are about as near.
 *
 * The path to the match that looks closest bounds how far away a better one can be. If only a few
 * lie within that bound, an A* search to each is much less work than one Dijkstra search. */
#ifndef TILTH_ADDONS_TRAVEL_NEAREST_H
#define TILTH_ADDONS_TRAVEL_NEAREST_H

#include "addons/travel/search.h"

/* Finds the path to the tile that tl_search_nearest would give. False if the caller has to run that
 * instead. */
bool tl_try_candidates(tl_searcher *searcher, const tl_query *query, tl_search_result *result);

#endif
