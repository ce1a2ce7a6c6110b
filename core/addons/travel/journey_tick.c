/* What planning and moving share. */
#include "addons/travel/journey_tick.h"

#include "base/error.h"

#include <inttypes.h>
#include <math.h>

uint32_t tl_vehicle_pace(const tl_definition *vehicle) {
    return (uint32_t)ceil((double)vehicle->vehicle.options.speed * TL_STRAIGHT_STEP);
}

bool tl_route_from_tiles(tl_shell *shell, tl_journey *journey, const tilth_point *tiles,
                         uint32_t count) {
    if (!tl_route_create(shell, journey, count - 1))
        return false;
    for (uint32_t i = 0; i + 1 < count; i++)
        tl_route_set(journey, i, tl_direction_between(tiles[i], tiles[i + 1]));
    return true;
}

tilth_status tl_raise_for_journey(const tl_fleet *fleet, tilth_id name, tilth_entity entity,
                                  const tl_journey *journey) {
    return tl_events_raise(fleet->schema->shell, fleet->events,
                           (tilth_event){.name = name,
                                         .map = journey->map,
                                         .x = journey->at.x,
                                         .y = journey->at.y,
                                         .entity = entity,
                                         .vehicle = journey->vehicle});
}

tilth_status tl_journey_fault(const tl_fleet *fleet, tilth_entity entity,
                              const tl_journey *journey) {
    tl_shell *shell = fleet->schema->shell;
    return TL_FAIL(shell, TILTH_ERROR_FAULT,
                   "%s (vehicle \"%s\", entity %" PRIu64 ", tick %" PRIu64 ")", shell->message,
                   tl_name_text(shell, journey->vehicle), entity, fleet->tick);
}
