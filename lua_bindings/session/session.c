/* Enters Lua on behalf of the host, and checks the preconditions of the public functions. */
#include "session/session.h"

#include "bind/bind.h"
#include "vm/errors.h"
#include "vm/storage/savepoints.h"

#include <fenv.h>
#include <stdio.h>
#include <string.h>

void tb_replay_end(tilth_mods *mods) {
    tb_bytes_free(mods->world, &mods->replay.records);
    mods->replay = (tb_replay){0};
}

void tb_text_free(tilth_world *world, tb_text *text) {
    tilth_world_allocate(world, text->bytes, text->capacity, 0);
    *text = (tb_text){0};
}

void tb_copy_text(lua_State *L, tb_text *text) {
    size_t length;
    const char *bytes = lua_tolstring(L, -1, &length);
    tb_text_free(tb_world(L), text);
    if (!bytes)
        return;
    text->bytes = tilth_world_allocate(tb_world(L), NULL, 0, length + 1);
    if (!text->bytes)
        tb_raise(L, "out of memory");
    text->capacity = length + 1;
    memcpy(text->bytes, bytes, length + 1);
}

tilth_status tb_enter(tb_runtime *runtime, tb_access access, lua_CFunction body, void *data) {
    fenv_t host_mode;
    fegetenv(&host_mode);
    fesetenv(FE_DFL_ENV);
    tilth_status status = tb_run_mod_code(runtime, (tb_context){.access = access}, body, data);
    fesetenv(&host_mode);
    return status;
}

typedef struct Call {
    tb_callback callback;
    const char *first, *second;
    tb_text *result;
} Call;

static int call_with_text(lua_State *L) {
    const Call *call = lua_touserdata(L, 1);
    lua_pushstring(L, call->first);
    lua_pushstring(L, call->second);
    tb_call(L, call->callback, 2, 1);
    if (call->result)
        tb_copy_text(L, call->result);
    return 0;
}

tilth_status tb_call_with_text(tb_runtime *runtime, tb_access access, tb_callback callback,
                               const char *first, const char *second, tb_text *result) {
    return tb_enter(runtime, access, call_with_text, &(Call){callback, first, second, result});
}

typedef struct Action {
    tb_runtime *runtime;
    const tb_record *record;
    tb_text *result;
} Action;

static tilth_status act(tilth_world *world, void *user) {
    const Action *action = user;
    (void)world;
    return tb_call_with_text(action->runtime, TB_WRITE, TB_CALL_RUN_ACTION,
                             (const char *)action->record->name.bytes,
                             (const char *)action->record->arguments.bytes, action->result);
}

static tilth_status act_in_transaction(tilth_world *world, void *action) {
    (void)world;
    return tb_run_transaction(((Action *)action)->runtime, act, action);
}

tilth_status tb_run_record(tb_runtime *runtime, const tb_record *record, bool calls_host,
                           tb_text *result) {
    runtime->transcript.logged_replies = record->replies;
    tilth_status status = tilth_world_replay(runtime->world, record->call.bytes, record->call.size,
                                             record->kind == TB_ACTION ? act_in_transaction : NULL,
                                             &(Action){runtime, record, result}, calls_host);
    runtime->transcript.logged_replies = (tb_span){0};
    return status;
}

void tb_save_error(const tilth_world *world, tb_saved_error *held) {
    (void)snprintf(held->text, sizeof held->text, "%s", tilth_world_error(world));
}

tilth_world_info tb_world_info(tilth_world *world) {
    tilth_world_info info = {0};
    tilth_world_get_info(world, &info, sizeof info);
    return info;
}

tilth_status tb_check_idle(const tilth_mods *mods) {
    if (!mods)
        return TILTH_ERROR_ARGUMENT;
    if (!tb_world_info(mods->world).busy && !(mods->runtime && mods->runtime->depth > 0))
        return TILTH_OK;
    return tilth_world_fail(mods->world, TILTH_ERROR_STATE,
                            "this call cannot be made from inside a hook or listener");
}

tilth_status tb_check_loaded(const tilth_mods *mods) {
    TB_TRY(tb_check_idle(mods));
    return mods->runtime ? TILTH_OK
                         : tilth_world_fail(mods->world, TILTH_ERROR_STATE,
                                            "no game has been started or loaded");
}

tilth_status tb_check_argument(const tilth_mods *mods, const void *argument) {
    TB_TRY(tb_check_idle(mods));
    return argument ? TILTH_OK
                    : tilth_world_fail(mods->world, TILTH_ERROR_ARGUMENT, "an argument is null");
}
