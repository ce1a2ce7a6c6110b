/* The groups of benchmarks, and what the command line asks of them. */
#ifndef TILTH_BENCH_SUITES_H
#define TILTH_BENCH_SUITES_H

#include <stdbool.h>
#include <stdint.h>

typedef struct BenchOptions {
    int32_t backend;
    bool quick;       /* small maps and one short round, to see that all agree */
    double minutes;   /* for which frames are drawn */
    const char *only; /* part of the name of the work to compare; or "" */
} BenchOptions;

extern BenchOptions bench_options;

void bench_diffusion(void);
void bench_rules(void);
void bench_reach(void);
void bench_portable(void);
void bench_agents(void);
void bench_moves(void);
void bench_threads(void);
void bench_gpu(void);
void bench_sleep(void);
void bench_paths(void);
void bench_derived(void);
void bench_city(void);
void bench_growth(void);
void bench_release(void);
void bench_entities(void);
void bench_state(void);
void bench_undo(void);
void bench_editing(void);
void bench_zones(void);
void bench_world(void);
void bench_frames(void);

#endif
