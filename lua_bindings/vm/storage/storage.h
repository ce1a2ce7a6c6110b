/* Checks writes to tilth.storage, which accepts only what can be saved, up to a size limit. */
#ifndef TILTH_VM_STORAGE_STORAGE_H
#define TILTH_VM_STORAGE_STORAGE_H

#include "vm/storage/proxy.h"

/* Call this before writing a tracked value to a table that is marked as stored. Raises if the write
 * is not allowed, and otherwise marks the tables that it adds. Returns whether storage may grow. */
bool tb_check_stored_write(lua_State *L, const tb_guard *guard, int base, bool undoing);

/* Whether some mod now has more than max_storage. */
bool tb_is_storage_full(lua_State *L);

void tb_open_storage(lua_State *L);

#endif
