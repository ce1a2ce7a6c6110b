/* Blocks, as the unit of what add-ons cache about a map. Here a block is always a square of TL_ROW
 * tiles, clipped to the map, whatever the chunks are. */
#ifndef TILTH_GRID_BLOCKS_H
#define TILTH_GRID_BLOCKS_H

#include "grid/sampler.h"
#include "grid/totals.h"

static inline tilth_point tl_block_corner(tilth_point tile) {
    return (tilth_point){tile.x & -TL_ROW, tile.y & -TL_ROW};
}

/* Of the block with that tile. Keys go row after row. */
static inline uint64_t tl_block_key(const tl_map *map, tilth_point tile) {
    return 1 + (uint64_t)tile.y / TL_ROW * ((map->width + TL_ROW - 1) / TL_ROW) +
           (uint64_t)tile.x / TL_ROW;
}

static inline tilth_rect tl_block_at(const tl_map *map, tilth_point corner) {
    return (tilth_rect){corner.x, corner.y, TL_MIN(TL_ROW, (int32_t)map->width - corner.x),
                        TL_MIN(TL_ROW, (int32_t)map->height - corner.y)};
}

/* Finds the corner of the next block in a direction, clockwise from north. False off the map. */
bool tl_block_beside(const tl_map *map, tilth_rect block, uint32_t direction, tilth_point *corner);

/* Lists the corners of the blocks in which what some samplers read has changed since a revision,
 * and of those with or beside new land. A sampler may be NULL. False if memory runs out. */
bool tl_changed_blocks(const tl_map *map, tl_sampler *const *samplers, uint32_t count,
                       uint64_t since, tl_points *corners);

/* Puts them row after row, each once. */
void tl_sort_points(tl_points *points);

#endif
