/* A way to read one number from a tile, whatever planes it comes from. */
#ifndef TILTH_ADDONS_TRAVEL_SAMPLER_H
#define TILTH_ADDONS_TRAVEL_SAMPLER_H

#include "grid/map.h"

/* With no name, each reads 1 everywhere. */
typedef enum tl_gauge_kind {
    TL_COST,   /* a field or property */
    TL_HAVING, /* the same, but 0 in place of what is negative */
    TL_IS      /* above 0 where the tile has a type or group */
} tl_gauge_kind;

typedef struct tl_gauge_source {
    uint32_t plane;
    tl_format format;
    float *values; /* of a layer's types */
} tl_gauge_source;

typedef struct tl_gauge {
    tl_gauge_kind kind;
    tilth_id name;
    TL_ARRAY(tl_gauge_source) sources; /* which add up */
} tl_gauge;

/* The name must be what the kind asks for. NULL without memory. */
tl_gauge *tl_gauge_create(const tl_schema *schema, tl_gauge_kind kind, tilth_id name);
void tl_gauge_free(tl_shell *shell, tl_gauge *gauge);

static inline float tl_source_value(const tl_gauge_source *source, tl_cell cell) {
    return source->values                  ? source->values[cell.bits]
           : source->format == TL_INTEGERS ? (float)cell.integer
                                           : cell.number;
}

/* Fills TL_PLANE_CELLS values, with 0 past the map's edge. */
void tl_gauge_read_block(const tl_gauge *gauge, const tl_map *map, tilth_rect block, float *values);

/* What can be told of a block without reading cells. */
typedef struct tl_glance {
    uint64_t revision; /* grows with every change */
    bool uniform;
    float value; /* of every tile, if uniform */
} tl_glance;

tl_glance tl_gauge_glance(const tl_gauge *gauge, const tl_map *map, tilth_rect block);

#endif
