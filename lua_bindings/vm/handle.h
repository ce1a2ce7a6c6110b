/* A handle is a userdata that names a map, tile or entity by id, so it can be stored and outlives a
 * reload. There is one for each kind and id, so handles compare and index as plain values do. The
 * only other userdata that mods see are accessors and regions, which cannot be stored. */
#ifndef TILTH_VM_HANDLE_H
#define TILTH_VM_HANDLE_H

#include "vm/runtime.h"

/* Saved in storage, so the numbers never change. */
typedef enum tb_handle_kind {
    TB_MAP = 1,
    TB_TILE = 2,
    TB_VARIABLES = 3,
    TB_ENTITY = 4,
    TB_HANDLE_KINDS,
    TB_COMPONENT_ACCESSOR = 8,
    TB_LIST_ACCESSOR,
    TB_GUARD, /* a tb_guard, which no mod sees */
    TB_REGION_VALUE
} tb_handle_kind;

enum { TB_HANDLE_ID_BITS = 61 };

typedef struct tb_handle {
    tb_handle_kind kind;
    uint64_t id;
} tb_handle;

/* Pops a table, and makes it the metatable of that kind. */
void tb_define_handle(lua_State *L, tb_handle_kind kind);

/* An entity's handle has one user value, for bind/component.c. */
void tb_push_handle(lua_State *L, tb_handle_kind kind, uint64_t id);

/* Returns NULL if the value is not a handle. */
const tb_handle *tb_to_handle(lua_State *L, int index);

void tb_open_handles(lua_State *L);

/* Raises unless the argument is a table, or the accessor of a list. */
void tb_check_list(lua_State *L, int index);

const char *tb_handle_name(tb_handle_kind kind);

#endif
