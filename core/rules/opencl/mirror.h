/* The copy of a map's planes on a device. A plane of a chunk goes there when a pass needs it after
 * the host wrote it, and comes back when the host reads it after a pass changed it. */
#ifndef TILTH_RULES_OPENCL_MIRROR_H
#define TILTH_RULES_OPENCL_MIRROR_H

#include "entities/table.h"
#include "rules/opencl/recovery_log.h"

typedef struct tl_mirror {
    tl_device *device;
    tl_map *map;
    tl_journal journal;
    tl_buffer *buffers; /* by plane; as is the next */
    uint64_t *sent;     /* the revision up to which the device has all changes */
} tl_mirror;

/* All the mirrors on one device. */
typedef struct tl_mirrors {
    tl_device *device;
    tl_rows by_map; /* of pointers, keyed by the address of the map */
} tl_mirrors;

/* Installs the hooks through which the grid fetches stale planes. */
void tl_mirrors_init(tl_mirrors *mirrors, tl_device *device, tl_plane_store *store);

/* Sends the device whatever it lacks of the planes that a pass uses. NULL if the device has failed.
 */
tl_mirror *tl_mirror_prepare(tl_mirrors *mirrors, const tl_plan *plan, tl_map *map,
                             const tl_pass *pass);

/* After a pass: for each plane that it changed, and then once. False without memory. */
bool tl_mirror_claim(tl_mirror *mirror, tl_chunk *chunk, uint32_t plane);
void tl_mirror_settle(tl_mirror *mirror, const tl_pass *pass, bool all_claimed);

#endif
