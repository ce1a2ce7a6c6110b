#include "grid/plane.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

static size_t cells_before(bool shared) {
    return shared ? 2 * sizeof(tl_edges) / sizeof(tl_cell) : 0;
}

bool tl_cells_are_uniform(const tl_cell *cells, size_t stride, tl_shape shape) {
    if (memcmp(cells, cells + 1, (shape.width - 1) * sizeof *cells) != 0)
        return false;
    for (uint32_t y = 1; y < shape.height; y++)
        if (memcmp(cells, cells + y * stride, shape.width * sizeof *cells) != 0)
            return false;
    return true;
}

bool tl_plane_allocate(tl_shell *shell, tl_plane *plane, tl_shape shape, bool shared) {
    TL_ASSERT(shape.width - 1 < TL_ROW && shape.height - 1 < TL_ROW);
    size_t before = cells_before(shared);
    tl_cell *block =
        tl_allocate_aligned(shell, (before + (size_t)shape.height * TL_ROW + 1) * sizeof *block);
    if (!block)
        return false;
    /* Vector code reads whole edges, so the parts past the shape must hold something valid. */
    memset(block, 0, before * sizeof *block);
    plane->cells = block + before;
    return true;
}

tilth_status tl_plane_expand(tl_plane_store *store, tl_plane *plane, tl_shape shape, bool shared) {
    size_t count = (size_t)shape.height * TL_ROW;
    TL_ASSERT(!plane->stale && !(plane->cells && plane->packed));
    plane->last_use = store->clock;
    if (plane->cells)
        return TILTH_OK;
    const tl_cell *unpacked = tl_plane_cells(store, plane);
    TL_TRY(tl_reading_status(store));
    if (!tl_plane_allocate(store->shell, plane, shape, shared))
        return TL_NO_MEMORY(store->shell);
    if (unpacked)
        memcpy(plane->cells, unpacked, count * sizeof *unpacked);
    else
        tl_fill_cells(plane->cells, plane->uniform, count);
    tl_packed_free(store, plane->packed);
    plane->packed = NULL;
    if (shared) {
        plane->edges = tl_plane_spare_edges(plane);
        tl_copy_edges(plane->edges, plane->cells, shape);
    }
    return TILTH_OK;
}

bool tl_plane_copy(tl_shell *shell, const tl_plane *plane, tl_shape shape, bool shared,
                   tl_plane *copy) {
    TL_ASSERT(!plane->stale);
    *copy = *plane;
    tl_share(plane->packed);
    if (!plane->cells)
        return true;
    if (!tl_plane_allocate(shell, copy, shape, shared))
        return false;
    memcpy(copy->cells, plane->cells, (size_t)shape.height * TL_ROW * sizeof(tl_cell));
    if (plane->edges) {
        copy->edges = tl_plane_spare_edges(copy);
        *copy->edges = *plane->edges;
    }
    return true;
}

bool tl_plane_pack(tl_plane_store *store, tl_plane *plane, tl_shape shape, bool shared) {
    if (!plane->cells || plane->stale)
        return !plane->stale;
    bool uniform = tl_cells_are_uniform(plane->cells, TL_ROW, shape);
    tl_packed *packed =
        uniform ? NULL : tl_pack(store, plane->cells, (size_t)shape.height * TL_ROW);
    if (!uniform && !packed)
        return false;
    tl_plane_make_uniform(store, plane, plane->cells[0], shared);
    plane->packed = packed;
    return true;
}

void tl_plane_make_uniform(tl_plane_store *store, tl_plane *plane, tl_cell value, bool shared) {
    TL_ASSERT(!plane->edges || (shared && plane->cells));
    if (plane->cells)
        tl_free(store->shell, plane->cells - cells_before(shared));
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
