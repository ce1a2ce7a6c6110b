/* The workloads as plain C with no intrinsics, which the compiler vectorizes. Each takes a Dense.
 */
#ifndef TILTH_BENCH_IN_C_H
#define TILTH_BENCH_IN_C_H

#include <stdint.h>

typedef struct InC {
    const char *name; /* says which instruction set */
    void (*wild_health)(void *), (*life)(void *), (*wildfire)(void *), (*gray_scott)(void *);
    void (*wide_life)(void *), (*lenia)(void *);
} InC;

/* Compiled for the instruction set of a back end. */
InC in_c_for(int32_t backend);

#endif
