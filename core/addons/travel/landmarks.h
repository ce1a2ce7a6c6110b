/* Lower bounds for long searches. If a landmark is d from the first tile and e from another, the
 * way between the two weighs at least e - d.
 *
 * Distances are measured on the floor: the lowest cost that each tile has had since the first
 * landmark was placed. So a cost that rises leaves them valid, and one that falls is mended from
 * its tile outward. A landmark is placed only when searches have done a good part of the work
 * that placing it takes. */
#ifndef TILTH_ADDONS_TRAVEL_LANDMARKS_H
#define TILTH_ADDONS_TRAVEL_LANDMARKS_H

#include "addons/travel/frontier.h"
#include "addons/travel/query.h"

enum { TL_LANDMARKS = 16, TL_GUIDES = 3 };

typedef struct tl_landmark {
    uint32_t *distances; /* laid out like the floor; UINT32_MAX for any that is more */
    uint32_t mended;     /* how many of the lowered tiles it has allowed for */
} tl_landmark;

/* For one survey of costs and one number of moves. Starts zeroed. */
typedef struct tl_landmarks {
    uint64_t work;       /* tiles settled by long searches since the last was placed */
    uint64_t searches;   /* long ones, so far */
    uint32_t setbacks;   /* times that too many costs fell, each of which doubles the price */
    bool stale;          /* some cost is above the floor */
    uint16_t *floor;     /* 0 if impassable, as its border is; else 1 + weight >> shift */
    uint64_t *revisions; /* of the blocks, when the floor took them in */
    uint32_t shift;
    TL_ARRAY(uint32_t) lowered;
    uint32_t count;
    tl_landmark placed[TL_LANDMARKS];
} tl_landmarks;

/* The landmarks that suit one search. */
typedef struct tl_guide {
    bool present;
    uint32_t stride;
    uint64_t unit;                        /* the weight of a distance of 1 */
    int64_t most;                         /* keeps bounds from overflowing */
    const uint32_t *distances[TL_GUIDES]; /* from tile 0, 0 */
    uint32_t to_first[TL_GUIDES];
} tl_guide;

/* At most the weight of a path from the first tile to this. */
static inline uint64_t tl_guide_bound(const tl_guide *guide, tilth_point tile) {
    size_t at = (size_t)tile.y * guide->stride + (size_t)tile.x;
    int64_t bound = 0;
    TL_UNROLLED
    for (uint32_t i = 0; i < TL_GUIDES; i++)
        bound = TL_MAX(bound, (int64_t)guide->distances[i][at] - guide->to_first[i]);
    return (uint64_t)TL_MIN(bound, guide->most) * guide->unit;
}

/* Readies the bounds of the tiles north and south. The border keeps those within the arrays. */
static inline void tl_guide_prefetch(const tl_guide *guide, tilth_point tile) {
    size_t at = (size_t)tile.y * guide->stride + (size_t)tile.x;
    TL_UNROLLED
    for (uint32_t i = 0; i < TL_GUIDES; i++) {
        TL_PREFETCH(guide->distances[i] + at - guide->stride);
        TL_PREFETCH(guide->distances[i] + at + guide->stride);
    }
}

bool tl_landmarks_suit(const tl_query *query);

/* Brings them up to date and chooses among them, leaving the frontier clear. False without
 * memory. */
bool tl_landmarks_guide(tl_landmarks *landmarks, const tl_query *query, tl_frontier *frontier,
                        tl_guide *guide);

/* Frees them, and leaves them fit to be placed again. */
void tl_landmarks_clear(tl_shell *shell, tl_landmarks *landmarks);

#endif
