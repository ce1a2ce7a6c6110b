/* The vector back end on 256-bit registers. Only called where the processor has AVX2 and FMA. */
#include "rules/interpreter/backends.h"

#ifdef TL_HAS_AVX2_BACKEND

#include <immintrin.h>

#define LANES 8
#define REGISTERS 8
#define TARGET __attribute__((target("avx2,fma")))

#include "rules/interpreter/vectors.h"

INLINE floats lesser(floats a, floats b) {
    return _mm256_min_ps(b, a);
}
INLINE floats greater(floats a, floats b) {
    return _mm256_max_ps(b, a);
}
INLINE floats blend(floats mask, floats yes, floats no) {
    return _mm256_blendv_ps(no, yes, mask);
}
INLINE floats round_down(floats a) {
    return _mm256_floor_ps(a);
}
INLINE floats square_root(floats a) {
    return _mm256_sqrt_ps(a);
}
INLINE words higher_word(words a, words b) {
    return (words)_mm256_max_epu32((__m256i)a, (__m256i)b);
}
INLINE bool any_bit(floats a) {
    return !_mm256_testz_si256((__m256i)a, (__m256i)a);
}
INLINE uint32_t lanes_set(floats mask) {
    return (uint32_t)_mm256_movemask_ps(mask);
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

INLINE floats among_8(const tl_cell *entries, __m256i index) {
    return _mm256_permutevar8x32_ps(load(entries), index);
}

INLINE floats among_16(const tl_cell *entries, __m256i index) {
    return blend((floats)_mm256_slli_epi32(index, 28), among_8(entries + 8, index),
                 among_8(entries, index));
}

INLINE floats look_up_few(tl_lookup_table table, floats type) {
    return among_8(table.entries,
                   _mm256_min_epu32((__m256i)type, _mm256_set1_epi32((int)table.count - 1)));
}

INLINE floats look_up(tl_lookup_table table, floats type) {
    __m256i index = _mm256_min_epu32((__m256i)type, _mm256_set1_epi32((int)table.count - 1));
    if (table.count <= 16)
        return among_16(table.entries, index);
    if (table.count <= TL_SHORT_TABLE)
        return blend((floats)_mm256_slli_epi32(index, 27), among_16(table.entries + 16, index),
                     among_16(table.entries, index));
    return _mm256_i32gather_ps(&table.entries->number, index, sizeof(tl_cell));
}

#include "rules/interpreter/diffusion.h"
#include "rules/interpreter/interpreter.h"
#include "rules/interpreter/run_native.h"

void tl_run_avx2(tl_job *job) {
    if (job->pass->alpha > 0)
        diffuse(job);
    else
        run_segments(job, job->pass->natives[job->variant].code ? sweep_natively : sweep);
}

#endif
