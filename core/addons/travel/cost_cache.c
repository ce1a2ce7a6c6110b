/* Reads blocks of costs, and refreshes them by revision. */
#include "addons/travel/cost_cache.h"

#include "base/memory.h"

#include <float.h>
#include <math.h>
#include <string.h>

static uint64_t open_bits(const float *row) {
    uint8_t flags[TL_ROW];
    for (uint32_t x = 0; x < TL_ROW; x++)
        flags[x] = row[x] != 0;
    return tl_gather_bits(flags, 0);
}

/* The least value other than 0. Positive floats sort as their bits do, and compilers can vectorize
 * integer comparisons. A negative value counts as the least positive one, as it does in a
 * search. */
static float least_of(const float *values) {
    const tl_cell none = {.number = INFINITY};
    int32_t least = none.integer;
    for (uint32_t i = 0; i < TL_PLANE_CELLS; i++) {
        int32_t bits;
        memcpy(&bits, values + i, sizeof bits);
        bits |= -(bits == 0) & none.integer;
        least = TL_MIN(least, bits);
    }
    return least < 0 ? FLT_MIN : (tl_cell){.integer = least}.number;
}

static void read_block(tl_cost_cache *cache, tilth_rect block, tl_cost_block *cached) {
    float passing[TL_PLANE_CELLS];
    float *values = cached->values ? cached->values : passing;
    tl_sampler_read_block(cache->sampler, cache->map, block, values);
    for (size_t y = 0; y < TL_ROW; y++)
        cached->open[y] = open_bits(values + y * TL_ROW);
    cached->least = least_of(values);
    cache->reads++;
}

static tl_cost_block *add_block(tl_cost_cache *cache, uint64_t key) {
    tl_context *context = cache->map->schema->context;
    tl_cost_block *cached = tl_allocate(context, 1, sizeof *cached);
    cache->blocks.row_size = sizeof(uint64_t);
    tl_cost_block **row =
        cached ? (tl_cost_block **)tl_table_insert(context, &cache->blocks, key) : NULL;
    if (row)
        return *row = cached;
    tl_free(context, cached);
    return NULL;
}

static tl_cost_block *find_block(const tl_cost_cache *cache, tilth_point corner) {
    tl_cost_block **row =
        (tl_cost_block **)tl_table_find(&cache->blocks, tl_block_key(cache->map, corner));
    return row ? *row : NULL;
}

static void refresh(tl_cost_cache *cache, tilth_point corner, tl_cost_block *cached) {
    uint64_t now = cache->map->store->revision;
    if (cached->checked == now)
        return;
    tilth_rect block = tl_block_at(cache->map, corner);
    uint64_t revision = tl_sampler_summarize(cache->sampler, cache->map, block).revision;
    if (!cached->checked || revision != cached->revision)
        read_block(cache, block, cached);
    cached->revision = revision;
    cached->checked = now;
}

tl_cost_block *tl_cost_cache_block(tl_cost_cache *cache, tilth_point corner, bool with_values) {
    tl_cost_block *cached = find_block(cache, corner);
    if (!cached && !(cached = add_block(cache, tl_block_key(cache->map, corner))))
        return NULL;
    if (with_values && !cached->values) {
        cached->values =
            tl_allocate_aligned(cache->map->schema->context, TL_PLANE_CELLS * sizeof(float));
        if (!cached->values)
            return NULL;
        cached->checked = 0;
    }
    refresh(cache, corner, cached);
    return cached;
}

bool tl_cost_cache_least(tl_cost_cache *cache, tilth_point corner, float *least) {
    tl_cost_block *cached = find_block(cache, corner);
    if (!cached) {
        tl_block_summary summary =
            tl_sampler_summarize(cache->sampler, cache->map, tl_block_at(cache->map, corner));
        *least = summary.value == 0 ? INFINITY : summary.value < 0 ? FLT_MIN : summary.value;
        if (summary.uniform)
            return true;
        if (!(cached = add_block(cache, tl_block_key(cache->map, corner))))
            return false;
    }
    refresh(cache, corner, cached);
    *least = cached->least;
    return true;
}

void tl_cost_cache_free(tl_context *context, tl_cost_cache *cache) {
    tl_cost_block **row;
    for (uint64_t key = 0; (row = (tl_cost_block **)tl_table_next(&cache->blocks, &key));) {
        tl_free(context, (*row)->values);
        tl_free(context, *row);
    }
    tl_table_free(context, &cache->blocks);
}
