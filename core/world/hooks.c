/* Adds, removes and runs the host's hooks, and removes listeners. */
#include "world/dispatch.h"

static tilth_status call_hooks(tilth_world *world, int32_t moment, uint64_t point) {
    for (uint32_t i = 0; i < world->root->hooks.count; i++) {
        const tl_hook *hook = &world->root->hooks.items[i];
        if (hook->moment == moment)
            TL_TRY(tl_call_back(world, point, true, hook->callback, hook->user));
    }
    return TILTH_OK;
}

tilth_status tl_run_hooks(tilth_world *world, int32_t moment) {
    tl_callback_point point;
    TL_TRY(tl_reach_point(world, false, true, &point));
    return point.calls_host ? call_hooks(world, moment, point.number) : TILTH_OK;
}

/* They run on every save or hash, which a replay does not repeat, so they have no point and are not
 * logged. */
tilth_status tl_run_state_hooks(tilth_world *world, int32_t moment) {
    if (world->log.replay && !world->log.replay->calls_host)
        return TILTH_OK;
    uint64_t mode = tl_float_mode_enter();
    world->depth++;
    world->frozen = true;
    tilth_status status = call_hooks(world, moment, 0);
    world->frozen = false;
    world->depth--;
    tl_float_mode_leave(mode);
    return status;
}

tilth_status tilth_hook_add(tilth_world *world, int32_t moment, tilth_hook_fn callback,
                            void *user) {
    TL_TRY(tl_check_idle(world));
    if (!callback)
        return tl_check_pointer(world, NULL, "callback");
    if (moment < TILTH_HOOK_BEFORE_TICK || moment > TILTH_HOOK_READ)
        return TL_FAIL(world->context, TILTH_ERROR_ARGUMENT, "%d is not a moment for a hook",
                       moment);
    return TL_PUSH(world->context, world->root->hooks, ((tl_hook){moment, callback, user}))
               ? TILTH_OK
               : TL_NO_MEMORY(world->context);
}

tilth_status tilth_hook_remove(tilth_world *world, int32_t moment, tilth_hook_fn callback,
                               void *user) {
    TL_TRY(tl_check_idle(world));
    tl_hook *hooks = world->root->hooks.items;
    uint32_t *count = &world->root->hooks.count, at = 0;
    while (at < *count &&
           (hooks[at].moment != moment || hooks[at].callback != callback || hooks[at].user != user))
        at++;
    if (at == *count)
        return TL_FAIL(world->context, TILTH_ERROR_UNKNOWN, "there is no such hook");
    for (--*count; at < *count; at++)
        hooks[at] = hooks[at + 1];
    return TILTH_OK;
}

tilth_status tilth_listener_remove(tilth_world *world, tilth_event_fn callback, void *user) {
    TL_TRY(tl_check_idle(world));
    tl_schema *schema = &world->contents->schema;
    for (uint32_t i = 0; i < schema->definitions.count; i++) {
        tl_definition *found = &schema->definitions.items[i];
        if (found->kind == TL_LISTENER && found->listener.callback == callback &&
            found->listener.user == user)
            found->listener.callback = NULL;
    }
    return TILTH_OK;
}
