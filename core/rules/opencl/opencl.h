/* Runs a pass on a device. */
#ifndef TILTH_RULES_OPENCL_OPENCL_H
#define TILTH_RULES_OPENCL_OPENCL_H

#include "rules/schedule/worker.h"

/* Runs the job's pass on the listed chunks, and leaves its events and fault in the job. False if
 * the pass is for the CPU, or the device failed: the map is then as it was. */
bool tl_offload(const tl_plan *plan, uint32_t pass, tl_map *map, const tl_chunk_list *chunks,
                tl_job *job);

#endif
