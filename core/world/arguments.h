/* Resolves the map, area and member (a field, layer or property) that a public call names, with a
 * message on failure. */
#ifndef TILTH_WORLD_ARGUMENTS_H
#define TILTH_WORLD_ARGUMENTS_H

#include "world/world.h"

typedef struct tl_target {
    tl_map *map;
    uint32_t plane;
    const tl_plane_kind *kind;
    const tl_definition *property; /* or NULL; `plane` is then its layer */
    tilth_rect area;
} tl_target;

/* A NULL area is the whole map. */
tilth_status tl_find_target(tilth_world *world, tilth_map_id map, tilth_id member,
                            const tilth_rect *area, tl_target *target);

/* Checks that a buffer has a cell for each tile of the area. */
tilth_status tl_check_buffer(tilth_world *world, const tl_target *target, const void *buffer,
                             size_t size);

static inline size_t tl_target_tile_count(const tl_target *target) {
    return (size_t)target->area.width * (size_t)target->area.height;
}

#endif
