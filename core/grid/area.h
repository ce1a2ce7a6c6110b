/* Reads and writes rectangles of cells in map coordinates, across chunks. An area must lie within
 * the map. Only generated chunks can be written, and the others read as zeros. */
#ifndef TILTH_GRID_AREA_H
#define TILTH_GRID_AREA_H

#include "grid/map.h"

/* The part of an area that lies in one chunk. To iterate, pass a zeroed one to tl_next_slice. */
typedef struct tl_slice {
    tl_chunk *chunk; /* NULL if it is not generated */
    uint32_t x, y;   /* of its first tile */
    tl_shape shape;
    size_t in_chunk, in_area; /* the offsets of its first cell */
} tl_slice;

bool tl_next_slice(const tl_map *map, tilth_rect area, tl_slice *slice);
void tl_slice_read(const tl_map *map, uint32_t plane, tilth_rect area, const tl_slice *slice,
                   tl_cell *cells);

tilth_status tl_map_set(tl_map *map, uint32_t plane, uint32_t x, uint32_t y, tl_cell value);

/* `cells` holds the area's rows with no padding. */
void tl_area_read(const tl_map *map, uint32_t plane, tilth_rect area, tl_cell *cells);
tilth_status tl_area_write(tl_map *map, uint32_t plane, tilth_rect area, const tl_cell *cells);
tilth_status tl_area_fill(tl_map *map, uint32_t plane, tilth_rect area, tl_cell value);

/* For a derived plane. Writes only the generated chunks in which something differs, so that no
 * other wakes. The area lies within a block, and rows are TL_ROW apart. NULL is the initial value.
 */
tilth_status tl_area_update(tl_map *map, uint32_t plane, tilth_rect area, const tl_cell *cells);

/* A block is a square with a side of TL_ROW tiles, clipped to the map. Whatever must not depend on
 * the chunk size, such as a sum or a save, goes block by block. The blocks of a lazy map are its
 * chunks. */
uint32_t tl_block_count(const tl_map *map);
tilth_rect tl_block_area(const tl_map *map, uint32_t block);

/* An index for caching something about a block. Unlike the block's number, it does not change as a
 * lazy map grows. */
static inline uint32_t tl_block_slot(const tl_map *map, uint32_t block) {
    return map->lazy ? map->lazy->in_order.items[block]->index : block;
}

/* The latest revision of a plane in a generated area. */
uint64_t tl_area_revision(const tl_map *map, uint32_t plane, tilth_rect area);

/* Reads a block and returns false; or, if it holds one value, sets cells[0] and returns true. */
bool tl_block_read(const tl_map *map, uint32_t plane, tilth_rect block, tl_cell *cells);

#endif
