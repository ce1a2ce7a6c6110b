/* Checks what a write adds to storage, and how large storage has become. */
#include "vm/storage/storage.h"

#include "vm/budget.h"
#include "vm/callbacks.h"
#include "vm/errors.h"
#include "vm/storage/digest.h"
#include "vm/storage/key_order.h"
#include "vm/storage/tracking.h"

/* What a write adds to storage. Its tables are listed in TB_WORKLIST, and are marked as stored if
 * all of them can be saved. */
typedef struct Additions {
    lua_Integer count;
    uint64_t size;
} Additions;

static uint64_t text_size(lua_State *L, int index) {
    return lua_type(L, index) == LUA_TSTRING ? lua_rawlen(L, index) : 0;
}

static bool check_value(lua_State *L, int value, Additions *additions) {
    const tb_tracker *tracker = &tb_runtime_of(L)->tracker;
    additions->size += text_size(L, value);
    if (!lua_istable(L, value))
        return lua_isnil(L, value) || tb_is_ordered(L, value);
    tb_guard *guard = tb_guard_of(L, value);
    if (guard && guard->stored != tracker->scan && guard->walk != tracker->walk &&
        !tb_is_named(L, value)) {
        guard->walk = tracker->walk;
        lua_rawgeti(L, LUA_REGISTRYINDEX, TB_WORKLIST);
        lua_pushvalue(L, value);
        lua_rawseti(L, -2, ++additions->count);
        lua_pop(L, 1);
    }
    return guard != NULL;
}

static bool check_entry(lua_State *L, int key, int value, bool is_new, Additions *additions) {
    if (lua_isnil(L, value))
        return true;
    additions->size += is_new ? TB_ENTRY_SIZE + text_size(L, key) : 0;
    if (!tb_is_marker(L, key))
        return (!is_new || tb_is_ordered(L, key)) && check_value(L, value, additions);
    bool has_name = tb_push_class_name(L, value);
    lua_pop(L, 1);
    return has_name;
}

/* Checks the listed tables, unless a problem has been found already, and empties the list. */
static bool check_listed(lua_State *L, Additions *additions, bool is_valid) {
    enum { KEPT_LENGTH = 1024 };
    if (additions->count == 0)
        return is_valid;
    luaL_checkstack(L, 16, NULL);
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_WORKLIST);
    const int list = lua_gettop(L), contents = list + 2;
    for (lua_Integer at = 1; is_valid && at <= additions->count; at++, lua_settop(L, list)) {
        lua_rawgeti(L, list, at);
        tb_push_contents(L, -1);
        for (lua_pushnil(L); is_valid && tb_next_entry(L, contents); lua_pop(L, 1))
            is_valid = check_entry(L, contents + 1, contents + 2, true, additions);
    }
    for (lua_Integer at = 1; at <= additions->count; at++, lua_pop(L, 1)) {
        lua_rawgeti(L, list, at);
        tb_guard_of(L, -1)->stored = is_valid ? tb_runtime_of(L)->tracker.scan : 0;
        lua_pushboolean(L, 0);
        lua_rawseti(L, list, at);
    }
    lua_pop(L, 1);
    if (additions->count > KEPT_LENGTH)
        tb_register_table(L, TB_WORKLIST, NULL);
    return is_valid;
}

bool tb_check_stored_write(lua_State *L, const tb_guard *guard, int base, bool undoing) {
    tb_runtime *runtime = tb_runtime_of(L);
    tb_tracker *tracker = &runtime->tracker;
    Additions additions = {0};
    tracker->walk += lua_istable(L, base + TB_VALUE);
    if ((undoing || runtime->context.access == TB_WRITE) &&
        check_listed(L, &additions,
                     check_entry(L, base + TB_KEY, base + TB_VALUE, lua_isnil(L, base + TB_OLD),
                                 &additions))) {
        tracker->growth += additions.size;
        return additions.size > 0;
    }
    /* Halfway through undoing, a table may hold what it did while it was outside storage. */
    if (undoing) {
        tracker->stale = true;
        return false;
    }
    tb_scan_storage(L);
    if (guard->stored != tracker->scan)
        return false;
    tb_need_access(L, TB_WRITE, "writing to tilth.storage");
    for (int part = TB_TABLE; part <= TB_VALUE; part++)
        lua_pushvalue(L, base + part);
    tb_call_uncharged(L, TB_CALL_EXPLAIN_UNSTORABLE, 3);
    tb_raise(L, "%s", lua_tostring(L, -1));
}

bool tb_is_storage_full(lua_State *L) {
    const tb_runtime *runtime = tb_runtime_of(L);
    if (runtime->tracker.largest + runtime->tracker.growth <= runtime->options->max_storage)
        return false;
    tb_scan_storage(L);
    return runtime->tracker.largest > runtime->options->max_storage;
}

/* set_storage(root) returns whether all of it can be saved. With nil, nothing is stored any
 * more. */
static int native_set_storage(lua_State *L) {
    tb_tracker *tracker = &tb_runtime_of(L)->tracker;
    Additions additions = {0};
    lua_settop(L, 1);
    tb_track(L, 1);
    tracker->scan++;
    tracker->walk++;
    tracker->logs_changes = tracker->stale = false;
    lua_pushboolean(L, check_listed(L, &additions, check_value(L, 1, &additions)));
    tracker->largest = 0;
    tracker->growth = additions.size;
    lua_pushvalue(L, 1);
    lua_rawseti(L, LUA_REGISTRYINDEX, TB_STORAGE);
    return 1;
}

void tb_open_storage(lua_State *L) {
    static const luaL_Reg natives[] = {{"set_storage", native_set_storage}, {NULL, NULL}};
    tb_register_table(L, TB_WORKLIST, NULL);
    tb_add_natives(L, natives);
}
