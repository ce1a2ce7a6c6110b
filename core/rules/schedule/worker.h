/* A worker runs a pass on chunks, within one task. It changes only those chunks' own cells, back
 * edges and side planes, and records outcomes for the scheduler to publish once all tasks have
 * ended. */
#ifndef TILTH_RULES_SCHEDULE_WORKER_H
#define TILTH_RULES_SCHEDULE_WORKER_H

#include "rules/schedule/routine.h"
#include "rules/schedule/side_planes.h"

/* What a pass did to one plane of one chunk. */
typedef enum tl_outcome { TL_UNCHANGED, TL_CHANGED, TL_REPLACED, TL_FOUND_UNIFORM } tl_outcome;

/* For a plane that was uniform, or too narrow for its new values. */
typedef struct tl_replacement {
    tl_plane *old;
    tl_plane plane;
} tl_replacement;

typedef struct tl_worker {
    tl_job job;
    tl_interpreter interpreter;
    const tl_map *map;
    const tl_chunk *chunk;
    tl_side_planes *sides;
    const tl_routine *routine, *readied; /* the scratch memory has the inputs of the second */
    tl_frame *frame;
    uint8_t *scratch;
    size_t scratch_bytes;
    struct tl_plane_scratch *plane_scratch; /* indexed like the job's views */
    uint32_t view_count;
    /* These gather over all the chunks that a task runs. */
    TL_ARRAY(tl_replacement) replacements;
    tl_arena arena; /* for side planes */
    /* This worker's share of the list of chunks. No task has yet taken those from `next` on. */
    uint32_t first, next, end;
    char own_cache_line[64];
} tl_worker;

/* Gives a worker, which starts zeroed, room for the job's pass. False if memory runs out. */
bool tl_worker_reserve(tl_worker *worker);
void tl_worker_free(tl_context *context, tl_worker *worker);

/* Fills in an outcome for each of the pass's uses, and then one more byte with a bit for each
 * tl_flag. `following` is the chunk to prefetch, and may be the chunk itself. */
void tl_worker_run(tl_worker *worker, tl_chunk *chunk, const tl_chunk *following,
                   uint8_t *outcomes);

/* Prefetches the edges that the next chunk will read, and where to find those of a later one. */
void tl_worker_look_ahead(const tl_worker *worker, const tl_chunk *next, const tl_chunk *later);

#endif
