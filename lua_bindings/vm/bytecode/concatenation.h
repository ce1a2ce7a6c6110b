/* Rewrites a chunk's bytecode so that the operator .. formats floats with tb_float_to_text. */
#ifndef TILTH_VM_BYTECODE_CONCATENATION_H
#define TILTH_VM_BYTECODE_CONCATENATION_H

#include "vm/runtime.h"

/* Pushes the rewritten bytecode as a string. `dump` is from lua_dump, with debug information. */
void tb_push_rewritten_concatenations(lua_State *L, uint8_t *dump, size_t size);

/* Call this after tb_open_math, which gives numbers their metatable. */
void tb_open_concatenation(lua_State *L);

#endif
