/* Converts between Lua values and JSON. */
#ifndef TILTH_VM_VALUES_JSON_H
#define TILTH_VM_VALUES_JSON_H

#include "vm/runtime.h"

#include <jansson.h>

/* As json_loadb, but each number with a point or an exponent is read as the integer 0. Jansson
 * would ask localeconv how to read it, and abort if another thread got another answer meanwhile. */
json_t *tb_load_json(tilth_world *world, const char *text, size_t length, size_t flags,
                     json_error_t *error);

/* null becomes nil. */
void tb_push_json(lua_State *L, const json_t *value);

void tb_open_json(lua_State *L);

#endif
