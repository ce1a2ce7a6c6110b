/* Makes the operator .. spell floats with tb_float_to_text, by adding to a chunk's bytecode. */
#ifndef TILTH_VM_BYTECODE_CONCATENATION_H
#define TILTH_VM_BYTECODE_CONCATENATION_H

#include "vm/runtime.h"

/* Pushes the new dump as a string. The old is from lua_dump, with its debug information. */
void tb_push_rewritten_concatenations(lua_State *L, uint8_t *dump, size_t size);

/* After the metatable of numbers is made. */
void tb_open_concatenation(lua_State *L);

#endif
