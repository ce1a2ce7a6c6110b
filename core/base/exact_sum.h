/* A sum of up to 2^31 floats with no rounding, so that their order cannot show. */
#ifndef TILTH_BASE_EXACT_SUM_H
#define TILTH_BASE_EXACT_SUM_H

#include "base/numbers.h"

enum { TL_LIMBS = 10 };

/* In units of the least float. Limb i counts 2^(32 i) of those. It starts zeroed. */
typedef struct tl_exact_sum {
    int64_t limbs[TL_LIMBS];
} tl_exact_sum;

/* The number must be finite. */
static inline void tl_exact_add(tl_exact_sum *sum, tl_cell number) {
    const uint32_t exponent = number.bits >> 23 & 0xFF, shift = exponent - (exponent > 0);
    const uint64_t bits = (uint64_t)((number.bits & 0x7FFFFF) | (uint32_t)(exponent > 0) << 23)
                          << shift % 32;
    const int64_t sign = number.bits >> 31 ? -1 : 1;
    sum->limbs[shift / 32] += sign * (int64_t)(bits & UINT32_MAX);
    sum->limbs[shift / 32 + 1] += sign * (int64_t)(bits >> 32);
}

static inline void tl_exact_merge(tl_exact_sum *sum, const tl_exact_sum *other) {
    for (int i = 0; i < TL_LIMBS; i++)
        sum->limbs[i] += other->limbs[i];
}

/* Each result is the nearest of its type. The float may be infinite. */
void tl_exact_round(tl_exact_sum sum, double *wide, float *narrow);

#endif
