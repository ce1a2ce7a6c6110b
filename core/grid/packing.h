/* Packs the planes that have gone longest unused, until the core is within its memory budget. */
#ifndef TILTH_GRID_PACKING_H
#define TILTH_GRID_PACKING_H

#include "base/memory.h"
#include "save/state.h"

/* What the budget limits. Savepoints cannot be packed, so they do not count. */
static inline uint64_t tl_state_memory(const tl_shell *shell) {
    return shell->memory - TL_MIN(shell->memory, shell->undo_memory);
}

/* Leaves those that this tick has used. */
void tl_keep_to_budget(tl_state *state);

/* Packs every plane of a map; with `to_budget`, only as many as the budget calls for. */
bool tl_pack_map(tl_map *map, bool to_budget);

/* Packs the planes that no pass or journey has used lately, in chunks outside an area. */
bool tl_pack_outside(tl_map *map, tilth_rect keep);

#endif
