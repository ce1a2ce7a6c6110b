/* Lua, by way of pointers into a copy that the library opens for itself. Linked in the usual way,
 * its calls would go to any other Lua that the host has, such as the LuaJIT of LOVE. The build
 * includes this before each file, where the system has dlopen and a shared Lua. */
#ifndef TILTH_VM_PRIVATE_LUA_H
#define TILTH_VM_PRIVATE_LUA_H

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

/* One that is missing from this list or the next fails to link. */
// clang-format off
#define TB_LUA_FUNCTIONS(X) \
    X(luaL_addlstring) X(luaL_addvalue) X(luaL_argerror) X(luaL_buffinit) X(luaL_checkany) \
    X(luaL_checkinteger) X(luaL_checklstring) X(luaL_checknumber) X(luaL_checkstack) \
    X(luaL_checktype) X(luaL_error) X(luaL_getmetafield) X(luaL_getsubtable) X(luaL_len) \
    X(luaL_loadbufferx) X(luaL_newmetatable) X(luaL_optinteger) X(luaL_optlstring) \
    X(luaL_optnumber) X(luaL_prepbuffsize) X(luaL_pushresult) X(luaL_requiref) X(luaL_setfuncs) \
    X(luaL_tolstring) X(luaL_typeerror) X(lua_absindex) X(lua_callk) X(lua_close) \
    X(lua_compare) X(lua_concat) X(lua_copy) X(lua_createtable) X(lua_error) X(lua_gc) \
    X(lua_getfield) X(lua_getglobal) X(lua_gethookcount) X(lua_geti) X(lua_getinfo) \
    X(lua_getiuservalue) X(lua_getmetatable) X(lua_getstack) X(lua_gettable) X(lua_gettop) \
    X(lua_getupvalue) X(lua_isinteger) X(lua_isstring) X(lua_newstate) X(lua_newthread) \
    X(lua_newuserdatauv) X(lua_next) X(lua_pcallk) X(lua_pushboolean) X(lua_pushcclosure) \
    X(lua_pushfstring) X(lua_pushinteger) X(lua_pushlightuserdata) X(lua_pushlstring) \
    X(lua_pushnil) X(lua_pushnumber) X(lua_pushstring) X(lua_pushvalue) X(lua_pushvfstring) \
    X(lua_rawequal) X(lua_rawget) X(lua_rawgeti) X(lua_rawgetp) X(lua_rawlen) X(lua_rawset) \
    X(lua_rawseti) X(lua_rawsetp) X(lua_resume) X(lua_rotate) X(lua_setfield) X(lua_setglobal) \
    X(lua_sethook) X(lua_seti) X(lua_setiuservalue) X(lua_setmetatable) X(lua_settop) \
    X(lua_toboolean) X(lua_tocfunction) X(lua_tointegerx) X(lua_tolstring) X(lua_tonumberx) \
    X(lua_touserdata) X(lua_type) X(lua_typename) X(lua_xmove) X(luaopen_base) X(luaopen_debug) \
    X(luaopen_math) X(luaopen_string) X(luaopen_table) X(luaopen_utf8) X(lua_dump) \
    X(lua_iscfunction) X(lua_isnumber) X(lua_setupvalue) X(lua_settable) X(lua_getlocal) \
    X(lua_setlocal)
// clang-format on

#define TB_POINTER_TO(name) __typeof__(name) *name; // NOLINT(bugprone-macro-parentheses)
struct tb_lua_functions {
    TB_LUA_FUNCTIONS(TB_POINTER_TO)
};

/* Written once, by tb_open_lua. */
extern __attribute__((visibility("hidden"))) struct tb_lua_functions tb_lua;

#define TB_PRIVATE(name) (tb_lua.name)
#define luaL_addlstring TB_PRIVATE(luaL_addlstring)
#define luaL_addvalue TB_PRIVATE(luaL_addvalue)
#define luaL_argerror TB_PRIVATE(luaL_argerror)
#define luaL_buffinit TB_PRIVATE(luaL_buffinit)
#define luaL_checkany TB_PRIVATE(luaL_checkany)
#define luaL_checkinteger TB_PRIVATE(luaL_checkinteger)
#define luaL_checklstring TB_PRIVATE(luaL_checklstring)
#define luaL_checknumber TB_PRIVATE(luaL_checknumber)
#define luaL_checkstack TB_PRIVATE(luaL_checkstack)
#define luaL_checktype TB_PRIVATE(luaL_checktype)
#define luaL_error TB_PRIVATE(luaL_error)
#define luaL_getmetafield TB_PRIVATE(luaL_getmetafield)
#define luaL_getsubtable TB_PRIVATE(luaL_getsubtable)
#define luaL_len TB_PRIVATE(luaL_len)
#define luaL_loadbufferx TB_PRIVATE(luaL_loadbufferx)
#define luaL_newmetatable TB_PRIVATE(luaL_newmetatable)
#define luaL_optinteger TB_PRIVATE(luaL_optinteger)
#define luaL_optlstring TB_PRIVATE(luaL_optlstring)
#define luaL_optnumber TB_PRIVATE(luaL_optnumber)
#define luaL_prepbuffsize TB_PRIVATE(luaL_prepbuffsize)
#define luaL_pushresult TB_PRIVATE(luaL_pushresult)
#define luaL_requiref TB_PRIVATE(luaL_requiref)
#define luaL_setfuncs TB_PRIVATE(luaL_setfuncs)
#define luaL_tolstring TB_PRIVATE(luaL_tolstring)
#define luaL_typeerror TB_PRIVATE(luaL_typeerror)
#define lua_absindex TB_PRIVATE(lua_absindex)
#define lua_callk TB_PRIVATE(lua_callk)
#define lua_close TB_PRIVATE(lua_close)
#define lua_compare TB_PRIVATE(lua_compare)
#define lua_concat TB_PRIVATE(lua_concat)
#define lua_copy TB_PRIVATE(lua_copy)
#define lua_createtable TB_PRIVATE(lua_createtable)
#define lua_error TB_PRIVATE(lua_error)
#define lua_gc TB_PRIVATE(lua_gc)
#define lua_getfield TB_PRIVATE(lua_getfield)
#define lua_getglobal TB_PRIVATE(lua_getglobal)
#define lua_gethookcount TB_PRIVATE(lua_gethookcount)
#define lua_geti TB_PRIVATE(lua_geti)
#define lua_getinfo TB_PRIVATE(lua_getinfo)
#define lua_getiuservalue TB_PRIVATE(lua_getiuservalue)
#define lua_getmetatable TB_PRIVATE(lua_getmetatable)
#define lua_getstack TB_PRIVATE(lua_getstack)
#define lua_gettable TB_PRIVATE(lua_gettable)
#define lua_gettop TB_PRIVATE(lua_gettop)
#define lua_getupvalue TB_PRIVATE(lua_getupvalue)
#define lua_isinteger TB_PRIVATE(lua_isinteger)
#define lua_isstring TB_PRIVATE(lua_isstring)
#define lua_newstate TB_PRIVATE(lua_newstate)
#define lua_newthread TB_PRIVATE(lua_newthread)
#define lua_newuserdatauv TB_PRIVATE(lua_newuserdatauv)
#define lua_next TB_PRIVATE(lua_next)
#define lua_pcallk TB_PRIVATE(lua_pcallk)
#define lua_pushboolean TB_PRIVATE(lua_pushboolean)
#define lua_pushcclosure TB_PRIVATE(lua_pushcclosure)
#define lua_pushfstring TB_PRIVATE(lua_pushfstring)
#define lua_pushinteger TB_PRIVATE(lua_pushinteger)
#define lua_pushlightuserdata TB_PRIVATE(lua_pushlightuserdata)
#define lua_pushlstring TB_PRIVATE(lua_pushlstring)
#define lua_pushnil TB_PRIVATE(lua_pushnil)
#define lua_pushnumber TB_PRIVATE(lua_pushnumber)
#define lua_pushstring TB_PRIVATE(lua_pushstring)
#define lua_pushvalue TB_PRIVATE(lua_pushvalue)
#define lua_pushvfstring TB_PRIVATE(lua_pushvfstring)
#define lua_rawequal TB_PRIVATE(lua_rawequal)
#define lua_rawget TB_PRIVATE(lua_rawget)
#define lua_rawgeti TB_PRIVATE(lua_rawgeti)
#define lua_rawgetp TB_PRIVATE(lua_rawgetp)
#define lua_rawlen TB_PRIVATE(lua_rawlen)
#define lua_rawset TB_PRIVATE(lua_rawset)
#define lua_rawseti TB_PRIVATE(lua_rawseti)
#define lua_rawsetp TB_PRIVATE(lua_rawsetp)
#define lua_resume TB_PRIVATE(lua_resume)
#define lua_rotate TB_PRIVATE(lua_rotate)
#define lua_setfield TB_PRIVATE(lua_setfield)
#define lua_setglobal TB_PRIVATE(lua_setglobal)
#define lua_sethook TB_PRIVATE(lua_sethook)
#define lua_seti TB_PRIVATE(lua_seti)
#define lua_setiuservalue TB_PRIVATE(lua_setiuservalue)
#define lua_setmetatable TB_PRIVATE(lua_setmetatable)
#define lua_settop TB_PRIVATE(lua_settop)
#define lua_toboolean TB_PRIVATE(lua_toboolean)
#define lua_tocfunction TB_PRIVATE(lua_tocfunction)
#define lua_tointegerx TB_PRIVATE(lua_tointegerx)
#define lua_tolstring TB_PRIVATE(lua_tolstring)
#define lua_tonumberx TB_PRIVATE(lua_tonumberx)
#define lua_touserdata TB_PRIVATE(lua_touserdata)
#define lua_type TB_PRIVATE(lua_type)
#define lua_typename TB_PRIVATE(lua_typename)
#define lua_xmove TB_PRIVATE(lua_xmove)
#define lua_dump TB_PRIVATE(lua_dump)
#define lua_iscfunction TB_PRIVATE(lua_iscfunction)
#define lua_isnumber TB_PRIVATE(lua_isnumber)
#define lua_setupvalue TB_PRIVATE(lua_setupvalue)
#define lua_settable TB_PRIVATE(lua_settable)
#define lua_getlocal TB_PRIVATE(lua_getlocal)
#define lua_setlocal TB_PRIVATE(lua_setlocal)
#define luaopen_base TB_PRIVATE(luaopen_base)
#define luaopen_debug TB_PRIVATE(luaopen_debug)
#define luaopen_math TB_PRIVATE(luaopen_math)
#define luaopen_string TB_PRIVATE(luaopen_string)
#define luaopen_table TB_PRIVATE(luaopen_table)
#define luaopen_utf8 TB_PRIVATE(luaopen_utf8)

#endif
