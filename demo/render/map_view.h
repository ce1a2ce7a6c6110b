/* Shows the drawer's picture of the map. Owns the camera and the minimap. */
#ifndef TILTH_DEMO_MAP_VIEW_H
#define TILTH_DEMO_MAP_VIEW_H

#include "render/minimap.h"

typedef struct MapView {
    Camera camera;
    char overlay[NAME_SIZE]; /* a name, so that it survives a reload; empty for none */
    double clock;            /* the animation time: seconds for which the game has run */
    Minimap minimap;
    SDL_Texture *texture;
} MapView;

typedef struct MapStatus {
    bool incomplete; /* some tiles were left for the next frame */
    bool animated;   /* something moves between ticks */
} MapStatus;

/* The active overlay's declaration, or NULL. */
const json_t *map_view_overlay(const MapView *view, const Session *session);

/* Draws all but the minimap and the cursor. While ticks run, it draws what was last seen. */
MapStatus map_view_draw(MapView *view, const Scene *scene, bool has_grid);

#endif
