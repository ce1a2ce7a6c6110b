/* Lets the bindings' Lua call a mod's function in a nested run, with that mod's context. */
#include "bind/bind.h"

#include "vm/budget.h"
#include "vm/errors.h"
#include "vm/storage/captures.h"
#include "vm/storage/savepoints.h"

enum { WRITES = 1, MOD, WHAT, FUNCTION, ARGUMENT };

typedef struct Nested {
    lua_State *caller; /* holds the function and its argument on top, and takes two results */
    tb_context context;
    bool may_refuse, refused;
} Nested;

static int run_function(lua_State *L) {
    const Nested *nested = lua_touserdata(L, 1);
    lua_xmove(nested->caller, L, 2);
    lua_call(L, 1, 2);
    if (nested->context.access == TB_WRITE) {
        tb_check_captures(L);
    } else if (lua_istable(L, 2) && tb_has_written(L)) {
        /* The result may be a tracked table whose writes are about to be undone. */
        lua_pushvalue(L, 2);
        tb_call_uncharged(L, TB_CALL_COPY_RESULT, 1);
        lua_replace(L, 2);
    }
    lua_xmove(L, nested->caller, 2);
    return 0;
}

static tilth_status run_nested(tilth_world *world, void *user) {
    (void)world;
    Nested *nested = user;
    TB_TRY(tb_run_mod_code(tb_runtime_of(nested->caller), nested->context, run_function, nested));
    nested->refused = nested->may_refuse && !lua_toboolean(nested->caller, -2);
    return nested->refused ? TILTH_ERROR_REFUSED : TILTH_OK;
}

static tilth_status run_and_deliver(tilth_world *world, void *nested) {
    return tilth_world_call(world, run_nested, nested);
}

static Nested nested_of(lua_State *L) {
    lua_settop(L, ARGUMENT);
    return (Nested){L, .context = {lua_toboolean(L, WRITES) ? TB_WRITE : TB_READ,
                                   lua_tostring(L, MOD), lua_tostring(L, WHAT), NULL}};
}

/* call(writes, mod, description, function, argument). If it may write, the events that it raises
 * are delivered before this returns. */
static int native_call(lua_State *L) {
    Nested nested = nested_of(L);
    tb_rethrow(L, (lua_toboolean(L, WRITES) ? run_and_deliver : run_nested)(tb_world(L), &nested));
    return 2;
}

/* The same, but all is undone if it fails or its first result is false. */
static int native_transaction(lua_State *L) {
    Nested nested = nested_of(L);
    nested.may_refuse = true;
    tilth_status status = tb_run_transaction(tb_runtime_of(L), run_and_deliver, &nested);
    tb_rethrow(L, nested.refused && status == TILTH_ERROR_REFUSED ? TILTH_OK : status);
    return 2;
}

/* Like call, but outside any callback of the core: events are delivered at once, and ticks can be
 * run. Tests use it. */
static int native_call_between_ticks(lua_State *L) {
    Nested nested = nested_of(L);
    tb_rethrow(L, run_nested(tb_world(L), &nested));
    return 2;
}

void tb_open_calls(lua_State *L) {
    static const luaL_Reg natives[] = {{"call", native_call},
                                       {"transaction", native_transaction},
                                       {"call_between_ticks", native_call_between_ticks},
                                       {NULL, NULL}};
    tb_add_natives(L, natives);
}
