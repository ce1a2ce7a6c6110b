/* An id is the map's, four bits for its form, and 32 that depend on the form:
 *
 *   0                  y and x, on the map
 *   1 + a direction    those of a tile on the map; this is its neighbor off it
 *   NEAR_X, NEAR_Y     the base lies near a side of that axis: see pack_near
 *   FAR and above      y and x, each plus BIAS, whose 17th bits are in the form */
#include "bind/tile_id.h"

#include "vm/budget.h"
#include "vm/errors.h"

#include <stdlib.h>

enum { NEAR_X = 1 + TB_DIRECTIONS, NEAR_Y, FAR = 12 };
enum { REACH = TILTH_MAX_REACH, OFFSETS = 2 * REACH + 1, BIAS = 1 << 15 };

static uint64_t pack(uint32_t form, uint32_t low, uint32_t high) {
    return (uint64_t)form << 32 | (high & 0xFFFF) << 16 | (low & 0xFFFF);
}

/* The base's place along the side; then the offset, how far the base is from the side, and which
 * side that is. */
static uint64_t pack_near(const tilth_map_info *map, tb_tile tile) {
    const bool in_x = tile.x < 0 || tile.x >= map->width, is_last = (in_x ? tile.x : tile.y) >= 0;
    const int32_t across = in_x ? tile.base.x : tile.base.y,
                  length = in_x ? map->width : map->height;
    const int32_t offset = (tile.y - tile.base.y + REACH) * OFFSETS + tile.x - tile.base.x + REACH;
    return pack(
        in_x ? NEAR_X : NEAR_Y, (uint32_t)(in_x ? tile.base.y : tile.base.x),
        (uint32_t)((offset * REACH + (is_last ? length - 1 - across : across)) * 2 + is_last));
}

static tb_tile unpack_near(lua_State *L, tilth_map_id id, bool in_x, int32_t along, int32_t rest) {
    const tilth_map_info map = tb_map_info(L, id);
    const int32_t depth = rest / 2 % REACH, offset = rest / 2 / REACH;
    const int32_t across = rest % 2 ? (in_x ? map.width : map.height) - 1 - depth : depth;
    const tilth_point base = {in_x ? across : along, in_x ? along : across};
    return (tb_tile){
        id,  base.x + offset % OFFSETS - REACH, base.y + offset / OFFSETS - REACH, false, true,
        base};
}

static uint64_t pack_off_map(lua_State *L, tb_tile tile) {
    for (int i = 0; tile.has_base && i < TB_DIRECTIONS; i++)
        if (tile.x == tile.base.x + tb_direction(i).x && tile.y == tile.base.y + tb_direction(i).y)
            return pack(1 + (uint32_t)i, (uint32_t)tile.base.x, (uint32_t)tile.base.y);
    if (tile.has_base) {
        const tilth_map_info map = tb_map_info(L, tile.map);
        return pack_near(&map, tile);
    }
    const uint32_t x = (uint32_t)tile.x + BIAS, y = (uint32_t)tile.y + BIAS;
    if ((x | y) >> 17)
        tb_raise(L, "that tile lies more than %d off the map", BIAS);
    return pack(FAR + (x >> 16) + 2 * (y >> 16), x, y);
}

void tb_push_any_tile(lua_State *L, tb_tile tile) {
    if (tile.exists)
        tb_push_tile(L, tile.map, tile.x, tile.y);
    else
        tb_push_handle(L, TB_TILE, (uint64_t)tile.map << 36 | pack_off_map(L, tile));
}

tb_tile tb_tile_off_map(lua_State *L, uint64_t id) {
    const tilth_map_id map = (tilth_map_id)(id >> 36);
    const int32_t form = (int32_t)(id >> 32 & 0xF), low = (int32_t)(id & 0xFFFF),
                  high = (int32_t)(id >> 16 & 0xFFFF);
    if (form >= FAR)
        return (tb_tile){map, (form % 2 << 16) + low - BIAS, (form / 2 % 2 << 16) + high - BIAS,
                         .exists = false};
    if (form >= NEAR_X)
        return unpack_near(L, map, form == NEAR_X, low, high);
    const tilth_point step = tb_direction(form - 1);
    return (tb_tile){map, low + step.x, high + step.y, false, true, {low, high}};
}

static int64_t wrapped(int64_t position, int32_t length, bool wraps) {
    return wraps && (position < 0 || position >= length) ? (position % length + length) % length
                                                         : position;
}

tilth_point tb_place_of(lua_State *L, tb_tile tile) {
    const tilth_map_info map = tile.exists ? (tilth_map_info){0} : tb_map_info(L, tile.map);
    return (tilth_point){(int32_t)wrapped(tile.x, map.width, map.wrap & TILTH_WRAP_X),
                         (int32_t)wrapped(tile.y, map.height, map.wrap & TILTH_WRAP_Y)};
}

tb_tile tb_tile_at(const tilth_map_info *map, tb_tile from, int32_t dx, int32_t dy) {
    const int64_t limit = 1 << 20, x = (int64_t)from.x + dx, y = (int64_t)from.y + dy;
    const int64_t on_x = wrapped(x, map->width, map->wrap & TILTH_WRAP_X),
                  on_y = wrapped(y, map->height, map->wrap & TILTH_WRAP_Y);
    if (on_x >= 0 && on_y >= 0 && on_x < map->width && on_y < map->height)
        return (tb_tile){from.map, (int32_t)on_x, (int32_t)on_y,
                         true,     true,          {(int32_t)on_x, (int32_t)on_y}};
    const bool is_near =
        from.has_base && llabs(x - from.base.x) <= REACH && llabs(y - from.base.y) <= REACH;
    return (tb_tile){from.map,
                     (int32_t)(llabs(x) < limit ? x : limit),
                     (int32_t)(llabs(y) < limit ? y : limit),
                     false,
                     is_near,
                     from.base};
}

void tb_push_tiles(lua_State *L, tilth_map_id map, const tilth_point *tiles, uint32_t count) {
    tb_charge(L, 16 * (uint64_t)count);
    lua_createtable(L, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        tb_push_tile(L, map, tiles[i].x, tiles[i].y);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

bool tb_to_tile(lua_State *L, int index, tilth_event *place) {
    const tb_handle handle = tb_to_handle(L, index);
    if (handle.kind != TB_TILE)
        return false;
    tb_tile tile = tb_tile_of(L, handle.id);
    place->map = tile.map;
    place->x = tile.base.x;
    place->y = tile.base.y;
    return tile.exists;
}

tilth_event tb_tile_argument(lua_State *L, int index, const char *what) {
    tilth_event place = {0};
    if (!tb_to_tile(L, index, &place))
        tb_raise(L, "%s must be a tile on a map, not %s", what, tb_show(L, index));
    return place;
}
