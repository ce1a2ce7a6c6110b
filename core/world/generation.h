/* Generates the chunks of lazy maps: to keep, or as previews, which are only read and are not part
 * of the state. */
#ifndef TILTH_WORLD_GENERATION_H
#define TILTH_WORLD_GENERATION_H

#include "world/world.h"

tilth_status tl_generate_area(tilth_world *world, tl_map *map, tilth_rect area);

/* A preview of the chunk that contains a tile, valid until the next call. */
tilth_status tl_preview(tilth_world *world, tl_map *map, uint32_t x, uint32_t y, tl_chunk **chunk);

/* The tile's chunk, or else its preview. */
static inline tilth_status tl_chunk_to_read(tilth_world *world, tl_map *map, int32_t x, int32_t y,
                                            tl_chunk **chunk) {
    *chunk = tl_map_chunk_at(map, (uint32_t)x, (uint32_t)y);
    return *chunk ? TILTH_OK : tl_preview(world, map, (uint32_t)x, (uint32_t)y, chunk);
}

#endif
