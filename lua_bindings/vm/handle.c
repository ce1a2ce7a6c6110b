/* Creates handles, and interns them in a weak table. An array in front of that keeps recent ones
 * alive, and is quicker to search. Tiles have a pair of their own, which soon stops changing, so
 * that the collector passes it by. */
#include "vm/handle.h"

const char *tb_handle_name(tb_handle_kind kind) {
    static const char names[][12] = {[TB_MAP] = "map",
                                     [TB_TILE] = "tile",
                                     [TB_VARIABLES] = "variables",
                                     [TB_ENTITY] = "entity",
                                     [TB_COMPONENT_ACCESSOR] = "component",
                                     [TB_LIST_ACCESSOR] = "list",
                                     [TB_REGION_VALUE] = "region"};
    return names[kind];
}

void tb_define_handle(lua_State *L, tb_handle_kind kind) {
    lua_pushstring(L, tb_handle_name(kind));
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, "__name");
    lua_setfield(L, -2, "__metatable");
    lua_rawseti(L, LUA_REGISTRYINDEX, TB_METATABLES + (int)kind);
}

/* Leaves the weak table under the handle. */
static void intern(lua_State *L, tb_handle_kind kind, uint64_t id, lua_Integer key) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, kind == TB_TILE ? TB_TILES : TB_HANDLES);
    if (lua_rawgeti(L, -1, key) == LUA_TNIL) {
        lua_pop(L, 1);
        tb_handle *handle = lua_newuserdatauv(L, sizeof *handle, kind == TB_ENTITY);
        *handle = (tb_handle){kind, id};
        lua_rawgeti(L, LUA_REGISTRYINDEX, TB_METATABLES + (int)kind);
        lua_setmetatable(L, -2);
        lua_pushvalue(L, -1);
        lua_rawseti(L, -3, key);
    }
}

void tb_push_handle(lua_State *L, tb_handle_kind kind, uint64_t id) {
    /* A tile's id has its x, y and map in its three lowest parts. */
    const uint64_t slot = kind == TB_TILE
                              ? (id + (id >> 16) * 128 + (id >> 32) * 4099) % TB_RECENT_TILE_COUNT
                              : (id + kind * UINT64_C(2039)) % TB_RECENT_HANDLE_COUNT;
    const uint64_t key = (uint64_t)kind << TB_HANDLE_ID_BITS | id;
    uint64_t *recent =
        &tb_runtime_of(L)->recent[slot + (kind == TB_TILE ? 0 : TB_RECENT_TILE_COUNT)];
    lua_rawgeti(L, LUA_REGISTRYINDEX, kind == TB_TILE ? TB_RECENT_TILES : TB_RECENT_HANDLES);
    if (*recent == key) {
        lua_rawgeti(L, -1, (lua_Integer)slot + 1);
        lua_replace(L, -2);
        return;
    }
    /* Lua hashes an integer by its remainder, on which the rows of a map would pile up. */
    intern(L, kind, id, (lua_Integer)(kind == TB_TILE ? key * UINT64_C(0x9E3779B97F4A7C15) : key));
    lua_pushvalue(L, -1);
    lua_rawseti(L, -4, (lua_Integer)slot + 1);
    *recent = key;
    lua_copy(L, -1, -3);
    lua_pop(L, 2);
}

const tb_handle *tb_to_handle(lua_State *L, int index) {
    const tb_handle *handle = lua_type(L, index) == LUA_TUSERDATA ? lua_touserdata(L, index) : NULL;
    return handle && handle->kind < TB_HANDLE_KINDS ? handle : NULL;
}

void tb_check_list(lua_State *L, int index) {
    const tb_handle *accessor = lua_touserdata(L, index);
    if (!accessor || accessor->kind != TB_LIST_ACCESSOR)
        luaL_checktype(L, index, LUA_TTABLE);
}

void tb_open_handles(lua_State *L) {
    tb_register_table(L, TB_TILES, "v");
    tb_register_table(L, TB_HANDLES, "v");
    lua_createtable(L, TB_RECENT_TILE_COUNT, 0);
    lua_rawseti(L, LUA_REGISTRYINDEX, TB_RECENT_TILES);
    lua_createtable(L, TB_RECENT_HANDLE_COUNT, 0);
    lua_rawseti(L, LUA_REGISTRYINDEX, TB_RECENT_HANDLES);
}
