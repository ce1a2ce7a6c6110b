/* Formats floats, and clears the sign of NaNs. */
#include "vm/float_text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* snprintf follows the thread's locale, which tb_run has set to "C". */
size_t tb_write_float(char text[TB_FLOAT_TEXT_SIZE], double number, int digits) {
    size_t length =
        (size_t)(isnan(number) ? snprintf(text, TB_FLOAT_TEXT_SIZE, "nan")
                               : snprintf(text, TB_FLOAT_TEXT_SIZE, "%.*g", digits, number));
    if (text[strspn(text, "-0123456789")])
        return length;
    memcpy(text + length, ".0", 3);
    return length + 2;
}

static bool is_float(lua_State *L, int index) {
    return lua_type(L, index) == LUA_TNUMBER && !lua_isinteger(L, index);
}

bool tb_float_to_text(lua_State *L, int index) {
    char text[TB_FLOAT_TEXT_SIZE];
    if (!is_float(L, index))
        return false;
    index = lua_absindex(L, index);
    lua_pushlstring(L, text, tb_write_float(text, lua_tonumber(L, index), 14));
    lua_replace(L, index);
    return true;
}

bool tb_normalize_nan(lua_State *L, int index) {
    if (!is_float(L, index) || !isnan(lua_tonumber(L, index)))
        return false;
    index = lua_absindex(L, index);
    lua_pushnumber(L, fabs(lua_tonumber(L, index)));
    lua_replace(L, index);
    return true;
}
