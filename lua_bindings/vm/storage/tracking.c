/* Walks the graph of tables and closures, and sweeps the watched upvalues. */
#include "vm/storage/tracking.h"

#include "vm/bytecode/dump.h"
#include "vm/errors.h"
#include "vm/storage/undo_log.h"

/* TB_FUNCTIONS maps each tracked function to the undo level at which it was first tracked. Its
 * table in TB_WATCHED has the same at index 0. */

static bool is_of_mod(lua_State *L, int function) {
    lua_Debug about;
    lua_pushvalue(L, function);
    return lua_getinfo(L, ">S", &about) && about.source[0] == '@';
}

/* Of the engine's C functions, only those that pairs and gmatch give have three upvalues. */
static bool is_iterator(lua_State *L, int function) {
    if (!lua_iscfunction(L, function) || !lua_getupvalue(L, function, 3))
        return false;
    lua_pop(L, 1);
    return true;
}

static void put_under(lua_State *L, int place, int key) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, place);
    lua_pushvalue(L, key);
    lua_rotate(L, -3, -1);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

static int push_under(lua_State *L, int place, int key) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, place);
    lua_pushvalue(L, key);
    int type = lua_rawget(L, -2);
    lua_replace(L, -2);
    return type;
}

static void enqueue(lua_State *L, int index) {
    tb_tracker *tracker = &tb_runtime_of(L)->tracker;
    tb_guard *guard = NULL;
    int type = lua_type(L, index);
    if (type == LUA_TTABLE) {
        guard = tb_guard_table(L, index);
        if (!guard || guard->born != TB_UNTRACKED)
            return;
    } else if (type == LUA_TFUNCTION) {
        bool is_tracked = push_under(L, TB_FUNCTIONS, index) != LUA_TNIL;
        lua_pop(L, 1);
        if (is_tracked || !is_of_mod(L, index)) {
            tracker->has_iterator |= !is_tracked && is_iterator(L, index);
            return;
        }
    } else {
        return;
    }
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_QUEUE);
    lua_pushvalue(L, index);
    lua_rawseti(L, -2, tracker->queued + 1);
    lua_pop(L, 1);
    if (guard) {
        guard->born = tracker->newest;
        guard->call = tb_runtime_of(L)->transcript.call;
    } else {
        lua_pushinteger(L, (lua_Integer)tracker->newest);
        put_under(L, TB_FUNCTIONS, index);
    }
    tracker->queued++;
}

static void watch(lua_State *L, int function, int upvalue) {
    if (push_under(L, TB_WATCHED, function) == LUA_TNIL) {
        lua_newtable(L);
        push_under(L, TB_FUNCTIONS, function);
        lua_rawseti(L, -2, 0);
        lua_copy(L, -1, -2);
        put_under(L, TB_WATCHED, function);
    }
    lua_getupvalue(L, function, upvalue);
    tb_push_logged(L, -1);
    lua_rawseti(L, -3, upvalue);
    lua_pop(L, 2);
}

/* After loading, the function that made a closure may still be running, and may assign any of its
 * upvalues; so all are watched. */
static void enter_function(lua_State *L, int function) {
    bool assigned[TB_MAX_UPVALUES], is_loading = tb_runtime_of(L)->tracker.newest == 0;
    if (is_loading)
        tb_find_assigned(L, function, assigned);
    for (int upvalue = 1; lua_getupvalue(L, function, upvalue); upvalue++, lua_pop(L, 1)) {
        enqueue(L, lua_gettop(L));
        if (!is_loading || assigned[upvalue - 1])
            watch(L, function, upvalue);
    }
}

static void empty_queue(lua_State *L) {
    enum { KEPT_LENGTH = 1024 };
    tb_tracker *tracker = &tb_runtime_of(L)->tracker;
    if (tracker->queued == 0)
        return;
    luaL_checkstack(L, 16, NULL);
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_QUEUE);
    const int queue = lua_gettop(L), item = queue + 1, contents = queue + 2;
    for (; tracker->visited < tracker->queued; lua_settop(L, queue)) {
        if (lua_rawgeti(L, queue, tracker->visited + 1) == LUA_TFUNCTION) {
            enter_function(L, item);
        } else {
            tb_push_contents(L, item);
            for (lua_pushnil(L); tb_next_entry(L, contents); lua_pop(L, 1)) {
                enqueue(L, contents + 1);
                enqueue(L, contents + 2);
            }
        }
        lua_pushboolean(L, 0);
        lua_rawseti(L, queue, ++tracker->visited);
    }
    lua_pop(L, 1);
    if (tracker->queued > KEPT_LENGTH)
        tb_register_table(L, TB_QUEUE, NULL);
    tracker->queued = tracker->visited = 0;
}

void tb_track(lua_State *L, int index) {
    enqueue(L, lua_absindex(L, index));
    empty_queue(L);
}

void tb_sweep_upvalues(lua_State *L) {
    luaL_checkstack(L, 16, NULL);
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_WATCHED);
    const int function = lua_gettop(L) + 1, values = function + 1, upvalue = function + 2;
    const int old = function + 3, present = function + 4;
    for (lua_pushnil(L); lua_next(L, function - 1); lua_settop(L, function)) {
        for (lua_pushnil(L); lua_next(L, values); lua_settop(L, upvalue)) {
            int number = (int)lua_tointeger(L, upvalue);
            if (number == 0)
                continue;
            tb_restore_nil(L, old);
            lua_getupvalue(L, function, number);
            if (tb_is_same(L, old, present))
                continue;
            enqueue(L, present);
            lua_rawgeti(L, values, 0);
            if ((uint64_t)lua_tointeger(L, -1) < tb_runtime_of(L)->tracker.newest)
                tb_log_old(L, function, upvalue, old);
            tb_push_logged(L, present);
            lua_rawseti(L, values, number);
        }
    }
    lua_pop(L, 1);
    empty_queue(L);
}

void tb_reset_upvalue(lua_State *L, int function, int upvalue) {
    push_under(L, TB_WATCHED, function);
    tb_push_logged(L, -2);
    lua_rawseti(L, -2, upvalue);
    lua_pop(L, 1);
    lua_setupvalue(L, function, upvalue);
}

static int native_track(lua_State *L) {
    tb_track(L, 1);
    lua_settop(L, 1);
    return 1;
}

/* track_loaded(roots) ends loading, and adds the first undo level. */
static int native_track_loaded(lua_State *L) {
    tb_track(L, 1);
    if (!tb_add_level(tb_runtime_of(L), 0))
        tb_raise(L, "out of memory");
    lua_pushboolean(L, tb_runtime_of(L)->tracker.has_iterator);
    return 1;
}

/* watch(function) watches the first upvalue of one of the engine's own functions. */
static int native_watch(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)tb_runtime_of(L)->tracker.newest);
    put_under(L, TB_FUNCTIONS, 1);
    watch(L, 1, 1);
    return 0;
}

/* is_made_after_load(value): whether it is a guarded table that loading did not make. */
static int native_is_made_after_load(lua_State *L) {
    lua_pushboolean(L, tb_guard_of(L, 1) && tb_guard_of(L, 1)->born > 0);
    return 1;
}

static int native_watched(lua_State *L) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_WATCHED);
    return 1;
}

static int native_functions(lua_State *L) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_FUNCTIONS);
    return 1;
}

void tb_open_tracking(lua_State *L) {
    static const luaL_Reg natives[] = {{"track", native_track},
                                       {"track_loaded", native_track_loaded},
                                       {"watch", native_watch},
                                       {"is_made_after_load", native_is_made_after_load},
                                       {"watched", native_watched},
                                       {"functions", native_functions},
                                       {NULL, NULL}};
    tb_register_table(L, TB_QUEUE, NULL);
    tb_register_table(L, TB_FUNCTIONS, "k");
    tb_register_table(L, TB_WATCHED, "k");
    tb_add_natives(L, natives);
}
