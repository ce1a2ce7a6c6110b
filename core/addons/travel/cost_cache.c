/* Reads blocks of costs, and refreshes them by revision. */
#include "addons/travel/cost_cache.h"

#include "base/memory.h"
#include "grid/area.h"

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

static void read_costs(tl_cost_cache *cache, tilth_rect block, tl_cost_block *cached) {
    float passing[TL_PLANE_CELLS];
    float *values = cached->values ? cached->values : passing;
    tl_sampler_read_block(cache->sampler, cache->map, block, values);
    for (size_t y = 0; y < TL_ROW; y++)
        cached->open[y] = open_bits(values + y * TL_ROW);
    cached->least = least_of(values);
}

/* What is sought tends to change a tile at a time, so only the chunks that did are read again. */
static void read_matches(tl_cost_cache *cache, tilth_rect block, tl_cost_block *cached) {
    float values[TL_PLANE_CELLS];
    uint64_t any = 0;
    for (tl_slice slice = {0}; tl_next_slice(cache->map, block, &slice);) {
        const tilth_rect part = {(int32_t)slice.x, (int32_t)slice.y, (int32_t)slice.shape.width,
                                 (int32_t)slice.shape.height};
        if (cached->checked && !cache->map->lazy &&
            tl_sampler_summarize(cache->sampler, cache->map, part).revision <= cached->revision)
            continue;
        tl_sampler_read_block(cache->sampler, cache->map, part, values);
        const uint64_t columns = UINT64_MAX >> (TL_ROW - part.width) << (part.x - block.x);
        uint64_t *rows = cached->open + (part.y - block.y);
        for (size_t y = 0; y < slice.shape.height; y++)
            rows[y] = (rows[y] & ~columns) | open_bits(values + y * TL_ROW) << (part.x - block.x);
    }
    for (size_t y = 0; y < TL_ROW; y++)
        any |= cached->open[y];
    cached->least = any ? FLT_MIN : INFINITY;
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

/* Whether any block of the map may have changed since a revision of the store. */
static bool has_changed(const tl_cost_cache *cache, uint64_t since) {
    bool changed = !since || (cache->map->lazy && cache->map->layer_revision > since);
    for (uint32_t i = 0; i < cache->sampler->sources.count; i++)
        changed |= cache->map->revisions[cache->sampler->sources.items[i].plane] > since;
    return changed;
}

static void refresh(tl_cost_cache *cache, tilth_point corner, tl_cost_block *cached) {
    if (!has_changed(cache, cached->checked))
        return;
    tilth_rect block = tl_block_at(cache->map, corner);
    uint64_t revision = tl_sampler_summarize(cache->sampler, cache->map, block).revision;
    if (!cached->checked || revision != cached->revision) {
        (cache->sampler->kind == TL_COST ? read_costs : read_matches)(cache, block, cached);
        cache->reads++;
    }
    cached->revision = revision;
    cached->checked = cache->map->store->revision;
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
