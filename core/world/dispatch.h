/* Running callbacks and delivering events. */
#ifndef TILTH_WORLD_DISPATCH_H
#define TILTH_WORLD_DISPATCH_H

#include "world/world.h"

/* Makes a change that may raise events. In a callback they wait their turn; outside one they are
 * delivered before this returns. A change that fails must have done nothing. */
tilth_status tl_make_change(tilth_world *world, tilth_hook_fn change, void *arguments);

/* Delivers the events waiting from `first` on, and those that they raise, oldest first. */
tilth_status tl_deliver_from(tilth_world *world, uint32_t first);

/* A place in a call at which the host's hooks or listeners run. */
typedef struct tl_point {
    uint64_t number;
    bool calls_host; /* false where a replay stands in for them */
} tl_point;

/* Comes to the next point, and plays what a replay has for it. With `delivers`, the events that
 * each callback raises there are delivered before the next is called. */
tilth_status tl_reach_point(tilth_world *world, bool is_change, bool delivers, tl_point *point);

/* Calls the host, or with 0 for a point repeatable code. */
tilth_status tl_call_back(tilth_world *world, uint64_t point, bool delivers, tilth_hook_fn callback,
                          void *user);

/* Runs the core's own work as a callback, then delivers the events that it raised. */
tilth_status tl_run_and_deliver(tilth_world *world, tilth_hook_fn work, void *arguments);

/* tilth_world_call for the host's own callback, which has a point. */
tilth_status tl_call_host(tilth_world *world, tilth_hook_fn callback, void *user);

/* Whether a host or mod may raise this. */
tilth_status tl_check_event(tilth_world *world, const tilth_event *event);

/* The parts of a tick that call back. */
tilth_status tl_fire_timers(tilth_world *world);
tilth_status tl_announce_tick(tilth_world *world);
tilth_status tl_run_hooks(tilth_world *world, int32_t moment);

/* Runs the hooks for writing or reading the state, which cannot change it. */
tilth_status tl_run_state_hooks(tilth_world *world, int32_t moment);

#endif
