/* The __newindex of guarded tables, and the rawset and setmetatable that respect it. */
#include "vm/storage/barrier.h"

#include "vm/errors.h"
#include "vm/storage/captures.h"
#include "vm/storage/digest.h"
#include "vm/storage/key_order.h"
#include "vm/storage/storage.h"
#include "vm/storage/tracking.h"
#include "vm/storage/undo_log.h"

/* With the table, key and value on top, pushes the other slots of the write. */
static tb_guard *open_entry(lua_State *L, int base) {
    tb_guard *guard = tb_push_proxy_metatable(L, base + TB_TABLE);
    lua_rawgeti(L, base + TB_METATABLE, TB_ITS_CONTENTS);
    lua_pushvalue(L, base + TB_KEY);
    tb_get_entry(L, base + TB_CONTENTS);
    return guard;
}

/* Tells the tracker, storage, the undo log and the digest of a write. Returns whether storage may
 * grow by it. */
static bool note_write(lua_State *L, tb_guard *guard, int base, bool undoing) {
    tb_tracker *tracker = &tb_runtime_of(L)->tracker;
    const int type = lua_type(L, base + TB_VALUE);
    if (lua_isnil(L, base + TB_OLD) && lua_type(L, base + TB_KEY) >= LUA_TTABLE)
        tb_track(L, base + TB_KEY);
    if (type >= LUA_TTABLE)
        tb_track(L, base + TB_VALUE);
    if (tracker->stale && !undoing)
        tb_scan_storage(L);
    bool grows = guard->stored == tracker->scan && tb_check_stored_write(L, guard, base, undoing);
    if (!undoing && guard->born < tracker->newest)
        tb_log_old(L, base + TB_TABLE, base + TB_KEY, base + TB_OLD);
    if (tracker->logs_changes && guard->labeled == tracker->scan)
        tb_note_change(L, base);
    /* A table first tracked in this call stays out of the checksum, since just when that happened
     * can depend on the host or the garbage collector. */
    if (!undoing && guard->call != tb_runtime_of(L)->transcript.call)
        tb_note_write(L, type == LUA_TNUMBER ? (uint64_t)lua_tointeger(L, base + TB_VALUE)
                                             : (uint64_t)type);
    tracker->capture_written |= guard->captured;
    return grows;
}

static bool write_entry(lua_State *L, tb_guard *guard, int base, bool undoing) {
    const bool changes_keys = lua_isnil(L, base + TB_OLD) || lua_isnil(L, base + TB_VALUE);
    if (changes_keys)
        tb_check_entry(L, guard, base);
    if (tb_is_same(L, base + TB_OLD, base + TB_VALUE))
        return false;
    bool grows = guard->born != TB_UNTRACKED && note_write(L, guard, base, undoing);
    if (changes_keys && !tb_is_marker(L, base + TB_KEY))
        tb_note_key(L, guard, base);
    tb_put_entry(L, guard, base);
    return grows;
}

void tb_undo_entry(lua_State *L, int table) {
    luaL_checkstack(L, 16, NULL);
    lua_pushvalue(L, table);
    lua_insert(L, -3);
    const int base = lua_gettop(L) - 2;
    write_entry(L, open_entry(L, base), base, true);
    lua_settop(L, base - 1);
}

static void write_within_limit(lua_State *L, tb_guard *guard, int base) {
    if (!write_entry(L, guard, base, false) || !tb_is_storage_full(L))
        return;
    lua_pushvalue(L, base + TB_KEY);
    lua_pushvalue(L, base + TB_OLD);
    tb_undo_entry(L, base + TB_TABLE);
    tb_raise(L, "this would take tilth.storage past its limit of %I bytes",
             (lua_Integer)tb_runtime_of(L)->options->max_storage);
}

void tb_raw_set(lua_State *L, int table) {
    table = lua_absindex(L, table);
    if (!tb_guard_of(L, table)) {
        tb_set_plain_entry(L, table);
        return;
    }
    luaL_checkstack(L, 16, NULL);
    lua_pushvalue(L, table);
    lua_insert(L, -3);
    const int base = lua_gettop(L) - 2;
    write_within_limit(L, open_entry(L, base), base);
    lua_settop(L, base - 1);
}

static int on_write(lua_State *L) {
    const int base = 1;
    tb_guard *guard = open_entry(L, base);
    int setter = lua_isnil(L, base + TB_OLD)
                     ? luaL_getmetafield(L, base + TB_CONTENTS, "__newindex")
                     : LUA_TNIL;
    if (setter == LUA_TNIL) {
        write_within_limit(L, guard, base);
        return 0;
    }
    lua_insert(L, 1);
    lua_settop(L, 4);
    if (setter == LUA_TFUNCTION)
        lua_call(L, 3, 0);
    else
        lua_settable(L, 1);
    return 0;
}

static int raw_set(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_checkany(L, 3);
    lua_settop(L, 3);
    if (tb_is_marker(L, 2) && lua_istable(L, 3))
        tb_make_class(L, 3);
    tb_raw_set(L, 1);
    return 1;
}

/* The setmetatable that mods get. The real one, which the bindings use, makes an engine table. */
static int native_set_class(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_argexpected(L, lua_istable(L, 2) || lua_isnil(L, 2), 2, "nil or table");
    if (luaL_getmetafield(L, 1, "__metatable") != LUA_TNIL)
        tb_raise(L, "cannot change a protected metatable");
    lua_settop(L, 2);
    tb_push_class_key(L);
    lua_insert(L, 2);
    return raw_set(L);
}

void tb_open_barrier(lua_State *L) {
    static const luaL_Reg natives[] = {{"set_class", native_set_class}, {NULL, NULL}};
    tb_runtime_of(L)->barrier = on_write;
    lua_register(L, "rawset", raw_set);
    tb_add_natives(L, natives);
    tb_open_undo_log(L);
    tb_open_tracking(L);
    tb_open_digest(L);
    tb_open_storage(L);
    tb_open_captures(L);
}
