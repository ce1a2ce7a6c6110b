/* The travel phase of a tick: waiting journeys get routes, and then all journeys move. */
#ifndef TILTH_ADDONS_TRAVEL_JOURNEY_TICK_H
#define TILTH_ADDONS_TRAVEL_JOURNEY_TICK_H

#include "addons/travel/journeys.h"
#include "addons/travel/router.h"
#include "entities/entities.h"
#include "entities/events.h"

/* The parts of a world that journeys use. */
typedef struct tl_journey_tick {
    const tl_schema *schema;
    const tl_plane_store *store;
    tl_map *const *maps; /* by id - 1 */
    tl_entities *entities;
    tl_journeys *journeys;
    tl_events *events;
    tl_router *router;
    uint64_t tick;
} tl_journey_tick;

/* The definition of the journey's vehicle; or NULL while it is held, dormant or on a paused map. */
static inline const tl_definition *tl_active_vehicle(const tl_schema *schema, const tl_map *map,
                                                     const tl_journey *journey) {
    return journey->held || map->paused ? NULL
                                        : tl_schema_find(schema, TL_VEHICLE, journey->vehicle);
}

/* How far a vehicle moves in a tick, in the unit of a journey's progress. It is rounded up, so that
 * ten ticks at a speed of 0.1 cover a tile. */
uint32_t tl_vehicle_pace(const tl_definition *vehicle);

/* Sets a journey's route from a list of adjacent tiles. False if memory runs out. */
bool tl_route_from_tiles(const tl_map *map, tl_journey *journey, const tilth_point *tiles,
                         uint32_t count);

tilth_status tl_raise_for_journey(const tl_journey_tick *travel, tilth_id name, tilth_entity entity,
                                  const tl_journey *journey);

/* Appends the vehicle, entity and tick to the error message, and gives TILTH_ERROR_FAULT. */
tilth_status tl_journey_fault(const tl_journey_tick *travel, tilth_entity entity,
                              const tl_journey *journey);

/* After a failure every journey is still valid, so the world can be resumed. */
tilth_status tl_plan_journeys(const tl_journey_tick *travel);
tilth_status tl_move_journeys(const tl_journey_tick *travel);

#endif
