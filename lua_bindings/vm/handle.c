/* Creates handles, and interns them in the weak table TB_HANDLES. */
#include "vm/handle.h"

const char *tb_handle_name(tb_handle_kind kind) {
    static const char names[][12] = {[TB_MAP] = "map",
                                     [TB_TILE] = "tile",
                                     [TB_VARIABLES] = "variables",
                                     [TB_ENTITY] = "entity",
                                     [TB_COMPONENT_ACCESSOR] = "component",
                                     [TB_LIST_ACCESSOR] = "list"};
    return names[kind];
}

void tb_define_handle(lua_State *L, tb_handle_kind kind) {
    lua_pushstring(L, tb_handle_name(kind));
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, "__name");
    lua_setfield(L, -2, "__metatable");
    lua_rawseti(L, LUA_REGISTRYINDEX, TB_METATABLES - (int)kind);
}

void tb_push_handle(lua_State *L, tb_handle_kind kind, uint64_t id) {
    lua_Integer key = (lua_Integer)((uint64_t)kind << TB_HANDLE_ID_BITS | id);
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_HANDLES);
    if (lua_rawgeti(L, -1, key) == LUA_TNIL) {
        lua_pop(L, 1);
        tb_handle *handle = lua_newuserdatauv(L, sizeof *handle, 0);
        *handle = (tb_handle){kind, id};
        lua_rawgeti(L, LUA_REGISTRYINDEX, TB_METATABLES - (int)kind);
        lua_setmetatable(L, -2);
        lua_pushvalue(L, -1);
        lua_rawseti(L, -3, key);
    }
    lua_remove(L, -2);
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
