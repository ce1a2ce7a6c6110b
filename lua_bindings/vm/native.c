/* The bindings' `require`, and the functions of the module `native` that concern the Lua state
 * itself. types/native.lua documents them. */
#include "vm/native.h"

#include "vm/budget.h"
#include "vm/errors.h"
#include "vm/handle.h"

#include <string.h>

static int load_module(lua_State *L) {
    size_t size;
    const char *name = lua_tostring(L, 1), *source = tb_embedded_module(name, &size);
    if (!source)
        return luaL_error(L, "the bindings have no module %s", name);
    if (luaL_loadbufferx(L, source, size, lua_pushfstring(L, "=tilth/%s.lua", name), NULL) !=
        LUA_OK)
        return lua_error(L);
    lua_call(L, 0, 1);
    return 1;
}

static int require_module(lua_State *L) {
    luaL_requiref(L, luaL_checkstring(L, 1), load_module, 0);
    return 1;
}

/* where(mod) returns the innermost line of that mod if it is on the stack, else of any mod. */
static int native_where(lua_State *L) {
    size_t length;
    const char *mod = luaL_optlstring(L, 1, "", &length);
    lua_Debug found, frame;
    int level = tb_find_mod_frame(L, 0, &found);
    if (level < 0)
        return 0;
    for (; length > 0 && (level = tb_find_mod_frame(L, level, &frame)) >= 0; level++) {
        if (strncmp(frame.source + 1, mod, length) != 0 || frame.source[length + 1] != '/')
            continue;
        found = frame;
        break;
    }
    lua_getinfo(L, "l", &found);
    lua_pushfstring(L, "%s:%d", found.source + 1, found.currentline);
    return 1;
}

static int native_calling_mod(lua_State *L) {
    lua_Debug frame;
    if (tb_find_mod_frame(L, 1, &frame) < 0)
        return 0;
    lua_pushlstring(L, frame.source + 1, strcspn(frame.source + 1, "/"));
    return 1;
}

static int call_upvalue(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    return lua_gettop(L);
}

static int native_wrap(lua_State *L) {
    lua_settop(L, 1);
    if (!lua_iscfunction(L, 1))
        lua_pushcclosure(L, call_upvalue, 1);
    return 1;
}

static int native_log(lua_State *L) {
    size_t length;
    const char *text = luaL_checklstring(L, 2, &length);
    tb_charge(L, 256 + length);
    if (!tb_runtime_of(L)->is_rerunning)
        tilth_world_log(tb_runtime_of(L)->world, (int32_t)luaL_checkinteger(L, 1), text, length);
    return 0;
}

static int native_handle_kind(lua_State *L) {
    const tb_handle handle = tb_to_handle(L, 1);
    lua_pushstring(L, handle.kind ? tb_handle_name(handle.kind) : NULL);
    return 1;
}

static int native_need_access(lua_State *L) {
    tb_need_access(L, lua_toboolean(L, 1) ? TB_WRITE : TB_READ, luaL_checkstring(L, 2));
    return 0;
}

static int native_running(lua_State *L) {
    lua_pushstring(L, tb_runtime_of(L)->context.mod);
    lua_pushstring(L, tb_runtime_of(L)->context.what);
    return 2;
}

/* fail_host(text, declined) ends the run with TILTH_ERROR_ARGUMENT, or TILTH_ERROR_REFUSED if
 * declined. */
static int native_fail_host(lua_State *L) {
    tb_runtime_of(L)->host_status =
        lua_toboolean(L, 2) ? TILTH_ERROR_REFUSED : TILTH_ERROR_ARGUMENT;
    lua_settop(L, 1);
    return lua_error(L);
}

static int native_reset_budget(lua_State *L) {
    tb_runtime *runtime = tb_runtime_of(L);
    tb_start_budget(runtime, (unsigned)luaL_optinteger(L, 1, 1));
    tb_count_instructions(runtime, L);
    runtime->budget.place = luaL_optstring(L, 2, NULL);
    return 0;
}

/* Nothing is charged until the next reset_budget, and Lua is quicker without its hook. */
static int native_suspend_budget(lua_State *L) {
    tb_runtime_of(L)->budget.suspended = true;
    lua_sethook(L, NULL, 0, 0);
    return 0;
}

/* Calls the first argument without Lua's hook, which doubles the time of each instruction. */
static int call_uncounted(lua_State *L, bool is_charged) {
    const int arguments = lua_gettop(L) - 1;
    const bool was_counted = lua_gethookmask(L) != 0;
    lua_sethook(L, NULL, 0, 0);
    const int outcome = is_charged ? lua_pcall(L, arguments, LUA_MULTRET, 0)
                                   : tb_pcall_uncharged(L, arguments, LUA_MULTRET);
    if (was_counted)
        tb_count_instructions(tb_runtime_of(L), L);
    if (outcome != LUA_OK)
        return lua_error(L);
    tb_charge(L, TB_HOOK_STEP); /* for what the hook had counted, and has now forgotten */
    return lua_gettop(L);
}

static int native_uncharged(lua_State *L) {
    return call_uncounted(L, false);
}

static int native_uncounted(lua_State *L) {
    return call_uncounted(L, true);
}

static int native_charge(lua_State *L) {
    tb_charge(L, (uint64_t)luaL_checkinteger(L, 1));
    return 0;
}

static int native_digest(lua_State *L) {
    size_t size;
    const char *bytes = luaL_checklstring(L, 1, &size);
    lua_pushinteger(L, (lua_Integer)tb_digest(bytes, size));
    return 1;
}

void tb_open_native(lua_State *L) {
    static const luaL_Reg natives[] = {{"where", native_where},
                                       {"calling_mod", native_calling_mod},
                                       {"wrap", native_wrap},
                                       {"log", native_log},
                                       {"handle_kind", native_handle_kind},
                                       {"need_access", native_need_access},
                                       {"running", native_running},
                                       {"fail_host", native_fail_host},
                                       {"reset_budget", native_reset_budget},
                                       {"suspend_budget", native_suspend_budget},
                                       {"uncharged", native_uncharged},
                                       {"uncounted", native_uncounted},
                                       {"charge", native_charge},
                                       {"digest", native_digest},
                                       {NULL, NULL}};
    static const tb_constant levels[] = {{"print", TILTH_LOG_PRINT},
                                         {"notice", TILTH_LOG_NOTICE},
                                         {"warning", TILTH_LOG_WARNING},
                                         {NULL, 0}};
    lua_register(L, "require", require_module);
    tb_add_natives(L, natives);
    tb_add_constants(L, "LOG_LEVELS", levels);
    tb_open_handles(L);
}
