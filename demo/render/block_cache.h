/* Draws the tiles of an ordinary map from a cache of square textures, called blocks. A block is
 * made for one zoom, and only its changed tiles are redrawn. */
#ifndef TILTH_DEMO_BLOCK_CACHE_H
#define TILTH_DEMO_BLOCK_CACHE_H

#include "render/cells.h"
#include "render/scene.h"

enum { MAX_BLOCKS = 512 };

typedef struct Block {
    int zoom; /* pixels per tile; 0 in a free slot */
    SDL_Rect tiles;
    SDL_Texture *texture;
    Cell *cells;               /* what the texture shows, with a margin around it */
    uint64_t revision;         /* of the chunks that the cells were read from */
    unsigned checked_revision; /* the session's revision when it was last checked */
    unsigned last_frame;       /* the last frame in which it was visible */
    Uint64 checked_at;         /* the time of the last check */
    bool drawn;
} Block;

typedef struct BlockCache {
    Block blocks[MAX_BLOCKS];
    unsigned frame;
    int complete_zoom; /* the last zoom at which every visible block was ready */

    /* A change to any of these invalidates every block. */
    tilth_map_id map;
    tilth_id overlay; /* the active overlay's field */
    SDL_Rect detail;
    long animation_step; /* counts the steps of tile animations */
    bool outdated;       /* set by the caller */
} BlockCache;

void block_cache_clear(BlockCache *cache);

/* Updates blocks until the deadline, but at least one, and draws. False if some are still stale. */
bool block_cache_draw(BlockCache *cache, const Scene *scene, Uint64 deadline);

#endif
