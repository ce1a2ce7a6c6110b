#include "grid/blocks.h"

#include "grid/directions.h"

#include <stdlib.h>

bool tl_block_beside(const tl_map *map, tilth_rect block, uint32_t direction, tilth_point *corner) {
    const tilth_point step = tl_neighbor((tilth_point){0, 0}, direction);
    const tilth_point tile =
        tl_map_wrap(map, (tilth_point){block.x + (step.x > 0 ? block.width : step.x),
                                       block.y + (step.y > 0 ? block.height : step.y)});
    *corner = tl_block_corner(tile);
    return tl_map_contains(map, tile);
}

static int compare_points(const void *a, const void *b) {
    const tilth_point *first = a, *second = b;
    return first->y != second->y ? first->y - second->y : first->x - second->x;
}

void tl_sort_points(tl_points *points) {
    uint32_t kept = 0;
    if (points->count > 1)
        qsort(points->items, points->count, sizeof *points->items, compare_points);
    for (uint32_t i = 0; i < points->count; i++)
        if (kept == 0 || !tl_same_point(points->items[i], points->items[kept - 1]))
            points->items[kept++] = points->items[i];
    points->count = kept;
}

static bool add_blocks(const tl_map *map, const tl_chunk *chunk, int32_t margin,
                       tl_points *corners) {
    const tilth_rect area = tl_chunk_area(map, chunk);
    const int32_t xs[] = {area.x, area.x + area.width - 1, area.x - 1, area.x + area.width},
                  ys[] = {area.y, area.y + area.height - 1, area.y - 1, area.y + area.height};
    for (int32_t row = 0; row < 2 + 2 * margin; row++) {
        for (int32_t column = 0; column < 2 + 2 * margin; column++) {
            const tilth_point tile = tl_map_wrap(map, (tilth_point){xs[column], ys[row]});
            const tilth_point corner = tl_block_corner(tile);
            const bool is_new =
                corners->count == 0 || !tl_same_point(corners->items[corners->count - 1], corner);
            if (is_new && tl_map_contains(map, tile) &&
                !TL_PUSH(map->schema->context, *corners, corner))
                return false;
        }
    }
    return true;
}

static bool add_changes(const tl_map *map, uint32_t plane, uint64_t since, tl_points *corners) {
    for (const tl_chunk *chunk = tl_next_changed(map, plane, since, 0); chunk;
         chunk = tl_next_changed(map, plane, since, chunk->index + 1))
        if (!add_blocks(map, chunk, 0, corners))
            return false;
    return true;
}

bool tl_changed_blocks(const tl_map *map, tl_sampler *const *samplers, uint32_t count,
                       uint64_t since, tl_points *corners) {
    corners->count = 0;
    for (uint32_t i = map->chunks.count; i-- > 0 && map->chunks.items[i]->born > since;)
        if (!add_blocks(map, map->chunks.items[i], since > 0, corners))
            return false;
    for (uint32_t i = 0; since > 0 && i < count; i++)
        for (uint32_t k = 0; samplers[i] && k < samplers[i]->sources.count; k++)
            if (!add_changes(map, samplers[i]->sources.items[k].plane, since, corners))
                return false;
    tl_sort_points(corners);
    return true;
}
