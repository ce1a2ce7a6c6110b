/* Turns cells into pixels, in software. */
#ifndef TILTH_DEMO_RASTER_H
#define TILTH_DEMO_RASTER_H

#include "render/cells.h"

/* Draws `tiles` at `zoom` pixels per tile, into tightly packed rows of 0xRRGGBB. The cells cover
 * `area`, which must extend at least one tile beyond `tiles` on every side. */
void rasterize_cells(const Cell *cells, SDL_Rect area, SDL_Rect tiles, int zoom, Uint32 *pixels);

#endif
