/* The write barrier: every write to a guarded table comes here. */
#ifndef TILTH_VM_STORAGE_BARRIER_H
#define TILTH_VM_STORAGE_BARRIER_H

#include "vm/storage/proxy.h"

/* As lua_rawset, for any table, and for the class key too. */
void tb_raw_set(lua_State *L, int table);

/* The same, to put back an old value: nothing is refused, and nothing logged. */
void tb_undo_entry(lua_State *L, int table);

/* Opens all of state/. */
void tb_open_barrier(lua_State *L);

#endif
