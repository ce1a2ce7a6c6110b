/* Guarded tables, whose writes can be seen.
 *
 * To guard a table, its contents move to a hidden one. The table itself stays as an empty *facade*,
 * so that references to it stay valid, and gets a metatable of its own that reads from the contents
 * and sends writes to vm/storage/barrier.c. C code that reads a mod's table raw must see through
 * this.
 *
 * A *class* is a table that a mod uses as a metatable. It is always guarded, and its contents are
 * the real metatable of its objects, or of their contents. An object's class counts as one more
 * entry of it, whose key is a light userdata. A table with any other metatable is *fixed*: it is
 * the engine's, and is never guarded. */
#ifndef TILTH_VM_STORAGE_PROXY_H
#define TILTH_VM_STORAGE_PROXY_H

#include "vm/handle.h"

/* Items of a facade's metatable. vm/storage/key_order.c makes the last two when it needs them. */
enum { TB_ITS_GUARD = 1, TB_ITS_CONTENTS, TB_ITS_SORTED_KEYS, TB_ITS_HEAP };

#define TB_UNTRACKED UINT64_MAX

typedef struct tb_guard {
    tb_handle_kind kind;                /* TB_GUARD */
    uint32_t keys, integers, unordered; /* how many; those above 0; those with no order */
    uint32_t first_key;                 /* how many of the sorted keys have since been removed */
    uint32_t stored, labeled, walk;     /* marks: see tb_tracker */
    uint32_t call;                      /* of the host's, in which it was kept */
    uint32_t depth, owner;              /* in storage */
    bool shared;                        /* storage may reach it in more ways than one */
    bool was_asked, is_named;           /* see tb_is_named */
    bool captured, is_class, has_guarded_objects;
    uint64_t integer_sum; /* of those keys, which tells whether there are holes */
    uint64_t born;        /* the newest level when it became part of the state; or TB_UNTRACKED */
    uint64_t label, sum;  /* see vm/storage/digest.c */
} tb_guard;

/* If the value is a facade, pushes its metatable. Else gives NULL, and pushes nothing. */
static inline tb_guard *tb_open_proxy(lua_State *L, int index) {
    if (!lua_getmetatable(L, index))
        return NULL;
    lua_rawgeti(L, -1, TB_ITS_GUARD);
    tb_guard *guard = lua_touserdata(L, -1);
    bool is_facade = guard && guard->kind == TB_GUARD;
    lua_pop(L, is_facade ? 1 : 2);
    return is_facade ? guard : NULL;
}

/* NULL if the value is no facade. */
tb_guard *tb_guard_of(lua_State *L, int index);

/* The same, and pushes the table that has the entries: a facade's contents, or the value itself. */
tb_guard *tb_push_contents(lua_State *L, int index);

/* As lua_rawgeti and lua_rawlen. The length of a guarded table depends on its contents alone. */
int tb_raw_item(lua_State *L, int table, lua_Integer position);
lua_Integer tb_raw_length(lua_State *L, int table);

bool tb_is_engine_table(lua_State *L, int table);

/* Guards a table, if it is not guarded yet. Gives NULL if it is fixed. */
tb_guard *tb_guard_table(lua_State *L, int index);

static inline void tb_push_class_key(lua_State *L) {
    lua_pushlightuserdata(L, NULL);
}

/* As lua_rawget and lua_next on what tb_push_contents gave, with the class as the last entry. */
int tb_get_entry(lua_State *L, int contents);
bool tb_next_entry(lua_State *L, int contents);

/* Makes a table fit to be the value of such an entry, or raises. */
void tb_make_class(lua_State *L, int index);

/* As lua_rawset on a table that is not guarded, but takes the class key too. */
void tb_set_plain_entry(lua_State *L, int table);

/* A write to a guarded table, on the stack from a `base` up. */
enum { TB_TABLE, TB_KEY, TB_VALUE, TB_METATABLE, TB_CONTENTS, TB_OLD };

/* Raises if the entry cannot be. Else the key is as the table will hold it. */
void tb_check_entry(lua_State *L, const tb_guard *guard, int base);

/* Makes that write, and nothing else. */
void tb_put_entry(lua_State *L, tb_guard *guard, int base);

/* Whether nothing could tell two values apart. */
bool tb_is_same(lua_State *L, int a, int b);

void tb_open_proxies(lua_State *L);

#endif
