/* Turns what a crew's jobs have reported into a fault's message, or into events. */
#ifndef TILTH_RULES_SCHEDULE_REPORTS_H
#define TILTH_RULES_SCHEDULE_REPORTS_H

#include "entities/events.h"
#include "rules/schedule/crew.h"

/* Whether a job has had a fault, or has run out of memory. */
bool tl_has_failed(const tl_crew *crew);

/* Fails with the first fault by place, if there is one. */
tilth_status tl_check_jobs(const tl_run *run, uint64_t tick);

/* Raises the jobs' events, in order of place. */
tilth_status tl_raise_reported(const tl_run *run, uint64_t tick, tl_events *events);

#endif
