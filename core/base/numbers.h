/* Cells, and arithmetic that is the same on every processor, whatever floating-point mode the host
 * has set. */
#ifndef TILTH_BASE_NUMBERS_H
#define TILTH_BASE_NUMBERS_H

#include <stdint.h>

/* What a plane stores for a tile, and what an op computes: a float, an integer, a type's index in
 * its layer, or a boolean, which has all bits set or none. */
typedef union tl_cell {
    uint32_t bits;
    int32_t integer;
    float number;
} tl_cell;

#define TL_TRUE UINT32_MAX
#define TL_MAGNITUDE UINT32_C(0x7FFFFFFF)

/* Truncates and saturates. NaN gives 0. */
static inline int32_t tl_saturate(double value) {
    if (value >= INT32_MAX)
        return INT32_MAX;
    if (value <= INT32_MIN)
        return INT32_MIN;
    return value == value ? (int32_t)value : 0;
}

/* Sets round-to-nearest with subnormals and no traps; returns the mode to restore. */
uint64_t tl_float_mode_enter(void);
void tl_float_mode_leave(uint64_t saved);

#endif
