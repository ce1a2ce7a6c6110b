/* Golly's command-line program, as a peer. */
#ifndef TILTH_BENCH_GOLLY_H
#define TILTH_BENCH_GOLLY_H

#include "dense.h"

/* The seconds that one of the first `ticks` generations takes, less the time to read the map; 0 if
 * bgolly is not installed. *population gets the living cells after the last. */
double golly_run(const Dense *start, const char *algorithm, const char *rule, int ticks,
                 uint64_t *population);

#endif
