/* Runs a pass on chunks within a task. It changes only those chunks' own cells and spare edges,
 * and lists what the pass must make known when all tasks have ended. */
#ifndef TILTH_RULES_SCHEDULE_WORKER_H
#define TILTH_RULES_SCHEDULE_WORKER_H

#include "grid/map.h"
#include "rules/ir/job.h"
#include "rules/schedule/plan.h"

/* What became of one use on one chunk. */
typedef enum tl_outcome { TL_UNCHANGED, TL_CHANGED, TL_FOUND_UNIFORM } tl_outcome;

typedef struct tl_worker {
    tl_job job;
    struct tl_stand_in *stand_ins; /* by use */
    /* The chunks of this task's share that no task has taken yet: positions in the pass's list. */
    uint32_t next, end;
    char own_cache_line[64];
} tl_worker;

/* Free it after a failure too. */
bool tl_worker_init(tl_shell *shell, const tl_plan *plan, tl_worker *worker);
void tl_worker_free(tl_shell *shell, tl_worker *worker);

/* Fills in an outcome for each use, then one more with a bit for each tl_flag.
 * `following` is only a hint, and may be the chunk itself. */
void tl_worker_run(tl_worker *worker, const tl_map *map, tl_chunk *chunk, const tl_chunk *following,
                   uint8_t *outcomes);

/* A store changed a heard layer, from one index to another. Changes are ordered after a tile's
 * emits, and among themselves as their stores are. */
void tl_report_change(tl_job *job, const tl_schema *schema, uint32_t store, uint32_t place,
                      uint32_t from, uint32_t to);

#endif
