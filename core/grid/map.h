/* A map: a grid of tiles, stored as square chunks. A lazy map has only the chunks that have been
 * generated. */
#ifndef TILTH_GRID_MAP_H
#define TILTH_GRID_MAP_H

#include "base/assert.h"
#include "base/undo.h"
#include "grid/awake_set.h"
#include "grid/plane.h"
#include "schema/schema.h"

typedef struct tl_chunk {
    uint32_t column, row;
    uint32_t index; /* in its map's list */
    tl_shape shape;
    bool is_surrounded; /* none of `around` is NULL */
    uint64_t born;      /* the revision at which it joined the map */
    /* Once it has joined: tl_map_neighbor, by [1 + dy][1 + dx]. */
    struct tl_chunk *around[3][3];
    tl_plane planes[]; /* as in the schema */
} tl_chunk;

typedef TL_ARRAY(tl_chunk *) tl_chunk_list;

/* A cached sum or count for each block, so that only blocks that have changed are read again. */
typedef struct tl_total_cache {
    tilth_id name;
    bool counts;
    uint64_t revision;       /* the store's, when changes were last looked for */
    TL_ARRAY(double) blocks; /* NaN for one that has to be read */
    double total;            /* of the whole map; or NaN */
} tl_total_cache;

/* The cached hash of one plane of a block. */
typedef struct tl_block_digest {
    uint64_t revision, value;
} tl_block_digest;

enum { TL_PAGE_SIDE = 32, TL_PREVIEW_SIDE = 8, TL_TOTAL_CACHES = 32, TL_RECENT_RUNS = 16 };

/* A pass has emptied its set of awake chunks, at this revision of the store. */
typedef struct tl_recent_run {
    uint32_t pass;
    uint64_t revision;
} tl_recent_run;

/* What only a lazy map has. */
typedef struct tl_lazy {
    tl_chunk_list in_order; /* row by row */
    uint64_t revision;      /* stands for every chunk that is not generated */
    /* Generated only to be read; a direct-mapped cache. */
    tl_chunk *previews[TL_PREVIEW_SIDE][TL_PREVIEW_SIDE];
    uint32_t page_columns, page_count;
    tl_chunk **pages[]; /* a sparse directory: each is NULL, or a square of chunk pointers */
} tl_lazy;

/* Of a derived plane: the store's revision when it was last made current, and the last hold for
 * which it was. */
typedef struct tl_derived_marks {
    uint64_t revision, hold;
} tl_derived_marks;

typedef struct tl_map {
    const tl_schema *schema;
    tl_plane_store *store;
    tilth_map_id id;
    uint32_t width, height;
    uint32_t side, columns, rows;
    uint32_t fill; /* the index of the type that new chunks have */
    uint32_t wrap; /* TILTH_WRAP_X and TILTH_WRAP_Y */
    bool paused;
    tl_chunk_list chunks;               /* row by row; on a lazy map, in the order of generation */
    tl_lazy *lazy;                      /* or NULL */
    tilth_rect extent;                  /* the bounding rectangle of the chunks */
    uint64_t tiles;                     /* in all the chunks */
    tl_awake *awake;                    /* by pass */
    tl_recent_run runs[TL_RECENT_RUNS]; /* a ring */
    uint32_t run_count;
    TL_ARRAY(uint64_t) group_revisions; /* by group of chunks, then by plane: the latest there */
    TL_ARRAY(tl_total_cache) total_caches;
    TL_ARRAY(tl_block_digest) digests; /* by block, then by plane */
    tl_undo *undo;                     /* NULL unless it is part of a state */
    /* Stamps for the undo log. `born` covers the map's existence, and `stamp` covers `paused`, the
     * variables, the tags and the list of chunks. */
    uint64_t born, stamp;
    /* When its planes that count entities were last filled: 1 + the generation of the index, and
     * the store's revision. */
    uint64_t counted_generation, counted_revision;
    double *variables;
    TL_ARRAY(tilth_id) tags;
    uint64_t layer_revision;   /* the latest of any layer */
    tl_derived_marks *derived; /* by plane */
    uint8_t *sizes;            /* by plane: a size of cell that holds every value that it has had */
    uint64_t revisions[];      /* by plane: the latest in any chunk */
} tl_map;

typedef struct tl_map_spec {
    int64_t width, height;
    uint32_t side, fill;
    bool lazy;
    uint32_t wrap;
    tl_plane_store *store;
    tl_undo *undo;
} tl_map_spec;

/* Every plane starts with its initial value, and every chunk awake. */
tilth_status tl_map_create(const tl_schema *schema, tl_map_spec spec, tl_map **map);
void tl_map_free(tl_map *map);

/* Makes a chunk that is not yet on the map. NULL if memory runs out. */
tl_chunk *tl_chunk_create(tl_map *map, uint32_t column, uint32_t row);
void tl_chunk_free(const tl_map *map, tl_chunk *chunk);

/* Adds a chunk to a lazy map, and wakes it and its neighbors. If memory runs out, nothing
 * changes. */
bool tl_map_add_chunk(tl_map *map, tl_chunk *chunk);

/* Takes away the chunks of a lazy map that came after the first `count`, and wakes their
 * neighbors. */
void tl_map_drop_chunks(tl_map *map, uint32_t count, tilth_rect extent);
void tl_map_forget_previews(tl_map *map);

/* NULL off the map, and where it is not generated. */
static inline tl_chunk *tl_map_chunk(const tl_map *map, uint32_t column, uint32_t row) {
    if (column >= map->columns || row >= map->rows)
        return NULL;
    if (!map->lazy)
        return map->chunks.items[row * map->columns + column];
    tl_chunk **page =
        map->lazy->pages[row / TL_PAGE_SIDE * map->lazy->page_columns + column / TL_PAGE_SIDE];
    return page ? page[row % TL_PAGE_SIDE * TL_PAGE_SIDE + column % TL_PAGE_SIDE] : NULL;
}

static inline tilth_rect tl_chunk_area(const tl_map *map, const tl_chunk *chunk) {
    return (tilth_rect){(int32_t)(chunk->column * map->side), (int32_t)(chunk->row * map->side),
                        (int32_t)chunk->shape.width, (int32_t)chunk->shape.height};
}

static inline bool tl_map_contains(const tl_map *map, tilth_point tile) {
    return (uint32_t)tile.x < map->width && (uint32_t)tile.y < map->height;
}

static inline tl_chunk *tl_map_chunk_at(const tl_map *map, uint32_t x, uint32_t y) {
    return map->side == TL_ROW ? tl_map_chunk(map, x / TL_ROW, y / TL_ROW)
                               : tl_map_chunk(map, x / map->side, y / map->side);
}

/* Call this before touching a plane's cells. It changes no value, so a reader may call it too. */
static inline void tl_chunk_fetch(const tl_map *map, const tl_chunk *chunk, uint32_t plane) {
    if (chunk->planes[plane].stale)
        map->store->hooks->fetch(map->store->hooks_user, map, chunk, plane);
}

/* x and y are map coordinates, and must lie in the chunk. */
static inline tl_cell tl_chunk_get(const tl_map *map, const tl_chunk *chunk, uint32_t plane,
                                   uint32_t x, uint32_t y) {
    TL_ASSERT(x / map->side == chunk->column && y / map->side == chunk->row);
    tl_chunk_fetch(map, chunk, plane);
    return tl_plane_get(map->store, &chunk->planes[plane], x - chunk->column * map->side,
                        y - chunk->row * map->side);
}

/* Gives a plane up-to-date cells that can be written, of at least that size. */
tilth_status tl_chunk_expand(tl_map *map, tl_chunk *chunk, uint32_t plane, uint32_t size);

/* The position from 0 up to `length` that another one stands for, on a side that wraps. */
static inline int32_t tl_wrapped(int64_t position, uint32_t length) {
    TL_ASSERT(length > 0);
    if ((uint64_t)position < length)
        return (int32_t)position;
    const int64_t rest = position % length;
    return (int32_t)(rest < 0 ? rest + length : rest);
}

/* Brings a point back over each side that wraps. */
static inline tilth_point tl_map_wrap(const tl_map *map, tilth_point point) {
    return (tilth_point){map->wrap & TILTH_WRAP_X ? tl_wrapped(point.x, map->width) : point.x,
                         map->wrap & TILTH_WRAP_Y ? tl_wrapped(point.y, map->height) : point.y};
}

/* The chunk that is so many chunks away. */
static inline tl_chunk *tl_map_neighbor(const tl_map *map, const tl_chunk *chunk, int dx, int dy) {
    const int32_t column = (int32_t)chunk->column + dx, row = (int32_t)chunk->row + dy;
    return tl_map_chunk(
        map, (uint32_t)(map->wrap & TILTH_WRAP_X ? tl_wrapped(column, map->columns) : column),
        (uint32_t)(map->wrap & TILTH_WRAP_Y ? tl_wrapped(row, map->rows) : row));
}

/* The most chunks that a reach in tiles can cross. Where a map wraps, a short one may be among
 * them. */
static inline int tl_map_span(const tl_map *map, uint32_t reach) {
    if (reach <= 1)
        return (int)reach;
    const bool has_short = (map->wrap & TILTH_WRAP_X && map->width % map->side) ||
                           (map->wrap & TILTH_WRAP_Y && map->height % map->side);
    return (int)((reach + map->side - 1) / map->side + has_short);
}

/* The square around a tile of the map: clipped, or in pieces where it wraps. Gives how many. */
int tl_areas_around(const tl_map *map, tilth_point middle, uint32_t radius, tilth_rect areas[4]);

/* Adds to a set every chunk within a reach of this one. */
void tl_wake_around(const tl_map *map, tl_awake *awake, const tl_chunk *chunk, uint32_t reach);

/* Wakes the passes that use a plane, before it gets its new revision. */
void tl_wake_readers(tl_map *map, const tl_chunk *chunk, uint32_t plane);

/* Must follow every change of a plane of a chunk that is not on the map. */
void tl_note_size(tl_map *map, const tl_chunk *chunk, uint32_t plane);

/* Must follow every change of a plane. Gives it a new revision, and wakes the passes that use
 * it. */
void tl_plane_changed(tl_map *map, tl_chunk *chunk, uint32_t plane);

/* The first chunk from index `at` on whose plane has changed since a revision; or NULL. */
const tl_chunk *tl_next_changed(const tl_map *map, uint32_t plane, uint64_t since, uint32_t at);

/* Lists the chunks of a set, by index, and empties it. False if memory runs out. */
bool tl_take_awake(const tl_map *map, tl_awake *awake, tl_chunk_list *list);

/* The same for the set of a pass, which must be emptied in no other way. */
bool tl_take_awake_for(tl_map *map, uint32_t pass, tl_chunk_list *list);

bool tl_map_has_tag(const tl_map *map, tilth_id tag);
tilth_status tl_map_set_tag(tl_map *map, tilth_id tag, bool present);

/* The map must have had these tags before, so that there is room for them. */
void tl_map_restore_tags(tl_map *map, const tilth_id *tags, uint32_t count);

/* About how many bytes its unpacked planes hold. */
uint64_t tl_map_memory(const tl_map *map);

#endif
