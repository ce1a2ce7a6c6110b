/* Connects travel to the world's hooks. */
#include "addons/travel/addon.h"

#include "addons/travel/journey_save.h"
#include "addons/travel/journey_tick.h"
#include "world/derived.h"

static void init(void *data, tl_state *state) {
    tl_travel *travel = data;
    tl_journeys_init(&travel->journeys, &state->undo);
}

static void destroy(void *data, tl_context *context) {
    tl_travel *travel = data;
    tl_journeys_free(context, &travel->journeys);
    tl_router_free(context, &travel->router);
}

static void write_section(const void *data, tl_record_writer *out) {
    tl_write_journeys(out, &((const tl_travel *)data)->journeys);
}

static void read_section(void *data, tl_record_reader *in) {
    tl_read_journeys(in, &((tl_travel *)data)->journeys);
}

static tilth_status refresh_costs(tilth_world *world) {
    const tl_state *state = &world->contents->state;
    for (uint32_t i = 0; i < state->schema->definitions.count; i++) {
        const tl_definition *own = &state->schema->definitions.items[i];
        if (own->kind == TL_VEHICLE)
            TL_TRY(tl_refresh_everywhere(world, own->vehicle.path.cost));
    }
    return TILTH_OK;
}

static tilth_status tick(void *data, tilth_world *world) {
    tl_travel *travel = data;
    tl_state *state = &world->contents->state;
    tl_profile *profile = &world->shared->profile;
    tl_journey_tick journeys = {.schema = state->schema,
                                .store = state->store,
                                .maps = state->maps.items,
                                .entities = &state->entities,
                                .journeys = &travel->journeys,
                                .events = &world->events,
                                .router = &travel->router,
                                .tick = state->tick};
    if (state->schema->has_derived_costs && travel->journeys.all.count > 0)
        TL_TRY(refresh_costs(world));
    tl_profile_span span = tl_profile_begin(profile);
    tilth_status status = tl_plan_journeys(&journeys);
    tl_profile_end(profile, span, TILTH_TIMED_PLANNING, 0, 0);
    TL_TRY(status);
    span = tl_profile_begin(profile);
    status = tl_move_journeys(&journeys);
    tl_profile_end(profile, span, TILTH_TIMED_MOVING, 0, 0);
    return status;
}

/* A journey ends whether its entity is removed or only moved. */
static bool prepare_detach(void *data, tl_context *context, tilth_entity entity, bool removed) {
    (void)removed;
    return tl_journey_preserve(context, &((tl_travel *)data)->journeys, entity);
}

static void detach_entity(void *data, tl_context *context, tilth_entity entity, bool removed) {
    (void)removed;
    tl_journey_remove(context, &((tl_travel *)data)->journeys, entity);
}

static bool minds_moves(const void *data) {
    return ((const tl_travel *)data)->journeys.all.count > 0;
}

static bool detach_map(void *data, tl_context *context, tilth_map_id map) {
    return tl_journeys_leave_map(context, &((tl_travel *)data)->journeys, map);
}

static void drop_caches(void *data, tl_context *context, tilth_map_id map) {
    tl_travel *travel = data;
    if (map)
        tl_router_forget_map(context, &travel->router, map);
    else
        tl_router_forget(context, &travel->router);
}

static void describe(const void *data, tilth_world_info *info) {
    info->searched = ((const tl_travel *)data)->router.searcher.settled;
}

static tilth_status replay(tilth_world *world, const tl_call *call) {
    switch (call->kind) {
    case TL_JOURNEY_START:
        return tilth_journey_start(world, call->entity, call->names[0],
                                   &(tilth_point){call->area.x, call->area.y});
    case TL_JOURNEY_FOLLOW:
        return tilth_journey_follow(world, call->entity, call->names[0], call->bytes,
                                    (uint32_t)(call->size / sizeof(tilth_point)));
    case TL_JOURNEY_HOLD:
        return tilth_journey_hold(world, call->entity, call->numbers[0] != 0);
    default:
        return tilth_journey_stop(world, call->entity);
    }
}

const tl_addon tl_travel_addon = {
    .size = sizeof(tl_travel),
    .init = init,
    .destroy = destroy,
    .write = write_section,
    .read = read_section,
    .tick = tick,
    .prepare_detach = prepare_detach,
    .detach_entity = detach_entity,
    .minds_moves = minds_moves,
    .detach_map = detach_map,
    .drop_caches = drop_caches,
    .describe = describe,
    .replay = replay,
    .first_call = TL_JOURNEY_START,
    .last_call = TL_JOURNEY_STOP,
};
