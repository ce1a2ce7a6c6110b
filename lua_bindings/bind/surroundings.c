/* The methods that find entities and tiles from a tile, and map:random_tile. */
#include "bind/bind.h"

#include "bind/tile_id.h"
#include "vm/budget.h"
#include "vm/errors.h"

#include <string.h>

static tb_tile self(lua_State *L) {
    return tb_tile_of(L, tb_self_argument(L, TB_TILE));
}

int tb_tile_count_entities(lua_State *L) {
    const tb_tile tile = self(L);
    const tilth_id kind = tb_name_argument(L, 2, TB_ENTITY_KIND).id;
    int32_t radius = 0;
    uint64_t count = 0;
    if (lua_istable(L, 3)) {
        tb_check_keys(L, 3, "count_entities", " radius ");
        radius = lua_getfield(L, 3, "radius") == LUA_TNIL
                     ? 0
                     : tb_whole_argument(L, lua_gettop(L), "a radius");
    } else if (!lua_isnoneornil(L, 3)) {
        tb_raise(L, "count_entities takes a name, and then perhaps { radius = 2 }");
    }
    if (radius < 0)
        tb_raise(L, "a radius must be a whole number from 0 up, not %d", radius);
    tb_charge(L, (uint64_t)(radius < 256 ? radius * radius : 1 << 16) / 4);
    if (tile.exists)
        tb_check(L, tilth_tile_count_entities(tb_world(L), tile.map, tile.x, tile.y, kind,
                                              (uint32_t)radius, &count));
    lua_pushinteger(L, (lua_Integer)count);
    return 1;
}

int tb_tile_entity(lua_State *L) {
    const tb_tile tile = self(L);
    const tilth_id kind = tb_name_argument(L, 2, TB_ENTITY_KIND).id;
    tilth_entity found = 0;
    tb_reject_extra(L, 3, LUA_TSTRING, "entity takes one name");
    tb_reject_extra(L, 3, LUA_TTABLE, "entity looks at one tile; tilth.entities takes a radius");
    if (tile.exists)
        tb_check(L, tilth_tile_entity(tb_world(L), tile.map, tile.x, tile.y, kind, &found));
    if (found)
        tb_push_handle(L, TB_ENTITY, found);
    else
        lua_pushnil(L);
    return 1;
}

static int give_tile(lua_State *L, tilth_map_id map, tilth_point tile) {
    if (tile.x < 0)
        lua_pushnil(L);
    else
        tb_push_tile(L, map, tile.x, tile.y);
    return 1;
}

static int climb(lua_State *L, bool down) {
    tb_self_argument(L, TB_TILE);
    const tilth_event tile = tb_tile_argument(L, 1, "this");
    const tilth_id member = tb_name_argument(L, 2, TB_QUANTITY).id;
    const int32_t neighbors =
        lua_isnoneornil(L, 3) ? 4 : tb_whole_argument(L, 3, "the number of neighbors");
    tilth_point best;
    tb_check(L, tilth_tile_uphill(tb_world(L), tile.map, tile.x, tile.y, member, neighbors, down,
                                  &best));
    return give_tile(L, tile.map, best);
}

int tb_tile_uphill(lua_State *L) {
    return climb(L, false);
}

int tb_tile_downhill(lua_State *L) {
    return climb(L, true);
}

/* That of the mod whose file makes the call, as with math.random. */
static tilth_id calling_stream(lua_State *L) {
    lua_Debug frame;
    const char *file = tb_find_mod_frame(L, 1, &frame) >= 0 ? frame.source + 1 : "tilth";
    lua_pushlstring(L, file, strcspn(file, "/"));
    return tb_id_argument(L, -1);
}

static tilth_id name_option(lua_State *L, const char *key, tb_name_class name_class) {
    return lua_getfield(L, 2, key) == LUA_TNIL ? 0 : tb_name_argument(L, -1, name_class).id;
}

int tb_map_random_tile(lua_State *L) {
    const tilth_map_id map = (tilth_map_id)tb_self_argument(L, TB_MAP);
    const tilth_id stream = calling_stream(L);
    tilth_id is = 0, having = 0;
    bool empty = false;
    uint64_t before, after;
    tilth_point tile;
    tb_need_access(L, TB_WRITE, "map:random_tile");
    if (lua_gettop(L) > 2 && !lua_isnil(L, 2)) {
        if (!lua_istable(L, 2))
            tb_raise(L, "random_tile takes a table, as { is = \"grass\", empty = true }, not %s",
                     tb_show(L, 2));
        tb_check_keys(L, 2, "random_tile", " is having empty ");
        is = name_option(L, "is", TB_TYPE_OR_GROUP);
        having = name_option(L, "having", TB_QUANTITY);
        empty = lua_getfield(L, 2, "empty") != LUA_TNIL && lua_toboolean(L, -1);
    }
    tb_check(L, tilth_random_get_position(tb_world(L), stream, &before));
    tb_check(L, tilth_map_random_tile(tb_world(L), map, stream, is, having, empty, &tile));
    tb_check(L, tilth_random_get_position(tb_world(L), stream, &after));
    tb_charge(L, 4 * (after - before));
    return give_tile(L, map, tile);
}
