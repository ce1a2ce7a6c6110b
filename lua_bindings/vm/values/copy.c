/* Copies tables. Each is listed as it is met and filled in later, so depth costs no stack. */
#include "vm/values/copy.h"

#include "vm/budget.h"
#include "vm/storage/proxy.h"

/* shallow_copy(original, into) */
static int native_shallow_copy(lua_State *L) {
    lua_Integer size = 0;
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    if (!lua_istable(L, 2)) {
        for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1))
            size++;
        lua_createtable(L, 0, (int)size);
        lua_replace(L, 2);
    }
    for (lua_pushnil(L); lua_next(L, 1); lua_rawset(L, 2)) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
    }
    lua_pushinteger(L, size);
    return 2;
}

enum { COPIES = 2, WAITING, ORIGINAL, COPY, CONTENTS, KEY, VALUE };

/* Replaces the table on top by its copy, which is still empty if it is new. */
static void find_copy(lua_State *L, lua_Integer *waiting) {
    const int original = lua_gettop(L);
    lua_pushvalue(L, original);
    if (lua_rawget(L, COPIES) == LUA_TNIL) {
        int items = 0, keys = 0;
        tb_push_contents(L, original);
        for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
            ++*(lua_isinteger(L, -2) && lua_tointeger(L, -2) == items + 1 ? &items : &keys);
        tb_charge(L, 16 + 8 * ((uint64_t)items + (uint64_t)keys));
        lua_createtable(L, items, keys);
        lua_pushvalue(L, original);
        lua_pushvalue(L, -2);
        lua_rawset(L, COPIES);
        lua_pushvalue(L, original);
        lua_rawseti(L, WAITING, ++*waiting);
    }
    lua_replace(L, original);
    lua_settop(L, original);
}

/* deep_copy(value) */
static int native_deep_copy(lua_State *L) {
    lua_Integer waiting = 0;
    lua_settop(L, 1);
    if (!lua_istable(L, 1))
        return 1;
    lua_createtable(L, 0, 4);
    lua_createtable(L, 4, 0);
    lua_pushvalue(L, 1);
    find_copy(L, &waiting);
    for (lua_replace(L, 1); waiting > 0; lua_settop(L, WAITING)) {
        lua_rawgeti(L, WAITING, waiting--);
        lua_pushvalue(L, ORIGINAL);
        lua_rawget(L, COPIES);
        tb_push_contents(L, ORIGINAL);
        for (lua_pushnil(L); lua_next(L, CONTENTS); lua_rawset(L, COPY)) {
            if (lua_istable(L, VALUE))
                find_copy(L, &waiting);
            lua_pushvalue(L, KEY);
            lua_insert(L, VALUE);
        }
    }
    lua_settop(L, 1);
    return 1;
}

void tb_open_copying(lua_State *L) {
    static const luaL_Reg natives[] = {
        {"shallow_copy", native_shallow_copy}, {"deep_copy", native_deep_copy}, {NULL, NULL}};
    tb_add_natives(L, natives);
}
