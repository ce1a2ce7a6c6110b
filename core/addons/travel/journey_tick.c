/* The functions that planning.c and moving.c share. */
#include "addons/travel/journey_tick.h"

#include "base/error.h"

#include <inttypes.h>
#include <math.h>

uint32_t tl_vehicle_pace(const tl_definition *vehicle) {
    return (uint32_t)ceil((double)vehicle->vehicle.options.speed * TL_STRAIGHT_STEP);
}

bool tl_route_from_tiles(const tl_map *map, tl_journey *journey, const tilth_point *tiles,
                         uint32_t count) {
    if (!tl_route_create(map->schema->context, journey, count - 1))
        return false;
    for (uint32_t i = 0; i + 1 < count; i++)
        tl_route_set(journey, i, tl_direction_between(map, tiles[i], tiles[i + 1]));
    return true;
}

tilth_status tl_raise_for_journey(const tl_journey_tick *travel, tilth_id name, tilth_entity entity,
                                  const tl_journey *journey) {
    return tl_events_raise(travel->schema->context, travel->events,
                           (tilth_event){.name = name,
                                         .map = journey->map,
                                         .x = journey->at.x,
                                         .y = journey->at.y,
                                         .entity = entity,
                                         .vehicle = journey->vehicle});
}

tilth_status tl_journey_fault(const tl_journey_tick *travel, tilth_entity entity,
                              const tl_journey *journey) {
    tl_context *context = travel->schema->context;
    return TL_FAIL(context, TILTH_ERROR_FAULT,
                   "%s (vehicle \"%s\", entity %" PRIu64 ", tick %" PRIu64 ")", context->message,
                   tl_name_text(context, journey->vehicle), entity, travel->tick);
}
