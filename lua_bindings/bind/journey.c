/* An entity's journey: starting, holding, ending and reading it. */
#include "bind/bind.h"

#include "vm/budget.h"
#include "vm/errors.h"

enum { SELF = 1, VEHICLE, WHERE };

static tilth_entity self_to_change(lua_State *L) {
    tb_need_access(L, TB_WRITE, "changing a journey");
    return tb_self_argument(L, TB_ENTITY);
}

static tilth_map_id map_of(lua_State *L, tilth_entity entity) {
    tilth_entity_info info;
    tb_check(L, tilth_entity_get_info(tb_world(L), entity, &info, sizeof info));
    return info.map;
}

/* A route is a list of places, and a place may be a list of two numbers. */
static bool is_route(lua_State *L) {
    if (!lua_istable(L, WHERE))
        return false;
    int first = tb_raw_item(L, WHERE, 1);
    lua_pop(L, 1);
    return first == LUA_TTABLE || first == LUA_TUSERDATA || first == LUA_TLIGHTUSERDATA;
}

static void follow(lua_State *L, tilth_entity entity, tilth_id vehicle, tilth_map_id map) {
    size_t count = (size_t)tb_raw_length(L, WHERE);
    tb_charge(L, 8 * (uint64_t)count);
    tilth_point *route = lua_newuserdatauv(L, count * sizeof *route, 0);
    for (size_t i = 0; i < count; i++, lua_pop(L, 1)) {
        tb_raw_item(L, WHERE, (lua_Integer)i + 1);
        route[i] = tb_point_argument(L, lua_gettop(L), map, "each step of a route");
    }
    tb_check(L, tilth_journey_follow(tb_world(L), entity, vehicle, route, (uint32_t)count));
}

/* entity:travel(vehicle, goal or route) */
int tb_entity_travel(lua_State *L) {
    tilth_entity entity = self_to_change(L);
    lua_settop(L, WHERE);
    tilth_id vehicle = tb_name_argument(L, VEHICLE, TB_VEHICLE).id;
    tilth_map_id map = map_of(L, entity);
    if (!map)
        tb_raise(L, "entity %I has no tile to set out from", (lua_Integer)entity);
    tb_charge(L, 16);
    tb_check_record_memory(L);
    if (is_route(L)) {
        follow(L, entity, vehicle, map);
        return 0;
    }
    tilth_point goal = tb_point_argument(L, WHERE, map, "a journey's goal");
    tb_check(L, tilth_journey_start(tb_world(L), entity, vehicle, &goal));
    return 0;
}

int tb_entity_hold(lua_State *L) {
    tb_check(L, tilth_journey_hold(tb_world(L), self_to_change(L),
                                   lua_isnone(L, 2) || lua_toboolean(L, 2)));
    return 0;
}

int tb_entity_stop(lua_State *L) {
    tb_check(L, tilth_journey_stop(tb_world(L), self_to_change(L)));
    return 0;
}

static void set_tile(lua_State *L, const char *key, tilth_map_id map, tilth_point point) {
    tb_push_tile(L, map, point.x, point.y);
    lua_setfield(L, -2, key);
}

void tb_push_journey(lua_State *L, tilth_entity entity) {
    tilth_journey_info info;
    tb_check(L, tilth_journey_get_info(tb_world(L), entity, &info, sizeof info));
    if (!info.vehicle) {
        lua_pushnil(L);
        return;
    }
    tilth_map_id map = map_of(L, entity);
    lua_createtable(L, 0, 8);
    lua_pushstring(L, tilth_name_text(tb_world(L), info.vehicle));
    lua_setfield(L, -2, "vehicle");
    lua_pushboolean(L, info.waiting);
    lua_setfield(L, -2, "waiting");
    lua_pushboolean(L, info.held);
    lua_setfield(L, -2, "held");
    lua_pushinteger(L, info.ahead_count);
    lua_setfield(L, -2, "steps_left");
    set_tile(L, "from", map, info.from);
    set_tile(L, "to", map, info.to);
    if (info.ahead_count > 0)
        set_tile(L, "next", map, info.ahead[0]);
}
