/* A mirror is the copy of a map's planes on a device. A chunk's plane is uploaded when a pass needs
 * it after the host wrote it, and downloaded when the host reads it after a pass changed it. */
#ifndef TILTH_RULES_OPENCL_MIRROR_H
#define TILTH_RULES_OPENCL_MIRROR_H

#include "entities/table.h"
#include "rules/opencl/recovery_log.h"

typedef struct tl_mirror {
    tl_device *device;
    tl_map *map;
    tl_recovery_log recovery;
    tl_buffer *buffers; /* by plane */
    uint64_t *sent;     /* by plane: the revision up to which the device has all changes */
} tl_mirror;

/* All the mirrors on one device. */
typedef struct tl_mirrors {
    tl_device *device;
    tl_table by_map; /* of pointers, keyed by the address of the map */
} tl_mirrors;

/* Installs the hooks through which the grid fetches stale planes. */
void tl_mirrors_init(tl_mirrors *mirrors, tl_device *device, tl_plane_store *store);

/* Sends the device whatever it lacks of the planes that a pass uses. NULL if the device has
 * failed. */
tl_mirror *tl_mirror_prepare(tl_mirrors *mirrors, tl_map *map, const tl_pass *pass);

/* After a pass, call the first for each plane that it changed, which marks the grid's copy as
 * stale, and then the second once. False if memory runs out. */
bool tl_mirror_claim(tl_mirror *mirror, tl_chunk *chunk, uint32_t plane);
void tl_mirror_settle(tl_mirror *mirror, const tl_pass *pass, bool all_claimed);

#endif
