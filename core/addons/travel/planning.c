/* Serves the queue of journeys that wait for a route.
 *
 * How many are served in a tick is part of the simulation. So work is reckoned from the lengths of
 * routes, never from what a search really did, and nothing is carried from tick to tick. Changing
 * these numbers changes the hashes of worlds. */
#include "addons/travel/journey_tick.h"

#include "base/error.h"

enum {
    /* A tick's budget, in tiles searched. It grows with the number of journeys, so a larger world
     * waits no longer. */
    BASE_BUDGET = 32768,
    BUDGET_PER_JOURNEY = 4,
    /* However long their routes, one in this many of those waiting is served. */
    QUEUE_SHARE = 128,
    WORK_PER_SEARCH = 32,
    DETOUR_OF_FAILURE = 64
};

/* A search covers about the rectangle between its ends. */
static uint64_t work_for(uint64_t steps) {
    return WORK_PER_SEARCH + steps * steps / 4;
}

static tilth_status plan(const tl_fleet *fleet, tilth_entity entity, const tl_journey *journey,
                         const tilth_path_options *options, uint64_t *work) {
    tl_shell *shell = fleet->schema->shell;
    tilth_point to = tl_point_of(journey->to);
    tl_request request = {.map = fleet->maps[journey->map - 1],
                          .from = tl_point_of(journey->at),
                          .to = &to,
                          .options = options};
    tilth_path path;
    if (!tl_journey_preserve(shell, fleet->journeys, entity))
        return TL_NO_MEMORY(shell);
    tilth_status status = tl_find_route(fleet->router, &request, &path);
    if (status != TILTH_OK)
        return status == TILTH_ERROR_ARGUMENT ? tl_journey_fault(fleet, entity, journey) : status;
    if (path.count == 0) {
        *work += work_for(tl_moves_between(request.from, to, options->moves) + DETOUR_OF_FAILURE);
        TL_TRY(tl_raise_for_journey(fleet, TILTH_EVENT_BLOCKED, entity, journey));
        tl_journey_remove(shell, fleet->journeys, entity);
        return TILTH_OK;
    }
    *work += work_for(path.count - 1);
    tl_journey planned = *journey;
    planned.waiting = false;
    return tl_route_from_tiles(shell, &planned, path.tiles, path.count) &&
                   tl_journey_put(shell, fleet->journeys, entity, planned)
               ? TILTH_OK
               : TL_NO_MEMORY(shell);
}

tilth_status tl_plan_journeys(const tl_fleet *fleet) {
    tl_journeys *journeys = fleet->journeys;
    uint64_t budget = BASE_BUDGET + BUDGET_PER_JOURNEY * journeys->all.count;
    uint64_t fewest = journeys->queue.count / QUEUE_SHARE, work = 0, served = 0;
    const tilth_entity *entity;
    for (uint64_t turn = 0;
         (work < budget || served < fewest) && (entity = tl_rows_next(&journeys->queue, &turn));) {
        const tl_journey *journey = tl_rows_find(&journeys->all, *entity);
        const tl_definition *vehicle =
            tl_active_vehicle(fleet->schema, fleet->maps[journey->map - 1], journey);
        if (!vehicle)
            continue;
        TL_TRY(plan(fleet, *entity, journey, &vehicle->vehicle.path, &work));
        served++;
    }
    return TILTH_OK;
}
