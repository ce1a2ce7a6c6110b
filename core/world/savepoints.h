/* Savepoints, and undo entries for the parts of the state that only public calls change. */
#ifndef TILTH_WORLD_SAVEPOINTS_H
#define TILTH_WORLD_SAVEPOINTS_H

#include "world/world.h"

/* Preserves a map's tags, variables, list of chunks and `paused`; or with NULL, the world's
 * variables. */
tilth_status tl_preserve_map(tilth_world *world, tl_map *map);
tilth_status tl_preserve_blobs(tilth_world *world);

/* Removes a map, which nothing may be on, from the state. It is freed unless a savepoint needs
 * it. */
tilth_status tl_take_map_out(tilth_world *world, tl_map *map);

/* Runs a change that can fail halfway for lack of memory for the undo log, and undoes it if it
 * fails. With no savepoints, it just runs it. */
tilth_status tl_all_or_nothing(tilth_world *world, tilth_hook_fn change, void *arguments);

/* Releases the savepoints that a callback left behind. */
void tl_release_savepoints_after(tilth_world *world, tilth_savepoint last_kept);

#endif
