/* The check that what rules captured at load has not changed. compiler/captures.lua makes the list.
 */
#ifndef TILTH_VM_STORAGE_CAPTURES_H
#define TILTH_VM_STORAGE_CAPTURES_H

#include "vm/runtime.h"

/* After a mod's function that may have written. Raises if there is a change. */
void tb_check_captures(lua_State *L);

void tb_open_captures(lua_State *L);

#endif
