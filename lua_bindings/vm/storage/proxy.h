/* Guarded tables: those whose writes go through the write barrier.
 *
 * To guard a table, its contents move to a hidden one. The table itself stays as an empty *proxy*,
 * so that references to it stay valid, and gets a metatable that reads from the contents and sends
 * writes to barrier.c. Raw access from C must use the functions below.
 *
 * A *class* is a table that a mod uses as a metatable. It is always guarded, and its contents are
 * the real metatable of its objects, or of their contents. An object's class counts as one more
 * entry of it, under the *class key*, a null pointer. A table with any other metatable is an
 * *engine table*, and is never guarded. */
#ifndef TILTH_VM_STORAGE_PROXY_H
#define TILTH_VM_STORAGE_PROXY_H

#include "vm/handle.h"

/* Array slots of a proxy's metatable. key_order.c fills the last two when it needs them. */
enum { TB_ITS_GUARD = 1, TB_ITS_CONTENTS, TB_ITS_SORTED_KEYS, TB_ITS_HEAP };

#define TB_UNTRACKED UINT64_MAX

/* The bookkeeping of one guarded table. */
typedef struct tb_guard {
    tb_handle_kind kind;                /* TB_GUARD */
    uint32_t keys, integers, unordered; /* counts of keys: all, positive integers, unsortable */
    uint32_t first_key;                 /* how many of the sorted keys have since been removed */
    uint32_t stored, labeled, walk;     /* generation marks; see tb_tracker */
    uint32_t call;                      /* the transcript.call in which it was first tracked */
    uint32_t depth, owner;              /* in storage: steps from the root, and which mod's it is */
    bool shared;                        /* storage may reach it by more than one path */
    bool was_asked, is_named;           /* see tb_is_named */
    bool captured, is_class, has_guarded_objects;
    uint64_t integer_sum; /* of the integer keys, which tells whether there are holes */
    uint64_t born;        /* the newest undo level when it was tracked, or TB_UNTRACKED */
    uint64_t label, sum;  /* see vm/storage/digest.c */
} tb_guard;

/* If the value is a proxy, pushes its metatable. Otherwise returns NULL, and pushes nothing. */
static inline tb_guard *tb_push_proxy_metatable(lua_State *L, int index) {
    if (!lua_getmetatable(L, index))
        return NULL;
    lua_rawgeti(L, -1, TB_ITS_GUARD);
    tb_guard *guard = lua_type(L, -1) == LUA_TUSERDATA ? lua_touserdata(L, -1) : NULL;
    bool is_proxy = guard && guard->kind == TB_GUARD;
    lua_pop(L, is_proxy ? 1 : 2);
    return is_proxy ? guard : NULL;
}

/* Returns NULL if the value is not a proxy. */
tb_guard *tb_guard_of(lua_State *L, int index);

/* The same, and pushes the table that has the entries: a proxy's contents, or the value itself. */
tb_guard *tb_push_contents(lua_State *L, int index);

/* Like lua_rawgeti and lua_rawlen. The length of a guarded table depends on its contents alone. */
int tb_raw_item(lua_State *L, int table, lua_Integer position);
lua_Integer tb_raw_length(lua_State *L, int table);

bool tb_is_engine_table(lua_State *L, int table);

/* Guards a table, if it is not guarded yet. Returns NULL for an engine table. */
tb_guard *tb_guard_table(lua_State *L, int index);

static inline void tb_push_class_key(lua_State *L) {
    lua_pushlightuserdata(L, NULL);
}

/* Whether the value is that key, which also stands for nil in the undo log. */
static inline bool tb_is_marker(lua_State *L, int index) {
    return lua_islightuserdata(L, index) && !lua_touserdata(L, index);
}

/* Like lua_rawget and lua_next on what tb_push_contents gave, with the class as the last entry. */
int tb_get_entry(lua_State *L, int contents);
bool tb_next_entry(lua_State *L, int contents);

/* Prepares a table to be used as a class, or raises if it cannot be one. */
void tb_make_class(lua_State *L, int index);

/* Like lua_rawset on a table that is not guarded, but takes the class key too. */
void tb_set_plain_entry(lua_State *L, int table);

/* The stack slots that describe a write to a guarded table, as offsets from a `base`. */
enum { TB_TABLE, TB_KEY, TB_VALUE, TB_METATABLE, TB_CONTENTS, TB_OLD };

/* Raises if the key is not allowed. Turns a float key that is whole into an integer, as Lua
 * does. */
void tb_check_entry(lua_State *L, const tb_guard *guard, int base);

/* Performs the write without logging or checking it. */
void tb_put_entry(lua_State *L, tb_guard *guard, int base);

/* Whether two values are indistinguishable: 1 differs from 1.0 and 0.0 from -0.0, and NaN equals
 * NaN. */
bool tb_is_same(lua_State *L, int a, int b);

void tb_open_proxies(lua_State *L);

#endif
