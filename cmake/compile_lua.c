/* compile_lua SOURCE NAME OUTPUT writes a file's bytecode, which loads faster than its text. */
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdio.h>

static const char script[] = "local source, name, output = ...\n"
                             "local text = assert(io.open(source, 'rb')):read('a')\n"
                             "local file = assert(io.open(output, 'wb'))\n"
                             "assert(file:write(string.dump(assert(load(text, name)))))\n"
                             "assert(file:close())";

int main(int count, char **values) {
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    luaL_loadstring(L, script);
    for (int i = 1; i < count; i++)
        lua_pushstring(L, values[i]);
    const int outcome = lua_pcall(L, count - 1, 0, 0);
    if (outcome != LUA_OK)
        fprintf(stderr, "%s\n", lua_tostring(L, -1));
    lua_close(L);
    return outcome;
}
