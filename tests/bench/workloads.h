/* The pieces of work in the mod `works`: how each starts, and whether a peer's result agrees. */
#ifndef TILTH_BENCH_WORKS_H
#define TILTH_BENCH_WORKS_H

#include "dense.h"
#include "measure.h"

typedef struct Work {
    const char *name;
    void (*sow)(Dense *dense, size_t x, size_t y, uint32_t *random);
    const char *types[4], *fields[FIELDS]; /* in the peers' order; each list ends with NULL */
    bool by_chance;
} Work;

extern const Work wild_health, heat_tick, life, wildfire, gray_scott;

int work_fields(const Work *work);
Dense work_sow(const Work *work, size_t side);
Play work_start(const Work *work, const Dense *dense, tilth_world_options options);

/* Ends the program unless every tile agrees; or, with work that draws, how many have each type. */
void work_check(const Work *work, Play play, const Dense *dense, float tolerance);

#endif
