/* Lua's standard library, made repeatable and bounded. */
#ifndef TILTH_VM_SANDBOX_LIBRARY_H
#define TILTH_VM_SANDBOX_LIBRARY_H

#include "vm/runtime.h"

/* Each changes the state's global tables, from which sandbox.lua picks what mods may use. */
void tb_open_wrappers(lua_State *L);
void tb_open_patterns(lua_State *L);
void tb_open_math(lua_State *L);
void tb_open_sort(lua_State *L);

/* Opens the standard libraries with all of those changes, and `require` for the bindings' Lua. */
void tb_open_library(lua_State *L);

#endif
