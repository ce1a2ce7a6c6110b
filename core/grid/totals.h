/* Sums and counts over a map, cached by block, and the test of a tile's type that counts use. */
#ifndef TILTH_GRID_TOTALS_H
#define TILTH_GRID_TOTALS_H

#include "grid/map.h"

/* Whether the tile has, in any live layer, that type or a type of that group. */
bool tl_tile_is(const tl_map *map, const tl_chunk *chunk, uint32_t x, uint32_t y, tilth_id name);

/* Allocates an array of the property's value for each type of its layer. NULL if memory runs
 * out. */
float *tl_property_values(const tl_schema *schema, const tl_definition *property);

/* Sums a field, or a property if given its tl_property_values and its layer's plane. */
tilth_status tl_map_sum(tl_map *map, tilth_rect area, tilth_id name, uint32_t plane,
                        const float *values, double *sum);

typedef TL_ARRAY(tilth_point) tl_points;

/* Counts the tiles of a type or group. Given an empty list, it also lists them, row by row. */
tilth_status tl_map_count(tl_map *map, tilth_rect area, tilth_id name, tl_points *list,
                          uint64_t *count);

#endif
