/* Landmarks for A* (the ALT heuristic). If it is d from a landmark to a path's first tile and e to
 * another tile, the path between the two weighs at least e - d. The way back weighs differently,
 * so an inward landmark has the distances to it instead, and gives d - e. With four moves
 * the two ways differ only by what their ends weigh, so one landmark serves as both.
 *
 * Distances are measured on the floor: the lowest cost that each tile has had since the first
 * landmark was placed. So a cost that rises leaves the bounds valid, and one that falls is repaired
 * outward from its tile. A landmark is placed only once searches have done a good part of the work
 * that placing it takes. */
#ifndef TILTH_ADDONS_TRAVEL_LANDMARKS_H
#define TILTH_ADDONS_TRAVEL_LANDMARKS_H

#include "addons/travel/query.h"
#include "addons/travel/waves.h"

enum { TL_LANDMARKS = 16 };

/* Impassable rows to the north and south of the map. To the west and east there is one column. */
enum { TL_LANDMARK_BORDER = 4 };

typedef struct tl_landmark {
    uint32_t *distances; /* indexed like `floor`; saturates at UINT32_MAX */
    uint32_t repaired;   /* how many entries of `lowered` it has been repaired for */
    bool inward;         /* the distances are to it, not from it */
} tl_landmark;

/* For one cost cache and one number of moves. Starts zeroed. */
typedef struct tl_landmarks {
    uint64_t work;     /* tiles that long searches settled in vain since the last was placed */
    uint64_t searches; /* long ones, so far */
    /* Times that they were dropped because too many costs fell; each doubles the work that placing
     * one waits for. */
    uint32_t setbacks;
    bool stale;          /* some cost is above the floor */
    uint16_t *floor;     /* by tile, with a border: 0 if impassable, else 1 + (weight >> shift) */
    uint64_t *revisions; /* by block: its revision when it was last merged into the floor */
    uint32_t shift;
    TL_ARRAY(uint32_t) lowered;
    uint32_t sited; /* how many of the sites on the border are served, by direction */
    uint32_t count;
    tl_landmark placed[TL_LANDMARKS];
} tl_landmarks;

/* The landmarks chosen for one search. */
typedef struct tl_heuristic {
    bool present;
    uint32_t stride;
    uint64_t unit; /* the weight of a distance of 1 */
    int64_t most;  /* keeps bounds from overflowing */
    /* Of an outward landmark and of an inward one, from tile 0, 0; and those of the first tile. */
    const uint32_t *outward, *inward;
    int64_t first_outward, first_inward;
} tl_heuristic;

static inline uint64_t tl_heuristic_weight(const tl_heuristic *heuristic, int64_t distance) {
    distance = TL_MAX(distance, 0);
    return (uint64_t)TL_MIN(distance, heuristic->most) * heuristic->unit;
}

/* A lower bound on the weight of a path from the first tile to this one, whose weight is `own`. */
TL_ALWAYS_INLINE uint64_t tl_heuristic_bound(const tl_heuristic *heuristic, tilth_point tile,
                                             uint64_t own, uint32_t moves) {
    const size_t at = (uint32_t)tile.y * heuristic->stride + (uint32_t)tile.x;
    const int64_t outward = heuristic->outward[at] - heuristic->first_outward;
    const int64_t inward = heuristic->first_inward - heuristic->inward[at];
    if (moves == TL_DIRECTIONS)
        return tl_heuristic_weight(heuristic, TL_MAX(outward, inward));
    const uint64_t there = tl_heuristic_weight(heuristic, outward);
    const uint64_t back = tl_heuristic_weight(heuristic, inward) + own * TL_STRAIGHT;
    return TL_MAX(there, back);
}

/* Prefetches the distances some rows to the north and south, where a search will soon be. */
static inline void tl_heuristic_prefetch(const tl_heuristic *heuristic, tilth_point tile) {
    const size_t at = (uint32_t)tile.y * heuristic->stride + (uint32_t)tile.x;
    const size_t ahead = (size_t)TL_LANDMARK_BORDER * heuristic->stride;
    TL_PREFETCH(heuristic->outward + at - ahead);
    TL_PREFETCH(heuristic->outward + at + ahead);
    TL_PREFETCH(heuristic->inward + at - ahead);
    TL_PREFETCH(heuristic->inward + at + ahead);
}

bool tl_landmarks_suit(const tl_query *query);

/* Updates the landmarks and picks some for the query. The waves are scratch space. False if memory
 * runs out. */
bool tl_landmarks_heuristic(tl_landmarks *landmarks, const tl_query *query, tl_waves *waves,
                            tl_heuristic *heuristic);

/* Frees them. New ones can be placed afterward. */
void tl_landmarks_clear(tl_context *context, tl_landmarks *landmarks);

#endif
