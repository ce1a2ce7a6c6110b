/* Reads blocks of costs, and refreshes them by revision. */
#include "addons/travel/cost_cache.h"

#include "base/bits.h"
#include "base/memory.h"
#include "grid/area.h"
#include "grid/directions.h"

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
    cached->sorting = TL_UNSORTED;
}

TL_ALWAYS_INLINE uint64_t positive_cells(const uint8_t *row, uint32_t size) {
    uint8_t flags[TL_ROW];
    for (size_t x = 0; x < TL_ROW; x++)
        flags[x] = (int32_t)tl_load(row + x * size, size) > 0;
    return tl_gather_bits(flags, 0);
}

/* A float is above 0 where its bits are. What is sought is rare, so most rows are all 0. */
static uint64_t positive_bits(tl_rows row) {
    uint64_t words[TL_ROW / 8], any = 0;
    if (row.size > 1)
        return row.size == 2 ? positive_cells(row.first, 2) : positive_cells(row.first, 4);
    memcpy(words, row.first, sizeof words);
    for (uint32_t i = 0; i < TL_ROW / 8; i++)
        any |= words[i];
    return any ? positive_cells(row.first, 1) : 0;
}

/* Gives a word for each row of a part of a chunk. Bits past its width may be set. */
static void read_part(const tl_cost_cache *cache, const tl_slice *slice, tilth_rect part,
                      uint64_t bits[TL_ROW]) {
    const tl_sampler_source *source = cache->sampler->sources.items;
    tl_rows rows = {0};
    if (slice->chunk && cache->sampler->sources.count == 1 && !source->values) {
        tl_chunk_fetch(cache->map, slice->chunk, source->plane);
        rows = tl_plane_read(cache->map->store, &slice->chunk->planes[source->plane]);
    }
    if (rows.first) {
        for (int32_t y = 0; y < part.height; y++)
            bits[y] =
                positive_bits(tl_rows_from(rows, 0, (ptrdiff_t)(slice->in_chunk / TL_ROW) + y)) >>
                slice->in_chunk % TL_ROW;
        return;
    }
    float values[TL_PLANE_CELLS];
    tl_sampler_read_block(cache->sampler, cache->map, part, values);
    for (size_t y = 0; y < slice->shape.height; y++)
        bits[y] = open_bits(values + y * TL_ROW);
}

/* What is sought tends to change a tile at a time, so only the chunks that did are read again. */
static void read_matches(tl_cost_cache *cache, tilth_rect block, tl_cost_block *cached) {
    uint64_t bits[TL_ROW];
    for (tl_slice slice = {0}; tl_next_slice(cache->map, block, &slice);) {
        const tilth_rect part = {(int32_t)slice.x, (int32_t)slice.y, (int32_t)slice.shape.width,
                                 (int32_t)slice.shape.height};
        if (cached->checked && !cache->map->lazy &&
            tl_sampler_summarize(cache->sampler, cache->map, part).revision <= cached->revision)
            continue;
        read_part(cache, &slice, part, bits);
        const uint64_t columns = UINT64_MAX >> (TL_ROW - part.width) << (part.x - block.x);
        uint64_t *rows = cached->open + (part.y - block.y);
        for (size_t y = 0; y < slice.shape.height; y++)
            rows[y] = (rows[y] & ~columns) | (bits[y] << (part.x - block.x) & columns);
    }
    cached->open_rows = 0;
    for (size_t y = 0; y < TL_ROW; y++)
        cached->open_rows |= (uint64_t)(cached->open[y] != 0) << y;
    cached->least = cached->open_rows ? FLT_MIN : INFINITY;
}

static tl_cost_block *add_block(tl_cost_cache *cache, tilth_point corner) {
    tl_context *context = cache->map->schema->context;
    tl_cost_block *cached = tl_allocate(context, 1, sizeof *cached);
    cache->blocks.row_size = sizeof(uint64_t);
    tl_cost_block **row = cached ? (tl_cost_block **)tl_table_insert(
                                       context, &cache->blocks, tl_block_key(cache->map, corner))
                                 : NULL;
    if (row) {
        cached->corner = corner;
        return *row = cached;
    }
    tl_free(context, cached);
    return NULL;
}

static inline tl_cost_block *find_block(tl_cost_cache *cache, tilth_point corner) {
    tl_cost_block **recent = &cache->recent[(uint32_t)corner.y / TL_ROW % TL_RECENT_BLOCKS]
                                           [(uint32_t)corner.x / TL_ROW % TL_RECENT_BLOCKS];
    if (*recent && tl_same_point((*recent)->corner, corner))
        return *recent;
    tl_cost_block **row =
        (tl_cost_block **)tl_table_find(&cache->blocks, tl_block_key(cache->map, corner));
    return *recent = row ? *row : NULL;
}

/* Whether a block may have changed since a revision of the store. */
static inline bool has_changed(const tl_cost_cache *cache, tilth_point corner, uint64_t since) {
    const tl_map *map = cache->map;
    for (uint32_t i = 0; i < cache->sampler->sources.count; i++) {
        const uint32_t plane = cache->sampler->sources.items[i].plane;
        if (map->revisions[plane] > since &&
            (map->lazy || map->side != TL_ROW ||
             tl_map_chunk_at(map, (uint32_t)corner.x, (uint32_t)corner.y)->planes[plane].revision >
                 since))
            return true;
    }
    return !since || (map->lazy && map->layer_revision > since);
}

static void refresh(tl_cost_cache *cache, tilth_point corner, tl_cost_block *cached) {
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
    if (!cached && !(cached = add_block(cache, corner)))
        return NULL;
    if (with_values && !cached->values) {
        cached->values =
            tl_allocate_aligned(cache->map->schema->context, TL_PLANE_CELLS * sizeof(float));
        if (!cached->values)
            return NULL;
        cached->checked = 0;
    }
    if (has_changed(cache, corner, cached->checked))
        refresh(cache, corner, cached);
    return cached;
}

/* Within these bounds, different costs have different weights, and sums of them cannot overflow. */
static bool sort_costs(const tl_cost_block *cached, tl_cost_kinds *kinds) {
    uint64_t left[TL_ROW];
    memcpy(left, cached->open, sizeof left);
    kinds->count = 0;
    for (size_t first = 0; first < TL_ROW; first++) {
        while (left[first]) {
            const float cost = cached->values[first * TL_ROW + tl_lowest_bit(left[first])];
            if (kinds->count == TL_COST_KINDS || !(cost >= 0x1p-1F && cost <= 0x1p16F))
                return false;
            for (size_t y = 0; y < TL_ROW; y++) {
                uint8_t flags[TL_ROW];
                for (size_t x = 0; x < TL_ROW; x++)
                    flags[x] = cached->values[y * TL_ROW + x] == cost;
                left[y] ^= kinds->tiles[kinds->count][y] = tl_gather_bits(flags, 0);
            }
            kinds->costs[kinds->count++] = cost;
        }
    }
    return true;
}

const tl_cost_kinds *tl_cost_cache_kinds(tl_cost_cache *cache, tilth_point corner) {
    tl_cost_block *cached = tl_cost_cache_block(cache, corner, true);
    if (cached && !cached->kinds)
        cached->kinds = tl_allocate(cache->map->schema->context, 1, sizeof *cached->kinds);
    if (!cached || !cached->kinds)
        return NULL;
    if (cached->sorting == TL_UNSORTED)
        cached->sorting = sort_costs(cached, cached->kinds) ? TL_SORTED : TL_TOO_VARIED;
    return cached->sorting == TL_SORTED ? cached->kinds : NULL;
}

bool tl_cost_cache_least(tl_cost_cache *cache, tilth_point corner, float *least) {
    tl_cost_block *cached = find_block(cache, corner);
    if (!cached) {
        tl_block_summary summary =
            tl_sampler_summarize(cache->sampler, cache->map, tl_block_at(cache->map, corner));
        *least = summary.value == 0 ? INFINITY : summary.value < 0 ? FLT_MIN : summary.value;
        if (summary.uniform)
            return true;
        if (!(cached = add_block(cache, corner)))
            return false;
    }
    if (has_changed(cache, corner, cached->checked))
        refresh(cache, corner, cached);
    *least = cached->least;
    return true;
}

void tl_cost_cache_free(tl_context *context, tl_cost_cache *cache) {
    tl_cost_block **row;
    for (uint64_t key = 0; (row = (tl_cost_block **)tl_table_next(&cache->blocks, &key));) {
        tl_free(context, (*row)->values);
        tl_free(context, (*row)->kinds);
        tl_free(context, *row);
    }
    tl_table_free(context, &cache->blocks);
}
