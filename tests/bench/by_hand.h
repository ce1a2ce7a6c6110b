/* The workloads in hand-written AVX2. Each takes a Dense whose side is a multiple of 32. */
#ifndef TILTH_BENCH_BY_HAND_H
#define TILTH_BENCH_BY_HAND_H

/* NULL if the processor has no AVX2. */
#ifdef __x86_64__
#define BY_HAND(function) (__builtin_cpu_supports("avx2") ? (function) : NULL)
#else
#define BY_HAND(function) NULL
#endif

void wild_health_by_hand(void *dense); /* type 1 is wild; heat, health and traffic heat */
void heat_by_hand(void *dense);        /* the same, then diffusion, then the balance of heat */
void life_by_hand(void *dense);        /* 1 is alive */
void wildfire_by_hand(void *dense);    /* ash, flame and tree */
void gray_scott_by_hand(void *dense);  /* u and v */
void stream_by_hand(void *dense);      /* copies a field past the caches */

#endif
