/* The journeys of entities, and the queue of those that wait for a route. */
#ifndef TILTH_ADDONS_TRAVEL_JOURNEYS_H
#define TILTH_ADDONS_TRAVEL_JOURNEYS_H

#include "entities/table.h"

/* Lengths of steps, in the unit of a journey's progress. */
enum { TL_STRAIGHT_STEP = 1 << 20, TL_DIAGONAL_STEP = 1482910 };

/* A route of up to this many steps lies in the journey, where moving it finds them in the cache. */
enum { TL_SHORT_ROUTE = 64 };

typedef struct tl_spot {
    uint16_t x, y;
} tl_spot;

typedef struct tl_journey {
    tilth_id vehicle;
    tilth_map_id map; /* this and `at` repeat the entity's place */
    tl_spot at, from, to;
    uint32_t progress; /* less than the length of the next step; 0 with none */
    uint32_t left;     /* steps */
    bool waiting, held, given, long_route;
    union {
        uint64_t turn;                     /* while waiting */
        uint8_t steps[TL_SHORT_ROUTE / 2]; /* directions, four bits each, the last step first */
        uint8_t *long_steps;
    };
} tl_journey;

typedef struct tl_journeys {
    tl_rows all;              /* of tl_journey, by entity */
    tl_rows queue;            /* of tilth_entity, by turn */
    uint64_t last_turn;       /* the highest given so far */
    uint64_t last_turn_stamp; /* see base/undo.h */
} tl_journeys;

static inline tilth_point tl_point_of(tl_spot spot) {
    return (tilth_point){spot.x, spot.y};
}

static inline tl_spot tl_spot_of(tilth_point point) {
    return (tl_spot){(uint16_t)point.x, (uint16_t)point.y};
}

static inline uint32_t tl_step_length(uint32_t direction) {
    return direction % 2 ? TL_DIAGONAL_STEP : TL_STRAIGHT_STEP;
}

/* The direction of the step that has `earlier` steps still to go before it. */
static inline uint32_t tl_route_step(const tl_journey *journey, uint32_t earlier) {
    TL_ASSERT(!journey->waiting && earlier < journey->left);
    const uint8_t *steps = journey->long_route ? journey->long_steps : journey->steps;
    uint32_t position = journey->left - 1 - earlier;
    return (uint32_t)steps[position / 2] >> position % 2 * 4 & 7;
}

/* Gives a journey that has no route and no turn room for steps, each of which is then set once. */
bool tl_route_create(tl_shell *shell, tl_journey *journey, uint32_t steps);
void tl_route_set(tl_journey *journey, uint32_t earlier, uint32_t direction);

/* Replaces the entity's journey, and takes over the route, after a failure too. A failure changes
 * nothing. A journey that waits must have a turn that no other has. */
bool tl_journey_put(tl_shell *shell, tl_journeys *journeys, tilth_entity entity,
                    tl_journey journey);

/* A preserved journey drops its route, and joins the end of the queue. */
bool tl_journey_requeue(tl_shell *shell, tl_journeys *journeys, tilth_entity entity,
                        tl_journey *journey);

/* Both do nothing if the entity has none. Only one that is preserved can be removed. */
bool tl_journey_preserve(tl_shell *shell, tl_journeys *journeys, tilth_entity entity);
void tl_journey_remove(tl_shell *shell, tl_journeys *journeys, tilth_entity entity);

/* Without memory, it may have ended some. */
bool tl_journeys_leave_map(tl_shell *shell, tl_journeys *journeys, tilth_map_id map);

void tl_journeys_init(tl_journeys *journeys, tl_undo *undo);
void tl_journeys_free(tl_shell *shell, tl_journeys *journeys);

#endif
