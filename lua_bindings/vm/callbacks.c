/* Keeps the callbacks in the Lua registry, and calls them. */
#include "vm/callbacks.h"

#include "vm/budget.h"

#include <string.h>

#define KEY_OF(id, key) key,
static const char keys[][24] = {TB_EACH_CALLBACK(KEY_OF)};

static void insert_callback(lua_State *L, tb_callback callback, int arguments) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_CALLBACKS + (int)callback);
    lua_insert(L, -arguments - 1);
}

void tb_call(lua_State *L, tb_callback callback, int arguments, int results) {
    insert_callback(L, callback, arguments);
    lua_call(L, arguments, results);
}

void tb_call_uncharged(lua_State *L, tb_callback callback, int arguments) {
    insert_callback(L, callback, arguments);
    if (tb_pcall_uncharged(L, arguments, 1) != LUA_OK)
        lua_error(L);
}

void tb_check_callbacks(lua_State *L) {
    for (int callback = 0; callback < TB_CALLBACK_COUNT; callback++, lua_pop(L, 1))
        if (lua_rawgeti(L, LUA_REGISTRYINDEX, TB_CALLBACKS + callback) != LUA_TFUNCTION)
            luaL_error(L, "no module has set the callback %s", keys[callback]);
}

static int native_set_callbacks(lua_State *L) {
    for (lua_pushnil(L); lua_next(L, 1);) {
        int callback = 0;
        while (strcmp(keys[callback], lua_tostring(L, -2)) != 0)
            if (++callback == TB_CALLBACK_COUNT)
                return luaL_error(L, "there is no callback %s", lua_tostring(L, -2));
        lua_rawseti(L, LUA_REGISTRYINDEX, TB_CALLBACKS + callback);
    }
    return 0;
}

void tb_open_callbacks(lua_State *L) {
    static const luaL_Reg natives[] = {{"set_callbacks", native_set_callbacks}, {NULL, NULL}};
    tb_add_natives(L, natives);
}
