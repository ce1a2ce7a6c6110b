/* Draws a tile. */
#ifndef TILTH_WORLD_CHANCE_H
#define TILTH_WORLD_CHANCE_H

#include "world/surroundings.h"

/* Each member may be zeroed. */
typedef struct tl_tile_filter {
    tilth_id is;
    tl_target having;
    bool empty;
} tl_tile_filter;

/* As tilth_map_random_tile. */
tilth_status tl_random_tile(tilth_world *world, tl_map *map, tl_stream *stream,
                            const tl_tile_filter *filter, tilth_point *tile);

#endif
