/* Draws a list of quads into a texture, in software. The list is rebuilt for each frame, and only
 * the area where it differs from the last frame's is redrawn. */
#ifndef TILTH_DEMO_COMPOSITOR_H
#define TILTH_DEMO_COMPOSITOR_H

#include <SDL.h>
#include <stdbool.h>

/* Compared as bytes, so it has no padding. */
typedef struct Quad {
    const Uint32 *pixels; /* 0xAARRGGBB; NULL for plain white */
    int width, height, pitch;
    Uint32 transparent; /* a color key: pixels of this color are skipped */
    /* Where the source's top left corner goes, and the vectors along its top and left edges, in
     * pixels. */
    SDL_FPoint corner, across, down;
    Uint32 tint; /* multiplies red, green and blue */
    float opacity;
} Quad;

typedef struct Quads {
    Quad *items;
    size_t count, capacity;
} Quads;

typedef struct Compositor {
    Quads current, previous;
    SDL_Point size;
    Uint32 *pixels;
    SDL_Texture *texture;
    bool outdated; /* forces a full redraw; set it when source pixels may have changed */
} Compositor;

/* Starts a new list. False if out of memory. */
bool compositor_begin(Compositor *compositor, SDL_Renderer *renderer, SDL_Point size);
void compositor_add(Compositor *compositor, const Quad *quad);

/* Updates the texture. The first quad must be opaque and cover all of it. */
void compositor_finish(Compositor *compositor);
void compositor_close(Compositor *compositor);

#endif
