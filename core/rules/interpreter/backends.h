/* The back ends that run a program's steps without machine code of their own making. */
#ifndef TILTH_RULES_INTERPRETER_BACKENDS_H
#define TILTH_RULES_INTERPRETER_BACKENDS_H

#include "rules/ir/job.h"

#if defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__))
#define TL_HAS_AVX2_BACKEND
#endif

/* Copies rows of TL_ROW cells into a window, each with one more cell before its first and after its
 * `width`. */
typedef void (*tl_frame_rows_fn)(tl_rows window, tl_rows rows, tl_shape shape, const uint8_t *west,
                                 const uint8_t *east);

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
