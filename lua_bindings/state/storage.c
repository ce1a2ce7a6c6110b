#include "state/storage.h"

#include "runtime/budget.h"
#include "runtime/errors.h"
#include "runtime/order.h"
#include "state/digest.h"
#include "state/reach.h"

/* The tables that a write brings in are listed in TB_WORKLIST, and marked if all can be saved. */
typedef struct Newcomers {
    lua_Integer count;
    uint64_t size;
} Newcomers;

static uint64_t text_size(lua_State *L, int index) {
    return lua_type(L, index) == LUA_TSTRING ? lua_rawlen(L, index) : 0;
}

static bool check_value(lua_State *L, int value, Newcomers *newcomers) {
    const tb_kept *kept = &tb_runtime_of(L)->kept;
    newcomers->size += text_size(L, value);
    if (!lua_istable(L, value))
        return lua_isnil(L, value) || tb_is_ordered(L, value);
    tb_guard *guard = tb_guard_of(L, value);
    if (guard && guard->stored != kept->survey && guard->walk != kept->walk &&
        !tb_is_named(L, value)) {
        guard->walk = kept->walk;
        lua_rawgeti(L, LUA_REGISTRYINDEX, TB_WORKLIST);
        lua_pushvalue(L, value);
        lua_rawseti(L, -2, ++newcomers->count);
        lua_pop(L, 1);
    }
    return guard != NULL;
}

static bool check_entry(lua_State *L, int key, int value, bool is_new, Newcomers *newcomers) {
    if (lua_isnil(L, value))
        return true;
    newcomers->size += is_new ? TB_ENTRY_SIZE + text_size(L, key) : 0;
    if (!lua_islightuserdata(L, key))
        return (!is_new || tb_is_ordered(L, key)) && check_value(L, value, newcomers);
    bool has_name = tb_push_class_name(L, value);
    lua_pop(L, 1);
    return has_name;
}

/* Checks the listed tables, unless a problem has been found already, and empties the list. */
static bool take_in(lua_State *L, Newcomers *newcomers, bool is_valid) {
    enum { KEPT_LENGTH = 1024 };
    if (newcomers->count == 0)
        return is_valid;
    luaL_checkstack(L, 16, NULL);
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_WORKLIST);
    const int list = lua_gettop(L), contents = list + 2;
    for (lua_Integer at = 1; is_valid && at <= newcomers->count; at++, lua_settop(L, list)) {
        lua_rawgeti(L, list, at);
        tb_push_contents(L, -1);
        for (lua_pushnil(L); is_valid && tb_next_entry(L, contents); lua_pop(L, 1))
            is_valid = check_entry(L, contents + 1, contents + 2, true, newcomers);
    }
    for (lua_Integer at = 1; at <= newcomers->count; at++, lua_pop(L, 1)) {
        lua_rawgeti(L, list, at);
        tb_guard_of(L, -1)->stored = is_valid ? tb_runtime_of(L)->kept.survey : 0;
        lua_pushboolean(L, 0);
        lua_rawseti(L, list, at);
    }
    lua_pop(L, 1);
    if (newcomers->count > KEPT_LENGTH)
        tb_register_table(L, TB_WORKLIST, NULL);
    return is_valid;
}

bool tb_admit(lua_State *L, const tb_guard *guard, int base, bool undoing) {
    tb_runtime *runtime = tb_runtime_of(L);
    tb_kept *kept = &runtime->kept;
    Newcomers newcomers = {0};
    kept->walk += lua_istable(L, base + TB_VALUE);
    if ((undoing || runtime->context.access == TB_WRITE) &&
        take_in(L, &newcomers,
                check_entry(L, base + TB_KEY, base + TB_VALUE, lua_isnil(L, base + TB_OLD),
                            &newcomers))) {
        kept->growth += newcomers.size;
        return newcomers.size > 0;
    }
    /* Halfway through undoing, a table may hold what it did while it was outside storage. */
    if (undoing) {
        kept->stale = true;
        return false;
    }
    tb_survey(L);
    if (guard->stored != kept->survey)
        return false;
    tb_need_access(L, TB_WRITE, "writing to tilth.storage");
    for (int part = TB_TABLE; part <= TB_VALUE; part++)
        lua_pushvalue(L, base + part);
    tb_ask_engine(L, "explain_unstorable", 3);
    tb_raise(L, "%s", lua_tostring(L, -1));
}

bool tb_is_storage_full(lua_State *L) {
    const tb_runtime *runtime = tb_runtime_of(L);
    if (runtime->kept.largest + runtime->kept.growth <= runtime->options->max_storage)
        return false;
    tb_survey(L);
    return runtime->kept.largest > runtime->options->max_storage;
}

/* set_storage(root) gives whether all of it can be saved. With nil, nothing is stored any more. */
static int native_set_storage(lua_State *L) {
    tb_kept *kept = &tb_runtime_of(L)->kept;
    Newcomers newcomers = {0};
    lua_settop(L, 1);
    tb_keep(L, 1);
    kept->survey++;
    kept->walk++;
    kept->tracking = kept->stale = false;
    lua_pushboolean(L, take_in(L, &newcomers, check_value(L, 1, &newcomers)));
    kept->largest = 0;
    kept->growth = newcomers.size;
    lua_pushvalue(L, 1);
    lua_rawseti(L, LUA_REGISTRYINDEX, TB_STORAGE);
    return 1;
}

void tb_open_storage(lua_State *L) {
    static const luaL_Reg natives[] = {{"set_storage", native_set_storage}, {NULL, NULL}};
    tb_register_table(L, TB_WORKLIST, NULL);
    tb_add_natives(L, natives);
}
