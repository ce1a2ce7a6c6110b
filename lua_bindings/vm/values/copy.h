/* The functions of the module `native` that copy tables. */
#ifndef TILTH_VM_VALUES_COPY_H
#define TILTH_VM_VALUES_COPY_H

#include "vm/runtime.h"

void tb_open_copying(lua_State *L);

#endif
