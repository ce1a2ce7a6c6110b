/* Splits areas into chunks and blocks, and copies their cells. */
#include "grid/area.h"

#include "base/error.h"
#include "base/memory.h"
#include "grid/copy_on_write.h"

bool tl_next_slice(const tl_map *map, tilth_rect area, tl_slice *slice) {
    uint32_t west = (uint32_t)area.x, north = (uint32_t)area.y;
    uint32_t east = west + (uint32_t)area.width, south = north + (uint32_t)area.height;
    TL_ASSERT(east <= map->width && south <= map->height);
    uint32_t x = west, y = north;
    if (slice->shape.width > 0) {
        x = slice->x + slice->shape.width;
        y = slice->y + (x < east ? 0 : slice->shape.height);
        x = x < east ? x : west;
    }
    if (x >= east || y >= south)
        return false;
    *slice = (tl_slice){.chunk = tl_map_chunk_at(map, x, y),
                        .x = x,
                        .y = y,
                        .shape = {TL_MIN(east - x, map->side - x % map->side),
                                  TL_MIN(south - y, map->side - y % map->side)},
                        .in_chunk = (size_t)(y % map->side) * TL_ROW + x % map->side,
                        .in_area = (size_t)(y - north) * (size_t)area.width + (x - west)};
    return true;
}

tilth_status tl_map_set(tl_map *map, uint32_t plane, uint32_t x, uint32_t y, tl_cell value) {
    tl_chunk *chunk = tl_map_chunk_at(map, x, y);
    if (tl_chunk_get(map, chunk, plane, x, y).bits == value.bits)
        return tl_take_read_error(map->store);
    TL_TRY(tl_plane_make_writable(map, chunk, plane, value));
    tl_plane_set(&chunk->planes[plane], chunk->shape, x % map->side, y % map->side, value);
    tl_plane_changed(map, chunk, plane);
    return TILTH_OK;
}

static tl_rows rows_of_area(const tl_cell *cells, size_t width) {
    return (tl_rows){(uint8_t *)cells, sizeof *cells, (uint32_t)width};
}

void tl_slice_read(const tl_map *map, uint32_t plane, tilth_rect area, const tl_slice *slice,
                   tl_cell *cells) {
    const tl_plane *from = slice->chunk ? &slice->chunk->planes[plane] : &(tl_plane){0};
    if (slice->chunk)
        tl_chunk_fetch(map, slice->chunk, plane);
    const tl_rows rows = tl_plane_read(map->store, from),
                  to = rows_of_area(cells + slice->in_area, (size_t)area.width);
    if (rows.first)
        tl_copy_rows(to, tl_rows_from(rows, (ptrdiff_t)slice->in_chunk, 0), slice->shape);
    else
        tl_fill_rows(to, from->uniform.integer, slice->shape);
}

void tl_area_read(const tl_map *map, uint32_t plane, tilth_rect area, tl_cell *cells) {
    for (tl_slice slice = {0}; tl_next_slice(map, area, &slice);)
        tl_slice_read(map, plane, area, &slice, cells);
}

/* The cells to write: an area's rows, or with a stride of 0, one row that is repeated. */
typedef struct Source {
    const tl_cell *cells;
    size_t stride;
} Source;

static const tl_cell *first_cell(Source source, const tl_slice *slice) {
    return source.cells + (source.stride ? slice->in_area : 0);
}

static tl_rows rows_of(Source source, const tl_slice *slice) {
    return rows_of_area(first_cell(source, slice), source.stride);
}

static bool ends_uniform(const tl_plane *plane, const tl_slice *slice, Source source) {
    bool whole = slice->shape.width == slice->chunk->shape.width &&
                 slice->shape.height == slice->chunk->shape.height;
    if (!whole &&
        (!tl_plane_is_uniform(plane) || plane->uniform.bits != first_cell(source, slice)->bits))
        return false;
    return source.stride == 0 || tl_rows_are_uniform(rows_of(source, slice), slice->shape);
}

static tilth_status write_slices(tl_map *map, uint32_t plane, tilth_rect area, Source source) {
    const bool is_float = map->schema->planes.items[plane].format == TL_FLOATS;
    /* Everything is allocated first, so that a failure changes no value. */
    for (tl_slice slice = {0}; tl_next_slice(map, area, &slice);) {
        TL_ASSERT(slice.chunk);
        TL_TRY(tl_plane_preserve(map, slice.chunk, plane));
        if (!ends_uniform(&slice.chunk->planes[plane], &slice, source))
            TL_TRY(tl_chunk_expand(map, slice.chunk, plane,
                                   is_float ? 0
                                            : tl_least_size(rows_of(source, &slice), slice.shape)));
    }
    for (tl_slice slice = {0}; tl_next_slice(map, area, &slice);) {
        tl_plane *to = &slice.chunk->planes[plane];
        if (ends_uniform(to, &slice, source)) {
            tl_plane_make_uniform(map->store, to, *first_cell(source, &slice));
        } else {
            tl_copy_rows(tl_rows_from(tl_plane_rows(to), (ptrdiff_t)slice.in_chunk, 0),
                         rows_of(source, &slice), slice.shape);
            tl_copy_edges(to->edges, to, slice.chunk->shape);
        }
        tl_plane_changed(map, slice.chunk, plane);
    }
    return TILTH_OK;
}

tilth_status tl_area_write(tl_map *map, uint32_t plane, tilth_rect area, const tl_cell *cells) {
    return write_slices(map, plane, area, (Source){cells, (size_t)area.width});
}

tilth_status tl_area_fill(tl_map *map, uint32_t plane, tilth_rect area, tl_cell value) {
    tl_cell row[TL_ROW];
    for (size_t i = 0; i < TL_ROW; i++)
        row[i] = value;
    return write_slices(map, plane, area, (Source){row, 0});
}

tilth_status tl_area_update(tl_map *map, uint32_t plane, tilth_rect area, const tl_cell *cells) {
    const tl_cell initial = map->schema->planes.items[plane].initial;
    tl_cell part[TL_PLANE_CELLS], row[TL_ROW];
    for (size_t i = 0; i < TL_ROW; i++)
        row[i] = initial;
    for (tl_slice slice = {0}; tl_next_slice(map, area, &slice);) {
        const tl_plane *old = slice.chunk ? &slice.chunk->planes[plane] : NULL;
        if (!old || (!cells && tl_plane_is_uniform(old) && old->uniform.bits == initial.bits))
            continue;
        const size_t width = slice.shape.width;
        const tilth_rect own = {(int32_t)slice.x, (int32_t)slice.y, (int32_t)width,
                                (int32_t)slice.shape.height};
        bool differs = false;
        tl_area_read(map, plane, own, part);
        for (ptrdiff_t y = 0; y < own.height; y++) {
            const tl_cell *from =
                cells ? cells + (own.y - area.y + y) * TL_ROW + own.x - area.x : row;
            differs = differs || memcmp(part + (size_t)y * width, from, width * sizeof *from) != 0;
            if (differs)
                memcpy(part + (size_t)y * width, from, width * sizeof *from);
        }
        if (differs)
            TL_TRY(tl_area_write(map, plane, own, part));
    }
    return TILTH_OK;
}

static uint32_t blocks_across(uint32_t tiles) {
    return (tiles + TL_ROW - 1) / TL_ROW;
}

uint32_t tl_block_count(const tl_map *map) {
    return map->lazy ? map->chunks.count : blocks_across(map->width) * blocks_across(map->height);
}

tilth_rect tl_block_area(const tl_map *map, uint32_t block) {
    if (map->lazy)
        return tl_chunk_area(map, map->lazy->in_order.items[block]);
    uint32_t x = block % blocks_across(map->width) * TL_ROW,
             y = block / blocks_across(map->width) * TL_ROW;
    return (tilth_rect){(int32_t)x, (int32_t)y, (int32_t)TL_MIN(TL_ROW, map->width - x),
                        (int32_t)TL_MIN(TL_ROW, map->height - y)};
}

uint64_t tl_area_revision(const tl_map *map, uint32_t plane, tilth_rect area) {
    uint64_t revision = 0;
    for (tl_slice slice = {0}; tl_next_slice(map, area, &slice);)
        revision = TL_MAX(revision, slice.chunk->planes[plane].revision);
    return revision;
}

bool tl_block_read(const tl_map *map, uint32_t plane, tilth_rect block, tl_cell *cells) {
    bool uniform = true;
    uint32_t x = (uint32_t)block.x, y = (uint32_t)block.y;
    cells[0] = tl_chunk_get(map, tl_map_chunk_at(map, x, y), plane, x, y);
    for (tl_slice slice = {0}; uniform && tl_next_slice(map, block, &slice);)
        uniform = slice.chunk && tl_plane_is_uniform(&slice.chunk->planes[plane]) &&
                  slice.chunk->planes[plane].uniform.bits == cells[0].bits;
    if (uniform)
        return true;
    tl_area_read(map, plane, block, cells);
    return tl_rows_are_uniform(rows_of_area(cells, (size_t)block.width),
                               (tl_shape){(uint32_t)block.width, (uint32_t)block.height});
}
