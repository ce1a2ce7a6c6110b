#include "save/counts.h"

#include "base/error.h"
#include "base/rect.h"
#include "grid/area.h"

static bool is_outdated(const tl_entity_index *index, const tl_map *map) {
    return map->counted_generation != index->generation + 1 ||
           (map->chunks.count > 0 &&
            map->chunks.items[map->chunks.count - 1]->born > map->counted_revision);
}

/* Copies from the first to the last of some rows, which are bits. */
static tilth_status copy_rows(tl_map *map, uint32_t plane, const tl_square *square,
                              const tl_counts *counts, uint64_t rows) {
    const uint32_t top = tl_lowest_bit(rows), height = tl_highest_bit(rows) + 1 - top;
    const tilth_rect area = tl_rect_overlap(
        (tilth_rect){(int32_t)square->x, (int32_t)(square->y + top), TL_SQUARE, (int32_t)height},
        (tilth_rect){0, 0, (int32_t)map->width, (int32_t)map->height});
    const size_t first = (size_t)top * TL_SQUARE, count = (size_t)height * TL_SQUARE;
    tl_cell cells[TL_SQUARE_TILES];
    _Static_assert((int)TL_SQUARE == (int)TL_ROW, "the two have the same rows");
    for (size_t tile = 0; tile < count; tile++)
        cells[tile].bits = counts->low[first + tile];
    for (size_t tile = 0; counts->high && tile < count; tile++)
        cells[tile].bits += counts->high[first + tile];
    return area.width > 0 && area.height > 0 ? tl_area_update(map, plane, area, cells) : TILTH_OK;
}

/* A square of a map that has been removed stays marked, since a savepoint may bring that back. */
static tilth_status update_plane(tl_state *state, uint32_t plane, uint32_t census) {
    const tl_entity_index *index = &state->entities.index;
    for (uint32_t i = 0; i < state->maps.count; i++) {
        tl_map *map = state->maps.items[i];
        for (uint32_t k = 0; map && is_outdated(index, map) && k < map->chunks.count; k++)
            TL_TRY(
                tl_area_fill(map, plane, tl_chunk_area(map, map->chunks.items[k]), (tl_cell){0}));
    }
    for (uint32_t i = 0; i < index->slot_count; i++) {
        const tl_square *square = index->slots[i].square;
        tl_map *map = square && square->counts[census] ? tl_state_map(state, square->map) : NULL;
        if (map && (square->changed >> census & 1 || is_outdated(index, map)))
            TL_TRY(copy_rows(map, plane, square, square->counts[census],
                             is_outdated(index, map) ? UINT64_MAX : square->changed_rows));
    }
    return TILTH_OK;
}

/* Sets *has_all to whether each plane's kind got a census. */
static bool start_censuses(tl_state *state, bool *has_all) {
    const tl_schema *schema = state->schema;
    *has_all = true;
    for (uint32_t plane = 0, census = 0; plane < schema->planes.count; plane++) {
        const tilth_id kind = schema->planes.items[plane].counts;
        if (kind && !tl_index_census(&state->entities.index, kind, &census))
            return false;
        *has_all &= census < TL_CENSUSES;
    }
    return true;
}

tilth_status tl_update_counts(tl_state *state) {
    const tl_schema *schema = state->schema;
    tl_entity_index *index = &state->entities.index;
    bool has_all, has_room = start_censuses(state, &has_all);
    if (has_room && !has_all) {
        tl_index_drop(index);
        has_room = start_censuses(state, &has_all);
    }
    for (uint32_t plane = 0, census = 0; has_room && plane < schema->planes.count; plane++) {
        if (!schema->planes.items[plane].counts)
            continue;
        (void)tl_index_census(index, schema->planes.items[plane].counts, &census);
        index->watched |= 1U << census;
        TL_TRY(update_plane(state, plane, census));
    }
    if (!has_room)
        return TL_NO_MEMORY(schema->context);
    for (uint32_t i = 0; i < index->slot_count; i++) {
        tl_square *square = index->slots[i].square;
        if (square && tl_state_map(state, square->map))
            square->changed_rows = square->changed = 0;
    }
    for (uint32_t i = 0; i < state->maps.count; i++) {
        if (!state->maps.items[i])
            continue;
        state->maps.items[i]->counted_generation = index->generation + 1;
        state->maps.items[i]->counted_revision = state->store->revision;
    }
    return TILTH_OK;
}
