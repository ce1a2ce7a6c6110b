/* Tile handles, for code outside rules. They have the same keys as the tile of a rule, and treat
 * the map's edge in the same way. */
#include "bind/bind.h"

#include "bind/sums.h"
#include "vm/budget.h"
#include "vm/errors.h"

/* Clockwise from north. */
static const char directions[TB_DIRECTIONS][12] = {"north", "northeast", "east", "southeast",
                                                   "south", "southwest", "west", "northwest"};

enum { X = TB_DIRECTIONS, Y, EXISTS, MAP, NEIGHBORS, NEIGHBORS8, KEYS };

static tb_tile self(lua_State *L) {
    return tb_tile_of(L, tb_self_argument(L, TB_TILE));
}

static _Noreturn void reject_off_map(lua_State *L, tb_tile tile) {
    tb_raise(L, "tile %d, %d is off the map; test its exists first", tile.x, tile.y);
}

static tb_tile on_map(lua_State *L, tb_tile tile) {
    if (!tile.exists)
        reject_off_map(L, tile);
    return tile;
}

static inline void push_at(lua_State *L, const tilth_map_info *map, const tb_tile *tile,
                           tilth_point offset) {
    const int64_t x = (int64_t)tile->x + offset.x, y = (int64_t)tile->y + offset.y;
    if (x >= 0 && y >= 0 && x < map->width && y < map->height)
        tb_push_tile(L, tile->map, (int32_t)x, (int32_t)y);
    else
        tb_push_any_tile(L, tb_tile_at(map, *tile, offset.x, offset.y));
}

static void push_neighbor(lua_State *L, const tb_tile *tile, tilth_point offset) {
    const tilth_map_info map = tb_map_info(L, tile->map);
    push_at(L, &map, tile, offset);
}

static void push_neighbors(lua_State *L, const tb_tile *tile, int step) {
    const tilth_map_info map = tb_map_info(L, tile->map);
    lua_createtable(L, TB_DIRECTIONS / step, 0);
    for (int direction = 0, index = 1; direction < TB_DIRECTIONS; direction += step) {
        push_at(L, &map, tile, tb_direction(direction));
        lua_rawseti(L, -2, index++);
    }
}

static void push_key(lua_State *L, tb_tile tile, int word) {
    switch (word) {
    case X:
        lua_pushinteger(L, tb_place_of(L, tile).x);
        break;
    case Y:
        lua_pushinteger(L, tb_place_of(L, tile).y);
        break;
    case EXISTS:
        lua_pushboolean(L, tile.exists);
        break;
    case MAP:
        tb_push_handle(L, TB_MAP, tile.map);
        break;
    case NEIGHBORS:
        push_neighbors(L, &tile, 2);
        break;
    case NEIGHBORS8:
        push_neighbors(L, &tile, 1);
        break;
    default:
        push_neighbor(L, &tile, tb_direction(word));
    }
}

static void push_member(lua_State *L, tb_tile tile, tb_name member) {
    double value = 0;
    if (!tile.exists && member.kind >= TB_PROPERTY) {
        lua_pushstring(L, tilth_name_text(tb_world(L), member.id));
        tb_call(L, TB_CALL_PROPERTY_DEFAULT, 1, 1);
        value = (float)lua_tonumber(L, -1);
    } else if (tile.exists || member.kind != TB_TYPES) {
        if (!tile.has_base)
            reject_off_map(L, tile);
        tb_check(
            L, tilth_tile_get(tb_world(L), tile.map, tile.base.x, tile.base.y, member.id, &value));
    }
    if (member.kind == TB_TYPES)
        lua_pushstring(L, tilth_name_text(tb_world(L), (tilth_id)value));
    else
        tb_push_number_of(L, member, value);
}

/* Pushes the method that a contested key means to the running mod, unless it means its field. */
static bool push_contested(lua_State *L) {
    lua_pushvalue(L, 2);
    tb_call(L, TB_CALL_NEWER_METHOD, 1, 1);
    return !lua_isnil(L, -1);
}

/* The table of keys maps a built-in key to its number or its method. A
 * newer key is `true` there, and so contested, if some mod has a field of that name. */
static int tile_index(lua_State *L, uint64_t id) {
    const char *text = tb_text_at(L, 2);
    const tb_cached_key key = tb_find_key(L, TB_TILE, 2, text);
    if (key.word >= 0)
        push_key(L, tb_tile_of(L, id), key.word);
    else if (key.word == TB_METHOD)
        lua_pushcfunction(L, key.method);
    else if (key.word == TB_NOT_BUILT_IN || !push_contested(L))
        push_member(L, tb_tile_of(L, id), tb_find_name(L, 2, text, TB_MEMBER));
    return 1;
}

double tb_value_argument(lua_State *L, int index, tb_name member) {
    if (member.kind != TB_TYPES)
        return tb_number_argument(L, index, tilth_name_text(tb_world(L), member.id));
    return lua_isnoneornil(L, index) && member.id != TILTH_LAYER_TYPE
               ? 0
               : tb_name_argument(L, index, TB_TYPE).id;
}

static int tile_newindex(lua_State *L, uint64_t id) {
    tb_tile tile = on_map(L, tb_tile_of(L, id));
    const char *text = tb_text_at(L, 2);
    const int word = tb_find_key(L, TB_TILE, 2, text).word;
    if (word == TB_CONTESTED ? push_contested(L) : word != TB_NOT_BUILT_IN)
        tb_raise(L, "tile.%s cannot be written", text);
    tb_need_access(L, TB_WRITE, "writing a tile");
    tb_name member = tb_find_name(L, 2, text, TB_MEMBER);
    tb_check(L, tilth_tile_set(tb_world(L), tile.map, tile.x, tile.y, member.id,
                               tb_value_argument(L, 3, member)));
    return 0;
}

static int tile_is(lua_State *L) {
    tb_tile tile = self(L);
    tb_reject_extra(L, 3, LUA_TSTRING, "is takes one name, or a list of them in braces");
    tilth_id one;
    lua_pushboolean(L, tb_tile_has_type(L, tile, tb_types_argument(L, 2, &one)));
    return 1;
}

static int tile_at(lua_State *L) {
    tb_tile tile = self(L);
    int32_t dx = tb_whole_argument(L, 2, "dx");
    push_neighbor(L, &tile, (tilth_point){dx, tb_whole_argument(L, 3, "dy")});
    return 1;
}

static int tile_emit(lua_State *L) {
    tb_tile tile = on_map(L, self(L));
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
    tb_tile tile = self(L);
    lua_pushfstring(L, "tile %d, %d of map %d", tile.x, tile.y, (int)tile.map);
    return 1;
}

static void export_directions(lua_State *L) {
    lua_createtable(L, TB_DIRECTIONS, 0);
    for (int direction = 0; direction < TB_DIRECTIONS; direction++) {
        lua_createtable(L, 3, 0);
        lua_pushstring(L, directions[direction]);
        lua_rawseti(L, -2, 1);
        lua_pushinteger(L, tb_direction(direction).x);
        lua_rawseti(L, -2, 2);
        lua_pushinteger(L, tb_direction(direction).y);
        lua_rawseti(L, -2, 3);
        lua_rawseti(L, -2, direction + 1);
    }
    tb_set_native(L, "DIRECTIONS");
}

void tb_open_tile(lua_State *L) {
    static const char words[][12] = {"x", "y", "exists", "map", "neighbors", "neighbors8"};
    static const luaL_Reg methods[] = {{"is", tile_is},
                                       {"count", tb_tile_count},
                                       {"emit", tile_emit},
                                       {"random", tile_random},
                                       {NULL, NULL}};
    /* These give way to a mod's own field of the name. */
    static const luaL_Reg newer[] = {{"at", tile_at},
                                     {"sum", tb_tile_sum},
                                     {"swap", tb_tile_swap},
                                     {"give", tb_tile_give},
                                     {"count_entities", tb_tile_count_entities},
                                     {"entity", tb_tile_entity},
                                     {"region", tb_tile_region},
                                     {"uphill", tb_tile_uphill},
                                     {"downhill", tb_tile_downhill},
                                     {NULL, NULL}};
    static const tb_constant shapes[] = {{"square", TILTH_SHAPE_SQUARE},
                                         {"diamond", TILTH_SHAPE_DIAMOND},
                                         {"disc", TILTH_SHAPE_DISC},
                                         {NULL, 0}};
    static const tb_handle_class own = {tile_index, tile_newindex, tile_tostring, NULL};
    lua_newtable(L);
    luaL_setfuncs(L, newer, 0);
    tb_set_native(L, "NEWER_TILE_KEYS");
    tb_define_handle(L, TB_TILE, &own);
    luaL_setfuncs(L, methods, 0);
    luaL_setfuncs(L, newer, 0);
    for (int word = 0; word < KEYS; word++) {
        lua_pushinteger(L, word);
        lua_setfield(L, -2, word < TB_DIRECTIONS ? directions[word] : words[word - TB_DIRECTIONS]);
    }
    tb_set_native(L, "TILE_KEYS");
    export_directions(L);
    tb_add_constants(L, "SHAPES", shapes);
}
