/* Lua's standard library, made repeatable and bounded. */
#ifndef TILTH_VM_SANDBOX_LIBRARY_H
#define TILTH_VM_SANDBOX_LIBRARY_H

#include "vm/runtime.h"

/* Each replaces functions in the state's global tables, from which globals.lua picks what mods may
 * use. */
void tb_open_wrappers(lua_State *L);
void tb_open_patterns(lua_State *L);
void tb_open_math(lua_State *L);
void tb_open_sort(lua_State *L);

/* Opens the standard libraries with all of those changes. */
void tb_open_library(lua_State *L);

#endif
