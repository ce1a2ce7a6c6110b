/* The copy of a map's planes on a device. A plane of a chunk goes there when a pass needs it after
 * the host wrote it, and comes back when the host reads it after a pass changed it. */
#ifndef TILTH_RULES_OPENCL_MIRROR_H
#define TILTH_RULES_OPENCL_MIRROR_H

#include "rules/opencl/recovery_log.h"

typedef struct tl_mirror {
    tl_keeper keeper;
    tl_map *map;
    tl_journal journal;
    tl_buffer *buffers; /* by plane; as is the next */
    uint64_t *sent;     /* the revision up to which the device has all changes */
} tl_mirror;

/* Gives the device all that a pass uses. NULL if the device has been given up. */
tl_mirror *tl_mirror_prepare(const tl_plan *plan, tl_map *map, const tl_pass *pass);

/* After a pass: for each plane that it changed, and then once. False without memory. */
bool tl_mirror_claim(tl_mirror *mirror, tl_chunk *chunk, uint32_t plane);
void tl_mirror_settle(tl_mirror *mirror, const tl_pass *pass, bool all_claimed);

#endif
