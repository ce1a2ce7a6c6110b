/* Finds routes for the journeys that are queued for one.
 *
 * How many get a route in a tick is part of the simulation. So the work is estimated from the
 * lengths of routes, never from what a search really did, and nothing carries over between ticks.
 * Changing these constants changes the hashes of worlds. */
#include "addons/travel/journey_tick.h"
#include "base/error.h"

enum {
    /* A tick's quota, in tiles searched. It grows with the number of journeys, so that waits are no
     * longer in a larger world. */
    BASE_QUOTA = 32768,
    QUOTA_PER_JOURNEY = 4,
    /* However long the routes are, at least one in this many waiting journeys gets one. */
    QUEUE_SHARE = 128,
    WORK_PER_SEARCH = 32,
    DETOUR_OF_FAILURE = 64
};

enum { BATCH = 32 };

/* A search covers about the rectangle between its ends. */
static uint64_t work_for(uint64_t steps) {
    return WORK_PER_SEARCH + steps * steps / 4;
}

static tilth_status plan(const tl_journey_tick *travel, tilth_entity entity,
                         const tl_journey *journey, const tilth_path_options *options,
                         uint64_t *work) {
    tl_context *context = travel->schema->context;
    tilth_point to = tl_point_of(journey->to);
    tl_route_request request = {.map = travel->maps[journey->map - 1],
                                .from = tl_point_of(journey->at),
                                .to = &to,
                                .options = options};
    tilth_path path;
    if (!tl_journey_preserve(context, travel->journeys, entity))
        return TL_NO_MEMORY(context);
    tilth_status status = tl_find_route(travel->router, &request, &path);
    if (status != TILTH_OK)
        return status == TILTH_ERROR_ARGUMENT ? tl_journey_fault(travel, entity, journey) : status;
    if (path.count == 0) {
        const tl_query open_land = {.period = tl_period_of(request.map)};
        *work += work_for(tl_moves_between(&open_land, request.from, to, options->moves) +
                          DETOUR_OF_FAILURE);
        TL_TRY(tl_raise_for_journey(travel, TILTH_EVENT_BLOCKED, entity, journey));
        tl_journey_remove(context, travel->journeys, entity);
        return TILTH_OK;
    }
    *work += work_for(path.count - 1);
    tl_journey planned = *journey;
    planned.waiting = false;
    return tl_route_from_tiles(request.map, &planned, path.tiles, path.count) &&
                   tl_journey_put(context, travel->journeys, entity, planned)
               ? TILTH_OK
               : TL_NO_MEMORY(context);
}

static void prefetch_queue(const tl_journeys *journeys, uint64_t turn) {
    const tilth_entity *entity;
    for (int i = 0; i < BATCH && (entity = tl_table_next(&journeys->queue, &turn)); i++)
        TL_PREFETCH(tl_table_find(&journeys->all, *entity));
}

tilth_status tl_plan_journeys(const tl_journey_tick *travel) {
    tl_journeys *journeys = travel->journeys;
    uint64_t quota = BASE_QUOTA + QUOTA_PER_JOURNEY * journeys->all.count;
    uint64_t fewest = journeys->queue.count / QUEUE_SHARE, work = 0, served = 0, seen = 0;
    const tilth_entity *entity;
    for (uint64_t turn = 0;
         (work < quota || served < fewest) && (entity = tl_table_next(&journeys->queue, &turn));) {
        if (seen++ % BATCH == 0)
            prefetch_queue(journeys, turn);
        const tl_journey *journey = tl_table_find(&journeys->all, *entity);
        const tl_definition *vehicle =
            tl_active_vehicle(travel->schema, travel->maps[journey->map - 1], journey);
        if (!vehicle)
            continue;
        TL_TRY(plan(travel, *entity, journey, &vehicle->vehicle.path, &work));
        served++;
    }
    return TILTH_OK;
}
