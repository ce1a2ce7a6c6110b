/* A job is one pass on one chunk: all that a back end is given, and all that it gives back. */
#ifndef TILTH_RULES_IR_JOB_H
#define TILTH_RULES_IR_JOB_H

#include "rules/ir/pass.h"

/* One of the pass's uses. */
typedef struct tl_plane_view {
    tl_cell *cells;
    size_t stride; /* TL_ROW; or 0 for a uniform plane that is only read */
    /* The cells around the chunk, if the pass reads them. Off the map, a field has the chunk's own
     * edge, and a layer no type. Corners are by [south][east]. */
    const tl_cell *sides[TL_SIDES];
    tl_cell corners[2][2];
    const tl_cell *next; /* the cells of the chunk that follows, to prefetch; never NULL */
    bool changed;
} tl_plane_view;

/* An effect that reached a tile. Reports are ordered by place, then by order. */
typedef struct tl_report {
    uint32_t place; /* y * 65536 + x */
    uint32_t order; /* the effect's position */
    tilth_id name;
    tilth_id from, to; /* of a change of type, whose layer is `name` */
} tl_report;

/* Added to the position of a store, gives the order of a change of type. */
#define TL_CHANGE_ORDER (UINT32_C(1) << 30)

typedef struct tl_job {
    tl_context *context;
    const tl_pass *pass;
    const tl_cell *inputs;
    const tilth_rect *area; /* outside which the pass has no effect; or NULL */
    uint32_t random_keys[2];
    int variant;
    uint32_t x, y; /* of the chunk's first tile */
    tl_shape shape;
    bool neighbors[3][3]; /* which chunks there are, by [dy + 1][dx + 1] */
    tl_plane_view *views;
    tl_cell *scratch;
    tl_cell **rows;
    bool flags[TL_FLAGS];
    const tl_program *fixed_for; /* whose fixed rows are in the scratch memory; or NULL */

    /* These gather over all the chunks that a task runs. */
    TL_ARRAY(tl_report) events;
    bool out_of_memory, too_many_events;
    const tl_effect *fault; /* the first, or NULL */
    tl_report fault_report;
} tl_job;

static inline uint32_t tl_place(uint32_t x, uint32_t y) {
    return y << 16 | x;
}

static inline bool tl_report_precedes(const tl_report *a, const tl_report *b) {
    return a->place != b->place ? a->place < b->place : a->order < b->order;
}

void tl_job_add_event(tl_job *job, tl_report report);

/* Keeps the fault if it is the first by place. */
void tl_job_add_fault(tl_job *job, const tl_effect *fault, tl_report report);

/* An emit or a failure reached the tile, or a store was given a number that it cannot hold. */
void tl_job_report(tl_job *job, uint32_t effect, uint32_t x, uint32_t y);

/* Stores in one tile of the chunk, or reports that it cannot. */
void tl_job_store(tl_job *job, uint32_t effect, uint32_t x, uint32_t y, tl_cell *target,
                  tl_cell value);

#endif
