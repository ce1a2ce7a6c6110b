/* One order for table keys on every machine: false, true, numbers, strings by their bytes, then
 * handles by kind and id. Also the pairs and next that keep to it. */
#ifndef TILTH_VM_STORAGE_KEY_ORDER_H
#define TILTH_VM_STORAGE_KEY_ORDER_H

#include "vm/storage/proxy.h"

/* Whether a value has a place in that order. */
bool tb_is_ordered(lua_State *L, int index);

/* Pushes a list of the table's keys in order, leaving out those that have none, and gives its
 * length. `left_out` is set to whether there were any. */
lua_Integer tb_push_sorted_keys(lua_State *L, int table, bool *left_out);

/* Before a write that adds a key to a guarded table or removes one, keeps its order up to date. */
void tb_note_key(lua_State *L, tb_guard *guard, int base);

void tb_open_key_order(lua_State *L);

#endif
