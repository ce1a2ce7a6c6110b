/* A plane: the values of one field or layer in one chunk.
 *
 * It is uniform (one value, no cells), packed (compressed), or has cells. Integers and types take
 * 1, 2 or 4 bytes, and a plane is widened when it is given a value that needs more. Rows of cells
 * are TL_ROW apart whatever the chunk's width, and the cells past that width are garbage. One more
 * cell can be read after the last row.
 *
 * A pass changes planes in place, on several chunks at once. So a chunk does not read the cells of
 * a neighbor that is being written, but `edges` and `uniform`, which hold until the pass is over.
 */
#ifndef TILTH_GRID_PLANE_H
#define TILTH_GRID_PLANE_H

#include "grid/plane_store.h"
#include "grid/rows.h"

enum { TL_ROW = TILTH_MAX_CHUNK_SIDE, TL_PLANE_CELLS = TL_ROW * TL_ROW };

/* The rows of a plane's edges, which are copies of its outermost rows and columns. */
enum { TL_NORTH, TL_EAST, TL_SOUTH, TL_WEST, TL_SIDES };

typedef struct tl_plane {
    uint8_t *cells;
    /* If it has cells and its kind has_edges: the front one of two buffers, which precede the cells
     * in memory. */
    uint8_t *edges;
    tl_cell uniform;
    uint8_t size; /* of a cell, packed or not; 0 if it is uniform */
    bool dirty;   /* changed since it was last checked for being uniform */
    bool stale;   /* it has cells, but they are out of date; see tl_plane_hooks */
    tl_packed *packed;
    uint64_t revision;
    uint64_t stamp;    /* see base/undo.h */
    uint32_t last_use; /* by the store's clock */
} tl_plane;

static inline bool tl_plane_is_uniform(const tl_plane *plane) {
    return plane->size == 0;
}

static inline tl_rows tl_plane_rows(const tl_plane *plane) {
    return (tl_rows){plane->cells, plane->size, TL_ROW};
}

/* The rows for reading; `first` is NULL if the plane is uniform. Those of a packed plane are valid
 * until another packed plane is read. */
static inline tl_rows tl_plane_read(tl_plane_store *store, const tl_plane *plane) {
    return (tl_rows){plane->packed ? tl_unpack(store, plane->packed) : plane->cells, plane->size,
                     TL_ROW};
}

static inline tl_cell tl_plane_get(tl_plane_store *store, const tl_plane *plane, uint32_t x,
                                   uint32_t y) {
    TL_ASSERT(x < TL_ROW && y < TL_ROW);
    const tl_rows rows = tl_plane_read(store, plane);
    return rows.first ? (tl_cell){.integer = (int32_t)tl_rows_get(rows, x, y)} : plane->uniform;
}

/* Unless this is inlined early, GCC finds that it has no effect and drops the call. */
TL_ALWAYS_INLINE void tl_prefetch(const uint8_t *first, size_t bytes) {
    enum { LINE = 64 };
    TL_UNROLLED
    for (size_t at = 0; at < bytes; at += LINE)
        TL_PREFETCH(first + at);
}

/* Fills one row of TL_ROW cells of 1, 2 or 4 bytes. */
static inline void tl_fill_row(uint8_t *row, size_t size, int32_t value) {
    const uint32_t word = size == 1   ? (uint8_t)value * 0x01010101U
                          : size == 2 ? (uint16_t)value * 0x00010001U
                                      : (uint32_t)value;
    const uint32_t words[] = {word, word, word, word};
    for (const uint8_t *end = row + TL_ROW * size; row < end; row += TL_ROW)
        for (size_t at = 0; at < TL_ROW; at += sizeof words)
            memcpy(row + at, words, sizeof words);
}

/* Makes a plane that is not yet in a chunk, from a copy of the rows, or else of one value. False if
 * memory runs out. */
bool tl_plane_create(tl_context *context, tl_plane *plane, tl_shape shape, uint32_t size,
                     bool has_edges, tl_rows from, tl_cell value);

/* Frees what a plane holds, and gives it what `other` does. Its history stays. */
void tl_plane_replace(tl_plane_store *store, tl_plane *plane, tl_plane other);

static inline void tl_plane_make_uniform(tl_plane_store *store, tl_plane *plane, tl_cell value) {
    tl_plane_replace(store, plane, (tl_plane){.uniform = value});
}

/* Gives a plane cells of at least that size, so that they can be written. */
tilth_status tl_plane_expand(tl_plane_store *store, tl_plane *plane, tl_shape shape, uint32_t size,
                             bool has_edges);

/* Copies a plane that is not stale. Packed cells are shared, not copied. False if memory runs
 * out. */
bool tl_plane_copy(tl_context *context, const tl_plane *plane, tl_shape shape, tl_plane *copy);

/* False if memory runs out or the plane is stale, which leaves it as it was. */
bool tl_plane_pack(tl_plane_store *store, tl_plane *plane, tl_shape shape);

static inline size_t tl_edges_bytes(uint32_t size) {
    return (size_t)TL_SIDES * TL_ROW * size;
}

/* The buffer of edges that neighbors are not reading. */
static inline uint8_t *tl_plane_back_edges(const tl_plane *plane) {
    TL_ASSERT(plane->edges);
    uint8_t *second = plane->cells - tl_edges_bytes(plane->size);
    return plane->edges == second ? second - tl_edges_bytes(plane->size) : second;
}

/* Brings one of the plane's buffers of edges up to date; NULL is ignored. */
void tl_copy_edges(uint8_t *edges, const tl_plane *plane, tl_shape shape);

/* The plane must have cells that hold the value. */
void tl_plane_set(tl_plane *plane, tl_shape shape, uint32_t x, uint32_t y, tl_cell value);

#endif
