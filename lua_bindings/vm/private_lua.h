/* Calls Lua through pointers into a copy that the library opens with dlopen. The one reason: a host
 * may have another Lua in its process, such as the LuaJIT of LOVE, and ordinary linking would bind
 * our calls to that one. Where the system has glibc and a shared Lua, the build defines
 * TB_LUA_LIBRARY and includes this before each file. Elsewhere Lua is linked as usual. */
#ifndef TILTH_VM_PRIVATE_LUA_H
#define TILTH_VM_PRIVATE_LUA_H

/* Must come before any call of Lua. Returns an error message, or NULL. */
const char *tb_open_lua(void);

#ifdef TB_LUA_LIBRARY

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

/* A function that is missing from this list fails to link. */
// clang-format off
#define TB_LUA_FUNCTIONS(X) \
    X(luaL_addlstring) X(luaL_addvalue) X(luaL_argerror) X(luaL_buffinit) X(luaL_checkany) \
    X(luaL_checkinteger) X(luaL_checklstring) X(luaL_checknumber) X(luaL_checkstack) \
    X(luaL_checktype) X(luaL_error) X(luaL_getmetafield) X(luaL_getsubtable) X(luaL_len) \
    X(luaL_loadbufferx) X(luaL_optinteger) X(luaL_optlstring) \
    X(luaL_optnumber) X(luaL_prepbuffsize) X(luaL_pushresult) X(luaL_requiref) X(luaL_setfuncs) \
    X(luaL_tolstring) X(luaL_typeerror) X(lua_absindex) X(lua_callk) X(lua_compare) \
    X(lua_concat) X(lua_copy) X(lua_createtable) X(lua_dump) X(lua_error) X(lua_gc) \
    X(lua_getfield) X(lua_getglobal) X(lua_gethookmask) X(lua_geti) X(lua_getinfo) \
    X(lua_getiuservalue) X(lua_getlocal) X(lua_getmetatable) X(lua_getstack) X(lua_gettable) \
    X(lua_gettop) X(lua_getupvalue) X(lua_iscfunction) X(lua_isinteger) X(lua_isnumber) \
    X(lua_isstring) X(lua_newstate) X(lua_newthread) X(lua_newuserdatauv) X(lua_next) \
    X(lua_pcallk) X(lua_pushboolean) X(lua_pushcclosure) X(lua_pushfstring) X(lua_pushinteger) \
    X(lua_pushlightuserdata) X(lua_pushlstring) X(lua_pushnil) X(lua_pushnumber) \
    X(lua_pushstring) X(lua_pushvalue) X(lua_pushvfstring) X(lua_rawequal) X(lua_rawget) \
    X(lua_rawgeti) X(lua_rawgetp) X(lua_rawlen) X(lua_rawset) X(lua_rawseti) X(lua_rawsetp) \
    X(lua_resume) X(lua_rotate) X(lua_setfield) X(lua_setglobal) X(lua_sethook) X(lua_seti) \
    X(lua_setiuservalue) X(lua_setlocal) X(lua_setmetatable) X(lua_settable) X(lua_settop) \
    X(lua_setupvalue) X(lua_toboolean) X(lua_tocfunction) X(lua_tointegerx) X(lua_tolstring) \
    X(lua_tonumberx) X(lua_topointer) X(lua_touserdata) X(lua_type) X(lua_typename) \
    X(lua_upvalueid) X(lua_xmove) X(luaopen_base) \
    X(luaopen_debug) X(luaopen_math) X(luaopen_string) X(luaopen_table) X(luaopen_utf8)
// clang-format on

#define TB_POINTER_TO(name) __typeof__(name) *name; // NOLINT(bugprone-macro-parentheses)

struct tb_lua_functions {
    TB_LUA_FUNCTIONS(TB_POINTER_TO)
};

/* Written once, by tb_open_lua. */
extern __attribute__((visibility("hidden"))) struct tb_lua_functions tb_lua;

/* CMake writes this from the list: `#define lua_next (tb_lua.lua_next)`, and so on. */
#include "private_lua_macros.h"

#endif
#endif
