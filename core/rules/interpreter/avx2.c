/* The vector back end on 256-bit registers. Only called where the processor has AVX2 and FMA. */
#include "rules/interpreter/backends.h"

#ifdef TL_HAS_AVX2_BACKEND

#include <immintrin.h>

#define LANES 8
#define TARGET __attribute__((target("avx2,fma")))

#include "rules/interpreter/loops.h"
#include "rules/interpreter/vectors.h"

INLINE bool any_bit(floats a) {
    return !_mm256_testz_si256((__m256i)a, (__m256i)a);
}

/* Doubling is exact, so fusing it changes no bit, and it frees the adders. */
INLINE floats less_twice(floats a, floats b) {
    return _mm256_fnmadd_ps(b, _mm256_set1_ps(2), a);
}

INLINE floats shift_in_first(floats a, floats first) {
    return _mm256_blend_ps(_mm256_permutevar8x32_ps(a, _mm256_setr_epi32(0, 0, 1, 2, 3, 4, 5, 6)),
                           first, 0x01);
}

INLINE floats replace_last(floats a, floats last) {
    return _mm256_blend_ps(a, last, 0x80);
}

#include "rules/interpreter/diffusion.h"

tl_interpreter tl_avx2_interpreter(void) {
    return (tl_interpreter){loop_for, frame_rows, diffuse};
}

#endif
