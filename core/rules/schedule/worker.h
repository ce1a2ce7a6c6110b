/* A worker runs a pass on chunks, within one task. It changes only those chunks' own cells and back
 * edges, and records outcomes for the scheduler to publish once all tasks have ended. */
#ifndef TILTH_RULES_SCHEDULE_WORKER_H
#define TILTH_RULES_SCHEDULE_WORKER_H

#include "grid/map.h"
#include "rules/ir/job.h"
#include "rules/schedule/plan.h"

/* What a pass did to one plane of one chunk. */
typedef enum tl_outcome { TL_UNCHANGED, TL_CHANGED, TL_FOUND_UNIFORM } tl_outcome;

/* What the tiles of one chunk have asked for, in one of the pass's requests. For gifts its cells
 * are a plane of amounts. For swaps there is one for each tile that asks: the tile's position in a
 * plane, plus TL_PLANE_CELLS times what it stored. */
typedef struct tl_batch {
    tl_chunk *chunk;
    uint32_t request;
    uint32_t first, count; /* in the worker's `batch_cells` */
} tl_batch;

typedef struct tl_worker {
    tl_job job;
    struct tl_plane_scratch *plane_scratch; /* indexed like the job's views */
    TL_ARRAY(tl_batch) batches; /* these two gather over all the chunks that a task runs */
    TL_ARRAY(tl_cell) batch_cells;
    /* The part of this worker's share that no task has taken yet, as indices into the list of
     * chunks. */
    uint32_t next, end;
    char own_cache_line[64];
} tl_worker;

/* Free it after a failure too. */
bool tl_worker_init(tl_context *context, const tl_plan *plan, tl_worker *worker);
void tl_worker_free_batches(tl_context *context, tl_worker *worker);
void tl_worker_free(tl_context *context, tl_worker *worker);

/* Fills in an outcome for each of the pass's uses, and then one more byte with a bit for each
 * tl_flag. `following` is the chunk to prefetch, and may be the chunk itself. */
void tl_worker_run(tl_worker *worker, const tl_map *map, tl_chunk *chunk, const tl_chunk *following,
                   uint8_t *outcomes);

/* Reports that a tile's layer changed from one type index to another, if a listener wants that. */
void tl_report_layer_change(tl_job *job, const tl_schema *schema, uint32_t plane, uint32_t order,
                            uint32_t place, uint32_t from, uint32_t to);

/* Reports that a store changed a subscribed layer from one type index to another. A tile's changes
 * are ordered after its emits, and among themselves in the order of their stores. */
void tl_report_change(tl_job *job, const tl_schema *schema, uint32_t store, uint32_t place,
                      uint32_t from, uint32_t to);

#endif
