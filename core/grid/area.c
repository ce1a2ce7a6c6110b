/* Splits areas into chunks and blocks, and copies their cells. */
#include "grid/area.h"

#include "base/error.h"
#include "base/memory.h"
#include "grid/copy_on_write.h"

#include <string.h>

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
    TL_TRY(tl_plane_make_writable(map, chunk, plane));
    tl_plane_set(&chunk->planes[plane], chunk->shape, x % map->side, y % map->side, value);
    tl_plane_changed(map, chunk, plane);
    return TILTH_OK;
}

void tl_slice_read(const tl_map *map, uint32_t plane, tilth_rect area, const tl_slice *slice,
                   tl_cell *cells) {
    const tl_plane *from = slice->chunk ? &slice->chunk->planes[plane] : &(tl_plane){0};
    if (slice->chunk)
        tl_chunk_fetch(map, slice->chunk, plane);
    const tl_cell *rows = tl_plane_cells(map->store, from);
    for (size_t y = 0; y < slice->shape.height; y++) {
        tl_cell *to = cells + slice->in_area + y * (size_t)area.width;
        if (rows)
            memcpy(to, rows + slice->in_chunk + y * TL_ROW, slice->shape.width * sizeof *to);
        else
            tl_fill_cells(to, from->uniform, slice->shape.width);
    }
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

static bool ends_uniform(const tl_plane *plane, const tl_slice *slice, Source source) {
    const tl_cell *cells = first_cell(source, slice);
    bool whole = slice->shape.width == slice->chunk->shape.width &&
                 slice->shape.height == slice->chunk->shape.height;
    if (!whole && (!tl_plane_is_uniform(plane) || plane->uniform.bits != cells->bits))
        return false;
    return source.stride == 0 || tl_cells_are_uniform(cells, source.stride, slice->shape);
}

static tilth_status write_slices(tl_map *map, uint32_t plane, tilth_rect area, Source source) {
    bool has_edges = map->schema->planes.items[plane].has_edges;
    /* Everything is allocated first, so that a failure changes no value. */
    for (tl_slice slice = {0}; tl_next_slice(map, area, &slice);) {
        TL_ASSERT(slice.chunk);
        tl_plane *to = &slice.chunk->planes[plane];
        TL_TRY(tl_plane_preserve(map, slice.chunk, plane));
        if (!ends_uniform(to, &slice, source))
            TL_TRY(tl_chunk_expand(map, slice.chunk, plane));
    }
    for (tl_slice slice = {0}; tl_next_slice(map, area, &slice);) {
        tl_plane *to = &slice.chunk->planes[plane];
        const tl_cell *from = first_cell(source, &slice);
        if (ends_uniform(to, &slice, source)) {
            tl_plane_make_uniform(map->store, to, *from, has_edges);
        } else {
            for (size_t y = 0; y < slice.shape.height; y++)
                memcpy(to->cells + slice.in_chunk + y * TL_ROW, from + y * source.stride,
                       slice.shape.width * sizeof *from);
            if (has_edges)
                tl_copy_edges(to->edges, to->cells, slice.chunk->shape);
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
    tl_fill_cells(row, value, TL_ROW);
    return write_slices(map, plane, area, (Source){row, 0});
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
    return tl_cells_are_uniform(cells, (size_t)block.width,
                                (tl_shape){(uint32_t)block.width, (uint32_t)block.height});
}
