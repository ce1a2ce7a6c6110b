/* Keeps derived values current. An add-on works them out, and this says when.
 *
 * An entity rule must see them as they were when its pass began. So it starts a new *hold*, asks
 * for all that it may read, and sets `is_holding`. Until the pass ends nothing is mended, and
 * asking for anything else is an error, since the answer would depend on when that was last read.
 */
#ifndef TILTH_WORLD_DERIVED_H
#define TILTH_WORLD_DERIVED_H

#include "world/world.h"

/* Call one of these before a derived plane is read. The last two take any name, or 0. */
tilth_status tl_refresh(tilth_world *world, tl_map *map, uint32_t plane);
tilth_status tl_refresh_member(tilth_world *world, tl_map *map, tilth_id member);
tilth_status tl_refresh_everywhere(tilth_world *world, tilth_id member);

/* Says whether something may be mended now. `hold` is its mark of the last hold that asked for it.
 */
tilth_status tl_may_mend(tilth_world *world, uint64_t *hold, tilth_id name, bool *may);

/* These go around any mending. The second gives the status, or else any error in reading. */
typedef struct tl_mending {
    tl_profile_span span;
    uint64_t float_mode;
} tl_mending;

tl_mending tl_begin_mending(tilth_world *world);
tilth_status tl_end_mending(tilth_world *world, tl_mending mending, tilth_id name,
                            tilth_status status);

/* What an add-on keeps for each map and definition. It starts zeroed. */
typedef struct tl_caches {
    tl_table all; /* of pointers */
} tl_caches;

/* Finds a cache, or adds a zeroed one. NULL if memory runs out. */
void *tl_cache_for(tl_context *context, tl_caches *caches, tilth_map_id map, tilth_id name,
                   size_t size);

/* Frees those of a map and name, either of which may be 0 for all. `empty` frees what one holds. */
void tl_drop_caches(tl_context *context, tl_caches *caches, tilth_map_id map, tilth_id name,
                    void (*empty)(tl_context *context, void *cache));

#endif
