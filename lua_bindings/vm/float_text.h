/* Floats as text, as Lua spells them, but alike everywhere. Lua's own way shows the sign of a NaN,
 * which differs between processors, and asks localeconv for the point, which another thread of the
 * host can change between the call and the reading of its answer. */
#ifndef TILTH_VM_FLOAT_TEXT_H
#define TILTH_VM_FLOAT_TEXT_H

#include "vm/runtime.h"

enum { TB_FLOAT_TEXT_SIZE = 32 };

/* Gives the length. A whole number ends in ".0". */
size_t tb_write_float(char text[TB_FLOAT_TEXT_SIZE], double number, int digits);

/* Each replaces the value at an index if it is a float, or a NaN, and tells whether it did. */
bool tb_float_to_text(lua_State *L, int index);
bool tb_normalize_nan(lua_State *L, int index);

#endif
