/* A table.sort that is stable, and so gives the same order on every machine. */
#include "vm/budget.h"
#include "vm/handle.h"
#include "vm/sandbox/library.h"

enum { LIST = 1, COMPARISON, FROM, TO };

/* Whether the value on top of the stack sorts before the one below it. */
static bool top_is_less(lua_State *L) {
    if (lua_isnil(L, COMPARISON))
        return lua_compare(L, -1, -2, LUA_OPLT);
    lua_pushvalue(L, COMPARISON);
    lua_pushvalue(L, -2);
    lua_pushvalue(L, -4);
    lua_call(L, 2, 1);
    bool less = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return less;
}

static void merge_runs(lua_State *L, lua_Integer start, lua_Integer middle, lua_Integer end) {
    tb_charge(L, 4 * (uint64_t)(end - start));
    for (lua_Integer left = start, right = middle, to = start; to < end; to++) {
        lua_rawgeti(L, FROM, left);
        lua_rawgeti(L, FROM, right);
        bool take_right = left == middle || (right < end && top_is_less(L));
        if (take_right)
            lua_copy(L, -1, -2);
        lua_pop(L, 1);
        lua_rawseti(L, TO, to);
        right += take_right;
        left += !take_right;
    }
}

/* A merge sort of a copy, so a comparison that fails leaves the list as it was. */
static int stable_sort(lua_State *L) {
    tb_check_list(L, LIST);
    if (!lua_isnoneornil(L, COMPARISON))
        luaL_checktype(L, COMPARISON, LUA_TFUNCTION);
    lua_Integer count = luaL_len(L, LIST), end = count + (count < INT32_MAX);
    luaL_argcheck(L, count < INT32_MAX, LIST, "the list is too long");
    if (count < 2)
        return 0;
    tb_charge(L, (uint64_t)count);
    lua_settop(L, COMPARISON);
    lua_createtable(L, (int)count, 0);
    lua_createtable(L, (int)count, 0);
    for (lua_Integer i = 1; i < end; i++) {
        lua_geti(L, LIST, i);
        lua_rawseti(L, FROM, i);
    }
    for (lua_Integer width = 1; width < count; width *= 2) {
        for (lua_Integer start = 1; start < end; start += 2 * width)
            merge_runs(L, start, start + width < end ? start + width : end,
                       start + 2 * width < end ? start + 2 * width : end);
        lua_insert(L, FROM);
    }
    for (lua_Integer i = 1; i < end; i++) {
        lua_rawgeti(L, FROM, i);
        lua_seti(L, LIST, i);
    }
    return 0;
}

void tb_open_sort(lua_State *L) {
    lua_getglobal(L, "table");
    lua_pushcfunction(L, stable_sort);
    lua_setfield(L, -2, "sort");
    lua_pop(L, 1);
}
