/* All that decides the picture of a tile, so that only tiles that differ are drawn again. */
#ifndef TILTH_DEMO_CELLS_H
#define TILTH_DEMO_CELLS_H

#include "map/looks.h"

enum { CELL_SPRITES = 2, MAX_CELLS_SIDE = 136, CLOSE_ZOOM = 7 };

/* Compared as bytes, so it has no padding. */
typedef struct Cell {
    Sprite *sprites[CELL_SPRITES];
    Uint32 color;
    Uint32 mark;   /* the color of its road, or of the dot that stands for a distant sprite */
    tilth_id soft; /* the ground's type, if that blends with its neighbors */
    Uint8 light;
    Uint8 joins;     /* a bit for each side, clockwise from north; then one for having a road */
    Uint8 thickness; /* of that road or dot, in hundredths of a tile */
    Uint8 flows;
} Cell;

enum { HAS_ROAD = 16 };

typedef struct Viewing {
    Looks *looks;
    Session *session;
    const char *overlay; /* or NULL */
    bool close;          /* with sprites and soft edges */
    double clock;        /* for sprites that have frames */
} Viewing;

/* An area may reach past the map, where it repeats the edge. */
void gather_cells(const Viewing *viewing, SDL_Rect area, Cell *cells);

/* Draws the part `tiles` of an area's cells, which has a margin of one around that part, into
 * pixels with no gaps between rows. */
void draw_cells(const Cell *cells, SDL_Rect area, SDL_Rect tiles, int zoom, Uint32 *pixels);

/* share is from 0 to 256. */
static inline Uint32 mix_rgb(Uint32 from, Uint32 to, Uint32 share) {
    Uint32 outer = (from & 0xFF00FF) * (256 - share) + (to & 0xFF00FF) * share;
    Uint32 green = (from & 0xFF00) * (256 - share) + (to & 0xFF00) * share;
    return (outer >> 8 & 0xFF00FF) | (green >> 8 & 0xFF00);
}

enum { FOG_COLOR = 0x161B26 };

#endif
