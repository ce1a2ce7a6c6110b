/* Sums and counts block by block, so that the result does not depend on the chunk size. */
#include "grid/totals.h"

#include "base/error.h"
#include "base/rect.h"
#include "grid/area.h"
#include "schema/types.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_live_layer(const tl_plane_kind *kind) {
    return kind->format == TL_TYPES && !kind->dormant;
}

bool tl_tile_is(const tl_map *map, const tl_chunk *chunk, uint32_t x, uint32_t y, tilth_id name) {
    const tl_schema *schema = map->schema;
    for (uint32_t plane = 0; plane < schema->planes.count; plane++) {
        const tl_plane_kind *kind = &schema->planes.items[plane];
        if (is_live_layer(kind) &&
            tl_type_is(schema, kind->types.items[tl_chunk_get(map, chunk, plane, x, y).bits], name))
            return true;
    }
    return false;
}

float *tl_property_values(const tl_schema *schema, const tl_definition *property) {
    const tl_plane_kind *layer = &schema->planes.items[tl_property_plane(schema, property)];
    float *values = tl_allocate(schema->context, layer->types.count, sizeof *values);
    for (uint32_t i = 0; values && i < layer->types.count; i++)
        values[i] = tl_type_value(schema, layer->types.items[i], property);
    return values;
}

/* The sum of one plane, or a count of tiles if `matches` is set. */
typedef struct Query {
    tilth_id name;
    uint32_t plane;
    const float *values;
    bool *const *matches;
    tilth_rect area;
} Query;

static double sum_block(const tl_map *map, tilth_rect area, const Query *query) {
    bool integer = map->schema->planes.items[query->plane].format == TL_INTEGERS;
    tl_cell cells[TL_PLANE_CELLS];
    int32_t tiles = area.width * area.height;
    bool uniform = tl_block_read(map, query->plane, area, cells);
    double sum = 0;
    for (int32_t i = 0; i < (uniform ? 1 : tiles); i++)
        sum += query->values ? (double)query->values[cells[i].bits]
               : integer     ? (double)cells[i].integer
                             : (double)cells[i].number;
    return uniform ? sum * tiles : sum;
}

/* Gives each plane a flag for each of its types, or leaves it NULL if none matches. */
static bool find_matches(const tl_schema *schema, tilth_id name, bool **matches) {
    for (uint32_t plane = 0; plane < schema->planes.count; plane++) {
        const tl_plane_kind *kind = &schema->planes.items[plane];
        for (uint32_t i = 0; is_live_layer(kind) && i < kind->types.count; i++) {
            if (!tl_type_is(schema, kind->types.items[i], name))
                continue;
            if (!matches[plane])
                matches[plane] = tl_allocate(schema->context, kind->types.count, sizeof(bool));
            if (!matches[plane])
                return false;
            matches[plane][i] = true;
        }
    }
    return true;
}

/* Counts the matching tiles. Unless that is none or all, `counted` gets a flag for each tile. */
static uint32_t count_block(const tl_map *map, tilth_rect area, bool *const *matches,
                            bool counted[TL_PLANE_CELLS]) {
    uint32_t tiles = (uint32_t)(area.width * area.height), count = 0;
    tl_cell cells[TL_PLANE_CELLS];
    for (uint32_t plane = 0; plane < map->schema->planes.count; plane++) {
        if (!matches[plane])
            continue;
        if (tl_block_read(map, plane, area, cells)) {
            if (matches[plane][cells[0].bits])
                return tiles;
            continue;
        }
        if (count == 0)
            memset(counted, 0, tiles);
        for (uint32_t i = 0; i < tiles; i++) {
            bool found = matches[plane][cells[i].bits];
            count += found & !counted[i];
            counted[i] |= found;
        }
    }
    return count;
}

/* Once all the caches are in use, further queries share the last one. NULL if memory runs out. */
static tl_total_cache *find_cache(tl_map *map, const Query *query) {
    tl_context *context = map->schema->context;
    bool counts = query->matches != NULL;
    uint32_t at = 0;
    while (at < TL_MIN(map->total_caches.count, TL_TOTAL_CACHES - 1) &&
           (map->total_caches.items[at].name != query->name ||
            map->total_caches.items[at].counts != counts))
        at++;
    if (at == map->total_caches.count && !TL_PUSH(context, map->total_caches, (tl_total_cache){0}))
        return NULL;
    tl_total_cache *cache = &map->total_caches.items[at];
    if (cache->name != query->name || cache->counts != counts)
        cache->blocks.count = 0;
    if (cache->blocks.count != tl_block_count(map) || cache->blocks.count == 0)
        cache->total = NAN;
    if (cache->blocks.count == 0)
        cache->revision = map->store->revision;
    cache->name = query->name;
    cache->counts = counts;
    if (!TL_RESERVE(context, cache->blocks, tl_block_count(map)))
        return NULL;
    while (cache->blocks.count < tl_block_count(map))
        cache->blocks.items[cache->blocks.count++] = NAN;
    cache->blocks.count = tl_block_count(map);
    return cache;
}

static void forget_chunk(const tl_map *map, tl_total_cache *cache, const tl_chunk *chunk) {
    const tilth_rect area = tl_chunk_area(map, chunk);
    const int32_t across = ((int32_t)map->width + TL_ROW - 1) / TL_ROW;
    for (int32_t y = area.y / TL_ROW; y <= (area.y + area.height - 1) / TL_ROW; y++)
        for (int32_t x = area.x / TL_ROW; x <= (area.x + area.width - 1) / TL_ROW; x++)
            cache->blocks.items[map->lazy ? chunk->index : (uint32_t)(y * across + x)] = NAN;
    cache->total = NAN;
}

static void forget_changes(const tl_map *map, tl_total_cache *cache, const Query *query) {
    const uint32_t end = query->matches ? map->schema->planes.count : query->plane + 1;
    for (uint32_t plane = query->plane; plane < end; plane++) {
        if (query->matches && !query->matches[plane])
            continue;
        for (const tl_chunk *chunk = tl_next_changed(map, plane, cache->revision, 0); chunk;
             chunk = tl_next_changed(map, plane, cache->revision, chunk->index + 1))
            forget_chunk(map, cache, chunk);
    }
    cache->revision = map->store->revision;
}

/* Advances *block, which starts at UINT32_MAX, to the next that overlaps the area, and gives the
 * overlap. */
static bool next_block(const tl_map *map, tilth_rect area, uint32_t *block, tilth_rect *part) {
    const uint32_t across = (map->width + TL_ROW - 1) / TL_ROW, west = (uint32_t)area.x / TL_ROW;
    if (*block == UINT32_MAX && !map->lazy)
        *block += (uint32_t)area.y / TL_ROW * across + west;
    while (++*block < tl_block_count(map)) {
        tilth_rect whole = tl_block_area(map, *block);
        *part = tl_rect_overlap(whole, area);
        if (part->width || whole.y >= area.y + area.height)
            return part->width > 0;
        if (!map->lazy && *block % across > west)
            *block += across - 1 - *block % across;
    }
    return false;
}

static double answer(const tl_map *map, tilth_rect area, const Query *query) {
    bool counted[TL_PLANE_CELLS];
    return query->matches ? count_block(map, area, query->matches, counted)
                          : sum_block(map, area, query);
}

static inline double block_total(const tl_map *map, tl_total_cache *cache, const Query *query,
                                 uint32_t block) {
    double *value = &cache->blocks.items[tl_block_slot(map, block)];
    if (isnan(*value))
        *value = answer(map, tl_block_area(map, block), query);
    return *value;
}

static double whole_total(const tl_map *map, tl_total_cache *cache, const Query *query) {
    if (!isnan(cache->total))
        return cache->total;
    double total = 0;
    for (uint32_t block = 0; block < cache->blocks.count; block++)
        total += block_total(map, cache, query, block);
    return cache->total = total;
}

static double area_total(const tl_map *map, tl_total_cache *cache, const Query *query) {
    double total = 0;
    tilth_rect area;
    for (uint32_t block = UINT32_MAX; next_block(map, query->area, &block, &area);)
        total += tl_rect_tiles(area) < tl_rect_tiles(tl_block_area(map, block))
                     ? answer(map, area, query)
                     : block_total(map, cache, query, block);
    return total;
}

static tilth_status add_up(tl_map *map, const Query *query, double *total) {
    tl_total_cache *cache = find_cache(map, query);
    if (!cache)
        return TL_NO_MEMORY(map->schema->context);
    forget_changes(map, cache, query);
    const bool is_whole =
        tl_rect_tiles(tl_rect_overlap(query->area, map->extent)) == tl_rect_tiles(map->extent);
    *total = is_whole ? whole_total(map, cache, query) : area_total(map, cache, query);
    tilth_status status = tl_take_read_error(map->store);
    if (status != TILTH_OK)
        cache->blocks.count = 0;
    return status;
}

tilth_status tl_map_sum(tl_map *map, tilth_rect area, tilth_id name, uint32_t plane,
                        const float *values, double *sum) {
    return add_up(map, &(Query){name, plane, values, NULL, area}, sum);
}

static int compare_points(const void *first, const void *second) {
    const tilth_point *a = first, *b = second;
    return a->y != b->y ? a->y - b->y : a->x - b->x;
}

static tilth_status list_matches(const tl_map *map, const Query *query, tl_points *list) {
    tl_context *context = map->schema->context;
    bool counted[TL_PLANE_CELLS];
    tilth_rect area;
    for (uint32_t block = UINT32_MAX; next_block(map, query->area, &block, &area);) {
        uint32_t count = count_block(map, area, query->matches, counted);
        int32_t tiles = area.width * area.height;
        if (!TL_RESERVE(context, *list, (uint64_t)list->count + count))
            return TL_NO_MEMORY(context);
        for (int32_t i = 0; count > 0 && i < tiles; i++)
            if (count == (uint32_t)tiles || counted[i])
                list->items[list->count++] =
                    (tilth_point){area.x + i % area.width, area.y + i / area.width};
    }
    if (list->count > 1)
        qsort(list->items, list->count, sizeof *list->items, compare_points);
    return tl_take_read_error(map->store);
}

tilth_status tl_map_count(tl_map *map, tilth_rect area, tilth_id name, tl_points *list,
                          uint64_t *count) {
    const tl_schema *schema = map->schema;
    double total = 0;
    bool **matches = (bool **)tl_allocate(schema->context, schema->planes.count, sizeof(bool *));
    Query query = {.name = name, .matches = matches, .area = area};
    tilth_status status = !matches || !find_matches(schema, name, matches)
                              ? TL_NO_MEMORY(schema->context)
                          : list ? list_matches(map, &query, list)
                                 : add_up(map, &query, &total);
    for (uint32_t plane = 0; matches && plane < schema->planes.count; plane++)
        tl_free(schema->context, matches[plane]);
    tl_free(schema->context, (void *)matches);
    *count = list ? list->count : (uint64_t)total;
    return status;
}
