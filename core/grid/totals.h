/* Questions about what tiles hold: one tile's types, and totals over a map. */
#ifndef TILTH_GRID_TOTALS_H
#define TILTH_GRID_TOTALS_H

#include "grid/map.h"

/* Whether the tile has, in any live layer, that type or a type of that group. */
bool tl_tile_is(const tl_map *map, const tl_chunk *chunk, uint32_t x, uint32_t y, tilth_id name);

/* The value of a property for each type of its layer, in a new block; NULL without memory. */
float *tl_property_values(const tl_schema *schema, const tl_definition *property);

/* Sums a field; or, given the values of a property, those of a layer's types. */
tilth_status tl_map_sum(tl_map *map, tilth_rect area, tilth_id name, uint32_t plane,
                        const float *values, double *sum);

typedef TL_ARRAY(tilth_point) tl_points;

/* With a list, which must be empty, it also gives the tiles, row after row. */
tilth_status tl_map_count(tl_map *map, tilth_rect area, tilth_id name, tl_points *list,
                          uint64_t *count);

#endif
