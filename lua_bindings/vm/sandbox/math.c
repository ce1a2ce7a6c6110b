/* The math functions that would differ between machines, and each mod's stream of random numbers.
 */
#include "vm/errors.h"
#include "vm/sandbox/library.h"
#include "vm/sandbox/portable_math.h"

#include <math.h>

static int give(lua_State *L, double number) {
    lua_pushnumber(L, number);
    return 1;
}

static int math_exp(lua_State *L) {
    return give(L, tb_exp(luaL_checknumber(L, 1)));
}
static int math_sin(lua_State *L) {
    return give(L, tb_sin(luaL_checknumber(L, 1)));
}
static int math_cos(lua_State *L) {
    return give(L, tb_cos(luaL_checknumber(L, 1)));
}
static int math_pow(lua_State *L) {
    return give(L, tb_pow(luaL_checknumber(L, 1), luaL_checknumber(L, 2)));
}
static int math_atan(lua_State *L) {
    return give(L, tb_atan(luaL_checknumber(L, 1), luaL_optnumber(L, 2, 1)));
}

static int math_log(lua_State *L) {
    double x = luaL_checknumber(L, 1);
    return give(L, lua_isnoneornil(L, 2) ? tb_log(x) : tb_log_in_base(x, luaL_checknumber(L, 2)));
}

static int math_tan(lua_State *L) {
    double angle = luaL_checknumber(L, 1);
    return give(L, tb_sin(angle) / tb_cos(angle));
}

static int math_asin(lua_State *L) {
    double x = luaL_checknumber(L, 1);
    return give(L, tb_atan(x, sqrt((1 - x) * (1 + x))));
}

static int math_acos(lua_State *L) {
    double x = luaL_checknumber(L, 1);
    return give(L, tb_atan(sqrt((1 - x) * (1 + x)), x));
}

/* The operator ^, on numbers and strings. vm/bytecode/dump.c explains how it gets here. */
static int power_operator(lua_State *L) {
    for (int operand = 1; operand <= 2; operand++) {
        if (lua_isnumber(L, operand))
            continue;
        if (lua_type(L, operand) == LUA_TSTRING || !luaL_getmetafield(L, operand, "__pow"))
            tb_raise(L, "attempt to perform arithmetic on a %s value", luaL_typename(L, operand));
        lua_insert(L, 1);
        lua_call(L, 2, 1);
        return 1;
    }
    return math_pow(L);
}

/* The upvalues of a mod's math.random. Its math.randomseed has math.random as its one upvalue. */
enum { POSITION = 1, KEY };

static uint64_t draw(lua_State *L) {
    uint64_t key = (uint64_t)lua_tointeger(L, lua_upvalueindex(KEY));
    uint64_t position = (uint64_t)lua_tointeger(L, lua_upvalueindex(POSITION)) + 1;
    lua_pushinteger(L, (lua_Integer)position);
    lua_replace(L, lua_upvalueindex(POSITION));
    return tb_mix(tb_mix(position * UINT64_C(0x9E3779B97F4A7C15)) ^ key);
}

static int math_random(lua_State *L) {
    int given = lua_gettop(L);
    tb_need_access(L, TB_WRITE, "math.random");
    if (given == 0)
        return give(L, (double)(draw(L) >> 11) * 0x1p-53);
    lua_Integer low = given > 1 ? luaL_checkinteger(L, 1) : 1,
                high = luaL_checkinteger(L, given > 1 ? 2 : 1);
    if (given == 1 && high == 0) {
        low = LUA_MININTEGER;
        high = LUA_MAXINTEGER;
    }
    luaL_argcheck(L, low <= high, given, "interval is empty");
    uint64_t span = (uint64_t)high - (uint64_t)low, mask = span, offset;
    for (int shift = 1; shift < 64; shift *= 2)
        mask |= mask >> shift;
    do
        offset = draw(L) & mask;
    while (offset > span);
    uint64_t result = (uint64_t)low + offset;
    lua_pushinteger(L, (lua_Integer)result);
    return 1;
}

static int math_randomseed(lua_State *L) {
    tb_need_access(L, TB_WRITE, "math.randomseed");
    lua_pushinteger(L, (lua_Integer)tb_mix((uint64_t)luaL_checkinteger(L, 1)));
    lua_setupvalue(L, lua_upvalueindex(1), POSITION);
    return 0;
}

static int native_random_functions(lua_State *L) {
    lua_pushinteger(L, 0);
    lua_pushinteger(L, 0);
    lua_pushcclosure(L, math_random, 2);
    lua_pushvalue(L, -1);
    lua_pushcclosure(L, math_randomseed, 1);
    return 2;
}

static int native_stream_key(lua_State *L) {
    uint64_t key = tb_mix((uint64_t)luaL_checkinteger(L, 1));
    for (const char *name = luaL_checkstring(L, 2); *name; name++)
        key = tb_mix(key + (unsigned char)*name);
    lua_pushinteger(L, (lua_Integer)key);
    return 1;
}

void tb_open_math(lua_State *L) {
    static const tb_constant upvalues[] = {{"position", POSITION}, {"key", KEY}, {NULL, 0}};
    static const luaL_Reg functions[] = {
        {"exp", math_exp},   {"log", math_log}, {"pow", math_pow},   {"sin", math_sin},
        {"cos", math_cos},   {"tan", math_tan}, {"asin", math_asin}, {"acos", math_acos},
        {"atan", math_atan}, {NULL, NULL}};
    static const luaL_Reg natives[] = {{"random_functions", native_random_functions},
                                       {"stream_key", native_stream_key},
                                       {NULL, NULL}};
    lua_getglobal(L, "math");
    luaL_setfuncs(L, functions, 0);
    lua_pushinteger(L, 0);
    lua_newtable(L);
    lua_pushcfunction(L, power_operator);
    lua_setfield(L, -2, "__pow");
    lua_setmetatable(L, -2);
    lua_pushliteral(L, "");
    lua_getmetatable(L, -1);
    lua_pushcfunction(L, power_operator);
    lua_setfield(L, -2, "__pow");
    lua_pop(L, 4);
    tb_add_natives(L, natives);
    tb_add_constants(L, "RANDOM_UPVALUES", upvalues);
}
