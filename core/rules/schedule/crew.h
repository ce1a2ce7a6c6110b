/* A crew is the workers that run one pass on a list of chunks, with their working memory. */
#ifndef TILTH_RULES_SCHEDULE_CREW_H
#define TILTH_RULES_SCHEDULE_CREW_H

#include "base/thread_pool.h"
#include "rules/schedule/worker.h"

/* Starts zeroed, but for the pool. */
typedef struct tl_crew {
    tl_thread_pool *pool; /* or NULL */
    tl_worker *workers;   /* one for each thread */
    uint32_t busy;        /* how many have had a task since tl_crew_start */
    tl_chunk_list chunks;
    TL_ARRAY(uint8_t) outcomes;
    tl_side_planes sides;
    tl_awake *touched;         /* a set of chunks, for settling moves */
    uint32_t ticks_with_sides; /* since their memory was last freed */
    bool is_backward;
} tl_crew;

/* One pass on one map. */
typedef struct tl_run {
    tl_crew *crew;
    tl_pass *pass;
    tl_map *map;
    const int64_t *inputs;
    uint32_t random_keys[2];
    const tilth_rect *area; /* or NULL, for all of it */
    tl_awake *awake;        /* that gets the chunks which stay awake; or NULL */
    bool changed;
} tl_run;

/* Forgets the events, faults and side planes of the last rule, and readies the first worker's job.
 */
tilth_status tl_crew_start(const tl_run *run);

/* Saves, for the newest savepoint, the planes of the crew's chunks that the pass writes. */
tilth_status tl_crew_preserve(const tl_run *run);

/* Runs the pass on the crew's chunks, and publishes what it changed. A failure leaves them as they
 * were. Events and faults are left in the jobs. */
tilth_status tl_crew_run(tl_run *run);

/* Call this once a tick. */
void tl_crew_tidy(tl_context *context, tl_crew *crew);
void tl_crew_free(tl_context *context, tl_crew *crew);

#endif
