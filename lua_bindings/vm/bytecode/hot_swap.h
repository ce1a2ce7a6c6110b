/* What session/hot_swap.lua needs of Lua: which functions loading called, and a way to give a
 * closure other code. */
#ifndef TILTH_VM_BYTECODE_HOT_SWAP_H
#define TILTH_VM_BYTECODE_HOT_SWAP_H

#include "vm/runtime.h"

void tb_open_hot_swap(lua_State *L);

#endif
