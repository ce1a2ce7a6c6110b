/* The models of mods/schelling and mods/wolves, in plain C. */
#ifndef TILTH_BENCH_AGENTS_IN_C_H
#define TILTH_BENCH_AGENTS_IN_C_H

#include <stdint.h>

/* What one run of a model gave. */
typedef struct Outcome {
    double seconds, steps; /* of all agents; setting up is left out */
    double figures[2];     /* the share that is happy; or the sheep and the wolves */
} Outcome;

Outcome schelling_in_c(uint64_t seed, int ticks);
Outcome wolves_in_c(uint64_t seed, int ticks);

#endif
