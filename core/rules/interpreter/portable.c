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

tl_interpreter tl_portable_interpreter(void) {
    return (tl_interpreter){loop_for, frame_rows, diffuse};
}
