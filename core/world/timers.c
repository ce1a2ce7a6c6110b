/* Setting timers, and firing those that are due. */
#include "world/call_log.h"
#include "world/dispatch.h"

#include <inttypes.h>

tilth_status tilth_timer_add(tilth_world *world, uint64_t tick, const tilth_event *event,
                             uint64_t *timer) {
    TL_TRY(tl_check_event(world, event));
    TL_TRY(tl_check_writable(world));
    tl_state *state = &world->contents->state;
    if (event->size > 0)
        TL_NEED(world, event->bytes);
    TL_LOG_CALL(world, tilth_timer_add(world, tick, event, timer), TL_TIMER_ADD, event->map,
                event->entity, {event->x, event->y, 0, 0}, {tick, event->data},
                .names = {event->name}, .bytes = event->bytes, .size = (size_t)event->size);
    if (tick <= state->tick)
        return TL_FAIL(world->context, TILTH_ERROR_ARGUMENT,
                       "a timer must be due after tick %" PRIu64, state->tick);
    tilth_event copy = {.name = event->name,
                        .map = event->map,
                        .x = event->map ? event->x : 0,
                        .y = event->map ? event->y : 0,
                        .data = event->data,
                        .entity = event->entity,
                        .size = event->size};
    if (event->size > 0)
        copy.bytes = tl_duplicate(world->context, event->bytes, (size_t)event->size);
    if (event->size > 0 && !copy.bytes)
        return TL_NO_MEMORY(world->context);
    TL_TRY(tl_timer_add(world->context, &state->timers, state->timers.last + 1,
                        (tl_timer){tick, copy}));
    if (timer)
        *timer = state->timers.last;
    return TILTH_OK;
}

static tilth_status find_to_change(tilth_world *world, uint64_t timer, tl_timer **found) {
    TL_TRY(tl_check_writable(world));
    tl_table *timers = &world->contents->state.timers.all;
    if (!tl_table_find(timers, timer))
        return TL_FAIL(world->context, TILTH_ERROR_UNKNOWN, "timer %" PRIu64 " is not waiting",
                       timer);
    *found = tl_table_edit(world->context, timers, timer);
    return *found ? TILTH_OK : TL_NO_MEMORY(world->context);
}

tilth_status tilth_timer_remove(tilth_world *world, uint64_t timer) {
    tl_timer *found;
    TL_LOG_CALL(world, tilth_timer_remove(world, timer), TL_TIMER_REMOVE, .numbers = {timer});
    TL_TRY(find_to_change(world, timer, &found));
    tl_table_remove(world->context, &world->contents->state.timers.all, timer);
    return TILTH_OK;
}

tilth_status tilth_timer_set_bytes(tilth_world *world, uint64_t timer, const void *bytes,
                                   size_t size) {
    tl_timer *found;
    if (size > 0)
        TL_NEED(world, bytes);
    TL_LOG_CALL(world, tilth_timer_set_bytes(world, timer, bytes, size), TL_TIMER_SET_BYTES,
                .numbers = {timer}, .bytes = bytes, .size = size);
    TL_TRY(find_to_change(world, timer, &found));
    void *copy = tl_duplicate(world->context, bytes, size);
    if (!copy)
        return TL_NO_MEMORY(world->context);
    tl_free(world->context, (void *)found->event.bytes);
    found->event.bytes = copy;
    found->event.size = size;
    return TILTH_OK;
}

tilth_status tilth_timer_next(tilth_world *world, uint64_t *timer, uint64_t *tick,
                              const tilth_event **event) {
    TL_NEED(world, timer);
    TL_NEED(world, tick);
    TL_NEED(world, event);
    const tl_timer *found = tl_table_next(&world->contents->state.timers.all, timer);
    *timer = found ? *timer : 0;
    *tick = found ? found->tick : 0;
    *event = found ? &found->event : NULL;
    return TILTH_OK;
}

static tilth_status fire(tilth_world *world, tilth_event event) {
    const tl_state *state = &world->contents->state;
    if ((event.map && !tl_state_map(state, event.map)) ||
        (event.entity && !tl_table_find(&state->entities.all, event.entity)))
        return TILTH_OK;
    uint32_t position = world->events.raised.count;
    if (event.size == 0)
        event.bytes = NULL;
    TL_TRY(tl_events_raise(world->context, &world->events, event));
    tilth_status status = tl_deliver_from(world, 0);
    world->events.raised.items[position].bytes = NULL;
    world->events.raised.items[position].size = 0;
    return status;
}

/* Timers that are due together were mostly set together. */
static void prefetch_after(tilth_world *world, uint64_t id) {
    const tl_state *state = &world->contents->state;
    const tilth_event *ahead[TL_PREFETCH_STAGES];
    for (uint32_t stage = TL_PREFETCH_STAGES; stage-- > 0;) {
        const tl_timer *timer = tl_table_next(&state->timers.all, &id);
        ahead[stage] = timer && timer->tick <= state->tick ? &timer->event : NULL;
    }
    tl_prefetch_events(state, world->reads, ahead);
}

/* A timer whose event is not defined is skipped, and is due again after the next load. */
tilth_status tl_fire_timers(tilth_world *world) {
    tl_state *state = &world->contents->state;
    for (uint64_t id; (id = tl_timers_take_due(world->context, &state->timers, state->tick));) {
        tl_timer *timer = tl_table_find(&state->timers.all, id);
        tilth_event event = timer->event;
        prefetch_after(world, id);
        if (!tl_schema_find(state->schema, TL_EVENT, event.name))
            continue;
        tilth_status status = tl_events_reserve(world->context, &world->events, 1);
        if (status == TILTH_OK && !tl_table_preserve(world->context, &state->timers.all, id))
            status = TL_NO_MEMORY(world->context);
        if (status != TILTH_OK) {
            tl_timers_put_back(&state->timers, id);
            return status;
        }
        timer->event.bytes = NULL;
        tl_table_remove(world->context, &state->timers.all, id);
        status = fire(world, event);
        tl_free(world->context, (void *)event.bytes);
        TL_TRY(status);
    }
    return TILTH_OK;
}
