/* Tile handles, for code outside rules. They have the same keys as the tile of a rule, and treat
 * the map's edge in the same way. */
#include "bind/bind.h"

#include "vm/budget.h"
#include "vm/errors.h"

/* A handle's id holds the map, then `outward`, y and x. */
typedef struct Tile {
    tilth_map_id map;
    int32_t x, y;
    int outward; /* 0; or for a neighbor off the map, 1 + its direction from x, y */
} Tile;

/* Clockwise from north. */
static const struct {
    char name[12];
    int dx, dy;
} directions[] = {{"north", 0, -1}, {"northeast", 1, -1}, {"east", 1, 0},  {"southeast", 1, 1},
                  {"south", 0, 1},  {"southwest", -1, 1}, {"west", -1, 0}, {"northwest", -1, -1}};

enum { DIRECTIONS = 8, X = DIRECTIONS, Y, EXISTS, MAP, NEIGHBORS, NEIGHBORS8, KEYS };

static Tile tile_of(uint64_t id) {
    return (Tile){(tilth_map_id)(id >> 36), (int32_t)(id & 0xFFFF), (int32_t)(id >> 16 & 0xFFFF),
                  (int)((id >> 32 & 0xF) % (DIRECTIONS + 1))};
}

static Tile self(lua_State *L) {
    return tile_of(tb_self_argument(L, TB_TILE));
}

static void push(lua_State *L, Tile tile) {
    tb_push_handle(L, TB_TILE,
                   ((uint64_t)tile.map << 4 | (uint64_t)tile.outward) << 32 |
                       (uint64_t)tile.y << 16 | (uint64_t)tile.x);
}

void tb_push_tile(lua_State *L, tilth_map_id map, int32_t x, int32_t y) {
    push(L, (Tile){map, x, y, 0});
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
    const tb_handle *handle = tb_to_handle(L, index);
    if (!handle || handle->kind != TB_TILE)
        return false;
    Tile tile = tile_of(handle->id);
    place->map = tile.map;
    place->x = tile.x;
    place->y = tile.y;
    return tile.outward == 0;
}

tilth_event tb_tile_argument(lua_State *L, int index, const char *what) {
    tilth_event place = {0};
    if (!tb_to_tile(L, index, &place))
        tb_raise(L, "%s must be a tile on a map, not %s", what, tb_show(L, index));
    return place;
}

static int32_t x_of(Tile tile) {
    return tile.x + (tile.outward ? directions[tile.outward - 1].dx : 0);
}

static int32_t y_of(Tile tile) {
    return tile.y + (tile.outward ? directions[tile.outward - 1].dy : 0);
}

static Tile on_map(lua_State *L, Tile tile) {
    if (tile.outward)
        tb_raise(L, "tile %d, %d is off the map; test its exists first", x_of(tile), y_of(tile));
    return tile;
}

static Tile neighbor_of(lua_State *L, Tile tile, int direction) {
    tilth_map_info map = tb_map_info(L, on_map(L, tile).map);
    tile.outward = direction + 1;
    int32_t x = x_of(tile), y = y_of(tile);
    return x < 0 || y < 0 || x >= map.width || y >= map.height ? tile : (Tile){tile.map, x, y, 0};
}

static void push_neighbors(lua_State *L, Tile tile, int step) {
    lua_createtable(L, DIRECTIONS / step, 0);
    for (int direction = 0; direction < DIRECTIONS; direction += step) {
        push(L, neighbor_of(L, tile, direction));
        lua_rawseti(L, -2, direction / step + 1);
    }
}

static void push_key(lua_State *L, Tile tile, int word) {
    switch (word) {
    case X:
        lua_pushinteger(L, x_of(tile));
        break;
    case Y:
        lua_pushinteger(L, y_of(tile));
        break;
    case EXISTS:
        lua_pushboolean(L, !tile.outward);
        break;
    case MAP:
        tb_push_handle(L, TB_MAP, tile.map);
        break;
    case NEIGHBORS:
        push_neighbors(L, tile, 2);
        break;
    case NEIGHBORS8:
        push_neighbors(L, tile, 1);
        break;
    default:
        push(L, neighbor_of(L, tile, word));
    }
}

static void push_member(lua_State *L, Tile tile, tb_name member) {
    double value = 0;
    if (tile.outward && member.kind == TB_PROPERTY) {
        lua_pushstring(L, tilth_name_text(tb_world(L), member.id));
        tb_call(L, TB_CALL_PROPERTY_DEFAULT, 1, 1);
        lua_pushnumber(L, (float)lua_tonumber(L, -1));
        return;
    }
    if (!tile.outward || member.kind != TB_TYPES)
        tb_check(L, tilth_tile_get(tb_world(L), tile.map, tile.x, tile.y, member.id, &value));
    if (member.kind == TB_TYPES)
        lua_pushstring(L, tilth_name_text(tb_world(L), (tilth_id)value));
    else if (member.kind == TB_INTEGERS)
        lua_pushinteger(L, (lua_Integer)value);
    else
        lua_pushnumber(L, value);
}

/* Pushes the method that a contested key means to the running mod, unless it means its field. */
static bool push_contested(lua_State *L) {
    lua_pushvalue(L, 2);
    tb_call(L, TB_CALL_TILE_METHOD, 1, 1);
    return !lua_isnil(L, -1);
}

/* The upvalue of tile_index and tile_newindex maps a built-in key to its number or its method. A
 * newer key is `true` there, and so contested, if some mod has a field of that name. */
static int tile_index(lua_State *L) {
    Tile tile = self(L);
    lua_pushvalue(L, 2);
    int found = lua_rawget(L, lua_upvalueindex(1));
    if (found == LUA_TNUMBER)
        push_key(L, tile, (int)lua_tointeger(L, -1));
    else if (found == LUA_TNIL || (found == LUA_TBOOLEAN && !push_contested(L)))
        push_member(L, tile, tb_name_argument(L, 2, TB_MEMBER));
    return 1;
}

double tb_value_argument(lua_State *L, int index, tb_name member) {
    if (member.kind != TB_TYPES)
        return tb_number_argument(L, index, tilth_name_text(tb_world(L), member.id));
    return lua_isnoneornil(L, index) && member.id != TILTH_LAYER_TYPE
               ? 0
               : tb_name_argument(L, index, TB_TYPE).id;
}

static int tile_newindex(lua_State *L) {
    Tile tile = on_map(L, self(L));
    lua_pushvalue(L, 2);
    int found = lua_rawget(L, lua_upvalueindex(1));
    if (found == LUA_TBOOLEAN ? push_contested(L) : found != LUA_TNIL)
        tb_raise(L, "tile.%s cannot be written", lua_tostring(L, 2));
    tb_need_access(L, TB_WRITE, "writing a tile");
    tb_name member = tb_name_argument(L, 2, TB_MEMBER);
    tb_check(L, tilth_tile_set(tb_world(L), tile.map, tile.x, tile.y, member.id,
                               tb_value_argument(L, 3, member)));
    return 0;
}

/* Whether it has the type or group in argument 2, or any of a list there. */
static bool is(lua_State *L, Tile tile) {
    bool is_list = lua_istable(L, 2), any = false;
    lua_Integer count = is_list ? luaL_len(L, 2) : 1;
    if (count < 1)
        tb_raise(L, "this takes a name, or a list of some, as { \"a\", \"b\" }");
    for (lua_Integer i = 1; i <= count; i++) {
        int32_t result = 0;
        if (is_list) {
            tb_charge(L, 4);
            lua_geti(L, 2, i);
        }
        tilth_id name = tb_name_argument(L, is_list ? -1 : 2, TB_TYPE_OR_GROUP).id;
        lua_pop(L, is_list);
        if (!tile.outward)
            tb_check(L, tilth_tile_is(tb_world(L), tile.map, tile.x, tile.y, name, &result));
        any |= result != 0;
    }
    return any;
}

static int tile_is(lua_State *L) {
    Tile tile = self(L);
    tb_reject_extra(L, 3, LUA_TSTRING, "is takes one name, or a list of them in braces");
    lua_pushboolean(L, is(L, tile));
    return 1;
}

static int tile_count(lua_State *L) {
    Tile tile = self(L);
    tb_reject_extra(L, 3, LUA_TSTRING, "count takes one name, or a list of them in braces");
    int reach = lua_isnoneornil(L, 3) ? 4 : tb_whole_argument(L, 3, "the number of neighbors"),
        count = 0;
    tb_reject_extra(L, 4, LUA_TSTRING, "count takes one name or list, and then 4 or 8");
    tb_reject_extra(L, 4, LUA_TNUMBER, "count takes one name or list, and then 4 or 8");
    if (reach != 4 && reach != DIRECTIONS)
        tb_raise(L, "count looks at 4 or 8 neighbors, not %d", reach);
    for (int direction = 0; direction < DIRECTIONS; direction += DIRECTIONS / reach)
        count += is(L, neighbor_of(L, tile, direction));
    lua_pushinteger(L, count);
    return 1;
}

static int tile_emit(lua_State *L) {
    Tile tile = on_map(L, self(L));
    tb_need_access(L, TB_WRITE, "tile:emit");
    if (lua_gettop(L) > 2)
        tb_raise(
            L, "tile:emit takes only a name; tilth.emit(name, { tile = tile, ... }) carries more");
    tilth_event event = {
        .name = tb_name_argument(L, 2, TB_EVENT).id, .map = tile.map, .x = tile.x, .y = tile.y};
    tb_check(L, tilth_world_emit(tb_world(L), &event));
    return 0;
}

static int tile_random(lua_State *L) {
    tb_raise(L, "tile:random() is for rules; here, use math.random");
}

static int tile_tostring(lua_State *L) {
    Tile tile = self(L);
    lua_pushfstring(L, "tile %d, %d of map %d", x_of(tile), y_of(tile), (int)tile.map);
    return 1;
}

static void export_directions(lua_State *L) {
    lua_createtable(L, DIRECTIONS, 0);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        lua_createtable(L, 3, 0);
        lua_pushstring(L, directions[direction].name);
        lua_rawseti(L, -2, 1);
        lua_pushinteger(L, directions[direction].dx);
        lua_rawseti(L, -2, 2);
        lua_pushinteger(L, directions[direction].dy);
        lua_rawseti(L, -2, 3);
        lua_rawseti(L, -2, direction + 1);
    }
    tb_set_native(L, "DIRECTIONS");
}

void tb_open_tile(lua_State *L, const luaL_Reg *newer) {
    static const char words[][12] = {"x", "y", "exists", "map", "neighbors", "neighbors8"};
    static const luaL_Reg methods[] = {{"is", tile_is},
                                       {"count", tile_count},
                                       {"emit", tile_emit},
                                       {"random", tile_random},
                                       {NULL, NULL}};
    static const luaL_Reg metamethods[] = {{"__index", tile_index},
                                           {"__newindex", tile_newindex},
                                           {"__tostring", tile_tostring},
                                           {NULL, NULL}};
    lua_newtable(L);
    luaL_setfuncs(L, newer, 0);
    tb_set_native(L, "NEWER_TILE_KEYS");
    lua_newtable(L);
    lua_newtable(L);
    luaL_setfuncs(L, methods, 0);
    luaL_setfuncs(L, newer, 0);
    for (int word = 0; word < KEYS; word++) {
        lua_pushinteger(L, word);
        lua_setfield(L, -2, word < DIRECTIONS ? directions[word].name : words[word - DIRECTIONS]);
    }
    lua_pushvalue(L, -1);
    tb_set_native(L, "TILE_KEYS");
    luaL_setfuncs(L, metamethods, 1);
    tb_define_handle(L, TB_TILE);
    export_directions(L);
}
