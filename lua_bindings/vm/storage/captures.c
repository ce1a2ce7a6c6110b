/* Compares each captured value with the current one. */
#include "vm/storage/captures.h"

#include "vm/budget.h"
#include "vm/callbacks.h"
#include "vm/errors.h"
#include "vm/storage/undo_log.h"

/* TB_CAPTURES is a flat list with a holder, a key and a value for each capture. Upvalues that some
 * function assigns come first; no barrier reports those, so they are always checked. Under the
 * class key, the value is the number of the holder's keys. */
static bool has_changed(lua_State *L, int list, lua_Integer capture) {
    const int holder = list + 1, key = list + 2, old = list + 3;
    for (int back = 2; back >= 0; back--)
        lua_rawgeti(L, list, 3 * capture - back);
    const tb_guard *guard = tb_guard_of(L, holder);
    if (!tb_is_marker(L, key))
        tb_push_current(L, holder, key);
    else if (guard)
        lua_pushinteger(L, guard->keys);
    else
        lua_pushvalue(L, old);
    bool changed = !lua_rawequal(L, old, -1) && !tb_is_same(L, old, -1);
    lua_settop(L, list);
    return changed;
}

void tb_check_captures(lua_State *L) {
    tb_tracker *tracker = &tb_runtime_of(L)->tracker;
    if (!tracker->capture_written && tracker->assignable == 0)
        return;
    luaL_checkstack(L, 12, NULL);
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_CAPTURES);
    lua_getfield(L, -1, "about");
    lua_Integer count =
        tracker->capture_written ? (lua_Integer)lua_rawlen(L, -1) : tracker->assignable;
    lua_pop(L, 1);
    for (lua_Integer capture = 1; capture <= count; capture++) {
        if (!has_changed(L, lua_gettop(L), capture))
            continue;
        lua_pushinteger(L, capture);
        tb_call_uncharged(L, TB_CALL_EXPLAIN_CAPTURE, 2);
        tb_raise(L, "%s", lua_tostring(L, -1));
    }
    lua_pop(L, 1);
    tracker->capture_written = false;
}

/* guard_captures(list, assignable). The holders must be tracked already. */
static int native_guard_captures(lua_State *L) {
    for (lua_Integer at = 1; lua_rawgeti(L, 1, at) != LUA_TNIL; at += 3, lua_pop(L, 1))
        if (tb_guard_of(L, -1))
            tb_guard_of(L, -1)->captured = true;
    tb_runtime_of(L)->tracker.assignable = lua_tointeger(L, 2);
    lua_settop(L, 1);
    lua_rawseti(L, LUA_REGISTRYINDEX, TB_CAPTURES);
    return 0;
}

void tb_open_captures(lua_State *L) {
    static const luaL_Reg natives[] = {{"guard_captures", native_guard_captures}, {NULL, NULL}};
    tb_add_natives(L, natives);
}
