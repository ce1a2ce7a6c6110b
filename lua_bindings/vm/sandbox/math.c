/* The math functions that would differ between machines, and each mod's stream of random numbers.
 * The core has both, since entity rules must get the same. */
#include "vm/errors.h"
#include "vm/sandbox/library.h"

static int give(lua_State *L, double number) {
    lua_pushnumber(L, number);
    return 1;
}

#define OF_ONE(name, function)                                                                     \
    static int math_##name(lua_State *L) {                                                         \
        return give(L, tilth_math(function, luaL_checknumber(L, 1), 0));                           \
    }
OF_ONE(exp, TILTH_MATH_EXP)
OF_ONE(sin, TILTH_MATH_SIN)
OF_ONE(cos, TILTH_MATH_COS)
OF_ONE(tan, TILTH_MATH_TAN)
OF_ONE(asin, TILTH_MATH_ASIN)
OF_ONE(acos, TILTH_MATH_ACOS)

static int math_pow(lua_State *L) {
    const double base = luaL_checknumber(L, 1);
    return give(L, tilth_math(TILTH_MATH_POW, base, luaL_checknumber(L, 2)));
}

static int math_atan(lua_State *L) {
    const double y = luaL_checknumber(L, 1);
    return give(L, tilth_math(TILTH_MATH_ATAN, y, luaL_optnumber(L, 2, 1)));
}

static int math_log(lua_State *L) {
    const double x = luaL_checknumber(L, 1);
    return give(L, tilth_math(lua_isnoneornil(L, 2) ? TILTH_MATH_LOG : TILTH_MATH_LOG_IN_BASE, x,
                              luaL_optnumber(L, 2, 0)));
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

/* The upvalues of a mod's math.random and math.randomseed are its stream's id and name. */
static tilth_id own_stream(lua_State *L) {
    return (tilth_id)lua_tointeger(L, lua_upvalueindex(1));
}

static int math_random(lua_State *L) {
    const int given = lua_gettop(L);
    lua_Integer low = given > 1 ? luaL_checkinteger(L, 1) : 1,
                high = given > 0 ? luaL_checkinteger(L, given > 1 ? 2 : 1) : 0;
    int64_t drawn;
    tb_need_access(L, TB_WRITE, "math.random");
    if (given <= 1 && high == 0) {
        low = LUA_MININTEGER;
        high = LUA_MAXINTEGER;
    }
    luaL_argcheck(L, low <= high, given, "interval is empty");
    tb_check(L, tilth_random(tb_runtime_of(L)->world, own_stream(L), low, high, &drawn));
    if (given == 0)
        return give(L, (double)(int64_t)(((uint64_t)drawn - (uint64_t)low) >> 11) * 0x1p-53);
    lua_pushinteger(L, drawn);
    return 1;
}

static int math_randomseed(lua_State *L) {
    tb_need_access(L, TB_WRITE, "math.randomseed");
    tb_check(L, tilth_random_set_position(tb_runtime_of(L)->world, own_stream(L),
                                          tb_mix((uint64_t)luaL_checkinteger(L, 1))));
    return 0;
}

static tilth_id stream_argument(lua_State *L) {
    tilth_id stream;
    tb_check(L, tilth_name_id(tb_runtime_of(L)->world, luaL_checkstring(L, 1), &stream));
    return stream;
}

static int native_random_functions(lua_State *L) {
    for (int i = 0; i < 2; i++) {
        lua_pushinteger(L, stream_argument(L));
        lua_pushvalue(L, 1);
        lua_pushcclosure(L, i == 0 ? math_random : math_randomseed, 2);
    }
    return 2;
}

static int native_stream_position(lua_State *L) {
    tilth_world *world = tb_runtime_of(L)->world;
    uint64_t position = (uint64_t)luaL_optinteger(L, 2, 0);
    tb_check(L, lua_isnone(L, 2) ? tilth_random_get_position(world, stream_argument(L), &position)
                                 : tilth_random_set_position(world, stream_argument(L), position));
    lua_pushinteger(L, (lua_Integer)position);
    return 1;
}

void tb_open_math(lua_State *L) {
    static const tb_constant numbers[] = {{"sqrt", TILTH_MATH_SQRT},
                                          {"exp", TILTH_MATH_EXP},
                                          {"log", TILTH_MATH_LOG},
                                          {"sin", TILTH_MATH_SIN},
                                          {"cos", TILTH_MATH_COS},
                                          {"tan", TILTH_MATH_TAN},
                                          {"asin", TILTH_MATH_ASIN},
                                          {"acos", TILTH_MATH_ACOS},
                                          {"atan", TILTH_MATH_ATAN},
                                          {"pow", TILTH_MATH_POW},
                                          {"log_in_base", TILTH_MATH_LOG_IN_BASE},
                                          {NULL, 0}};
    static const luaL_Reg functions[] = {
        {"exp", math_exp},   {"log", math_log}, {"pow", math_pow},   {"sin", math_sin},
        {"cos", math_cos},   {"tan", math_tan}, {"asin", math_asin}, {"acos", math_acos},
        {"atan", math_atan}, {NULL, NULL}};
    static const luaL_Reg natives[] = {{"random_functions", native_random_functions},
                                       {"stream_position", native_stream_position},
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
    tb_add_constants(L, "MATH_FUNCTIONS", numbers);
}
