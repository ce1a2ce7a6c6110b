/* The scheduler runs passes over the awake chunks of maps, on several threads or on an
 * accelerator. */
#ifndef TILTH_RULES_SCHEDULE_SCHEDULER_H
#define TILTH_RULES_SCHEDULE_SCHEDULER_H

#include "base/profile.h"
#include "entities/events.h"
#include "rules/schedule/accelerator.h"
#include "rules/schedule/crew.h"
#include "save/state.h"

/* Serves one plan. Its owner sets the accelerator, the profile and the crew's pool, and zeroes the
 * rest. */
typedef struct tl_scheduler {
    tl_accelerator *accelerator; /* or NULL */
    tl_profile *profile;
    tl_crew crew;
    TL_ARRAY(int64_t) inputs;
    char *description;   /* the last that was asked for */
    uint64_t chunk_runs; /* in the last tick */
    uint64_t all_chunk_runs;
} tl_scheduler;

/* What passes need of the world. */
typedef struct tl_pass_hooks {
    tilth_status (*run_for_entities)(void *user, const tl_pass *pass);
    tilth_status (*refresh)(void *user, tl_map *map, uint32_t plane); /* a derived one */
    void *user;
} tl_pass_hooks;

tilth_status tl_run_tick_passes(tl_scheduler *scheduler, const tl_plan *plan, tl_state *state,
                                tl_events *events, const tl_pass_hooks *hooks);

/* Runs one pass on an area of one map, and tells whether that changed it. */
tilth_status tl_apply_pass(tl_scheduler *scheduler, const tl_plan *plan, tl_state *state,
                           tl_map *map, tilth_rect area, uint32_t pass, tl_events *events,
                           const tl_pass_hooks *hooks, bool *changed);

/* Runs the map's generators on new chunks, which need not be on it yet. */
tilth_status tl_run_generators(tl_scheduler *scheduler, const tl_plan *plan, const tl_state *state,
                               tl_map *map, tl_chunk *const *chunks, uint32_t count);

/* Leaves a pass's program for that map, as text, in the scheduler's `description`. */
tilth_status tl_describe_pass(tl_scheduler *scheduler, const tl_state *state, const tl_map *map,
                              tl_pass *pass);

static inline bool tl_pass_applies_to(const tl_pass *pass, const tl_map *map) {
    return (!pass->options.with_tag || tl_map_has_tag(map, pass->options.with_tag)) &&
           !(pass->options.without_tag && tl_map_has_tag(map, pass->options.without_tag));
}

/* Fails if a side that wraps is too short for a rule that runs there in ticks. */
tilth_status tl_check_wrap(const tl_plan *plan, const tl_map *map);

void tl_scheduler_free(tl_context *context, tl_scheduler *scheduler);

/* Sets a variable of a map, or of the world if that is NULL, and wakes the chunks that read it. */
void tl_set_variable(const tl_plan *plan, const tl_state *state, tl_map *map, uint32_t slot,
                     double value);

#endif
