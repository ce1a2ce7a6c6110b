/* Finds the mods' state in Lua: whatever their functions, globals and storage can reach. Such a
 * table or function is *tracked*, and stays so.
 *
 * A tracked table is guarded. Lua has no barrier for upvalues, so those that a function may assign
 * are *watched*: TB_WATCHED has their last values, and a sweep compares them. */
#ifndef TILTH_VM_STORAGE_TRACKING_H
#define TILTH_VM_STORAGE_TRACKING_H

#include "vm/runtime.h"

/* Tracks a value and all that it reaches. If memory runs out, the next call finishes the work. */
void tb_track(lua_State *L, int index);

/* Logs the upvalues that have changed, and tracks their new values. */
void tb_sweep_upvalues(lua_State *L);

/* Sets a watched upvalue to the value on top, which it pops, so that no sweep finds a change. */
void tb_reset_upvalue(lua_State *L, int function, int upvalue);

void tb_open_tracking(lua_State *L);

#endif
