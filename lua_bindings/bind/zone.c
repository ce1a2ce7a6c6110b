/* The zone methods of an entity. builtin/simulation/zones.lua validates, creates and reshapes
 * zones. */
#include "bind/bind.h"

#include "vm/budget.h"
#include "vm/errors.h"

#include <string.h>

static tilth_zone_info zone_info(lua_State *L, tilth_entity entity) {
    tilth_zone_info info;
    tb_check(L, tilth_zone_get_info(tb_world(L), entity, &info, sizeof info));
    return info;
}

tilth_zone_info tb_zone_place(lua_State *L, tilth_entity entity) {
    tilth_zone_info info = {0};
    tb_check(L, tilth_zone_get_info(tb_world(L), entity, &info, offsetof(tilth_zone_info, bounds)));
    return info;
}

void tb_push_zone(lua_State *L, tilth_entity entity) {
    static const char keys[][8] = {"size", "x", "y", "width", "height"};
    tilth_zone_info info = zone_info(L, entity);
    const lua_Integer numbers[] = {info.tiles, info.bounds.x, info.bounds.y, info.bounds.width,
                                   info.bounds.height};
    if (!info.is_zone) {
        lua_pushnil(L);
        return;
    }
    lua_createtable(L, 0, 8);
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        lua_pushinteger(L, numbers[i]);
        lua_setfield(L, -2, keys[i]);
    }
    if (info.map) {
        tb_push_handle(L, TB_MAP, info.map);
        lua_setfield(L, -2, "map");
    }
    if (info.owner) {
        tb_push_handle(L, TB_ENTITY, info.owner);
        lua_setfield(L, -2, "owner");
    }
}

int tb_entity_covers(lua_State *L) {
    tilth_entity zone = tb_self_argument(L, TB_ENTITY);
    tilth_event place = tb_tile_argument(L, 2, "what a zone may cover");
    int32_t covers;
    tb_check(L, tilth_zone_covers(tb_world(L), zone, place.x, place.y, &covers));
    lua_pushboolean(L, covers && tb_zone_place(L, zone).map == place.map);
    return 1;
}

int tb_entity_tiles(lua_State *L) {
    tilth_entity zone = tb_self_argument(L, TB_ENTITY);
    tilth_map_id map = tb_zone_place(L, zone).map;
    const tilth_point *tiles;
    uint32_t count;
    tb_check(L, tilth_zone_tiles(tb_world(L), zone, &tiles, &count));
    tb_push_tiles(L, map, tiles, count);
    return 1;
}

/* Zones are often grown a tile at a time, which needs none of the checks of
 * builtin/simulation/zones.lua. */
static bool add_one_tile(lua_State *L, tilth_entity zone) {
    enum { OPTIONS = 2, KEY, TILE };
    tilth_event place;
    lua_settop(L, OPTIONS);
    lua_pushnil(L);
    if (!lua_istable(L, OPTIONS) || !lua_next(L, OPTIONS) || lua_type(L, KEY) != LUA_TSTRING ||
        strcmp(lua_tostring(L, KEY), "add") != 0 || !tb_to_tile(L, TILE, &place))
        return false;
    lua_pop(L, 1);
    if (lua_next(L, OPTIONS) || tb_zone_place(L, zone).map != place.map)
        return false;
    tb_need_access(L, TB_WRITE, "reshaping a zone");
    tb_check_record_memory(L);
    tb_check(L, tilth_zone_edit(tb_world(L), zone, &(tilth_rect){place.x, place.y, 1, 1}, 1));
    return true;
}

int tb_entity_reshape(lua_State *L) {
    if (add_one_tile(L, tb_self_argument(L, TB_ENTITY)))
        return 0;
    lua_settop(L, 2);
    tb_call(L, TB_CALL_RESHAPE_ZONE, lua_gettop(L), 1);
    return 1;
}

/* zone_place(entity) returns its map and its owner. */
static int native_zone_place(lua_State *L) {
    tilth_zone_info info = tb_zone_place(L, tb_entity_argument(L, 1, "a zone"));
    lua_settop(L, 0);
    lua_settop(L, 2);
    for (int result = 1; result <= 2; result++) {
        uint64_t id = result == 1 ? info.map : info.owner;
        if (!id)
            continue;
        tb_push_handle(L, result == 1 ? TB_MAP : TB_ENTITY, id);
        lua_replace(L, result);
    }
    return 2;
}

/* set_zone(entity, map or nil, owner or nil) */
static int native_set_zone(lua_State *L) {
    const tb_handle map = tb_to_handle(L, 2), owner = tb_to_handle(L, 3);
    tb_check(L, tilth_zone_set(tb_world(L), tb_entity_argument(L, 1, "a zone"),
                               (tilth_map_id)map.id, owner.id));
    return 0;
}

/* edit_zone(entity, present, x, y, width, height) */
static int native_edit_zone(lua_State *L) {
    tilth_rect area = {(int32_t)lua_tointeger(L, 3), (int32_t)lua_tointeger(L, 4),
                       (int32_t)lua_tointeger(L, 5), (int32_t)lua_tointeger(L, 6)};
    tb_check_record_memory(L);
    tb_check(L, tilth_zone_edit(tb_world(L), tb_entity_argument(L, 1, "a zone"), &area,
                                lua_toboolean(L, 2)));
    tb_charge(L, 16 + (uint64_t)area.width * (uint64_t)area.height / 4);
    return 0;
}

void tb_open_zones(lua_State *L) {
    static const luaL_Reg natives[] = {{"zone_place", native_zone_place},
                                       {"set_zone", native_set_zone},
                                       {"edit_zone", native_edit_zone},
                                       {NULL, NULL}};
    tb_add_natives(L, natives);
}
