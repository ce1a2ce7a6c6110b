/* Moves a plane between its uniform, packed and expanded forms. */
#include "grid/plane.h"

#include "base/error.h"

static size_t bytes_before(uint32_t size, bool has_edges) {
    return has_edges ? 2 * tl_edges_bytes(size) : 0;
}

static size_t bytes_of_cells(tl_shape shape, uint32_t size) {
    return (size_t)shape.height * TL_ROW * size;
}

bool tl_plane_create(tl_context *context, tl_plane *plane, tl_shape shape, uint32_t size,
                     bool has_edges, tl_rows from, tl_cell value) {
    TL_ASSERT(shape.width - 1 < TL_ROW && shape.height - 1 < TL_ROW);
    const size_t before = bytes_before(size, has_edges);
    const tl_shape whole_rows = {TL_ROW, shape.height};
    uint8_t *block = tl_allocate_aligned(context, before + bytes_of_cells(shape, size) + size);
    if (!block)
        return false;
    /* Vector code reads whole edges, so the cells past the chunk's size must hold valid values. */
    memset(block, 0, before);
    *plane = (tl_plane){block + before, has_edges ? block : NULL, .size = (uint8_t)size};
    if (from.first)
        tl_copy_rows(tl_plane_rows(plane), from, whole_rows);
    else
        tl_fill_rows(tl_plane_rows(plane), value.integer, whole_rows);
    tl_copy_edges(plane->edges, plane, shape);
    return true;
}

void tl_plane_replace(tl_plane_store *store, tl_plane *plane, tl_plane other) {
    if (plane->cells)
        tl_free(store->context, plane->cells - bytes_before(plane->size, plane->edges));
    tl_packed_free(store, plane->packed);
    other.revision = plane->revision;
    other.stamp = plane->stamp;
    other.last_use = plane->last_use;
    *plane = other;
}

tilth_status tl_plane_expand(tl_plane_store *store, tl_plane *plane, tl_shape shape, uint32_t size,
                             bool has_edges) {
    TL_ASSERT(!plane->stale && !(plane->cells && plane->packed));
    plane->last_use = store->clock;
    if (plane->cells && plane->size >= size)
        return TILTH_OK;
    const tl_rows rows = tl_plane_read(store, plane);
    TL_TRY(tl_take_read_error(store));
    size = TL_MAX(size, rows.first ? rows.size : tl_size_of(plane->uniform.integer));
    tl_plane expanded;
    if (!tl_plane_create(store->context, &expanded, shape, size, has_edges, rows, plane->uniform))
        return TL_NO_MEMORY(store->context);
    expanded.dirty = plane->dirty;
    tl_plane_replace(store, plane, expanded);
    return TILTH_OK;
}

bool tl_plane_copy(tl_context *context, const tl_plane *plane, tl_shape shape, tl_plane *copy) {
    TL_ASSERT(!plane->stale);
    *copy = *plane;
    tl_share(plane->packed);
    if (!plane->cells)
        return true;
    const size_t before = bytes_before(plane->size, plane->edges),
                 bytes = before + bytes_of_cells(shape, plane->size);
    uint8_t *block = tl_allocate_aligned(context, bytes + plane->size);
    if (!block)
        return false;
    copy->cells = (uint8_t *)memcpy(block, plane->cells - before, bytes) + before;
    copy->edges = plane->edges ? copy->cells - (plane->cells - plane->edges) : NULL;
    return true;
}

bool tl_plane_pack(tl_plane_store *store, tl_plane *plane, tl_shape shape) {
    if (!plane->cells || plane->stale)
        return !plane->stale;
    if (tl_rows_are_uniform(tl_plane_rows(plane), shape)) {
        tl_plane_make_uniform(store, plane, tl_plane_get(store, plane, 0, 0));
        return true;
    }
    tl_packed *packed = tl_pack(store, plane->cells, bytes_of_cells(shape, plane->size));
    if (packed)
        tl_plane_replace(store, plane, (tl_plane){.packed = packed, .size = plane->size});
    return packed != NULL;
}

TL_ALWAYS_INLINE void copy_edges(uint8_t *restrict edges, const uint8_t *restrict cells,
                                 tl_shape shape, size_t size) {
    const size_t row = TL_ROW * size;
    const uint8_t *last = cells + (shape.width - 1) * size;
    memcpy(edges + TL_NORTH * row, cells, row);
    memcpy(edges + TL_SOUTH * row, cells + (shape.height - 1) * row, row);
    TL_UNROLLED
    for (size_t y = 0; y < shape.height; y++)
        memcpy(edges + TL_WEST * row + y * size, cells + y * row, size);
    TL_UNROLLED
    for (size_t y = 0; y < shape.height; y++)
        memcpy(edges + TL_EAST * row + y * size, last + y * row, size);
}

void tl_copy_edges(uint8_t *edges, const tl_plane *plane, tl_shape shape) {
    if (!edges)
        return;
    if (plane->size == 4)
        copy_edges(edges, plane->cells, shape, 4);
    else if (plane->size == 2)
        copy_edges(edges, plane->cells, shape, 2);
    else
        copy_edges(edges, plane->cells, shape, 1);
}

static void set_cell(uint8_t *rows, uint32_t size, uint32_t x, uint32_t y, tl_cell value) {
    tl_store(rows + (size_t)(y * TL_ROW + x) * size, size, value.integer);
}

void tl_plane_set(tl_plane *plane, tl_shape shape, uint32_t x, uint32_t y, tl_cell value) {
    TL_ASSERT(plane->cells && !plane->stale && x < shape.width && y < shape.height);
    TL_ASSERT(tl_size_of(value.integer) <= plane->size);
    set_cell(plane->cells, plane->size, x, y, value);
    if (!plane->edges)
        return;
    if (y == 0)
        set_cell(plane->edges, plane->size, x, TL_NORTH, value);
    if (y == shape.height - 1)
        set_cell(plane->edges, plane->size, x, TL_SOUTH, value);
    if (x == 0)
        set_cell(plane->edges, plane->size, y, TL_WEST, value);
    if (x == shape.width - 1)
        set_cell(plane->edges, plane->size, y, TL_EAST, value);
}
