/* The eight steps from a tile, numbered clockwise from north. The odd ones are diagonal. */
#ifndef TILTH_GRID_DIRECTIONS_H
#define TILTH_GRID_DIRECTIONS_H

#include "grid/map.h"

enum { TL_DIRECTIONS = 8 };

/* The lengths of steps. Their ratio is the square root of 2, less eight parts in a billion. */
enum { TL_STRAIGHT = 5741, TL_DIAGONAL = 8119 };

static inline tilth_point tl_neighbor(tilth_point from, uint32_t direction) {
    static const tilth_point steps[TL_DIRECTIONS] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                                     {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};
    return (tilth_point){from.x + steps[direction].x, from.y + steps[direction].y};
}

/* The same across a side that wraps. */
static inline tilth_point tl_map_step(const tl_map *map, tilth_point from, uint32_t direction) {
    return map->wrap ? tl_map_wrap(map, tl_neighbor(from, direction))
                     : tl_neighbor(from, direction);
}

static inline bool tl_same_point(tilth_point a, tilth_point b) {
    return a.x == b.x && a.y == b.y;
}

/* TL_DIRECTIONS if the two are not neighbors. */
static inline uint32_t tl_direction_between(const tl_map *map, tilth_point from, tilth_point to) {
    static const uint8_t directions[3][3] = {{7, 0, 1}, {6, TL_DIRECTIONS, 2}, {5, 4, 3}};
    const tilth_point apart =
        tl_map_wrap(map, (tilth_point){(int32_t)((uint32_t)to.x - (uint32_t)from.x + 1),
                                       (int32_t)((uint32_t)to.y - (uint32_t)from.y + 1)});
    const uint32_t column = (uint32_t)apart.x, row = (uint32_t)apart.y;
    return column < 3 && row < 3 ? directions[row][column] : TL_DIRECTIONS;
}

/* Takes a bit for each passable neighbor, and gives a bit for each step that cuts no corner. */
static inline uint32_t tl_legal_steps(uint32_t passable, uint32_t moves) {
    uint32_t flanked = passable << 1 & (passable >> 1 | passable << 7) & 0xAA;
    return passable & (moves == TL_DIRECTIONS ? flanked | 0x55 : 0x55);
}

#endif
