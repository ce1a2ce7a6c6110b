/* Runs a worker's routine on its chunk. */
#ifndef TILTH_RULES_SCHEDULE_SWEEPS_H
#define TILTH_RULES_SCHEDULE_SWEEPS_H

#include "rules/schedule/worker.h"

/* Leaves the flags, and what changed, in the job. */
void tl_run_sweeps(tl_worker *worker);

#endif
