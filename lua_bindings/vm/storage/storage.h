/* What storage takes: all that can be saved, and nothing else. */
#ifndef TILTH_VM_STORAGE_STORAGE_H
#define TILTH_VM_STORAGE_STORAGE_H

#include "vm/storage/proxy.h"

/* Before a write to a table that is marked as stored, of a value that is kept. Raises if the write
 * is not allowed, and else marks what it brings in. Gives whether storage may grow by it. */
bool tb_check_stored_write(lua_State *L, const tb_guard *guard, int base, bool undoing);

/* Whether some mod now has more than max_storage. */
bool tb_is_storage_full(lua_State *L);

void tb_open_storage(lua_State *L);

#endif
