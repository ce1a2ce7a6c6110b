/* A plane: the values of one field or layer in one chunk.
 *
 * It is uniform (one value, no cells), packed (compressed), or has cells. Rows of cells are TL_ROW
 * apart whatever the chunk's width, and the cells past that width are garbage. One more cell can be
 * read after the last row.
 *
 * A pass changes planes in place, on several chunks at once. So a chunk never reads its neighbor's
 * cells, only `edges` and `uniform`, which do not change until the pass is over. */
#ifndef TILTH_GRID_PLANE_H
#define TILTH_GRID_PLANE_H

#include "base/memory.h"
#include "grid/plane_store.h"

enum { TL_ROW = TILTH_MAX_CHUNK_SIDE, TL_PLANE_CELLS = TL_ROW * TL_ROW };
enum { TL_NORTH, TL_EAST, TL_SOUTH, TL_WEST, TL_SIDES };

/* Copies of a plane's outermost rows and columns. */
typedef struct tl_edges {
    tl_cell side[TL_SIDES][TL_ROW];
} tl_edges;

typedef struct tl_plane {
    tl_cell *cells;
    /* If it has cells and its kind has_edges: the front one of two buffers, which precede the cells
     * in memory. */
    tl_edges *edges;
    tl_packed *packed;
    uint32_t last_use; /* by the store's clock */
    uint64_t revision;
    uint64_t stamp; /* see base/undo.h */
    tl_cell uniform;
    tl_cell next_uniform; /* the value that a running pass will publish as `uniform` */
    bool dirty;           /* changed since it was last checked for being uniform */
    bool stale;           /* it has cells, but they are out of date; see tl_plane_hooks */
} tl_plane;

typedef struct tl_shape {
    uint32_t width, height;
} tl_shape;

static inline bool tl_plane_is_uniform(const tl_plane *plane) {
    return !plane->cells && !plane->packed;
}

/* The cells for reading, or NULL if the plane is uniform. Those of a packed plane are valid until
 * another packed plane is read. */
static inline const tl_cell *tl_plane_cells(tl_plane_store *store, const tl_plane *plane) {

    return plane->packed ? tl_unpack(store, plane->packed) : plane->cells;
}

static inline tl_cell tl_plane_get(tl_plane_store *store, const tl_plane *plane, uint32_t x,
                                   uint32_t y) {
    TL_ASSERT(x < TL_ROW && y < TL_ROW);
    const tl_cell *cells = tl_plane_cells(store, plane);
    return cells ? cells[y * TL_ROW + x] : plane->uniform;
}

/* At -O2, GCC vectorizes only a loop of fixed length. */
static inline void tl_fill_cells(tl_cell *cells, tl_cell value, size_t count) {
    enum { RUN = 16 };
    for (; count >= RUN; count -= RUN, cells += RUN) {
        TL_UNROLLED
        for (size_t i = 0; i < RUN; i++)
            cells[i].bits = value.bits;
    }
    for (size_t i = 0; i < count; i++)
        cells[i] = value;
}

/* Unless this is inlined early, GCC finds that it has no effect and drops the call. */
#ifdef __GNUC__
static inline __attribute__((always_inline)) void tl_prefetch_row(const tl_cell *row) {
    enum { LINE_CELLS = 16 };
#pragma GCC unroll 4
    for (size_t x = 0; x < TL_ROW; x += LINE_CELLS)
        __builtin_prefetch(row + x);
}
#else
#define tl_prefetch_row(row) ((void)(row))
#endif

/* Whether rows that are `stride` apart hold one value. */
bool tl_cells_are_uniform(const tl_cell *cells, size_t stride, tl_shape shape);

/* Allocates uninitialized cells, and leaves `edges` as it is. */
bool tl_plane_allocate(tl_context *context, tl_plane *plane, tl_shape shape, bool has_edges);

/* Gives a uniform or packed plane cells, so that they can be written. */
tilth_status tl_plane_expand(tl_plane_store *store, tl_plane *plane, tl_shape shape,
                             bool has_edges);
void tl_plane_make_uniform(tl_plane_store *store, tl_plane *plane, tl_cell value, bool has_edges);

/* Copies a plane that is not stale. Packed cells are shared, not copied. False if memory runs
 * out. */
bool tl_plane_copy(tl_context *context, const tl_plane *plane, tl_shape shape, bool has_edges,
                   tl_plane *copy);

/* False if memory runs out or the plane is stale, which leaves it as it was. */
bool tl_plane_pack(tl_plane_store *store, tl_plane *plane, tl_shape shape, bool has_edges);

/* The buffer of edges that neighbors are not reading. */
static inline tl_edges *tl_plane_back_edges(const tl_plane *plane) {
    TL_ASSERT(plane->cells);
    tl_edges *sets = (tl_edges *)plane->cells - 2;
    return plane->edges == sets ? sets + 1 : sets;
}

void tl_copy_edges(tl_edges *edges, const tl_cell *cells, tl_shape shape);

/* The plane must have cells. */
void tl_plane_set(tl_plane *plane, tl_shape shape, uint32_t x, uint32_t y, tl_cell value);

#endif
