/* A sampler's values on one map, cached in 64x64 blocks. A block is read on first use, and again
 * when the revision of its chunks has changed. So a search need not know about chunk sizes or
 * packing. */
#ifndef TILTH_ADDONS_TRAVEL_COST_CACHE_H
#define TILTH_ADDONS_TRAVEL_COST_CACHE_H

#include "entities/table.h"
#include "grid/blocks.h"

/* One cached block. */
typedef struct tl_cost_block {
    uint64_t revision;     /* of its chunks, when it was read */
    uint64_t checked;      /* the store's revision when `revision` was last compared */
    uint64_t search;       /* the number of the last search that used it */
    uint32_t node_block;   /* its position in that search's tl_nodes */
    float least;           /* infinity if all values are 0; else, for costs, the least other */
    float *values;         /* NULL until asked for */
    uint64_t open[TL_ROW]; /* a word for each row: a bit for each value other than 0 */
} tl_cost_block;

typedef struct tl_cost_cache {
    const tl_map *map;
    const tl_sampler *sampler;
    tl_table blocks; /* of tl_cost_block pointers, by tl_block_key */
    uint64_t reads;  /* how many blocks have been read from the map so far */
} tl_cost_cache;

/* The up-to-date block whose northwest tile is `corner`, or NULL if memory runs out. Its address
 * stays valid until the cache is freed. */
tl_cost_block *tl_cost_cache_block(tl_cost_cache *cache, tilth_point corner, bool with_values);

/* Gives a block's `least`, without caching the block if it is uniform. False if memory runs out. */
bool tl_cost_cache_least(tl_cost_cache *cache, tilth_point corner, float *least);

void tl_cost_cache_free(tl_context *context, tl_cost_cache *cache);

#endif
