/* Rows of cells in memory. A cell is a signed integer of 1, 2, 4 or 8 bytes, which is its `size`. A
 * float is kept as its bits, in 4. */
#ifndef TILTH_GRID_ROWS_H
#define TILTH_GRID_ROWS_H

#include "base/memory.h"

#include <string.h>

typedef struct tl_shape {
    uint32_t width, height;
} tl_shape;

typedef struct tl_rows {
    uint8_t *first;
    uint32_t size;
    uint32_t pitch; /* cells from one row to the next */
} tl_rows;

/* The least size that holds the value. */
static inline uint32_t tl_size_of(int64_t value) {
    const int64_t magnitude = value < 0 ? ~value : value;
    return magnitude <= INT8_MAX ? 1 : magnitude <= INT16_MAX ? 2 : magnitude <= INT32_MAX ? 4 : 8;
}

static inline int64_t tl_load(const void *cell, uint32_t size) {
    return size == 4   ? *(const int32_t *)cell
           : size == 1 ? *(const int8_t *)cell
           : size == 2 ? *(const int16_t *)cell
                       : *(const int64_t *)cell;
}

static inline void tl_store(void *cell, uint32_t size, int64_t value) {
    if (size == 4)
        *(int32_t *)cell = (int32_t)value;
    else if (size == 1)
        *(int8_t *)cell = (int8_t)value;
    else if (size == 2)
        *(int16_t *)cell = (int16_t)value;
    else
        *(int64_t *)cell = value;
}

/* The same rows, starting at another cell. */
static inline tl_rows tl_rows_from(tl_rows rows, ptrdiff_t x, ptrdiff_t y) {
    rows.first += (y * (ptrdiff_t)rows.pitch + x) * (ptrdiff_t)rows.size;
    return rows;
}

static inline int64_t tl_rows_get(tl_rows rows, ptrdiff_t x, ptrdiff_t y) {
    return tl_load(tl_rows_from(rows, x, y).first, rows.size);
}

/* The two do not overlap. Their sizes may differ, and are at most 4. */
void tl_copy_rows(tl_rows to, tl_rows from, tl_shape shape);
void tl_fill_rows(tl_rows to, int64_t value, tl_shape shape);

bool tl_rows_are_uniform(tl_rows rows, tl_shape shape);

/* The least size that holds all the values, which have at most 4. */
uint32_t tl_least_size(tl_rows rows, tl_shape shape);

#endif
