/* tile:count and tile:sum outside rules, which give the same results as in one. */
#ifndef TILTH_BIND_SUMS_H
#define TILTH_BIND_SUMS_H

#include "bind/tile_id.h"

typedef struct tb_types {
    const tilth_id *ids;
    size_t count;
} tb_types;

/* Reads a type or group, which goes to *one, or a list of them, which goes on the stack. */
tb_types tb_types_argument(lua_State *L, int index, tilth_id *one);
bool tb_tile_has_type(lua_State *L, tb_tile tile, tb_types types);

int tb_tile_count(lua_State *L);
int tb_tile_sum(lua_State *L);

#endif
