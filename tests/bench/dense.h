/* A square map as the reference implementations hold it: flat arrays with a border, and a byte for
 * each type. */
#ifndef TILTH_BENCH_DENSE_H
#define TILTH_BENCH_DENSE_H

#include <stddef.h>
#include <stdint.h>

enum { MARGIN = 32, MARGIN_ROWS = 16, FIELDS = 4 };

typedef struct Dense {
    size_t side, stride;
    uint8_t *types, *next_types;
    float *fields[FIELDS]; /* any that the workload does not use are scratch space */
    uint32_t random[8];
} Dense;

Dense dense_create(size_t side);
void dense_free(Dense *dense);

static inline size_t dense_cells(const Dense *dense) {
    return (dense->side + 2 * MARGIN_ROWS + 1) * dense->stride;
}

static inline size_t dense_at(const Dense *dense, size_t x, size_t y) {
    return (y + MARGIN_ROWS) * dense->stride + MARGIN + x;
}

/* Gives the border the values of the tiles beside it, so that nothing flows off the map. */
void dense_insulate(const Dense *dense, float *field);
void dense_swap(Dense *dense, int field, int other);

#endif
