/* A grid of tiles, stored as chunks. A lazy map has only those that have been generated. */
#ifndef TILTH_GRID_MAP_H
#define TILTH_GRID_MAP_H

#include "base/undo.h"
#include "grid/plane.h"
#include "grid/sleep.h"
#include "schema/schema.h"

typedef struct tl_chunk {
    uint32_t column, row;
    uint32_t index; /* in its map's list */
    tl_shape shape;
    uint64_t born;     /* the revision at which it joined the map */
    tl_plane planes[]; /* as in the schema */
} tl_chunk;

typedef TL_ARRAY(tl_chunk *) tl_chunk_list;

/* A sum or count for each block, so that only blocks that have changed are read again. */
typedef struct tl_tally {
    tilth_id name;
    bool counts;
    TL_ARRAY(struct {
        uint64_t revision;
        double value;
    })
    blocks;
} tl_tally;

/* The same for the hash. */
typedef struct tl_block_digest {
    uint64_t revision, value;
} tl_block_digest;

enum { TL_PAGE_SIDE = 32, TL_PREVIEW_SIDE = 8, TL_TALLIES = 32 };

/* What only a lazy map has. */
typedef struct tl_lazy {
    tl_chunk_list in_order;                               /* row after row */
    uint64_t revision;                                    /* of all that is not generated */
    tl_chunk *previews[TL_PREVIEW_SIDE][TL_PREVIEW_SIDE]; /* a cache, by row and column */
    uint32_t page_columns, page_count;
    tl_chunk **pages[]; /* each NULL, or a square of chunks */
} tl_lazy;

typedef struct tl_map {
    const tl_schema *schema;
    tl_plane_store *store;
    tilth_map_id id;
    uint32_t width, height;
    uint32_t side, columns, rows;
    uint32_t fill; /* the index of the type that new chunks have */
    bool paused;
    tl_chunk_list chunks; /* row after row; but on a lazy map as they were generated */
    tl_lazy *lazy;        /* or NULL */
    tilth_rect extent;    /* around the chunks */
    uint64_t tiles;       /* in them */
    tl_awake *awake;      /* by pass; one block with its words */
    TL_ARRAY(tl_tally) tallies;
    TL_ARRAY(tl_block_digest) digests; /* by block, then by plane */
    tl_undo *undo;                     /* NULL unless it is part of a state */
    /* The savepoint under which it was made; and the stamp of `paused`, the variables, the tags and
     * the list of chunks. */
    uint64_t born, stamp;
    double *variables;
    TL_ARRAY(tilth_id) tags;
    uint64_t revisions[]; /* by plane: the latest in any chunk */
} tl_map;

typedef struct tl_map_plan {
    int64_t width, height;
    uint32_t side, fill;
    bool lazy;
    tl_plane_store *store;
    tl_undo *undo;
} tl_map_plan;

/* Every plane starts with its initial value, and every chunk awake. */
tilth_status tl_map_create(const tl_schema *schema, tl_map_plan plan, tl_map **map);
void tl_map_free(tl_map *map);

/* A chunk that is not yet on the map; NULL without memory. */
tl_chunk *tl_chunk_create(const tl_map *map, uint32_t column, uint32_t row);
void tl_chunk_free(const tl_map *map, tl_chunk *chunk);

/* Puts it on a lazy map, and wakes it and its neighbors. Without memory, changes nothing. */
bool tl_map_add_chunk(tl_map *map, tl_chunk *chunk);

/* Takes away the chunks of a lazy map that came after the first `count`, and wakes their neighbors.
 */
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
    return tl_map_chunk(map, x / map->side, y / map->side);
}

/* Call this before touching a plane's cells. It changes no value, so a reader may call it too. */
static inline void tl_chunk_fetch(const tl_map *map, const tl_chunk *chunk, uint32_t plane) {
    if (chunk->planes[plane].stale)
        map->store->hooks->fetch(map->store->hooks_user, map, chunk, plane);
}

/* x and y are the map's, and lie in the chunk. */
static inline tl_cell tl_chunk_get(const tl_map *map, const tl_chunk *chunk, uint32_t plane,
                                   uint32_t x, uint32_t y) {
    TL_ASSERT(x / map->side == chunk->column && y / map->side == chunk->row);
    tl_chunk_fetch(map, chunk, plane);
    return tl_plane_get(map->store, &chunk->planes[plane], x - chunk->column * map->side,
                        y - chunk->row * map->side);
}

/* Gives a plane up-to-date cells that can be written. */
static inline tilth_status tl_chunk_expand(const tl_map *map, tl_chunk *chunk, uint32_t plane) {
    tl_chunk_fetch(map, chunk, plane);
    if (chunk->planes[plane].stale)
        return tl_reading_status(map->store);
    return tl_plane_expand(map->store, &chunk->planes[plane], chunk->shape,
                           map->schema->planes.items[plane].shared);
}

static inline tl_chunk *tl_map_neighbor(const tl_map *map, const tl_chunk *chunk, int dx, int dy) {
    return tl_map_chunk(map, chunk->column + (uint32_t)dx, chunk->row + (uint32_t)dy);
}

/* Must follow every change of a plane. Gives it a new revision, and wakes the passes that use it.
 */
void tl_plane_changed(tl_map *map, tl_chunk *chunk, uint32_t plane);

/* Lists the chunks that are awake for a pass, by index, and puts them to sleep. False if memory
 * runs out. */
bool tl_take_awake(tl_map *map, uint32_t pass, tl_chunk_list *list);

bool tl_map_has_tag(const tl_map *map, tilth_id tag);
tilth_status tl_map_set_tag(tl_map *map, tilth_id tag, bool present);

/* Gives it tags that it has had, so there is room for them. */
void tl_map_restore_tags(tl_map *map, const tilth_id *tags, uint32_t count);

/* About how many bytes its unpacked planes hold. */
uint64_t tl_map_memory(const tl_map *map);

#endif
