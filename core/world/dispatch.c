/* Matches events to listeners and calls them, and has the public calls on events. */
#include "world/dispatch.h"

#include "grid/totals.h"
#include "schema/types.h"
#include "world/arguments.h"
#include "world/call_log.h"
#include "world/entities.h"
#include "world/generation.h"
#include "world/savepoints.h"

tilth_status tl_call_back(tilth_world *world, uint64_t point, bool delivers, tilth_hook_fn callback,
                          void *user) {
    uint32_t first = world->events.waiting.count;
    tilth_savepoint outer = world->outer_savepoint;
    tl_call_log_scope scope = tl_call_log_enter(world, point != 0, point);
    world->outer_savepoint = world->contents->state.undo.newest;
    tilth_status status = callback(world, user);
    tl_release_savepoints_after(world, world->outer_savepoint);
    world->outer_savepoint = outer;
    tl_call_log_leave(world, scope, status);
    return status == TILTH_OK && delivers ? tl_deliver_from(world, first) : status;
}

tilth_status tl_reach_point(tilth_world *world, bool is_change, bool delivers,
                            tl_callback_point *point) {
    tl_replay *replay = world->log.replay;
    *point =
        (tl_callback_point){tl_next_point(&world->log, is_change), !replay || replay->calls_host};
    while (replay && replay->take_group(replay, point->number)) {
        point->calls_host = false;
        TL_TRY(tl_call_back(world, point->number, delivers, replay->play_group, replay));
    }
    return TILTH_OK;
}

/* Tests all of the filter but `on`, which has to read the tile. */
static bool passes_filter(const tl_contents *contents, const tilth_filter *filter,
                          const tilth_event *event) {
    if (event->name == TILTH_EVENT_CHANGED &&
        !tl_filter_fits_change(&contents->schema, filter, event))
        return false;
    if (filter->vehicle && filter->vehicle != event->vehicle)
        return false;
    if (!filter->on && !filter->tag)
        return true;
    const tl_map *map = tl_state_map(&contents->state, event->map);
    return map && (!filter->tag || tl_map_has_tag(map, filter->tag));
}

/* Gives the event the place of its entity, if that exists and has one. */
static void locate(const tl_state *state, tilth_event *event) {
    const tl_entity *entity = tl_table_find(&state->entities.all, event->entity);
    if (!entity)
        return;
    event->map = entity->map;
    event->x = entity->x;
    event->y = entity->y;
}

static tilth_status notify_once(tilth_world *world, const tl_definition *listener,
                                const tilth_event *event) {
    const tilth_filter *filter = &listener->listener.filter;
    tilth_event located;
    if ((filter->on || filter->tag) && !event->map && event->entity) {
        located = *event;
        locate(&world->contents->state, &located);
        event = &located;
    }
    bool wanted = passes_filter(world->contents, filter, event);
    if (wanted && filter->on) {
        tl_map *map = tl_state_map(&world->contents->state, event->map);
        tl_chunk *chunk;
        TL_TRY(tl_chunk_to_read(world, map, event->x, event->y, &chunk));
        wanted = tl_tile_is(map, chunk, (uint32_t)event->x, (uint32_t)event->y, filter->on);
        TL_TRY(tl_take_read_error(&world->shared->store));
    }
    if (!wanted)
        return TILTH_OK;
    tilth_id label = filter->label ? filter->label : event->name;
    tl_profile_span span = tl_profile_begin(&world->shared->profile);
    tilth_status status = listener->listener.callback(world, event, listener->listener.user);
    tl_profile_end(&world->shared->profile, span, TILTH_TIMED_LISTENER, label, 0);
    return status;
}

/* Multiples of the golden ratio spread any run of ids evenly, whatever its stride. */
static bool is_due(const tilth_filter *filter, uint64_t tick, tilth_entity entity) {
    const uint64_t own = (entity * UINT64_C(0x9E3779B97F4A7C15) >> 32) * filter->every >> 32;
    return filter->every <= 1 || (tick + own) % filter->every == filter->phase;
}

/* Entities that are created during the loop are skipped. */
static tilth_status notify_each_entity(tilth_world *world, const tl_definition *listener,
                                       const tl_table *having, tilth_event event) {
    const tl_entities *entities = &world->contents->state.entities;
    for (tilth_entity last = entities->last;
         tl_table_next(having, &event.entity) && event.entity <= last;) {
        const tilth_filter *filter = &listener->listener.filter;
        if (filter->spread && !is_due(filter, world->contents->state.tick, event.entity))
            continue;
        locate(&world->contents->state, &event);
        TL_TRY(notify_once(world, listener, &event));
    }
    return TILTH_OK;
}

typedef struct Delivery {
    const tl_definition *listener;
    const tilth_event *event;
} Delivery;

static tilth_status notify(tilth_world *world, void *delivery) {
    const tl_definition *listener = ((const Delivery *)delivery)->listener;
    const tilth_event *event = ((const Delivery *)delivery)->event;
    const tl_component_kind *kind;
    tl_table *having;
    if (!listener->listener.filter.spread &&
        !is_due(&listener->listener.filter, world->contents->state.tick, 0))
        return TILTH_OK;
    if (!listener->listener.filter.component)
        return notify_once(world, listener, event);
    TL_TRY(tl_find_component(world, listener->listener.filter.component, &kind, &having));
    if (!event->entity)
        return notify_each_entity(world, listener, having, *event);
    return tl_table_find(having, event->entity) ? notify_once(world, listener, event) : TILTH_OK;
}

/* For the tick event, the events that one listener raises are delivered before the next listener
 * runs. */
static tilth_status notify_all(tilth_world *world, const tilth_event *event) {
    const tl_schema *schema = &world->contents->schema;
    const tl_definition *listener = tl_schema_find(schema, TL_EVENT, event->name);
    bool delivers = event->name == TILTH_EVENT_TICK;
    tl_callback_point point;
    TL_TRY(tl_reach_point(world, event->name == TILTH_EVENT_CHANGED, delivers, &point));
    while ((listener = tl_schema_next(schema, listener))) {
        bool repeatable = listener->listener.filter.repeatable;
        if (listener->listener.callback && (repeatable || point.calls_host))
            TL_TRY(tl_call_back(world, repeatable ? 0 : point.number, delivers, notify,
                                &(Delivery){listener, event}));
    }
    return TILTH_OK;
}

static void prefetch_after(tilth_world *world, uint32_t at) {
    const tl_events *events = &world->events;
    const tilth_event *ahead[TL_PREFETCH_STAGES];
    for (uint32_t stage = TL_PREFETCH_STAGES; stage-- > 0;)
        ahead[stage] =
            ++at < events->waiting.count ? &events->raised.items[events->waiting.items[at]] : NULL;
    if (ahead[TL_PREFETCH_STAGES - 1])
        tl_prefetch_events(&world->contents->state, world->reads, ahead);
}

tilth_status tl_deliver_from(tilth_world *world, uint32_t first) {
    TL_ASSERT(first <= world->events.waiting.count);
    tl_events *events = &world->events;
    uint32_t depth = events->depth;
    tilth_status status = TILTH_OK;
    for (uint32_t at = first; at < events->waiting.count && status == TILTH_OK; at++) {
        tilth_event event = events->raised.items[events->waiting.items[at]];
        prefetch_after(world, at);
        events->depth = event.depth + 1;
        status = notify_all(world, &event);
    }
    events->waiting.count = first;
    events->depth = depth;
    return status;
}

static uint64_t begin(tilth_world *world) {
    if (world->depth++ == 0)
        tl_events_clear(&world->events);
    return tl_float_mode_enter();
}

/* A failure that reaches the outermost call stops the world. */
static tilth_status end(tilth_world *world, uint64_t mode, tilth_status status) {
    TL_ASSERT(world->depth > 0);
    tl_float_mode_leave(mode);
    if (--world->depth == 0 && status != TILTH_OK)
        world->contents->stopped = true;
    return status;
}

tilth_status tl_run_and_deliver(tilth_world *world, tilth_hook_fn work, void *arguments) {
    TL_TRY(tl_check_writable(world));
    uint64_t mode = begin(world);
    tl_next_point(&world->log, false);
    return end(world, mode, tl_call_back(world, 0, true, work, arguments));
}

typedef struct Callback {
    tilth_hook_fn function;
    void *user;
} Callback;

static tilth_status call_host(tilth_world *world, void *arguments) {
    const Callback *callback = arguments;
    tl_callback_point point;
    TL_TRY(tl_reach_point(world, false, false, &point));
    return tl_call_back(world, point.number, false, callback->function, callback->user);
}

tilth_status tl_call_host(tilth_world *world, tilth_hook_fn callback, void *user) {
    return tl_run_and_deliver(world, call_host, &(Callback){callback, user});
}

tilth_status tilth_world_call(tilth_world *world, tilth_hook_fn callback, void *user) {
    if (!world || !callback)
        return tl_check_pointer(world, NULL, "callback");
    TL_LOG_CALL(world, tl_call_host(world, callback, user), TL_CALL_BACK);
    return tl_run_and_deliver(world, callback, user);
}

tilth_status tl_make_change(tilth_world *world, tilth_hook_fn change, void *arguments) {
    TL_TRY(tl_check_writable(world));
    uint32_t raised = world->events.raised.count;
    uint64_t mode = begin(world);
    tilth_status refusal = change(world, arguments);
    /* begin() cleared the last tick's events, but they are still in the array. A change that was
     * refused before it raised any brings them back. */
    if (refusal != TILTH_OK && refusal != TILTH_ERROR_MEMORY && refusal != TILTH_ERROR_LIMIT)
        world->events.raised.count = raised;
    TL_TRY(end(world, mode,
               refusal == TILTH_OK && world->depth == 1 ? tl_deliver_from(world, 0) : TILTH_OK));
    return refusal;
}

static tilth_status raise_event(tilth_world *world, void *event) {
    return tl_events_raise(world->context, &world->events, *(tilth_event *)event);
}

tilth_status tl_check_event(tilth_world *world, const tilth_event *event) {
    const tl_definition *definition;
    tl_target target;
    tl_entity *entity;
    TL_NEED(world, event);
    TL_TRY(tl_schema_need(&world->contents->schema, TL_EVENT, event->name, &definition));
    if (event->name <= TL_LAST_CORE_EVENT)
        return TL_FAIL(world->context, TILTH_ERROR_ARGUMENT, "only the core raises \"%s\"",
                       tl_name_text(world->context, event->name));
    if (event->map)
        TL_TRY(tl_find_target(world, event->map, TILTH_LAYER_TYPE,
                              &(tilth_rect){event->x, event->y, 1, 1}, &target));
    return event->entity ? tl_find_entity(world, event->entity, &entity) : TILTH_OK;
}

tilth_status tilth_world_emit(tilth_world *world, const tilth_event *event) {
    TL_TRY(tl_check_event(world, event));
    TL_LOG_CALL(world, tilth_world_emit(world, event), TL_EMIT_EVENT, event->map, event->entity,
                {event->x, event->y, 0, 0}, {0, event->data},
                .names = {event->name, event->layer, event->from, event->to},
                .list = &event->vehicle, .list_count = event->vehicle != 0);
    tilth_event copy = *event;
    copy.bytes = NULL;
    copy.size = 0;
    return tl_make_change(world, raise_event, &copy);
}

tilth_status tilth_world_events(tilth_world *world, const tilth_event **events, uint32_t *count) {
    TL_NEED(world, events);
    TL_NEED(world, count);
    *events = world->events.raised.items;
    *count = world->events.raised.count;
    return TILTH_OK;
}

tilth_status tl_announce_tick(tilth_world *world) {
    return notify_all(world, &(tilth_event){.name = TILTH_EVENT_TICK});
}
