/* Replacements for standard functions that could hang, swallow a spent budget or differ between
 * machines. Most check their arguments and then run the original, which is their upvalue. */
#include "vm/budget.h"
#include "vm/errors.h"
#include "vm/float_text.h"
#include "vm/handle.h"
#include "vm/sandbox/library.h"

#include <string.h>

/* Calls it directly, in this frame, so that its errors still name the caller's line. */
static int run_original(lua_State *L) {
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

static void charge_range(lua_State *L, lua_Integer first, lua_Integer last) {
    if (last > first)
        tb_charge(L, (uint64_t)last - (uint64_t)first);
}

/* The function and its arguments are the stack from `first` up. */
static bool call_protected(lua_State *L, int first) {
    tb_runtime *runtime = tb_runtime_of(L);
    int outcome = lua_pcall(L, lua_gettop(L) - first, LUA_MULTRET, 0);
    if (outcome == LUA_OK)
        return true;
    /* Neither happens at the same point on every machine, so a mod must not catch them. */
    if (outcome == LUA_ERRMEM || runtime->budget.spent)
        lua_error(L);
    lua_Debug caller;
    if (runtime->tracker.newest == 0 && lua_getstack(L, 1, &caller) &&
        lua_getinfo(L, "S", &caller) && strncmp(caller.source, "=tilth/", 7) != 0)
        runtime->has_caught_at_load = true;
    return false;
}

static int safe_pcall(lua_State *L) {
    luaL_checkany(L, 1);
    lua_pushboolean(L, 0);
    lua_insert(L, 1);
    bool succeeded = call_protected(L, 2);
    luaL_checkstack(L, 1, NULL);
    lua_pushboolean(L, succeeded);
    lua_replace(L, 1);
    return lua_gettop(L);
}

/* The handler runs after the stack has unwound, as an ordinary call. */
static int safe_xpcall(lua_State *L) {
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_pushvalue(L, 1);
    lua_copy(L, 2, 1);
    lua_replace(L, 2);
    bool succeeded = call_protected(L, 2);
    luaL_checkstack(L, 2, NULL);
    if (!succeeded) {
        lua_pushvalue(L, 1);
        lua_insert(L, 2);
        call_protected(L, 2);
        lua_settop(L, 2);
    }
    lua_pushboolean(L, succeeded);
    lua_replace(L, 1);
    return lua_gettop(L);
}

/* Replaces an argument that would print as an address, and formats a float portably. */
static void make_printable(lua_State *L, int index) {
    int type = lua_type(L, index);
    if (tb_float_to_text(L, index) || type < LUA_TTABLE)
        return;
    if (luaL_getmetafield(L, index, "__tostring") == LUA_TNIL)
        lua_pushstring(L, lua_typename(L, type));
    else
        lua_copy(L, index, -1);
    lua_replace(L, index);
}

static int safe_tostring(lua_State *L) {
    make_printable(L, 1);
    return run_original(L);
}

static int safe_format(lua_State *L) {
    size_t length;
    const char *format = luaL_checklstring(L, 1, &length);
    for (size_t i = 0, argument = 1; i < length; i++) {
        if (format[i] != '%' || format[++i] == '%')
            continue;
        i += strspn(format + i, "-+ #0123456789.");
        if (format[i] == 'p')
            tb_raise(L, "%%p is not available: addresses differ from run to run");
        if (++argument > (size_t)lua_gettop(L))
            break;
        if (format[i] == 's')
            make_printable(L, (int)argument);
        else
            tb_normalize_nan(L, (int)argument);
    }
    return run_original(L);
}

/* For the string functions, which also accept a number as their text. */
static int safe_text(lua_State *L) {
    tb_float_to_text(L, 1);
    return run_original(L);
}

static int safe_pack(lua_State *L) {
    for (int argument = 2; argument <= lua_gettop(L); argument++)
        tb_normalize_nan(L, argument);
    return run_original(L);
}

static int safe_rep(lua_State *L) {
    size_t length, separator;
    tb_float_to_text(L, 1);
    tb_float_to_text(L, 3);
    luaL_checklstring(L, 1, &length);
    luaL_optlstring(L, 3, "", &separator);
    lua_Integer count = luaL_checkinteger(L, 2);
    uint64_t limit = tb_runtime_of(L)->options->max_lua_memory;
    /* Lua builds the string in a buffer and then copies it. */
    if (count > 0 && length + separator > limit / 2 / (uint64_t)count)
        tb_raise(L, "this string would not fit in the %I MiB of memory that mods may use",
                 (lua_Integer)(limit >> 20));
    charge_range(L, 0, count);
    return run_original(L);
}

static int safe_move(lua_State *L) {
    charge_range(L, luaL_checkinteger(L, 2), luaL_checkinteger(L, 3));
    return run_original(L);
}

static int safe_concat(lua_State *L) {
    size_t length;
    luaL_Buffer out;
    tb_check_list(L, 1);
    tb_float_to_text(L, 2);
    const char *separator = luaL_optlstring(L, 2, "", &length);
    lua_Integer first = luaL_optinteger(L, 3, 1),
                last = lua_isnoneornil(L, 4) ? luaL_len(L, 1) : luaL_checkinteger(L, 4);
    charge_range(L, first, last);
    luaL_buffinit(L, &out);
    for (lua_Integer at = first; at <= last; at++) {
        lua_geti(L, 1, at);
        if (!tb_float_to_text(L, -1) && !lua_isstring(L, -1))
            tb_raise(L, "invalid value (%s) at index %I in table for 'concat'",
                     luaL_typename(L, -1), at);
        luaL_addvalue(&out);
        if (at == last)
            break;
        luaL_addlstring(&out, separator, length);
    }
    luaL_pushresult(&out);
    return 1;
}

static lua_Integer list_length(lua_State *L) {
    tb_check_list(L, 1);
    lua_Integer length = luaL_len(L, 1);
    luaL_argcheck(L, length >= 0 && length < LUA_MAXINTEGER, 1, "its length is not that of a list");
    return length;
}

/* Leaves a gap at `last`, by moving each item up to there one place toward `first`. */
static void shift_items(lua_State *L, lua_Integer first, lua_Integer last) {
    lua_Integer step = first < last ? 1 : -1;
    charge_range(L, first < last ? first : last, first < last ? last : first);
    for (lua_Integer at = first; at != last; at += step) {
        lua_geti(L, 1, at + step);
        lua_seti(L, 1, at);
    }
}

static int safe_insert(lua_State *L) {
    lua_Integer end = list_length(L) + 1;
    if (lua_gettop(L) != 2 && lua_gettop(L) != 3)
        tb_raise(L, "wrong number of arguments to 'insert'");
    lua_Integer position = lua_gettop(L) == 3 ? luaL_checkinteger(L, 2) : end;
    luaL_argcheck(L, position >= 1 && position <= end, 2, "position out of bounds");
    shift_items(L, end, position);
    lua_seti(L, 1, position);
    return 0;
}

static int safe_remove(lua_State *L) {
    lua_Integer length = list_length(L), position = luaL_optinteger(L, 2, length);
    luaL_argcheck(L, position == length || (position >= 1 && position <= length + 1), 2,
                  "position out of bounds");
    lua_Integer last = position > length ? position : length;
    lua_geti(L, 1, position);
    shift_items(L, position, last);
    lua_pushnil(L);
    lua_seti(L, 1, last);
    return 1;
}

void tb_open_wrappers(lua_State *L) {
    static const struct {
        const char *library, *name;
        lua_CFunction wrapper;
    } wrappers[] = {{"_G", "pcall", safe_pcall},       {"_G", "xpcall", safe_xpcall},
                    {"_G", "tostring", safe_tostring}, {"string", "format", safe_format},
                    {"string", "rep", safe_rep},       {"table", "move", safe_move},
                    {"table", "concat", safe_concat},  {"table", "insert", safe_insert},
                    {"table", "remove", safe_remove},  {"string", "pack", safe_pack},
                    {"string", "byte", safe_text},     {"string", "len", safe_text},
                    {"string", "lower", safe_text},    {"string", "reverse", safe_text},
                    {"string", "sub", safe_text},      {"string", "upper", safe_text}};
    for (size_t i = 0; i < sizeof wrappers / sizeof *wrappers; i++) {
        lua_getglobal(L, wrappers[i].library);
        lua_getfield(L, -1, wrappers[i].name);
        lua_pushcclosure(L, wrappers[i].wrapper, 1);
        lua_setfield(L, -2, wrappers[i].name);
        lua_pop(L, 1);
    }
}
