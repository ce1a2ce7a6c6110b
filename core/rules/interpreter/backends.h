/* The back ends that run a program's steps without machine code of their own making. */
#ifndef TILTH_RULES_INTERPRETER_BACKENDS_H
#define TILTH_RULES_INTERPRETER_BACKENDS_H

#include "rules/ir/job.h"

#if defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__))
#define TL_HAS_AVX2_BACKEND
#endif

/* Rows for a window, in three parts: TL_ROW cells in the middle, and a block of 1, 8 or 16 cells
 * before the first of those and after `width` of them. Pitches are in bytes. */
typedef struct tl_framed_rows {
    uint8_t *to;
    size_t to_pitch, size, block, width, height;
    const uint8_t *parts[3];
    size_t pitches[3];
} tl_framed_rows;

typedef void (*tl_frame_rows_fn)(const tl_framed_rows *rows);

typedef struct tl_interpreter {
    tl_step_fn (*loop_for)(const tl_program *program, const tl_instruction *instruction);
    tl_frame_rows_fn frame_rows;
    /* Runs even diffusion in place on the first view's `out`; or NULL, to leave it to the program.
     */
    void (*diffuse)(tl_job *job);
} tl_interpreter;

tl_interpreter tl_plain_interpreter(void);
tl_interpreter tl_portable_interpreter(void);
tl_interpreter tl_avx2_interpreter(void);
void tl_diffuse_avx512(tl_job *job);

static inline uint8_t *tl_address(const tl_frame *frame, tl_location location) {
    return frame->bases[location.base] + location.offset;
}

static inline void tl_set_flag(const tl_frame *frame, uint32_t flag) {
    frame->bases[TL_BASE_SCRATCH][tl_flag_offset(flag)] = 1;
}

#endif
