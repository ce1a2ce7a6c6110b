/* Lays a program out for the CPU: cuts it into *steps*, and gives its values room.
 *
 * A chunk is taken a *band* of rows at a time, and the windows hold one band. Each sweep goes over
 * the band in *strips* of rows of TL_ROW cells, and runs all its steps on one strip before the
 * next, so that what they pass on stays in the first cache. A sweep of windows takes their memory
 * as one long row, margins included. An *upright* window is needed only to the north and south, so
 * its rows have TL_ROW cells and are aligned, and its sweep goes row by row as that of tiles does.
 *
 * A step is one of the interpreter's loops, or machine code for many instructions of one width.
 *
 * The *main* step is the machine code for tiles that takes longest. Its arithmetic leaves time for
 * moving memory, so it prefetches the next chunk, and fills *streamed* windows a few rows ahead of
 * itself.
 *
 * A window of bytes that only the first sweep reads, and only along rows, need not be filled at
 * all. That sweep then has a *direct* form, which reads the plane, and takes the cell past each end
 * of a row from the neighbors' edges. */
#ifndef TILTH_RULES_IR_LAYOUT_H
#define TILTH_RULES_IR_LAYOUT_H

#include "grid/plane.h"
#include "rules/ir/program.h"

/* The addresses that move with the strip. There is one for the windows of each size, and one for
 * the upright ones. Each use has its own: for reading, for writing, for prefetching, and for
 * the cells beside a streamed or direct window. */
enum {
    TL_BASE_SCRATCH,
    TL_BASE_CONSTANTS,
    TL_BASE_WINDOWS,
    TL_BASE_UPRIGHT = TL_BASE_WINDOWS + 4,
    TL_BASE_USES = TL_BASE_UPRIGHT + 4
};
enum { TL_IN, TL_OUT, TL_AHEAD, TL_WEST_SIDE, TL_EAST_SIDE, TL_BASES_OF_USE };

static inline uint32_t tl_base_of_use(uint32_t use, uint32_t which) {
    return TL_BASE_USES + use * TL_BASES_OF_USE + which;
}

typedef struct tl_location {
    uint32_t base;
    int32_t offset;
    uint32_t pitch; /* bytes from row to row; 0 for one row that serves all */
} tl_location;

/* Scratch memory starts with so many bytes for each tl_flag, and then for each use, whose flag says
 * that it changed. A flag is set if any of its bits is. */
enum { TL_FLAG_BYTES = 64 };

static inline size_t tl_flag_offset(uint32_t flag) {
    return (size_t)flag * TL_FLAG_BYTES;
}

/* Machine code notes the lanes that an effect reaches, or that a store cannot hold. */
typedef struct tl_alarm {
    uint32_t cell; /* of the first lane, in the strip */
    uint32_t instruction;
    uint64_t bytes; /* a bit for each byte of the vector */
} tl_alarm;

/* What the steps are given for a strip. */
typedef struct tl_frame {
    struct tl_job *job;
    size_t rows;
    uint32_t place; /* of its first tile */
    uint32_t random_keys[2];
    uint32_t stream_end; /* the main step streams a row when it is below this cell of the strip */
    uint32_t spare;      /* for machine code */
    tl_alarm *alarms;    /* where the next goes */
    uint8_t *bases[];
} tl_frame;

struct tl_step;
typedef void (*tl_step_fn)(const struct tl_step *step, tl_frame *frame);

typedef struct tl_step {
    tl_step_fn run;
    tl_location result, operands[3]; /* these and the next are for a step of one instruction */
    const tl_instruction *instruction;
    const void *constants; /* of machine code */
    uint32_t first, end;   /* in the layout's `order` */
    bool is_fused;
} tl_step;

typedef struct tl_sweep {
    uint32_t first_step, end_step;
    int north, south; /* the rows that it adds to a band */
    bool is_upright;
    bool passes_on; /* values from step to step, so that it needs strips */
} tl_sweep;

typedef struct tl_layout {
    TL_ARRAY(uint32_t) order; /* the instructions that steps work out */
    TL_ARRAY(tl_step) steps;
    TL_ARRAY(tl_sweep) sweeps;   /* the last is that of tiles */
    TL_ARRAY(uint32_t) gathered; /* instructions */
    tl_location *homes;          /* by instruction; TL_NO_HOME if it stays within a step */
    uint8_t *stored_sizes;       /* by use; 0 if nothing is stored */
    uint8_t *constants;
    const tl_step *main_step; /* or NULL */
    tl_step direct;           /* its `run` is NULL if there is none */
    uint32_t streamed_count;  /* the first of `gathered` */
    bool reads_corners;       /* of the cells around a chunk; or it may */
    bool sets_flags;          /* other than those of its stores */
    uint32_t band, strip;
    uint32_t margin, pitch; /* of windows, in cells */
    size_t values_at, alarms_at, scratch_bytes;
} tl_layout;

/* How many rows of a streamed window are there before the main step starts. */
enum { TL_STREAM_LEAD = 3 };

#define TL_NO_HOME UINT32_MAX

/* Whether machine code can have an instruction. */
typedef bool (*tl_fuses_fn)(const tl_program *program, const tl_instruction *instruction,
                            const void *user);

/* Leaves the steps' `run` to the back ends. `fuses` may be NULL. False if memory runs out; free the
 * layout then too. */
bool tl_lay_out(tl_context *context, const tl_program *program, uint32_t use_count,
                tl_fuses_fn fuses, const void *user, tl_layout *layout);
void tl_layout_free(tl_context *context, tl_layout *layout);

/* Whether machine code may give the layout a direct step. */
bool tl_can_read_directly(const tl_program *program, const tl_layout *layout);

/* Where an instruction's value is, for a step of a sweep. */
tl_location tl_location_of(const tl_program *program, const tl_layout *layout, uint32_t instruction,
                           uint8_t sweep);

#endif
