/* A tick of all journeys: routes for those whose turn has come, then the moves. */
#ifndef TILTH_ADDONS_TRAVEL_JOURNEY_TICK_H
#define TILTH_ADDONS_TRAVEL_JOURNEY_TICK_H

#include "addons/travel/journeys.h"
#include "addons/travel/router.h"
#include "entities/entities.h"
#include "entities/events.h"

/* The parts of a world that journeys use. */
typedef struct tl_fleet {
    const tl_schema *schema;
    const tl_plane_store *store;
    tl_map *const *maps; /* by id - 1 */
    tl_entities *entities;
    tl_journeys *journeys;
    tl_events *events;
    tl_router *router;
    uint64_t tick;
} tl_fleet;

/* The definition of the journey's vehicle; or NULL while it is held, dormant or on a paused map. */
static inline const tl_definition *tl_active_vehicle(const tl_schema *schema, const tl_map *map,
                                                     const tl_journey *journey) {
    return journey->held || map->paused ? NULL
                                        : tl_schema_find(schema, TL_VEHICLE, journey->vehicle);
}

/* The progress of one tick. Rounding up lets ten ticks at 0.1 make a tile. */
uint32_t tl_vehicle_pace(const tl_definition *vehicle);

/* Gives a journey the steps between these tiles, which must be neighbors in turn. */
bool tl_route_from_tiles(tl_shell *shell, tl_journey *journey, const tilth_point *tiles,
                         uint32_t count);

tilth_status tl_raise_for_journey(const tl_fleet *fleet, tilth_id name, tilth_entity entity,
                                  const tl_journey *journey);

/* Adds the vehicle, the entity and the tick to the shell's message. */
tilth_status tl_journey_fault(const tl_fleet *fleet, tilth_entity entity,
                              const tl_journey *journey);

/* After a failure every journey is still sound, so that the world can be resumed. */
tilth_status tl_plan_journeys(const tl_fleet *fleet);
tilth_status tl_move_journeys(const tl_fleet *fleet);

#endif
