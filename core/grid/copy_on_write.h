/* Copies planes into the undo log. */
#ifndef TILTH_GRID_COPY_ON_WRITE_H
#define TILTH_GRID_COPY_ON_WRITE_H

#include "base/error.h"
#include "grid/map.h"

tilth_status tl_copy_to_savepoint(tl_map *map, tl_chunk *chunk, uint32_t plane);

/* Call this before a plane's values change. Packing and unpacking do not need it. Not for tasks. */
static inline tilth_status tl_plane_preserve(tl_map *map, tl_chunk *chunk, uint32_t plane) {
    return tl_is_preserved(map->undo, chunk->planes[plane].stamp)
               ? TILTH_OK
               : tl_copy_to_savepoint(map, chunk, plane);
}

/* The same, and gives the plane cells that can hold a value. */
static inline tilth_status tl_plane_make_writable(tl_map *map, tl_chunk *chunk, uint32_t plane,
                                                  tl_cell value) {
    TL_TRY(tl_plane_preserve(map, chunk, plane));
    return tl_chunk_expand(map, chunk, plane, tl_size_of(value.integer));
}

#endif
