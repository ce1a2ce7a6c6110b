/* Formats floats as Lua does, but identically on every machine. Lua itself shows the sign of a NaN,
 * which differs between processors, and asks localeconv for the decimal point, which another thread
 * of the host can change meanwhile. */
#ifndef TILTH_VM_FLOAT_TEXT_H
#define TILTH_VM_FLOAT_TEXT_H

#include "vm/runtime.h"

enum { TB_FLOAT_TEXT_SIZE = 32 };

/* Returns the length. A whole number ends in ".0". */
size_t tb_write_float(char text[TB_FLOAT_TEXT_SIZE], double number, int digits);

/* The first replaces a float on the stack by its text, and the second clears a NaN's sign. Each
 * returns whether it replaced the value. */
bool tb_float_to_text(lua_State *L, int index);
bool tb_normalize_nan(lua_State *L, int index);

#endif
