/* Diffusion on 512-bit registers. Only called where the processor has AVX-512 F, DQ and BW. */
#include "rules/interpreter/backends.h"

#ifdef TL_HAS_AVX2_BACKEND

#include <immintrin.h>

#define LANES 16
#define TARGET __attribute__((target("avx512f,avx512dq")))

#include "rules/interpreter/vectors.h"

INLINE bool any_bit(floats a) {
    return _mm512_test_epi32_mask((__m512i)a, (__m512i)a) != 0;
}
INLINE floats less_twice(floats a, floats b) {
    return _mm512_fnmadd_ps(b, _mm512_set1_ps(2), a);
}
INLINE floats shift_in_first(floats a, floats first) {
    return (floats)_mm512_alignr_epi32((__m512i)a, (__m512i)first, 15);
}
INLINE floats replace_last(floats a, floats last) {
    return _mm512_mask_mov_ps(a, 0x8000, last);
}

/* A load that is not aligned would always cross a cache line. */
#define ACROSS(at, low, high, by) ((floats)_mm512_alignr_epi32((__m512i)(high), (__m512i)(low), by))

#include "rules/interpreter/diffusion.h"

void tl_diffuse_avx512(tl_job *job) {
    diffuse(job);
}

#endif
