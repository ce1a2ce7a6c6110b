/* The write barrier: every write to a guarded table comes here. */
#ifndef TILTH_VM_STORAGE_BARRIER_H
#define TILTH_VM_STORAGE_BARRIER_H

#include "vm/storage/proxy.h"

/* Like lua_rawset, for any table, and for the class key too. */
void tb_raw_set(lua_State *L, int table);

/* The same for an undo: the write is neither checked nor logged. */
void tb_undo_entry(lua_State *L, int table);

/* Opens the barrier and the modules that it uses. */
void tb_open_barrier(lua_State *L);

#endif
