/* Landmarks for A* (the ALT heuristic). If a landmark is d from a path's first tile and e from
 * another tile, the path between the two weighs at least e - d.
 *
 * Distances are measured on the floor: the lowest cost that each tile has had since the first
 * landmark was placed. So a cost that rises leaves the bounds valid, and one that falls is repaired
 * outward from its tile. A landmark is placed only once searches have done a good part of the work
 * that placing it takes. */
#ifndef TILTH_ADDONS_TRAVEL_LANDMARKS_H
#define TILTH_ADDONS_TRAVEL_LANDMARKS_H

#include "addons/travel/query.h"
#include "base/frontier.h"

enum { TL_LANDMARKS = 16, TL_ACTIVE_LANDMARKS = 3 };

typedef struct tl_landmark {
    uint32_t *distances; /* indexed like `floor`; saturates at UINT32_MAX */
    uint32_t repaired;   /* how many entries of `lowered` it has been repaired for */
} tl_landmark;

/* For one cost cache and one number of moves. Starts zeroed. */
typedef struct tl_landmarks {
    uint64_t work;     /* tiles settled by long searches since the last was placed */
    uint64_t searches; /* long ones, so far */
    /* Times that they were dropped because too many costs fell; each doubles the work that placing
     * one waits for. */
    uint32_t setbacks;
    bool stale;          /* some cost is above the floor */
    uint16_t *floor;     /* by tile, with a border: 0 if impassable, else 1 + (weight >> shift) */
    uint64_t *revisions; /* by block: its revision when it was last merged into the floor */
    uint32_t shift;
    TL_ARRAY(uint32_t) lowered;
    uint32_t count;
    tl_landmark placed[TL_LANDMARKS];
} tl_landmarks;

/* The landmarks chosen for one search. */
typedef struct tl_heuristic {
    bool present;
    uint32_t stride;
    uint64_t unit;                                  /* the weight of a distance of 1 */
    int64_t most;                                   /* keeps bounds from overflowing */
    const uint32_t *distances[TL_ACTIVE_LANDMARKS]; /* from tile 0, 0 */
    uint32_t to_first[TL_ACTIVE_LANDMARKS];
} tl_heuristic;

/* A lower bound on the weight of a path from the first tile to this one. */
static inline uint64_t tl_heuristic_bound(const tl_heuristic *heuristic, tilth_point tile) {
    size_t at = (size_t)tile.y * heuristic->stride + (size_t)tile.x;
    int64_t bound = 0;
    TL_UNROLLED
    for (uint32_t i = 0; i < TL_ACTIVE_LANDMARKS; i++)
        bound = TL_MAX(bound, (int64_t)heuristic->distances[i][at] - heuristic->to_first[i]);
    return (uint64_t)TL_MIN(bound, heuristic->most) * heuristic->unit;
}

/* Prefetches the distances of the tiles north and south. The border keeps those in range. */
static inline void tl_heuristic_prefetch(const tl_heuristic *heuristic, tilth_point tile) {
    size_t at = (size_t)tile.y * heuristic->stride + (size_t)tile.x;
    TL_UNROLLED
    for (uint32_t i = 0; i < TL_ACTIVE_LANDMARKS; i++) {
        TL_PREFETCH(heuristic->distances[i] + at - heuristic->stride);
        TL_PREFETCH(heuristic->distances[i] + at + heuristic->stride);
    }
}

bool tl_landmarks_suit(const tl_query *query);

/* Updates the landmarks and picks some for the query. The frontier is scratch space, and is left
 * empty. False if memory runs out. */
bool tl_landmarks_heuristic(tl_landmarks *landmarks, const tl_query *query, tl_frontier *frontier,
                            tl_heuristic *heuristic);

/* Frees them. New ones can be placed afterward. */
void tl_landmarks_clear(tl_context *context, tl_landmarks *landmarks);

#endif
