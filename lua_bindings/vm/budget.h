/* Ends a callback that runs too long. Instructions are counted, which gives the same verdict on
 * every machine; thread time is only a backstop, for instructions that are each costly. */
#ifndef TILTH_VM_BUDGET_H
#define TILTH_VM_BUDGET_H

#include "vm/runtime.h"

/* `shares` is how many allowances the callback gets for each million tiles in the world. */
void tb_start_budget(tb_runtime *runtime, unsigned shares);

/* On a clock that only goes forward. */
double tb_seconds_now(void);

/* Starts counting on a thread. */
void tb_count_instructions(const tb_runtime *runtime, lua_State *thread);

/* Charges a C function's work, in instructions. Raises if the budget is spent. */
void tb_charge(lua_State *L, uint64_t work);

/* As lua_pcall, for work of the engine's own. */
int tb_pcall_uncharged(lua_State *L, int arguments, int results);

/* Raises if mods have filled the core with more than they may, in entities and timers. */
void tb_check_record_memory(lua_State *L);

/* Safe to call from the allocator. */
void tb_note_allocation(tb_runtime *runtime, size_t size);

#endif
