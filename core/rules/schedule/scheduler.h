/* The scheduler runs passes over the awake chunks of maps, on several threads or on an
 * accelerator. */
#ifndef TILTH_RULES_SCHEDULE_SCHEDULER_H
#define TILTH_RULES_SCHEDULE_SCHEDULER_H

#include "base/profile.h"
#include "base/thread_pool.h"
#include "entities/events.h"
#include "rules/schedule/accelerator.h"
#include "rules/schedule/moves.h"
#include "save/state.h"

/* Serves one plan. Its owner sets the first three members, and zeroes the rest. */
typedef struct tl_scheduler {
    tl_thread_pool *pool;        /* or NULL */
    tl_accelerator *accelerator; /* or NULL */
    tl_profile *profile;

    /* Working memory, kept from tick to tick. */
    tl_worker *workers; /* one for each thread */
    tl_cell *inputs;
    tl_chunk_list chunks;
    TL_ARRAY(uint8_t) outcomes;
    tl_moves moves;
    uint32_t ticks_with_moves; /* since their memory was last freed */
    uint64_t chunk_runs;       /* in the last tick */
    uint64_t all_chunk_runs;
} tl_scheduler;

tilth_status tl_run_tick_passes(tl_scheduler *scheduler, const tl_plan *plan, tl_state *state,
                                tl_events *events);
/* Runs one pass on an area of one map, and tells whether that changed it. */
tilth_status tl_apply_pass(tl_scheduler *scheduler, const tl_plan *plan, const tl_state *state,
                           tl_map *map, tilth_rect area, uint32_t pass, tl_events *events,
                           bool *changed);

/* Runs the map's generators on new chunks, which need not be on it yet. */
tilth_status tl_run_generators(tl_scheduler *scheduler, const tl_plan *plan, const tl_state *state,
                               tl_map *map, tl_chunk *const *chunks, uint32_t count);

void tl_scheduler_free(tl_context *context, tl_scheduler *scheduler);

/* Sets a variable of a map, or of the world if that is NULL, and wakes the chunks that read it. */
void tl_set_variable(const tl_plan *plan, const tl_state *state, tl_map *map, uint32_t slot,
                     double value);

#endif
