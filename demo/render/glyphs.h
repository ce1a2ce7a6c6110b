/* The shapes on the demo's own buttons. */
#ifndef TILTH_DEMO_GLYPHS_H
#define TILTH_DEMO_GLYPHS_H

#include <SDL.h>

/* A square of white pixels with alpha, for SDL_free. NULL if there is no such glyph. */
Uint8 *rasterize_glyph(const char *name, int side);

#endif
