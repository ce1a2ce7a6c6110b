/* map:path and map:nearest, and defining vehicles, whose path options those can reuse. */
#include "bind/bind.h"

#include "vm/budget.h"
#include "vm/errors.h"

#include <float.h>
#include <math.h>

enum { SELF = 1, OPTIONS = 2 };

static int32_t coordinate(lua_State *L, int table, int position, const char *what) {
    const char *key = position == 1 ? "x" : "y";
    if (tb_raw_item(L, table, position) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_getfield(L, table, key);
    }
    if (lua_isnil(L, -1))
        tb_raise(L, "%s must be a tile or { x, y }, but has no %s", what, key);
    int32_t value = tb_whole_argument(L, lua_gettop(L), key);
    lua_pop(L, 1);
    return value;
}

tilth_point tb_point_argument(lua_State *L, int index, tilth_map_id map, const char *what) {
    const tb_handle handle = tb_to_handle(L, index);
    if (lua_istable(L, index)) {
        int32_t x = coordinate(L, index, 1, what);
        return (tilth_point){x, coordinate(L, index, 2, what)};
    }
    if (handle.kind != TB_TILE)
        tb_raise(L, "%s must be a tile or { x, y }, not %s", what, tb_show(L, index));
    tilth_event place = tb_tile_argument(L, index, what);
    if (place.map != map)
        tb_raise(L, "%s is %s, but must be on map %d", what, tb_show(L, index), (int)map);
    return (tilth_point){place.x, place.y};
}

/* Leaves the value on the stack. */
static bool given(lua_State *L, const char *key) {
    return lua_getfield(L, OPTIONS, key) != LUA_TNIL;
}

static tilth_id quantity_argument(lua_State *L, const char *what) {
    tb_name member = tb_name_argument(L, lua_gettop(L), TB_MEMBER);
    if (member.kind == TB_TYPES)
        tb_raise(L, "%s must name a field or property, not the layer %s", what,
                 tb_show(L, lua_gettop(L)));
    return member.id;
}

static tilth_path_options options_argument(lua_State *L) {
    tilth_path_options options;
    bool stays = false;
    tilth_path_options_init(&options, sizeof options);
    if (given(L, "vehicle")) {
        tilth_id vehicle = tb_name_argument(L, lua_gettop(L), TB_VEHICLE).id;
        lua_rawgeti(L, LUA_REGISTRYINDEX, TB_VEHICLES);
        if (lua_rawgeti(L, -1, vehicle) != LUA_TUSERDATA)
            tb_raise(L, "the vehicle \"%s\" is no longer declared",
                     tilth_name_text(tb_world(L), vehicle));
        options = *(const tilth_path_options *)lua_touserdata(L, -1);
    }
    if (given(L, "cost"))
        options.cost = quantity_argument(L, "cost");
    if (given(L, "moves")) {
        int32_t moves = tb_whole_argument(L, lua_gettop(L), "moves");
        if (moves != 4 && moves != 8)
            tb_raise(L, "moves must be 4 or 8, not %d", moves);
        options.moves = (uint32_t)moves;
    }
    if (given(L, "reach")) {
        int32_t reach = tb_whole_argument(L, lua_gettop(L), "reach");
        if (reach < 0)
            tb_raise(L, "reach cannot be negative, as %d is", reach);
        options.reach = (uint32_t)reach;
        stays = reach == 0;
    }
    if (given(L, "max_cost")) {
        double most = tb_number_argument(L, lua_gettop(L), "max_cost");
        if (!(most >= 0))
            tb_raise(L, "max_cost must be 0 or more, not %s", tb_show(L, lua_gettop(L)));
        options.max_cost = isinf(most) ? 0 : most;
        stays = stays || most == 0;
    }
    /* To the core, 0 is no limit. */
    options.max_cost = stays ? DBL_MIN : options.max_cost;
    lua_settop(L, OPTIONS);
    return options;
}

static tilth_map_id begin(lua_State *L, const char *call, const char *words) {
    tilth_map_id map = (tilth_map_id)tb_self_argument(L, TB_MAP);
    tb_map_info(L, map);
    lua_settop(L, OPTIONS);
    if (!lua_istable(L, OPTIONS))
        tb_raise(L, "%s takes a table such as { from = { 0, 0 }, ... }, not %s", call,
                 tb_show(L, OPTIONS));
    tb_check_keys(L, OPTIONS, call, words);
    return map;
}

static tilth_point end_argument(lua_State *L, tilth_map_id map, const char *key) {
    given(L, key);
    return tb_point_argument(L, lua_gettop(L), map, key);
}

/* The real work depends on caches, so the charge is by the length of the path. The time limit
 * covers the rest. */
static void charge(lua_State *L, const tilth_path *path) {
    tb_charge(L, 256 + 16 * (uint64_t)path->count);
}

int tb_map_path(lua_State *L) {
    tilth_map_id map = begin(L, "map:path", " from to vehicle cost moves reach max_cost ");
    tilth_point from = end_argument(L, map, "from"), to = end_argument(L, map, "to");
    tilth_path_options options = options_argument(L);
    tilth_path path;
    tb_check(L, tilth_path_find(tb_world(L), map, &from, &to, &options, &path));
    charge(L, &path);
    if (path.count == 0) {
        lua_pushnil(L);
        return 1;
    }
    lua_createtable(L, (int)path.count, 0);
    for (uint32_t i = 0; i < path.count; i++) {
        tb_push_tile(L, map, path.tiles[i].x, path.tiles[i].y);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_pushnumber(L, path.cost);
    return 2;
}

int tb_map_nearest(lua_State *L) {
    tilth_map_id map =
        begin(L, "map:nearest", " from is having vehicle cost moves reach max_cost ");
    tilth_point from = end_argument(L, map, "from");
    tilth_id is = given(L, "is") ? tb_name_argument(L, lua_gettop(L), TB_TYPE_OR_GROUP).id : 0;
    tilth_id having = given(L, "having") ? quantity_argument(L, "having") : 0;
    if (!is && !having)
        tb_raise(L, "map:nearest needs something to look for: is, having, or both");
    tilth_path_options options = options_argument(L);
    tilth_path path;
    tb_check(L, tilth_path_nearest(tb_world(L), map, &from, is, having, &options, &path));
    charge(L, &path);
    if (path.count == 0) {
        lua_pushnil(L);
        return 1;
    }
    tb_push_tile(L, map, path.tiles[path.count - 1].x, path.tiles[path.count - 1].y);
    lua_pushnumber(L, path.cost);
    lua_pushinteger(L, (lua_Integer)path.count - 1);
    return 3;
}

/* define_vehicle(name, options), which Lua has checked. */
static int native_define_vehicle(lua_State *L) {
    tilth_vehicle_options options;
    tilth_id id;
    tilth_vehicle_options_init(&options, sizeof options);
    options.speed = (float)tb_number_option(L, OPTIONS, "speed", 0);
    options.enter = tb_id_option(L, OPTIONS, "enter");
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_VEHICLES);
    tilth_path_options *path = lua_newuserdatauv(L, sizeof *path, 0);
    tilth_path_options_init(path, sizeof *path);
    path->cost = tb_id_option(L, OPTIONS, "cost");
    path->moves = (uint32_t)tb_number_option(L, OPTIONS, "moves", path->moves);
    path->reach = (uint32_t)tb_number_option(L, OPTIONS, "reach", 0);
    path->max_cost = tb_number_option(L, OPTIONS, "max_cost", 0);
    tb_check(L, tilth_define_vehicle(tb_world(L), lua_tostring(L, 1), &options, path, &id));
    lua_rawseti(L, -2, id);
    return 0;
}

static int native_define_deposit(lua_State *L) {
    tilth_id vehicle = tb_id_argument(L, 1), field = tb_id_option(L, OPTIONS, "field");
    tb_check(L, tilth_define_deposit(tb_world(L), vehicle, field,
                                     tb_number_option(L, OPTIONS, "amount", 0)));
    return 0;
}

void tb_open_paths(lua_State *L) {
    static const luaL_Reg natives[] = {{"define_vehicle", native_define_vehicle},
                                       {"define_deposit", native_define_deposit},
                                       {NULL, NULL}};
    tb_register_table(L, TB_VEHICLES, NULL);
    tb_add_natives(L, natives);
}
