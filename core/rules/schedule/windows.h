/* Copies a band of a chunk, with the tiles around it, into a routine's windows. */
#ifndef TILTH_RULES_SCHEDULE_WINDOWS_H
#define TILTH_RULES_SCHEDULE_WINDOWS_H

#include "rules/schedule/worker.h"

/* The bands of a chunk must come in order. Gives the row up to which the main step is left to fill
 * the streamed windows; or 0. */
uint32_t tl_gather_windows(const tl_worker *worker, uint32_t top, uint32_t rows);

#endif
