/* Serializes Lua values, for storage, timers and locals. docs/internals/save-format.md describes
 * the bytes. */
#ifndef TILTH_VM_VALUES_ENCODING_H
#define TILTH_VM_VALUES_ENCODING_H

#include "vm/runtime.h"

void tb_open_encoding(lua_State *L);

#endif
