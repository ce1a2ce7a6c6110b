/* The write barrier: every write to a guarded table comes here. */
#ifndef TILTH_STATE_BARRIER_H
#define TILTH_STATE_BARRIER_H

#include "runtime/facade.h"

/* As lua_rawset, for any table, and for the class key too. */
void tb_raw_set(lua_State *L, int table);

/* The same, to put back an old value: nothing is refused, and nothing logged. */
void tb_undo_entry(lua_State *L, int table);

/* Opens all of state/. */
void tb_open_state(lua_State *L);

#endif
