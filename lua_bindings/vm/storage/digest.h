/* What storage reaches, how large that is, and its digest. TB_STORAGE has each mod's table by name.
 *
 * A table is marked as *stored* by a survey, or when it is put in a stored one. It stays so until
 * the next survey, even if it is taken out; so only a survey can tell for sure that a table is in
 * storage. */
#ifndef TILTH_VM_STORAGE_DIGEST_H
#define TILTH_VM_STORAGE_DIGEST_H

#include "vm/storage/proxy.h"

/* What an entry counts toward max_storage, besides its text. */
enum { TB_ENTRY_SIZE = 16 };

/* Walks all of storage. */
void tb_scan_storage(lua_State *L);

/* Before a write to a labeled table, while changes are tracked. */
void tb_note_change(lua_State *L, int base);

/* Pushes the name that storage knows a class by. Gives false, and pushes nil, if it has none. */
bool tb_push_class_name(lua_State *L, int index);

/* Whether storage holds that table by its name too, and not by its contents: loading made it, and
 * it has functions. */
bool tb_is_named(lua_State *L, int index);

void tb_open_digest(lua_State *L);

#endif
