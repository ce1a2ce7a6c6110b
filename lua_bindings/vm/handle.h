/* A handle is a userdata that names a map, tile or entity by id, so it can be stored and outlives a
 * reload. Handles of one kind and id are the same value, so they compare and index as plain values
 * do. The only other userdata that mods see are accessors and regions, which cannot be stored. */
#ifndef TILTH_VM_HANDLE_H
#define TILTH_VM_HANDLE_H

#include "vm/runtime.h"

/* The first few are saved in storage, so their numbers never change. */
typedef enum tb_handle_kind {
    TB_NO_HANDLE,
    TB_MAP = 1,
    TB_TILE = 2,
    TB_VARIABLES = 3,
    TB_ENTITY = 4,
    TB_HANDLE_KINDS,
    TB_COMPONENT_ACCESSOR = TB_HANDLE_KINDS, /* is made as a handle is */
    TB_LIST_ACCESSOR,                        /* the rest are full userdata that start with one */
    TB_GUARD,                                /* a tb_guard, which no mod sees */
    TB_REGION_VALUE
} tb_handle_kind;

enum { TB_HANDLE_ID_BITS = 61 };

typedef struct tb_handle {
    tb_handle_kind kind;
    uint64_t id;
} tb_handle;

/* A light userdata is the kind and id times an odd number, since Lua hashes it by its remainder, on
 * which the rows of a map would pile up. */
#define TB_SCRAMBLE UINT64_C(0x9E3779B97F4A7C15)
#define TB_UNSCRAMBLE UINT64_C(0xF1DE83E19937733D)
enum { TB_LIGHT_ID_BITS = 8 * sizeof(uintptr_t) - (64 - TB_HANDLE_ID_BITS) };
#define TB_ALL_HANDLES_ARE_LIGHT (sizeof(uintptr_t) == sizeof(uint64_t))

/* A narrow pointer has room for only the low bits of each part of an id: a tile's x, y and map, and
 * a component's name and entity. */
static inline uint64_t tb_widen_id(tb_handle_kind kind, uint64_t bits) {
    if (TB_ALL_HANDLES_ARE_LIGHT)
        return bits;
    return kind == TB_TILE ? (bits & 0xFFF) | (bits >> 12 & 0xFFF) << 16 | bits >> 24 << 36
           : kind == TB_COMPONENT_ACCESSOR ? (bits & 0x7FF) | bits >> 11 << 20
                                           : bits;
}

static inline tb_handle tb_light_handle(const void *pointer) {
    const uintptr_t key = (uintptr_t)pointer * (uintptr_t)TB_UNSCRAMBLE;
    const tb_handle_kind kind = (tb_handle_kind)(key >> TB_LIGHT_ID_BITS);
    return (tb_handle){kind, tb_widen_id(kind, key & (((uintptr_t)1 << TB_LIGHT_ID_BITS) - 1))};
}

/* What any value is: TB_NO_HANDLE, unless it is a userdata of one of the kinds. */
static inline tb_handle tb_userdata_of(lua_State *L, int index) {
    const void *pointer = lua_touserdata(L, index);
    return pointer && !lua_islightuserdata(L, index) ? *(const tb_handle *)pointer
                                                     : tb_light_handle(pointer);
}

/* The same, but only for what can be stored. */
static inline tb_handle tb_to_handle(lua_State *L, int index) {
    const tb_handle handle = tb_userdata_of(L, index);
    return handle.kind < TB_HANDLE_KINDS ? handle : (tb_handle){TB_NO_HANDLE, 0};
}

void tb_push_handle(lua_State *L, tb_handle_kind kind, uint64_t id);

/* What the handles of one kind do. Only the first two are needed, and they get its id. */
typedef struct tb_handle_class {
    int (*index)(lua_State *L, uint64_t id), (*newindex)(lua_State *L, uint64_t id);
    lua_CFunction tostring, pairs;
} tb_handle_class;

/* Sets that, and pushes an empty table for the kind's built-in keys. */
void tb_define_handle(lua_State *L, tb_handle_kind kind, const tb_handle_class *own);

/* Where that table is, in the functions of a class and in one from tb_push_with_keys. */
#define TB_KEYS_OF(kind) lua_upvalueindex(kind)
void tb_push_with_keys(lua_State *L, lua_CFunction function);

/* What that table has under a key: a number from 0 up, a C function, `true` or nothing. */
enum { TB_METHOD = -1, TB_CONTESTED = -2, TB_NOT_BUILT_IN = -3 };
tb_cached_key tb_find_key_slowly(lua_State *L, tb_handle_kind kind, int index, const char *text);

static inline const char *tb_text_at(lua_State *L, int index) {
    return lua_type(L, index) == LUA_TSTRING ? lua_tostring(L, index) : NULL;
}

/* `text` is what tb_text_at gives for the index. */
static inline tb_cached_key tb_find_key(lua_State *L, tb_handle_kind kind, int index,
                                        const char *text) {
    const tb_cached_key *cached = &tb_runtime_of(L)->key_cache[tb_cache_slot(text, kind)];
    return cached->text == text && cached->kind == (int)kind
               ? *cached
               : tb_find_key_slowly(L, kind, index, text);
}

/* Pops a table, and makes it the metatable of a kind of full userdata. */
void tb_define_userdata(lua_State *L, tb_handle_kind kind);

void tb_open_handles(lua_State *L);

/* Raises unless the argument is a table, or the accessor of a list. */
void tb_check_list(lua_State *L, int index);

static inline const char *tb_handle_name(tb_handle_kind kind) {
    static const char names[][12] = {
        [TB_NO_HANDLE] = "userdata", [TB_MAP] = "map",
        [TB_TILE] = "tile",          [TB_VARIABLES] = "variables",
        [TB_ENTITY] = "entity",      [TB_COMPONENT_ACCESSOR] = "component",
        [TB_LIST_ACCESSOR] = "list", [TB_REGION_VALUE] = "region"};
    return names[kind];
}

#endif
