/* The map as square textures, which are kept from frame to frame and mended where tiles change. */
#ifndef TILTH_DEMO_PATCHES_H
#define TILTH_DEMO_PATCHES_H

#include "map/cells.h"

enum { MAX_PATCHES = 512 };

typedef struct Patch {
    int zoom; /* pixels for a tile; 0 in a free slot */
    SDL_Rect tiles;
    SDL_Texture *texture;
    Cell *cells; /* with a margin */
    uint64_t revision;
    unsigned looked, shown; /* the session's revision when it was checked; the frame */
    Uint64 mended;          /* when */
    bool drawn;
} Patch;

typedef struct Patches {
    Patch all[MAX_PATCHES];
    unsigned frame;
    int complete_zoom; /* the last at which the whole view was ready */
    tilth_map_id map;
    tilth_id overlay;
    SDL_Rect detail;
    long beat; /* of animations */
} Patches;

struct App;

void patches_clear(Patches *patches);

/* Works until a deadline, in microseconds, and draws. Gives false if there is more to do. */
bool patches_draw(struct App *app, Uint64 deadline);

#endif
