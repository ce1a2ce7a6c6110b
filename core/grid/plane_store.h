/* What the planes of all maps in a world share: the source of revision numbers, and the packer,
 * which keeps cells compressed in memory or in a scratch file. Not for use in tasks. */
#ifndef TILTH_GRID_PLANE_STORE_H
#define TILTH_GRID_PLANE_STORE_H

#include "base/context.h"
#include "base/numbers.h"

struct tl_map;
struct tl_chunk;

/* For code that computes planes outside the grid's memory. It marks a plane `stale` when its own
 * copy is the newer one, and the grid calls `fetch` before it touches those cells. */
typedef struct tl_plane_hooks {
    /* Updates the cells and clears `stale`, or sets the store's read_error. */
    void (*fetch)(void *user, const struct tl_map *map, const struct tl_chunk *chunk,
                  uint32_t plane);
    /* Fetches every plane of the map, and then frees whatever is held for it. */
    void (*reclaim)(void *user, const struct tl_map *map);
    /* The map is about to be freed. */
    void (*forget)(void *user, const struct tl_map *map);
} tl_plane_hooks;

/* Starts zeroed, except for the first member. */
typedef struct tl_plane_store {
    tl_context *context;
    uint64_t revision;       /* the last one given out; every change of a plane gets the next */
    uint32_t clock;          /* counts ticks, to tell how long a plane has gone unused */
    tilth_status read_error; /* see tl_take_read_error */
    uint64_t packed_planes;
    struct tl_packer *packer;          /* made on first use */
    struct tl_scratch_file *pack_file; /* or NULL */
    const tl_plane_hooks *hooks;       /* or NULL */
    void *hooks_user;
} tl_plane_store;

/* Opens the scratch file, if the options ask for one. */
tilth_status tl_plane_store_open(tl_plane_store *store);
void tl_plane_store_close(tl_plane_store *store);

/* The compressed cells of one plane. */
typedef struct tl_packed tl_packed;

/* NULL if memory runs out. */
tl_packed *tl_pack(tl_plane_store *store, const uint8_t *cells, size_t bytes);
void tl_packed_free(tl_plane_store *store, tl_packed *packed);

/* Decompresses into a buffer that is valid until the next call. It allocates nothing, so reading a
 * map cannot run out of memory. If the file cannot be read, it gives zeros and sets read_error. */
uint8_t *tl_unpack(tl_plane_store *store, const tl_packed *packed);

/* Functions that read cells return no status, and leave any failure in read_error. This reports and
 * clears it, so call it once after a series of reads. */
tilth_status tl_take_read_error(tl_plane_store *store);

#endif
