/* Checks that the values which rules captured at load have not changed. compiler/captures.lua lists
 * them. */
#ifndef TILTH_VM_STORAGE_CAPTURES_H
#define TILTH_VM_STORAGE_CAPTURES_H

#include "vm/runtime.h"

/* Call this after a mod's function that may write. Raises if a captured value has changed. */
void tb_check_captures(lua_State *L);

void tb_open_captures(lua_State *L);

#endif
