/* Prefetches the rows and cells that upcoming events are about. */
#include "world/prefetch.h"

enum { PAGES, ROWS, CELLS };

TL_ALWAYS_INLINE void prefetch_entity(const tl_table *table, tilth_entity entity, int stage) {
    const uint32_t hint = tl_hinted_page(table, entity);
    if (stage == ROWS)
        TL_PREFETCH(tl_table_find(table, entity));
    else if (hint < table->pages.count)
        TL_PREFETCH(&table->pages.items[hint]);
}

TL_ALWAYS_INLINE void prefetch_tile(const tl_map *map, uint32_t x, uint32_t y, uint64_t planes,
                                    int stage) {
    const tl_chunk *chunk = map ? tl_map_chunk_at(map, x, y) : NULL;
    for (; chunk && planes; planes &= planes - 1) {
        for (uint32_t i = tl_lowest_bit(planes); i < map->schema->planes.count; i += 64) {
            const tl_plane *plane = &chunk->planes[i];
            if (stage == ROWS)
                TL_PREFETCH(plane);
            else if (plane->cells)
                TL_PREFETCH(tl_rows_from(tl_plane_rows(plane), x - chunk->column * map->side,
                                         y - chunk->row * map->side)
                                .first);
        }
    }
}

TL_ALWAYS_INLINE void prefetch(const tl_state *state, tl_reads reads, const tilth_event *event,
                               int stage) {
    const tl_entities *entities = &state->entities;
    if (!event)
        return;
    if (event->entity && stage != CELLS) {
        prefetch_entity(&entities->all, event->entity, stage);
        for (uint64_t bits = reads.components; bits; bits &= bits - 1)
            if (tl_lowest_bit(bits) < entities->components.count)
                prefetch_entity(&entities->components.items[tl_lowest_bit(bits)], event->entity,
                                stage);
    }
    if (event->map && stage != PAGES) {
        prefetch_tile(tl_state_map(state, event->map), (uint32_t)event->x, (uint32_t)event->y,
                      reads.planes, stage);
    } else if (event->entity && stage == CELLS) {
        const tl_entity *place = tl_table_find(&entities->all, event->entity);
        if (place)
            prefetch_tile(tl_state_map(state, place->map), place->x, place->y, reads.planes, stage);
    }
}

void tl_prefetch_events(const tl_state *state, tl_reads recent[TL_RECENT_EVENTS],
                        const tilth_event *const ahead[TL_PREFETCH_STAGES]) {
    tl_reads reads = {0};
    for (int i = TL_RECENT_EVENTS - 1; i >= 0; i--) {
        reads.planes |= recent[i].planes;
        reads.components |= recent[i].components;
        recent[i] = i > 0 ? recent[i - 1] : (tl_reads){0};
    }
    prefetch(state, reads, ahead[PAGES], PAGES);
    prefetch(state, reads, ahead[ROWS], ROWS);
    prefetch(state, reads, ahead[CELLS], CELLS);
}
