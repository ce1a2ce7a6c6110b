/* A cell holds everything that decides how one tile looks. Comparing cells tells which tiles need
 * to be drawn again. */
#ifndef TILTH_DEMO_CELLS_H
#define TILTH_DEMO_CELLS_H

#include "render/looks.h"

enum { CELL_SPRITES = 2, MAX_CELLS_SIDE = 136, HAS_ROAD = 16 };

/* Compared as bytes, so it has no padding. */
typedef struct Cell {
    Sprite *sprites[CELL_SPRITES];
    Uint32 color;
    Uint32 road_color; /* the color of its road, or of the dot that replaces a distant sprite */
    tilth_id soft;     /* the ground's type if it blends with its neighbors, or else 0 */
    Uint8 light;       /* from 0, hidden by fog, to 255 */
    Uint8 joins;       /* a bit for each side that its road joins, clockwise from north; HAS_ROAD */
    Uint8 thickness;   /* of the road or dot, in hundredths of a tile */
    Uint8 flows;       /* nonzero on water */
} Cell;

typedef struct CellSource {
    const Looks *looks;
    Session *session;
    const char *overlay; /* its name, or NULL */
    bool detailed;       /* with sprites and soft edges */
    double clock;        /* picks the frames of animated sprites */
} CellSource;

/* Tiles of the map, and where their corner lies in an area that may hang over sides that wrap. */
typedef struct MapPiece {
    SDL_Rect tiles;
    SDL_Point at;
} MapPiece;

/* The first is the part that lies on the map. Gives how many there are. */
enum { MAX_PIECES = 9 };
int map_pieces(const Session *session, SDL_Rect area, MapPiece pieces[MAX_PIECES]);

/* Fills in the cells of an area, row by row. Beyond a side that does not wrap, the edge tiles
 * repeat without their sprites. */
void read_cells(const CellSource *source, SDL_Rect area, Cell *cells);

#endif
