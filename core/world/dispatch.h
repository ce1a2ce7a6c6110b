/* Runs callbacks and delivers events. */
#ifndef TILTH_WORLD_DISPATCH_H
#define TILTH_WORLD_DISPATCH_H

#include "world/world.h"

/* Runs a change that may raise events. Inside a callback they are queued; otherwise they are
 * delivered before this returns. A change that fails must have done nothing. */
tilth_status tl_make_change(tilth_world *world, tilth_hook_fn change, void *arguments);

/* Delivers the events waiting from `first` on, and those that they raise, oldest first. */
tilth_status tl_deliver_from(tilth_world *world, uint32_t first);

/* A moment at which the host's hooks or listeners run; see world/call_log.h. */
typedef struct tl_callback_point {
    uint64_t number;
    bool calls_host; /* false where a replay makes their calls instead */
} tl_callback_point;

/* Advances to the next point, and plays any groups that a replay has for it. With `delivers`, the
 * events that each callback raises are delivered before the next one runs. */
tilth_status tl_reach_point(tilth_world *world, bool is_change, bool delivers,
                            tl_callback_point *point);

/* Runs a callback. `point` is 0 for repeatable code, which a replay runs again and so is not
 * logged. */
tilth_status tl_call_back(tilth_world *world, uint64_t point, bool delivers, tilth_hook_fn callback,
                          void *user);

/* Runs the core's own work as a callback, then delivers the events that it raised. */
tilth_status tl_run_and_deliver(tilth_world *world, tilth_hook_fn work, void *arguments);

/* As tilth_world_call, for a callback of the host's, which gets a point. */
tilth_status tl_call_host(tilth_world *world, tilth_hook_fn callback, void *user);

/* Checks an event that a host or mod wants to raise. */
tilth_status tl_check_event(tilth_world *world, const tilth_event *event);

/* The phases of a tick that run callbacks. */
tilth_status tl_fire_timers(tilth_world *world);
tilth_status tl_announce_tick(tilth_world *world);
tilth_status tl_run_hooks(tilth_world *world, int32_t moment);

/* Runs the hooks for saving, hashing or loading. They cannot change the world. */
tilth_status tl_run_state_hooks(tilth_world *world, int32_t moment);

#endif
