/* Loads the bindings' own Lua modules, which reach C through the module `native`. */
#ifndef TILTH_VM_NATIVE_H
#define TILTH_VM_NATIVE_H

#include "vm/runtime.h"

void tb_open_native(lua_State *L);

/* The bindings' own Lua, which the build puts in the library; NULL if there is no such module. */
const char *tb_embedded_module(const char *name, size_t *size);

#endif
