/* The rule workloads of the mod `works`: each one's starting map, and the check that Tilth agrees
 * with a reference implementation. */
#ifndef TILTH_BENCH_WORKLOADS_H
#define TILTH_BENCH_WORKLOADS_H

#include "dense.h"
#include "measure.h"

typedef struct Workload {
    const char *name;
    void (*fill)(Dense *dense, size_t x, size_t y, uint32_t *random);
    const char *types[4], *fields[FIELDS]; /* in Dense's order; each list ends with NULL */
    bool is_random, wraps;
} Workload;

extern const Workload wild_health, heat_tick, life, wildfire, gray_scott;
extern const Workload wide_life, lenia, count_near, count_far;

int workload_fields(const Workload *workload);
Dense workload_fill(const Workload *workload, size_t side);
ModWorld workload_start(const Workload *workload, const Dense *dense, tilth_world_options options);

/* Exits unless every tile agrees. For a random workload, compares the count of each type instead.
 */
void workload_check(const Workload *workload, ModWorld game, const Dense *dense, float tolerance);

#endif
