/* What lies on and around one tile. Entity rules call these directly, and handlers through the
 * public calls, so that both get the same answers. */
#ifndef TILTH_WORLD_SURROUNDINGS_H
#define TILTH_WORLD_SURROUNDINGS_H

#include "schema/types.h"
#include "world/arguments.h"

/* As tl_find_target, but it refuses a layer. */
tilth_status tl_find_quantity(tilth_world *world, tilth_map_id map, tilth_id member,
                              const tilth_rect *area, tl_target *target);

/* A cell of a field, or of a property's layer, as a number. */
static inline double tl_number_of(const tl_target *target, tl_cell cell) {
    if (target->property)
        return tl_type_value(target->map->schema, target->kind->types.items[cell.bits],
                             target->property);
    return target->kind->format == TL_INTEGERS ? (double)cell.integer : (double)cell.number;
}

tilth_status tl_cell_at_slowly(tilth_world *world, tl_map *map, uint32_t plane, tilth_point tile,
                               tl_cell *cell);

/* The tile must be on the map, but need not be generated. */
TL_ALWAYS_INLINE tilth_status tl_cell_at(tilth_world *world, tl_map *map, uint32_t plane,
                                         tilth_point tile, tl_cell *cell) {
    const uint32_t x = (uint32_t)tile.x, y = (uint32_t)tile.y;
    const tl_chunk *chunk = tl_map_chunk_at(map, x, y);
    const tl_plane *own = chunk ? &chunk->planes[plane] : NULL;
    if (!own || own->packed || own->stale)
        return tl_cell_at_slowly(world, map, plane, tile, cell);
    *cell = own->uniform;
    if (own->cells)
        cell->integer = (int32_t)tl_rows_get(tl_plane_rows(own), x - chunk->column * map->side,
                                             y - chunk->row * map->side);
    return TILTH_OK;
}

/* As tilth_tile_uphill, for the tile at the corner of the target's area. */
tilth_status tl_uphill(tilth_world *world, const tl_target *target, uint32_t neighbors, bool down,
                       tilth_point *best);

/* The common case of tl_count_around; TL_NOT_COUNTED for any other. */
TL_ALWAYS_INLINE uint64_t tl_count_nearby(tl_entity_index *index, const tl_map *map, uint32_t x,
                                          uint32_t y, tilth_id kind, uint32_t radius) {
    return map->wrap &&
                   (TL_MIN(x, y) < radius || x + radius >= map->width || y + radius >= map->height)
               ? TL_NOT_COUNTED
               : tl_index_count_near(index, map->id, x, y, radius, kind);
}

/* False if memory runs out. */
bool tl_count_around(tl_entity_index *index, const tl_map *map, tilth_point tile, tilth_id kind,
                     uint32_t radius, uint64_t *count);

#endif
