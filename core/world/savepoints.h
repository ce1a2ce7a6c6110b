/* Savepoints, and the pieces of the state that only the public calls change. */
#ifndef TILTH_WORLD_SAVEPOINTS_H
#define TILTH_WORLD_SAVEPOINTS_H

#include "world/world.h"

/* A map's tags, variables, list of chunks, and whether it is paused; for NULL, the world's
 * variables.
 */
tilth_status tl_preserve_map(tilth_world *world, tl_map *map);
tilth_status tl_preserve_blobs(tilth_world *world);

/* Takes a map, which nothing is on, out of the state. A savepoint may keep it. */
tilth_status tl_retire_map(tilth_world *world, tl_map *map);

/* Runs a change that can fail halfway. While there are savepoints, it is then undone. */
tilth_status tl_all_or_nothing(tilth_world *world, tilth_hook_fn change, void *arguments);

/* Releases those that a callback left behind. */
void tl_release_savepoints_after(tilth_world *world, tilth_savepoint last_kept);

#endif
