/* Draws the map. Owns the camera and everything that is cached between frames. */
#ifndef TILTH_DEMO_MAP_VIEW_H
#define TILTH_DEMO_MAP_VIEW_H

#include "render/block_cache.h"
#include "render/compositor.h"
#include "render/minimap.h"

typedef struct MapView {
    Camera camera;
    char overlay[NAME_SIZE]; /* a name, so that it survives a reload; empty for none */
    double clock;            /* the animation time: seconds for which the game has run */
    Looks looks;
    BlockCache blocks;
    Compositor compositor;
    Minimap minimap;
    SDL_Texture *puff; /* for draw_particles */
} MapView;

typedef struct MapStatus {
    bool incomplete; /* some tiles were left for the next frame */
    bool animated;   /* something moves between ticks */
} MapStatus;

void map_view_close(MapView *view);

/* The active overlay's declaration, or NULL. */
const json_t *map_view_overlay(const MapView *view, const Session *session);

/* Call once a frame before drawing. Drops the caches if the mods' looks have changed. */
Scene map_view_prepare(MapView *view, SDL_Renderer *renderer, Session *session);

/* Draws all but the minimap and the cursor. The caller clips to the viewport. Cached tiles are
 * updated only until the deadline. */
MapStatus map_view_draw(MapView *view, const Scene *scene, bool force_grid, Uint64 deadline);

#endif
