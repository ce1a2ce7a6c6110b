/* Copies a band of a chunk, with the tiles around it, into a routine's windows. */
#ifndef TILTH_RULES_SCHEDULE_WINDOWS_H
#define TILTH_RULES_SCHEDULE_WINDOWS_H

#include "rules/schedule/worker.h"

/* The bands of a chunk must come in order. */
void tl_gather_windows(const tl_worker *worker, uint32_t top, uint32_t rows);

#endif
