/* Opens Lua's standard libraries, and replaces the parts that are not repeatable or bounded. */
#include "vm/sandbox/library.h"

#include "vm/bytecode/concatenation.h"
#include "vm/bytecode/dump.h"
#include "vm/bytecode/globals.h"
#include "vm/bytecode/hot_swap.h"
#include "vm/storage/key_order.h"

#include <lualib.h>

void tb_open_library(lua_State *L) {
    const luaL_Reg libraries[] = {{LUA_GNAME, luaopen_base},        {LUA_TABLIBNAME, luaopen_table},
                                  {LUA_STRLIBNAME, luaopen_string}, {LUA_MATHLIBNAME, luaopen_math},
                                  {LUA_UTF8LIBNAME, luaopen_utf8},  {LUA_DBLIBNAME, luaopen_debug}};
    for (size_t i = 0; i < sizeof libraries / sizeof *libraries; i++) {
        luaL_requiref(L, libraries[i].name, libraries[i].func, 1);
        lua_pop(L, 1);
    }
    tb_open_proxies(L);
    tb_open_wrappers(L);
    tb_open_key_order(L);
    tb_open_patterns(L);
    tb_open_math(L);
    tb_open_concatenation(L);
    tb_open_sort(L);
    tb_open_dumps(L);
    tb_open_globals(L);
    tb_open_hot_swap(L);
}
