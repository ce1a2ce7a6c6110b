/* Inspects and rewrites the bytecode that lua_dump writes for a function. */
#ifndef TILTH_VM_BYTECODE_DUMP_H
#define TILTH_VM_BYTECODE_DUMP_H

#include "vm/runtime.h"

enum { TB_MAX_UPVALUES = 256 };

/* Pushes the dump of a Lua function as a userdata, and returns the place after its header. */
uint8_t *tb_push_dump(lua_State *L, int function, bool strips);

/* Marks the upvalues, counted from 0, that a Lua function or one nested in it assigns. */
void tb_find_assigned(lua_State *L, int function, bool assigned[TB_MAX_UPVALUES]);

void tb_open_dumps(lua_State *L);

#endif
