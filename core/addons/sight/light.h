/* One light field on one map.
 *
 * Each block's sources and blockers are kept, only to tell where they have changed. The tiles near
 * a change are then summed afresh, from their sources in order of offset, so no edit leaves a
 * trace. */
#ifndef TILTH_ADDONS_SIGHT_LIGHT_H
#define TILTH_ADDONS_SIGHT_LIGHT_H

#include "addons/sight/shadows.h"
#include "entities/table.h"

typedef struct tl_light_source {
    tilth_point tile;
    float value;
} tl_light_source;

typedef TL_ARRAY(tl_light_source) tl_light_sources;

/* It starts zeroed, but for the first three. */
typedef struct tl_light {
    tl_map *map;
    tl_context *context;
    const tl_definition *field;
    tl_sampler *samplers[2]; /* of sources and blockers */
    uint64_t revision;       /* of the store, when it was last current */
    uint64_t work;           /* tiles visited since this was last read */
    tl_table blocks;         /* of pointers; none for one with no source or blocker so far */
    tl_table unlit;          /* by block: the rectangle to sum again */
    double *falloff;         /* by offset, over the square around a source */
    double (*sums)[2];       /* by cell: a sum, and what rounding has lost of it */
    tl_points changed;
    tl_light_sources near;
    tl_view view;
} tl_light;

tilth_status tl_light_update(tl_light *light);
void tl_light_empty(tl_context *context, void *light);

#endif
