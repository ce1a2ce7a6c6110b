/* The explored part of the whole map, drawn small in a corner of the viewport. */
#ifndef TILTH_DEMO_MINIMAP_H
#define TILTH_DEMO_MINIMAP_H

#include "render/scene.h"

enum { MINIMAP_SIDE = 168 };

/* It is updated in sweeps over the map, a few squares of tiles in each frame. */
typedef struct Minimap {
    SDL_Texture *texture;
    Uint32 pixels[MINIMAP_SIDE * MINIMAP_SIDE];
    SDL_Rect box;     /* in the window; empty while hidden */
    SDL_Point corner; /* the tile at its top left */
    int tiles_per_pixel;
    tilth_map_id map;
    unsigned load_count;
    int next_square;         /* in the current sweep */
    unsigned sweep_revision; /* the session's revision when the sweep began */
    uint64_t revisions[3];   /* the highest chunk revision in this sweep and the two before */
    Uint64 next_sweep;
} Minimap;

/* Updates until the deadline, and draws. False if the picture is still out of date. */
bool minimap_draw(Minimap *minimap, const Scene *scene, Uint64 deadline);

/* False if the point is not on the minimap. */
bool minimap_tile_at(const Minimap *minimap, SDL_Point point, SDL_Point *tile);

#endif
