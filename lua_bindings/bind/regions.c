/* tile:region and map:regions, and the regions that they give. */
#include "bind/bind.h"

#include "vm/budget.h"
#include "vm/errors.h"

#include <string.h>

/* As it was when it was asked for. TB_REGIONS interns these by their bytes, so that they compare
 * and index as plain values do. */
typedef struct Region {
    tb_handle handle; /* with its id */
    int64_t size;
    tilth_point first;
    tilth_map_id map;
    tilth_id name;
    int64_t touches_edge;
} Region;

static tilth_value ask(lua_State *L, const Region *region, int32_t what, tilth_id name) {
    tilth_value value;
    tb_check(L, tilth_region_get(tb_world(L), region->map, region->first.x, region->first.y,
                                 region->name, what, name, &value));
    return value;
}

/* Or nil. */
static void push_region(lua_State *L, tilth_map_id map, tilth_point tile, tilth_id name) {
    Region region;
    memset(&region, 0, sizeof region);
    region.handle.kind = TB_REGION_VALUE;
    region.map = map;
    region.name = name;
    region.first = tile;
    const tilth_value first = ask(L, &region, TILTH_REGION_FIRST, 0);
    if (first.holds == TILTH_NOTHING) {
        lua_pushnil(L);
        return;
    }
    region.first =
        (tilth_point){(int32_t)(first.integer & 0xFFFF), (int32_t)(first.integer >> 16 & 0xFFFF)};
    region.handle.id = (uint64_t)ask(L, &region, TILTH_REGION_ID, 0).integer;
    region.size = ask(L, &region, TILTH_REGION_SIZE, 0).integer;
    region.touches_edge = ask(L, &region, TILTH_REGION_EDGE, 0).integer;
    const int all = lua_gettop(L) + 1;
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_REGIONS);
    lua_pushlstring(L, (const char *)&region, sizeof region);
    lua_pushvalue(L, -1);
    if (lua_rawget(L, all) == LUA_TNIL) {
        memcpy(lua_newuserdatauv(L, sizeof region, 0), &region, sizeof region);
        lua_rawgeti(L, LUA_REGISTRYINDEX, TB_METATABLES + TB_REGION_VALUE);
        lua_setmetatable(L, -2);
        lua_pushvalue(L, all + 1);
        lua_pushvalue(L, -2);
        lua_rawset(L, all);
    }
    lua_copy(L, -1, all);
    lua_settop(L, all);
}

int tb_tile_region(lua_State *L) {
    const tb_tile tile = tb_tile_of(L, tb_self_argument(L, TB_TILE));
    const tilth_id name = tb_name_argument(L, 2, TB_REGION).id;
    tb_reject_extra(L, 3, LUA_TSTRING, "region takes one name");
    if (tile.exists)
        push_region(L, tile.map, tile.base, name);
    else
        lua_pushnil(L);
    return 1;
}

int tb_map_regions(lua_State *L) {
    const tilth_map_id map = (tilth_map_id)tb_self_argument(L, TB_MAP);
    const tilth_id name = tb_name_argument(L, 2, TB_REGION).id;
    const tilth_point *firsts;
    uint32_t count;
    tb_check(L, tilth_region_list(tb_world(L), map, name, &firsts, &count));
    tb_charge(L, 32 * (uint64_t)count);
    lua_createtable(L, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        push_region(L, map, firsts[i], name);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

/* The methods can ask only about the map as it is now. */
static const Region *self(lua_State *L) {
    const Region *region = lua_touserdata(L, 1);
    if (lua_type(L, 1) != LUA_TUSERDATA || region->handle.kind != TB_REGION_VALUE)
        tb_raise(L, "call this with a colon, as in region:sum(...)");
    const tilth_value size = ask(L, region, TILTH_REGION_SIZE, 0);
    if (size.holds == TILTH_NOTHING || size.integer != region->size ||
        (uint64_t)ask(L, region, TILTH_REGION_ID, 0).integer != region->handle.id)
        tb_raise(L,
                 "an edit has changed this region, which began at tile %d, %d; ask a tile for its "
                 "region again",
                 region->first.x, region->first.y);
    return region;
}

static int measure(lua_State *L, int32_t what, tb_name_class name_class) {
    const Region *region = self(L);
    tb_reject_extra(L, 3, LUA_TSTRING, "this takes one name");
    const tilth_value value = ask(L, region, what, tb_name_argument(L, 2, name_class).id);
    if (value.holds == TILTH_NUMBER)
        lua_pushnumber(L, value.number);
    else
        lua_pushinteger(L, value.integer);
    return 1;
}

static int region_sum(lua_State *L) {
    return measure(L, TILTH_REGION_SUM, TB_QUANTITY);
}

static int region_count(lua_State *L) {
    return measure(L, TILTH_REGION_COUNT, TB_TYPE_OR_GROUP);
}

static int region_tiles(lua_State *L) {
    const Region *region = self(L);
    const tilth_point *tiles;
    uint32_t count;
    tb_check(L, tilth_region_tiles(tb_world(L), region->map, region->first.x, region->first.y,
                                   region->name, &tiles, &count));
    tb_push_tiles(L, region->map, tiles, count);
    return 1;
}

static int region_index(lua_State *L) {
    const Region *region = lua_touserdata(L, 1);
    const char *key = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "";
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL)
        return 1;
    if (strcmp(key, "id") == 0)
        lua_pushinteger(L, (lua_Integer)region->handle.id);
    else if (strcmp(key, "size") == 0)
        lua_pushinteger(L, region->size);
    else if (strcmp(key, "touches_edge") == 0)
        lua_pushboolean(L, region->touches_edge != 0);
    else
        tb_reject_key(L, "a region", "id size touches_edge", lua_upvalueindex(1));
    return 1;
}

static int region_newindex(lua_State *L) {
    tb_raise(L, "a region cannot be written; keep what belongs to it in a field of its tiles");
}

static int region_tostring(lua_State *L) {
    const Region *region = lua_touserdata(L, 1);
    lua_pushfstring(L, "%s %I of map %d", tilth_name_text(tb_world(L), region->name),
                    (lua_Integer)region->handle.id, (int)region->map);
    return 1;
}

void tb_open_regions(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"sum", region_sum}, {"count", region_count}, {"tiles", region_tiles}, {NULL, NULL}};
    static const luaL_Reg metamethods[] = {{"__index", region_index},
                                           {"__newindex", region_newindex},
                                           {"__tostring", region_tostring},
                                           {NULL, NULL}};
    static const tb_constant questions[] = {
        {"first", TILTH_REGION_FIRST}, {"id", TILTH_REGION_ID},
        {"x", TILTH_REGION_X},         {"y", TILTH_REGION_Y},
        {"size", TILTH_REGION_SIZE},   {"touches_edge", TILTH_REGION_EDGE},
        {"shade", TILTH_REGION_SHADE}, {"sum", TILTH_REGION_SUM},
        {"count", TILTH_REGION_COUNT}, {NULL, 0}};
    tb_register_table(L, TB_REGIONS, "v");
    lua_newtable(L);
    lua_newtable(L);
    luaL_setfuncs(L, methods, 0);
    luaL_setfuncs(L, metamethods, 1);
    tb_define_userdata(L, TB_REGION_VALUE);
    tb_add_constants(L, "REGION_QUESTIONS", questions);
}
