/* Runs the passes of a tick over the awake chunks of every map. */
#ifndef TILTH_RULES_SCHEDULE_SCHEDULER_H
#define TILTH_RULES_SCHEDULE_SCHEDULER_H

#include "base/profile.h"
#include "base/thread_pool.h"
#include "entities/events.h"
#include "rules/schedule/accelerator.h"
#include "save/state.h"

/* Serves one plan. Its owner sets the first three members, and zeroes the rest. */
typedef struct tl_sweeper {
    tl_pool *pool;               /* or NULL */
    tl_accelerator *accelerator; /* or NULL */
    tl_profile *profile;

    /* Working memory, kept from tick to tick. */
    tl_worker *workers; /* one for each thread */
    tl_cell *inputs;
    tl_chunk_list chunks;
    TL_ARRAY(uint8_t) outcomes;
    uint64_t chunk_runs; /* in the last tick */
    uint64_t all_chunk_runs;
} tl_sweeper;

tilth_status tl_sweep(tl_sweeper *sweeper, const tl_plan *plan, tl_state *state, tl_events *events);
/* Runs one pass on an area of one map, and tells whether that changed it. */
tilth_status tl_apply(tl_sweeper *sweeper, const tl_plan *plan, const tl_state *state, tl_map *map,
                      tilth_rect area, uint32_t pass, tl_events *events, bool *changed);

/* Runs the map's generators on new chunks, which need not be on it yet. */
tilth_status tl_generate(tl_sweeper *sweeper, const tl_plan *plan, const tl_state *state,
                         tl_map *map, tl_chunk *const *chunks, uint32_t count);

void tl_sweeper_free(tl_shell *shell, tl_sweeper *sweeper);

/* Sets the variable in a slot of one map, or with NULL of the world, and wakes its readers. */
void tl_set_variable(const tl_plan *plan, const tl_state *state, tl_map *map, uint32_t slot,
                     double value);

#endif
