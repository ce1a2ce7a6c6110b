/* Fills and empties a map's sets of awake chunks. */
#include "grid/map.h"

#include "base/bits.h"

#include <stdlib.h>

static bool is_outermost(const tl_map *map, const tl_chunk *chunk) {
    return chunk->column == 0 || chunk->column + 1 == map->columns || chunk->row == 0 ||
           chunk->row + 1 == map->rows;
}

void tl_wake_around(const tl_map *map, tl_awake *awake, const tl_chunk *chunk, uint32_t reach) {
    const int span = tl_map_span(map, reach);
    if (span == 0) {
        tl_wake(awake, chunk->index);
    } else if (span == 1 && !map->lazy && !(map->wrap && is_outermost(map, chunk))) {
        const uint32_t west = chunk->column > 0, east = chunk->column + 1 < map->columns;
        const uint32_t last = chunk->index + (chunk->row + 1 < map->rows ? map->columns : 0);
        for (uint32_t at = chunk->index - (chunk->row > 0 ? map->columns : 0); at <= last;
             at += map->columns)
            tl_wake_range(awake, at - west, at + east);
    } else {
        for (int dy = -span; dy <= span; dy++) {
            for (int dx = -span; dx <= span; dx++) {
                const tl_chunk *near = tl_map_neighbor(map, chunk, dx, dy);
                if (near)
                    tl_wake(awake, near->index);
            }
        }
    }
}

static const tl_recent_run *run_before(const tl_map *map, uint32_t back) {
    return &map->runs[(map->run_count - 1 - back) % TL_RECENT_RUNS];
}

static int compare_passes(const void *pass, const void *reader) {
    const uint32_t a = *(const uint32_t *)pass, b = ((const tl_plane_reader *)reader)->pass;
    return (a > b) - (a < b);
}

/* A pass that has not run since the plane's last change is still awake from that. Waking it again
 * would make many rules on one field cost the square of their number. */
void tl_wake_readers(tl_map *map, const tl_chunk *chunk, uint32_t plane) {
    const tl_plane_reader *readers = map->schema->planes.items[plane].readers.items;
    const uint32_t count = map->schema->planes.items[plane].readers.count;
    const uint64_t since = chunk->planes[plane].revision;
    if (count == 0 || run_before(map, TL_MIN(count, TL_RECENT_RUNS) - 1)->revision >= since) {
        for (uint32_t i = 0; i < count; i++)
            tl_wake_around(map, &map->awake[readers[i].pass], chunk, readers[i].reach);
        return;
    }
    for (uint32_t back = 0; run_before(map, back)->revision >= since; back++) {
        const tl_plane_reader *reader =
            bsearch(&run_before(map, back)->pass, readers, count, sizeof *readers, compare_passes);
        if (reader)
            tl_wake_around(map, &map->awake[reader->pass], chunk, reader->reach);
    }
}

bool tl_take_awake(const tl_map *map, tl_awake *awake, tl_chunk_list *list) {
    list->count = 0;
    if (awake->first >= awake->end)
        return true;
    for (uint32_t word = awake->first; word < awake->end; word++) {
        uint64_t bits = awake->words[word];
        if (bits && !TL_RESERVE(map->schema->context, *list, list->count + 64))
            return false;
        for (; bits; bits &= bits - 1) {
            uint32_t index = word * 64 + tl_lowest_bit(bits);
            TL_ASSERT(index < map->chunks.count);
            list->items[list->count++] = map->chunks.items[index];
        }
    }
    tl_sleep_all(awake);
    return true;
}

bool tl_take_awake_for(tl_map *map, uint32_t pass, tl_chunk_list *list) {
    const bool is_listed = tl_take_awake(map, &map->awake[pass], list);
    if (list->count > 0)
        map->runs[map->run_count++ % TL_RECENT_RUNS] = (tl_recent_run){pass, map->store->revision};
    return is_listed;
}
