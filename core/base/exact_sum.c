#include "base/exact_sum.h"

#include "base/bits.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>

/* Leaves every limb but the last from 0 to 2^32 - 1. */
static void carry(tl_exact_sum *sum) {
    for (int i = 0; i + 1 < TL_LIMBS; i++) {
        const int64_t low = sum->limbs[i] & UINT32_MAX;
        sum->limbs[i + 1] += (sum->limbs[i] - low) / (INT64_C(1) << 32);
        sum->limbs[i] = low;
    }
}

void tl_exact_round(tl_exact_sum sum, double *wide, float *narrow) {
    enum { KEPT_BITS = 62, LEAST_EXPONENT = -149 };
    carry(&sum);
    const bool is_negative = sum.limbs[TL_LIMBS - 1] < 0;
    for (int i = 0; is_negative && i < TL_LIMBS; i++)
        sum.limbs[i] = -sum.limbs[i];
    if (is_negative)
        carry(&sum);
    int top = TL_LIMBS - 1;
    while (top > 0 && !sum.limbs[top])
        top--;
    /* The leading bits, the last of which says whether any were dropped, round as the whole does.
     */
    const int length = 32 * top + 1 + (int)tl_highest_bit((uint64_t)sum.limbs[top] | 1);
    const int dropped = length > KEPT_BITS ? length - KEPT_BITS : 0;
    uint64_t kept = 0;
    for (int i = 0; i <= top; i++) {
        const uint64_t limb = (uint64_t)sum.limbs[i];
        const int shift = dropped - 32 * i;
        kept |= shift <= 0   ? limb << -shift
                : shift < 32 ? limb >> shift | (limb << (64 - shift) != 0)
                             : limb != 0;
    }
    const int64_t leading = is_negative ? -(int64_t)kept : (int64_t)kept;
    const double rounded = ldexp((float)leading, dropped + LEAST_EXPONENT);
    *wide = ldexp((double)leading, dropped + LEAST_EXPONENT);
    *narrow = fabs(rounded) <= FLT_MAX ? (float)rounded : INFINITY;
}
