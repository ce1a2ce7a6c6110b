/* Finds the globals that a file names, far sooner than compiler/globals.lua finds their lines. */
#ifndef TILTH_VM_BYTECODE_GLOBALS_H
#define TILTH_VM_BYTECODE_GLOBALS_H

#include "vm/runtime.h"

void tb_open_globals(lua_State *L);

#endif
