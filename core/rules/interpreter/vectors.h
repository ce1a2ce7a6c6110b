/* Vector types for the diffusion of a back end that has defined LANES and TARGET. */
#ifndef TILTH_RULES_INTERPRETER_VECTORS_H
#define TILTH_RULES_INTERPRETER_VECTORS_H

#include "rules/ir/job.h"

#define INLINE static inline __attribute__((always_inline)) TARGET
#define UNROLLED _Pragma("GCC unroll 16")

typedef float floats __attribute__((vector_size(LANES * 4)));
typedef int32_t integers __attribute__((vector_size(LANES * 4)));
typedef uint32_t words __attribute__((vector_size(LANES * 4)));
typedef float unaligned_floats __attribute__((vector_size(LANES * 4), aligned(4), may_alias));

enum { ROW_VECTORS = TL_ROW / LANES };

INLINE floats load(const tl_cell *cells) {
    return *(const unaligned_floats *)cells;
}
INLINE void store(tl_cell *cells, floats value) {
    *(unaligned_floats *)cells = value;
}
INLINE floats spread_bits(uint32_t bits) {
    return (floats)((words){0} + bits);
}
INLINE floats spread(float number) {
    return spread_bits((tl_cell){.number = number}.bits);
}

/* first, first + 1, and so on. */
INLINE words counting_from(uint32_t first) {
    static const tl_cell steps[] = {{0}, {1}, {2},  {3},  {4},  {5},  {6},  {7},
                                    {8}, {9}, {10}, {11}, {12}, {13}, {14}, {15}};
    return (words)load(steps) + first;
}

#endif
