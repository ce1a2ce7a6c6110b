/* A picture made of quads, which are listed anew for each frame. Only the pixels of those that
 * differ from the last frame's are drawn again. */
#ifndef TILTH_DEMO_COLLAGE_H
#define TILTH_DEMO_COLLAGE_H

#include <SDL.h>
#include <stdbool.h>

/* Compared as bytes, so it has no padding. */
typedef struct Quad {
    const Uint32 *pixels; /* 0xAARRGGBB; NULL for plain white */
    int width, height, pitch;
    Uint32 transparent; /* a color that is left out */
    /* Where the source's first corner goes, and the ways to its next two, in pixels. */
    SDL_FPoint corner, across, down;
    Uint32 tint; /* multiplies red, green and blue */
    float opacity;
} Quad;

typedef struct Quads {
    Quad *items;
    size_t count, capacity;
} Quads;

typedef struct Collage {
    Quads listed, drawn;
    SDL_Point size;
    Uint32 *pixels;
    SDL_Texture *texture;
    bool outdated; /* the pixels that quads point to may have changed */
} Collage;

/* Begins a list. False without memory. */
bool collage_begin(Collage *collage, SDL_Renderer *renderer, SDL_Point size);
void collage_add(Collage *collage, const Quad *quad);

/* Brings the texture up to date. The first quad must hide all that was there. */
void collage_finish(Collage *collage);
void collage_close(Collage *collage);

#endif
