/* The vector back end for any processor, on the vectors that the compiler has for it: SSE2, NEON or
 * WebAssembly SIMD. */
#include "rules/interpreter/backends.h"

#define TARGET

/* SSE2 cannot round. Adding 2^23 does, to the nearest. */
#if defined(__SSE2__) && !defined(__SSE4_1__)
static inline float round_down(float a) {
    const float shift = copysignf(fabsf(a) < 0x1p23F ? 0x1p23F : 0, a), nearest = a + shift - shift;
    return copysignf(nearest - (a < nearest ? 1.0F : 0.0F), a);
}
#define floorf round_down
#endif

#include "rules/interpreter/loops.h"

#ifdef __GNUC__

#define LANES 4

#include "rules/interpreter/vectors.h"

INLINE bool any_bit(floats a) {
    typedef uint64_t halves __attribute__((vector_size(16)));
    return (((halves)a)[0] | ((halves)a)[1]) != 0;
}
INLINE floats less_twice(floats a, floats b) {
    return a - (b + b);
}
INLINE floats shift_in_first(floats a, floats first) {
    return (floats){first[0], a[0], a[1], a[2]};
}
INLINE floats replace_last(floats a, floats last) {
    return (floats){a[0], a[1], a[2], last[3]};
}

#include "rules/interpreter/diffusion.h"

#else
#define diffuse NULL
#endif

/* What Clang makes of these two loops for WebAssembly is several times slower. */
#ifdef __wasm_simd128__

#include <wasm_simd128.h>

static void widen_bytes(const tl_step *step, tl_frame *frame) {
    EACH_ROW(1, true) {
        UNROLLED
        for (size_t x = 0; x < TL_ROW; x += 8) {
            const v128_t halves = wasm_i16x8_load8x8(rows.a + x);
            wasm_v128_store(&CELL(int32_t, result), wasm_i32x4_extend_low_i16x8(halves));
            wasm_v128_store(&CELL(int32_t, result) + 4, wasm_i32x4_extend_high_i16x8(halves));
        }
    }
}

static void look_up_words(const tl_step *step, tl_frame *frame) {
    const tl_lookup_table table = frame->job->program->tables.items[step->instruction->n];
    EACH_ROW(1, true) {
        UNROLLED
        for (size_t x = 0; x < TL_ROW; x++)
            CELL(int32_t, result) =
                (int32_t)table.entries[TL_MIN(CELL(uint32_t, a), table.count - 1)];
    }
}

static tl_step_fn loop_in_wasm(const tl_program *program, const tl_instruction *instruction) {
    const tl_step_fn loop = loop_for(program, instruction);
    return loop == resize_1_to_4 ? widen_bytes : loop == lookup_4 ? look_up_words : loop;
}
#define loop_for loop_in_wasm

#endif

tl_interpreter tl_portable_interpreter(void) {
    return (tl_interpreter){loop_for, frame_rows, diffuse};
}
