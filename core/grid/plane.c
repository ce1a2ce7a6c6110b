/* Moves a plane between its uniform, packed and expanded forms. */
#include "grid/plane.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

static size_t cells_before(bool has_edges) {
    return has_edges ? 2 * sizeof(tl_edges) / sizeof(tl_cell) : 0;
}

bool tl_cells_are_uniform(const tl_cell *cells, size_t stride, tl_shape shape) {
    if (memcmp(cells, cells + 1, (shape.width - 1) * sizeof *cells) != 0)
        return false;
    for (uint32_t y = 1; y < shape.height; y++)
        if (memcmp(cells, cells + y * stride, shape.width * sizeof *cells) != 0)
            return false;
    return true;
}

bool tl_plane_allocate(tl_context *context, tl_plane *plane, tl_shape shape, bool has_edges) {
    TL_ASSERT(shape.width - 1 < TL_ROW && shape.height - 1 < TL_ROW);
    size_t before = cells_before(has_edges);
    tl_cell *block =
        tl_allocate_aligned(context, (before + (size_t)shape.height * TL_ROW + 1) * sizeof *block);
    if (!block)
        return false;
    /* Vector code reads whole edges, so the cells past the chunk's size must hold valid values. */
    memset(block, 0, before * sizeof *block);
    plane->cells = block + before;
    return true;
}

tilth_status tl_plane_expand(tl_plane_store *store, tl_plane *plane, tl_shape shape,
                             bool has_edges) {
    size_t count = (size_t)shape.height * TL_ROW;
    TL_ASSERT(!plane->stale && !(plane->cells && plane->packed));
    plane->last_use = store->clock;
    if (plane->cells)
        return TILTH_OK;
    const tl_cell *unpacked = tl_plane_cells(store, plane);
    TL_TRY(tl_take_read_error(store));
    if (!tl_plane_allocate(store->context, plane, shape, has_edges))
        return TL_NO_MEMORY(store->context);
    if (unpacked)
        memcpy(plane->cells, unpacked, count * sizeof *unpacked);
    else
        tl_fill_cells(plane->cells, plane->uniform, count);
    tl_packed_free(store, plane->packed);
    plane->packed = NULL;
    if (has_edges) {
        plane->edges = tl_plane_back_edges(plane);
        tl_copy_edges(plane->edges, plane->cells, shape);
    }
    return TILTH_OK;
}

bool tl_plane_copy(tl_context *context, const tl_plane *plane, tl_shape shape, bool has_edges,
                   tl_plane *copy) {
    TL_ASSERT(!plane->stale);
    *copy = *plane;
    tl_share(plane->packed);
    if (!plane->cells)
        return true;
    if (!tl_plane_allocate(context, copy, shape, has_edges))
        return false;
    memcpy(copy->cells, plane->cells, (size_t)shape.height * TL_ROW * sizeof(tl_cell));
    if (plane->edges) {
        copy->edges = tl_plane_back_edges(copy);
        *copy->edges = *plane->edges;
    }
    return true;
}

bool tl_plane_pack(tl_plane_store *store, tl_plane *plane, tl_shape shape, bool has_edges) {
    if (!plane->cells || plane->stale)
        return !plane->stale;
    bool uniform = tl_cells_are_uniform(plane->cells, TL_ROW, shape);
    tl_packed *packed =
        uniform ? NULL : tl_pack(store, plane->cells, (size_t)shape.height * TL_ROW);
    if (!uniform && !packed)
        return false;
    tl_plane_make_uniform(store, plane, plane->cells[0], has_edges);
    plane->packed = packed;
    return true;
}

void tl_plane_make_uniform(tl_plane_store *store, tl_plane *plane, tl_cell value, bool has_edges) {
    TL_ASSERT(!plane->edges || (has_edges && plane->cells));
    if (plane->cells)
        tl_free(store->context, plane->cells - cells_before(has_edges));
    tl_packed_free(store, plane->packed);
    *plane = (tl_plane){.uniform = value, .revision = plane->revision, .stamp = plane->stamp};
}

void tl_copy_edges(tl_edges *edges, const tl_cell *cells, tl_shape shape) {
    memcpy(edges->side[TL_NORTH], cells, sizeof edges->side[0]);
    memcpy(edges->side[TL_SOUTH], cells + (size_t)(shape.height - 1) * TL_ROW,
           sizeof edges->side[0]);
    for (size_t y = 0; y < shape.height; y++) {
        edges->side[TL_WEST][y] = cells[y * TL_ROW];
        edges->side[TL_EAST][y] = cells[y * TL_ROW + shape.width - 1];
    }
}

void tl_plane_set(tl_plane *plane, tl_shape shape, uint32_t x, uint32_t y, tl_cell value) {
    TL_ASSERT(plane->cells && !plane->stale && x < shape.width && y < shape.height);
    plane->cells[y * TL_ROW + x] = value;
    if (!plane->edges)
        return;
    if (y == 0)
        plane->edges->side[TL_NORTH][x] = value;
    if (y == shape.height - 1)
        plane->edges->side[TL_SOUTH][x] = value;
    if (x == 0)
        plane->edges->side[TL_WEST][y] = value;
    if (x == shape.width - 1)
        plane->edges->side[TL_EAST][y] = value;
}
