/* What a tile's handle stands for, and how that is packed into its id. Saves hold these ids. */
#ifndef TILTH_BIND_TILE_ID_H
#define TILTH_BIND_TILE_ID_H

#include "bind/arguments.h"

/* A tile off the map has the fields of the last tile on it that it was reached from, as in a rule.
 * It knows that tile only within a rule's reach. */
typedef struct tb_tile {
    tilth_map_id map;
    int32_t x, y;
    bool exists, has_base;
    tilth_point base; /* the tile itself, if it exists */
} tb_tile;

/* Clockwise from north. */
enum { TB_DIRECTIONS = 8 };

static inline tilth_point tb_direction(int direction) {
    static const tilth_point steps[TB_DIRECTIONS] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                                     {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};
    return steps[direction];
}

tb_tile tb_tile_off_map(lua_State *L, uint64_t id);

static inline tb_tile tb_tile_of(lua_State *L, uint64_t id) {
    const int32_t x = (int32_t)(id & 0xFFFF), y = (int32_t)(id >> 16 & 0xFFFF);
    return id >> 32 & 0xF ? tb_tile_off_map(L, id)
                          : (tb_tile){(tilth_map_id)(id >> 36), x, y, true, true, {x, y}};
}

void tb_push_any_tile(lua_State *L, tb_tile tile);

static inline void tb_push_tile(lua_State *L, tilth_map_id map, int32_t x, int32_t y) {
    tb_push_handle(L, TB_TILE,
                   (uint64_t)map << 36 | ((uint32_t)y & 0xFFFF) << 16 | ((uint32_t)x & 0xFFFF));
}

void tb_push_tiles(lua_State *L, tilth_map_id map, const tilth_point *tiles, uint32_t count);

/* Whether the value is a tile on a map. */
bool tb_to_tile(lua_State *L, int index, tilth_event *place);

/* Raises unless the value is a tile on a map. `what` names it. */
tilth_event tb_tile_argument(lua_State *L, int index, const char *what);

/* Where a tile lies. Along an axis that wraps, that is on the map even if the tile is not. */
tilth_point tb_place_of(lua_State *L, tb_tile tile);

/* The tile at an offset, across any side that wraps. */
tb_tile tb_tile_at(const tilth_map_info *map, tb_tile from, int32_t dx, int32_t dy);

#endif
