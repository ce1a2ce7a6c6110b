/* Colors a map as its mods declare, a pixel for each tile. */
#ifndef TILTH_PAINT_PAINT_H
#define TILTH_PAINT_PAINT_H

#include "vm/runtime.h"

typedef struct tb_paint_request {
    tilth_map_id map;
    tilth_paint_options options;
    tilth_rect area; /* within the map */
    uint8_t *pixels;
} tb_paint_request;

/* A body for tb_run, whose data is a tb_paint_request. */
int tb_paint(lua_State *L);

void tb_open_paint(lua_State *L);

#endif
