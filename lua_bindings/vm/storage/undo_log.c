/* Logs old values, and merges the levels of released savepoints. */
#include "vm/storage/undo_log.h"

uint64_t tb_add_level(tb_runtime *runtime, tilth_savepoint savepoint) {
    tb_tracker *tracker = &runtime->tracker;
    tb_level level = {tracker->last + 1, savepoint, runtime->transcript.checksum,
                      runtime->transcript.replies.size, false};
    if (!tb_append(runtime->world, &tracker->levels, &level, sizeof level))
        return 0;
    return tracker->newest = ++tracker->last;
}

void tb_push_logged(lua_State *L, int value) {
    if (lua_isnil(L, value))
        lua_pushlightuserdata(L, NULL);
    else
        lua_pushvalue(L, value);
}

void tb_restore_nil(lua_State *L, int index) {
    if (!tb_is_marker(L, index))
        return;
    index = lua_absindex(L, index);
    lua_pushnil(L);
    lua_replace(L, index);
}

/* Replaces the key on top by its subtable in the table below, which is created if need be. */
static void push_part(lua_State *L) {
    lua_pushvalue(L, -1);
    if (lua_rawget(L, -3) == LUA_TNIL) {
        lua_newtable(L);
        lua_copy(L, -3, -2);
        lua_copy(L, -1, -3);
        lua_rawset(L, -4);
    } else {
        lua_replace(L, -2);
    }
}

bool tb_log_once(lua_State *L, int holder, int key, int old) {
    lua_pushvalue(L, holder);
    push_part(L);
    lua_pushvalue(L, key);
    bool is_first = lua_rawget(L, -2) == LUA_TNIL;
    if (is_first) {
        lua_pushvalue(L, key);
        tb_push_logged(L, old);
        lua_rawset(L, -4);
    }
    lua_pop(L, 3);
    return is_first;
}

static void push_log(lua_State *L, uint64_t serial) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_LEVELS);
    lua_pushinteger(L, (lua_Integer)serial);
    push_part(L);
    lua_replace(L, -2);
}

void tb_log_old(lua_State *L, int holder, int key, int old) {
    tb_tracker *tracker = &tb_runtime_of(L)->tracker;
    push_log(L, tracker->newest);
    tracker->logged += tb_log_once(L, holder, key, old);
}

void tb_push_current(lua_State *L, int holder, int key) {
    if (lua_isfunction(L, holder)) {
        lua_getupvalue(L, holder, (int)lua_tointeger(L, key));
        return;
    }
    tb_push_contents(L, holder);
    lua_pushvalue(L, key);
    tb_get_entry(L, lua_gettop(L) - 1);
    lua_replace(L, -2);
}

static uint64_t birth_of(lua_State *L, int holder) {
    if (lua_istable(L, holder))
        return tb_guard_of(L, holder)->born;
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_FUNCTIONS);
    lua_pushvalue(L, holder);
    lua_rawget(L, -2);
    uint64_t born = (uint64_t)lua_tointeger(L, -1);
    lua_pop(L, 2);
    return born;
}

static bool is_logged_after(lua_State *L, size_t position, int holder, int key) {
    const tb_tracker *tracker = &tb_runtime_of(L)->tracker;
    bool found = false;
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_LEVELS);
    const int levels = lua_gettop(L);
    for (; !found && ++position < tb_level_count(tracker); lua_settop(L, levels)) {
        if (lua_rawgeti(L, levels, (lua_Integer)tb_levels(tracker)[position].serial) == LUA_TNIL)
            continue;
        lua_pushvalue(L, holder);
        if (lua_rawget(L, -2) == LUA_TNIL)
            continue;
        lua_pushvalue(L, key);
        found = lua_rawget(L, -2) != LUA_TNIL;
    }
    lua_pop(L, 1);
    return found;
}

/* The holder and its old values are on top. An entry that is as it was is dropped, or a table whose
 * keys come and go would fill the lower levels. */
static void merge_holder(lua_State *L, size_t position, int lower) {
    const int holder = lua_gettop(L) - 1, from = holder + 1, into = holder + 3, key = holder + 4;
    lua_pushvalue(L, lower);
    lua_pushvalue(L, holder);
    push_part(L);
    for (lua_pushnil(L); lua_next(L, from); lua_settop(L, key)) {
        lua_pushvalue(L, key);
        if (lua_rawget(L, into) == LUA_TNIL)
            lua_pop(L, 1);
        const int oldest = lua_gettop(L);
        lua_pushvalue(L, oldest);
        tb_restore_nil(L, -1);
        tb_push_current(L, holder, key);
        bool is_unchanged = tb_is_same(L, -1, -2) && !is_logged_after(L, position, holder, key);
        lua_pushvalue(L, key);
        if (is_unchanged)
            lua_pushnil(L);
        else
            lua_pushvalue(L, oldest);
        lua_rawset(L, into);
        /* Removed as it goes, so that a merge which runs out of memory can be repeated. */
        lua_pushvalue(L, key);
        lua_pushnil(L);
        lua_rawset(L, from);
    }
    lua_settop(L, from);
}

static void merge(lua_State *L, size_t position) {
    const tb_level *level = &tb_levels(&tb_runtime_of(L)->tracker)[position];
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_LEVELS);
    const int levels = lua_gettop(L), upper = levels + 1, lower = levels + 2;
    if (lua_rawgeti(L, levels, (lua_Integer)level->serial) != LUA_TNIL) {
        push_log(L, level[-1].serial);
        for (lua_pushnil(L); lua_next(L, upper); lua_pop(L, 1))
            if (birth_of(L, lower + 1) < level[-1].serial)
                merge_holder(L, position, lower);
        lua_pushnil(L);
        lua_rawseti(L, levels, (lua_Integer)level->serial);
    }
    lua_settop(L, levels - 1);
}

void tb_merge_released(lua_State *L) {
    tb_runtime *runtime = tb_runtime_of(L);
    tb_tracker *tracker = &runtime->tracker;
    luaL_checkstack(L, 24, NULL);
    for (size_t position = tb_level_count(tracker); tracker->released > 0 && position-- > 1;) {
        if (!tb_levels(tracker)[position].released)
            continue;
        merge(L, position);
        tb_erase(runtime->world, &tracker->levels, position * sizeof(tb_level), sizeof(tb_level));
        tracker->released--;
        tracker->newest = tb_levels(tracker)[tb_level_count(tracker) - 1].serial;
    }
}

/* originals() returns a log of the value that loading left, for each entry written since. */
static int native_originals(lua_State *L) {
    enum { RESULT = 1, LEVELS, LOG, HOLDER, VALUES, KEY, OLD };
    const tb_tracker *tracker = &tb_runtime_of(L)->tracker;
    lua_settop(L, 0);
    lua_newtable(L);
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_LEVELS);
    for (size_t position = 0; position < tb_level_count(tracker);
         position++, lua_settop(L, LEVELS)) {
        if (lua_rawgeti(L, LEVELS, (lua_Integer)tb_levels(tracker)[position].serial) == LUA_TNIL)
            continue;
        for (lua_pushnil(L); lua_next(L, LOG); lua_settop(L, HOLDER)) {
            if (birth_of(L, HOLDER) > 0)
                continue;
            for (lua_pushnil(L); lua_next(L, VALUES); lua_settop(L, KEY)) {
                lua_pushvalue(L, RESULT);
                tb_log_once(L, HOLDER, KEY, OLD);
            }
        }
    }
    lua_settop(L, RESULT);
    return 1;
}

/* marker() returns the key of a table's class, which is also what a log has for nil. */
static int native_marker(lua_State *L) {
    tb_push_class_key(L);
    return 1;
}

void tb_open_undo_log(lua_State *L) {
    static const luaL_Reg natives[] = {
        {"originals", native_originals}, {"marker", native_marker}, {NULL, NULL}};
    tb_register_table(L, TB_LEVELS, NULL);
    tb_add_natives(L, natives);
}
