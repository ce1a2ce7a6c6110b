/* A sampler computes one number for each tile, such as its cost, from one or more planes. */
#ifndef TILTH_GRID_SAMPLER_H
#define TILTH_GRID_SAMPLER_H

#include "grid/map.h"

/* A sampler with no name gives 1 everywhere. */
typedef enum tl_sampler_kind {
    TL_COST,   /* the value of a field or property */
    TL_HAVING, /* the same, but clamped to 0 or more */
    TL_IS      /* above 0 where the tile has a type or group */
} tl_sampler_kind;

typedef struct tl_sampler_source {
    uint32_t plane;
    tl_format format;
    float *values;               /* for a layer: the value of each type, by index */
    uint32_t first, last, count; /* for TL_IS: of the indexes whose value is 1 */
} tl_sampler_source;

typedef struct tl_sampler {
    tl_sampler_kind kind;
    tilth_id name;
    TL_ARRAY(tl_sampler_source) sources; /* their values are added */
} tl_sampler;

/* NULL may be freed. The name must be of the sort that `kind` needs. NULL if memory runs out. */
tl_sampler *tl_sampler_create(const tl_schema *schema, tl_sampler_kind kind, tilth_id name);
void tl_sampler_free(tl_context *context, tl_sampler *sampler);

static inline float tl_source_value(const tl_sampler_source *source, tl_cell cell) {
    return source->values                  ? source->values[cell.bits]
           : source->format == TL_INTEGERS ? (float)cell.integer
                                           : cell.number;
}

/* Fills TL_PLANE_CELLS values, with 0 past the map's edge. */
void tl_sampler_read_block(const tl_sampler *sampler, const tl_map *map, tilth_rect block,
                           float *values);

/* Of a tile, for a sampler of the kind TL_IS. */
enum { TL_LACKS = 0, TL_HAS = 1, TL_NOWHERE = 2 /* it is not generated */ };

/* Gives one of those for each tile of an area. With no name, each tile lacks it. */
void tl_sampler_mark(const tl_sampler *sampler, const tl_map *map, tilth_rect area, uint8_t *marks,
                     size_t pitch);

/* The same for a block, as a word for each row: the tiles that have it, and those that exist. */
void tl_sampler_read_bits(const tl_sampler *sampler, const tl_map *map, tilth_rect block,
                          uint64_t has[TL_ROW], uint64_t exists[TL_ROW]);

/* One bit of each of eight bytes. */
static inline uint64_t tl_gather_eight(const uint8_t *bytes, uint32_t bit) {
    uint64_t eight;
    memcpy(&eight, bytes, sizeof eight);
    /* The product gathers the lowest bit of each byte in the highest byte. */
    return (eight >> bit & UINT64_C(0x0101010101010101)) * UINT64_C(0x0102040810204080) >> 56;
}

/* And of TL_ROW bytes. */
static inline uint64_t tl_gather_bits(const uint8_t *bytes, uint32_t bit) {
    uint64_t bits = 0;
    TL_UNROLLED
    for (uint32_t x = 0; x < TL_ROW; x += 8)
        bits |= tl_gather_eight(bytes + x, bit) << x;
    return bits;
}

/* What is known of a block without reading its cells. */
typedef struct tl_block_summary {
    uint64_t revision; /* grows with every change */
    bool uniform;
    float value; /* of every tile, if uniform */
} tl_block_summary;

tl_block_summary tl_sampler_summarize(const tl_sampler *sampler, const tl_map *map,
                                      tilth_rect block);

#endif
