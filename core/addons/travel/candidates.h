/* A shortcut to the nearest match, for when matches are few or far.
 *
 * The way to the match that looks closest bounds how far off a better one can be. If only a few lie
 * that near, a directed search to each is much less work than one outward in all directions. */
#ifndef TILTH_ADDONS_TRAVEL_CANDIDATES_H
#define TILTH_ADDONS_TRAVEL_CANDIDATES_H

#include "addons/travel/search.h"

/* Gives what tl_search_nearest would, or false if that has to be run after all. */
bool tl_try_candidates(tl_searcher *searcher, const tl_query *query, tl_finding *finding,
                       tilth_point *tile, uint64_t *weight);

#endif
