/* Ends a callback that runs too long. Instructions are counted, which gives the same verdict on
 * every machine; thread time is only a backstop, for instructions that are each costly. */
#ifndef TILTH_VM_BUDGET_H
#define TILTH_VM_BUDGET_H

#include "vm/runtime.h"

/* Lua's instructions are counted this many at a time. */
enum { TB_HOOK_STEP = 256 };
#include "vm/system.h"

/* Starts a new budget. `shares` is 1 for an ordinary callback and more for a setup; the allowance
 * also grows with the number of tiles in the world. */
void tb_start_budget(tb_runtime *runtime, unsigned shares);

/* Installs the hook that counts a Lua thread's instructions. While mods load, it also notes which
 * of their functions are called. */
void tb_count_instructions(const tb_runtime *runtime, lua_State *thread);

/* Charges a C function's work, in instructions. Raises if the budget is spent. */
void tb_charge(lua_State *L, uint64_t work);

/* Like lua_pcall, for the engine's own work: the running mod's budget is not charged. */
int tb_pcall_uncharged(lua_State *L, int arguments, int results);

/* Raises if the entities and timers that mods have made take more memory than mods may use. */
void tb_check_record_memory(lua_State *L);

/* Checks the clock after every 256 KiB that is allocated. Safe to call from the allocator. */
void tb_note_allocation(tb_runtime *runtime, size_t size);

#endif
