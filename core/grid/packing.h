/* Chooses which planes of a map to compress. The functions give false if memory runs out. */
#ifndef TILTH_GRID_PACKING_H
#define TILTH_GRID_PACKING_H

#include "grid/map.h"

/* The bytes that count toward the memory budget. Savepoints cannot be packed, so they do not. */
static inline uint64_t tl_budgeted_memory(const tl_context *context, const tl_undo *undo) {
    return context->memory - TL_MIN(context->memory, undo->totals->memory);
}

/* Packs every plane; with `to_budget`, only as many as it takes to get within the budget. */
bool tl_pack_map(tl_map *map, bool to_budget);

/* Packs the planes that have not been used lately, in chunks outside an area. */
bool tl_pack_outside(tl_map *map, tilth_rect keep);

/* Packs planes that have gone unused for that many ticks, until the budget is met. */
void tl_pack_unused(tl_map *map, uint32_t ticks);

#endif
