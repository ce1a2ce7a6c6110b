/* The journeys of entities, and the queue of those that wait for a route. */
#ifndef TILTH_ADDONS_TRAVEL_JOURNEYS_H
#define TILTH_ADDONS_TRAVEL_JOURNEYS_H

#include "entities/table.h"

/* Lengths of steps, in the unit of a journey's progress. */
enum { TL_STRAIGHT_STEP = 1 << 20, TL_DIAGONAL_STEP = 1482910 };

/* A route of up to this many steps is stored inline, which saves a cache miss when moving. */
enum { TL_SHORT_ROUTE = 64 };

typedef struct tl_short_point {
    uint16_t x, y;
} tl_short_point;

typedef struct tl_journey {
    tilth_id vehicle;
    tilth_map_id map; /* this and `at` are copies of the entity's position */
    tl_short_point at, from, to;
    /* Toward the next tile; less than the step's length, and 0 if there is no step. */
    uint32_t progress;
    uint32_t left; /* steps still to take */
    bool waiting, held, long_route;
    bool given; /* the caller chose the route, so it is not planned again when blocked */
    union {
        uint64_t turn;                     /* its key in the queue, while it is waiting */
        uint8_t steps[TL_SHORT_ROUTE / 2]; /* directions, four bits each, the last step first */
        uint8_t *long_steps;
    };
} tl_journey;

typedef struct tl_journeys {
    tl_table all;             /* of tl_journey, by entity */
    tl_table queue;           /* of tilth_entity, by turn */
    uint64_t last_turn;       /* the highest given so far */
    uint64_t last_turn_stamp; /* see base/undo.h */
} tl_journeys;

static inline tilth_point tl_point_of(tl_short_point spot) {
    return (tilth_point){spot.x, spot.y};
}

static inline tl_short_point tl_short_point_of(tilth_point point) {
    return (tl_short_point){(uint16_t)point.x, (uint16_t)point.y};
}

static inline uint32_t tl_step_length(uint32_t direction) {
    return direction % 2 ? TL_DIAGONAL_STEP : TL_STRAIGHT_STEP;
}

/* The direction of an upcoming step; `earlier` is 0 for the next one. */
static inline uint32_t tl_route_step(const tl_journey *journey, uint32_t earlier) {
    TL_ASSERT(!journey->waiting && earlier < journey->left);
    const uint8_t *steps = journey->long_route ? journey->long_steps : journey->steps;
    uint32_t position = journey->left - 1 - earlier;
    return (uint32_t)steps[position / 2] >> position % 2 * 4 & 7;
}

/* Allocates a route for a journey that has none and is not queued. Each step must then be set
 * exactly once. */
bool tl_route_create(tl_context *context, tl_journey *journey, uint32_t steps);
void tl_route_set(tl_journey *journey, uint32_t earlier, uint32_t direction);

/* Replaces the entity's journey. It owns the route even if it fails, and a failure changes nothing
 * else. A waiting journey must have a unique turn. */
bool tl_journey_put(tl_context *context, tl_journeys *journeys, tilth_entity entity,
                    tl_journey journey);

/* Drops a journey's route and queues it for a new one. It must have been preserved. */
bool tl_journey_requeue(tl_context *context, tl_journeys *journeys, tilth_entity entity,
                        tl_journey *journey);

/* Both do nothing if the entity has no journey. The first must precede the second. */
bool tl_journey_preserve(tl_context *context, tl_journeys *journeys, tilth_entity entity);
void tl_journey_remove(tl_context *context, tl_journeys *journeys, tilth_entity entity);

/* Ends the journeys on a map. If memory runs out, it may have ended only some. */
bool tl_journeys_leave_map(tl_context *context, tl_journeys *journeys, tilth_map_id map);

void tl_journeys_init(tl_journeys *journeys, tl_undo *undo);
void tl_journeys_free(tl_context *context, tl_journeys *journeys);

#endif
