/* One order for table keys on every machine: false, true, numbers, strings by their bytes, then
 * handles by kind and id. Also the versions of pairs and next that follow it. */
#ifndef TILTH_VM_STORAGE_KEY_ORDER_H
#define TILTH_VM_STORAGE_KEY_ORDER_H

#include "vm/storage/proxy.h"

/* Whether a value can be sorted in that order; tables and functions cannot. */
bool tb_is_ordered(lua_State *L, int index);

/* Pushes a sorted list of the table's keys, and returns its length. Keys that cannot be sorted are
 * left out, and set `left_out`. */
lua_Integer tb_push_sorted_keys(lua_State *L, int table, bool *left_out);

/* Updates a guarded table's cached order, before a write that adds or removes a key. */
void tb_note_key(lua_State *L, tb_guard *guard, int base);

void tb_open_key_order(lua_State *L);

#endif
