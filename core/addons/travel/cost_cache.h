/* A sampler's values on one map, cached in 64x64 blocks. A block is read on first use, and again
 * when the revision of its chunks has changed. So a search need not know about chunk sizes or
 * packing. */
#ifndef TILTH_ADDONS_TRAVEL_COST_CACHE_H
#define TILTH_ADDONS_TRAVEL_COST_CACHE_H

#include "entities/table.h"
#include "grid/blocks.h"

enum { TL_COST_KINDS = 4 };

/* The passable tiles of a block, by their cost. */
typedef struct tl_cost_kinds {
    uint32_t count;
    float costs[TL_COST_KINDS];
    uint64_t tiles[TL_COST_KINDS][TL_ROW];
} tl_cost_kinds;

/* One cached block. */
typedef struct tl_cost_block {
    tilth_point corner;
    uint64_t revision;    /* of its chunks, when it was read */
    uint64_t checked;     /* the store's revision when `revision` was last compared */
    uint64_t search;      /* the number of the last search that used it */
    uint32_t node_block;  /* its position in that search's tl_nodes */
    float least;          /* infinity if all values are 0; else, for costs, the least other */
    uint64_t open_rows;   /* of matches: a bit for each word of `open` that is not 0 */
    float *values;        /* NULL until asked for */
    tl_cost_kinds *kinds; /* likewise */
    enum { TL_UNSORTED, TL_SORTED, TL_TOO_VARIED } sorting; /* of `values` into `kinds` */
    uint64_t open[TL_ROW]; /* a word for each row: a bit for each value other than 0 */
} tl_cost_block;

enum { TL_RECENT_BLOCKS = 32 };

typedef struct tl_cost_cache {
    const tl_map *map;
    const tl_sampler *sampler;
    uint64_t reads;  /* how many blocks have been read from the map so far */
    tl_table blocks; /* of tl_cost_block pointers, by tl_block_key */
    tl_cost_block *recent[TL_RECENT_BLOCKS][TL_RECENT_BLOCKS]; /* the last found, by place */
} tl_cost_cache;

/* The up-to-date block whose northwest tile is `corner`, or NULL if memory runs out. Its address
 * stays valid until the cache is freed. */
tl_cost_block *tl_cost_cache_block(tl_cost_cache *cache, tilth_point corner, bool with_values);

/* NULL if memory runs out, or if its costs are too many, negative, or very large or small. */
const tl_cost_kinds *tl_cost_cache_kinds(tl_cost_cache *cache, tilth_point corner);

/* Gives a block's `least`, without caching the block if it is uniform. False if memory runs out. */
bool tl_cost_cache_least(tl_cost_cache *cache, tilth_point corner, float *least);

void tl_cost_cache_free(tl_context *context, tl_cost_cache *cache);

#endif
