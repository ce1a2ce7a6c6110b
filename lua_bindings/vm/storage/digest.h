/* Finds what storage reaches, how large that is, and its digest, which stands for it in the world's
 * hash. TB_STORAGE has each mod's table by name.
 *
 * A table is marked as *stored* by a scan, or when it is put in a stored table. The mark stays
 * until the next scan, even if the table is taken out; so only a scan can tell for sure that a
 * table is in storage. */
#ifndef TILTH_VM_STORAGE_DIGEST_H
#define TILTH_VM_STORAGE_DIGEST_H

#include "vm/storage/proxy.h"

/* What an entry counts toward max_storage, besides its text. */
enum { TB_ENTRY_SIZE = 16 };

/* Walks all of storage, and recomputes the marks, sizes and digest. */
void tb_scan_storage(lua_State *L);

/* Logs a write to a labeled table before it happens, so that the digest can be updated without a
 * scan. */
void tb_note_change(lua_State *L, int base);

/* Pushes the name that storage knows a class by. Returns false, and pushes nil, if it has none. */
bool tb_push_class_name(lua_State *L, int index);

/* Whether storage refers to this table by name and does not save its contents. That is so if
 * loading made it and it holds functions. */
bool tb_is_named(lua_State *L, int index);

void tb_open_digest(lua_State *L);

#endif
