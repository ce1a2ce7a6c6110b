/* Finds what a function does with its first parameter. */
#ifndef TILTH_VM_BYTECODE_PARAMETER_H
#define TILTH_VM_BYTECODE_PARAMETER_H

#include "vm/runtime.h"

typedef char tb_key[8];

/* Sets a bit for each of the keys that the function reads, as in `event.tile`. False if it may do
 * anything else with the parameter, such as keep it, write to it or pass it on. */
bool tb_find_keys_read(lua_State *L, int function, const tb_key *keys, uint32_t count,
                       uint32_t *bits);

#endif
