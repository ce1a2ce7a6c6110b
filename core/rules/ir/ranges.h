/* Range analysis: the bounds of a value in every tile, from the bounds of its operands. */
#ifndef TILTH_RULES_IR_RANGES_H
#define TILTH_RULES_IR_RANGES_H

#include "grid/rows.h"
#include "rules/ir/ops.h"

/* For a float, these are whole numbers that enclose it, and TL_UNBOUNDED if it may be infinite or
 * NaN. */
typedef struct tl_range {
    int64_t low, high;
} tl_range;

#define TL_UNBOUNDED ((tl_range){INT64_MIN, INT64_MAX})

static inline bool tl_is_bounded(tl_range range) {
    return range.low > INT64_MIN && range.high < INT64_MAX;
}

static inline bool tl_is_within(tl_range range, tl_range outer) {
    return range.low >= outer.low && range.high <= outer.high;
}

static inline tl_range tl_hull(tl_range a, tl_range b) {
    return (tl_range){TL_MIN(a.low, b.low), TL_MAX(a.high, b.high)};
}

/* All that a cell of that size holds. */
static inline tl_range tl_range_of_size(uint32_t size) {
    const int64_t high = INT64_MAX >> (64 - 8 * size);
    return (tl_range){~high, high};
}

static inline uint32_t tl_size_of_range(tl_range range) {
    return TL_MAX(tl_size_of(range.low), tl_size_of(range.high));
}

tl_range tl_range_of_constant(tl_type type, int64_t constant);

/* Of an op that has a formula. `masks` tells that its first operand is a boolean. */
tl_range tl_range_of_op(tl_op op, const tl_range operands[3], int64_t n, bool masks);

#endif
