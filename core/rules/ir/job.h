/* A job is one pass on one chunk: all that a back end is given, and all that it gives back. */
#ifndef TILTH_RULES_IR_JOB_H
#define TILTH_RULES_IR_JOB_H

#include "rules/ir/layout.h"

/* One of the pass's uses, in cells of the size that the pass assumes. */
typedef struct tl_plane_view {
    tl_rows in;  /* with a pitch of 0, one strip of a uniform plane */
    tl_rows out; /* the same, or other rows of the size that is stored; or NULL */
    /* If it has a reach of 1 and edges: the cells around the chunk. Off the map, a field has the
     * chunk's own edge, and a layer no type. Corners are by [south][east]. */
    const uint8_t *sides[TL_SIDES];
    tl_cell corners[2][2];
    uint8_t *next;      /* the cells of the chunk that follows, to prefetch; never NULL */
    uint8_t *new_edges; /* for the kernel of diffusion to fill; or NULL */
    uint32_t size;      /* of a cell of `in` */
    bool has_sides, changed;
} tl_plane_view;

/* An effect that reached a tile. Reports are ordered by place, then by order. */
typedef struct tl_report {
    uint32_t place; /* y * 65536 + x */
    uint32_t order; /* the effect's position */
    tilth_id name;
    tilth_id from, to; /* of a change of type, whose layer is `name` */
} tl_report;

/* Added to the `order` of a use, gives that of a change of its type. */
#define TL_CHANGE_ORDER (UINT32_C(1) << 30)

typedef struct tl_job {
    tl_context *context;
    const tl_pass *pass;
    const tl_program *program;
    const int64_t *inputs;
    const tilth_rect *area; /* outside which the pass has no effect; or NULL */
    uint32_t random_keys[2];
    uint32_t x, y; /* of the chunk's first tile */
    tl_shape shape;
    tl_plane_view *views;
    bool flags[TL_FLAGS];

    /* These gather over all the chunks that a task runs. */
    TL_ARRAY(tl_report) events;
    bool out_of_memory, too_many_events, has_fault;
    tl_effect fault; /* the first */
    tl_report fault_report;
} tl_job;

static inline uint32_t tl_place(uint32_t x, uint32_t y) {
    return y << 16 | x;
}

static inline bool tl_report_precedes(const tl_report *a, const tl_report *b) {
    return a->place != b->place ? a->place < b->place : a->order < b->order;
}

void tl_job_add_event(tl_job *job, tl_report report);

/* An emit or a failure reached a tile, or a store was given a number that it cannot hold. */
void tl_job_report(tl_job *job, uint32_t effect, uint32_t place);

/* The same for a cell of a strip, which may be unused. */
void tl_frame_report(const tl_frame *frame, int64_t effect, size_t cell);

/* Reports that a use's layer changed from one type index to another, if a listener wants that. */
void tl_job_report_change(tl_job *job, const tl_schema *schema, const tl_use *use, uint32_t place,
                          uint32_t from, uint32_t to);

#endif
