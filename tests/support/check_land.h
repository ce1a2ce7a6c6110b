/* A map under seeded random edits, with a plain copy of it for tests of what the core derives. */
#ifndef TILTH_TESTS_CHECK_LAND_H
#define TILTH_TESTS_CHECK_LAND_H

#include "check_records.h"

enum { MOST_TILES = 140 * 140, LAND_COUNT = 12 };
enum { FLOOR, MUD, WALL, FOOD, TYPES, NO_LAND = -1 };

/* "open" is the group of all but walls, "effort" a property, and "glow" a field of floats. */
extern const float efforts[TYPES];

typedef struct Land {
    tilth_world *world;
    uint64_t random;
    int width, height, count;
    tilth_map_options options;
    tilth_id types[TYPES];
    tilth_savepoint savepoint; /* or 0 */
    int kinds[MOST_TILES];     /* a type or NO_LAND */
    float glows[MOST_TILES];
} Land;

/* Each of the LAND_COUNT has its own size, chunks and edges, and starts as a spiral, a
 * checkerboard, open ground or noise. `define` adds to the definitions. */
Land *new_land(int which, void (*define)(tilth_world *world, int which), Heap *heap);
void free_land(Land *land);

/* Changes a tile or a rectangle; or goes back, saves and loads, or packs. Then copies the map. */
void edit_land(Land *land);

/* The tile at an offset, or -1 where there is no land. */
int tile_beside(const Land *land, int tile, int dx, int dy);

/* Clockwise from north. */
extern const tilth_point steps[8];

static inline tilth_point point_of(const Land *land, int tile) {
    return (tilth_point){tile % land->width, tile / land->width};
}

/* Reads a whole field, into a buffer that lasts until the next call. */
const void *read_field(const Land *land, const char *name);

#endif
