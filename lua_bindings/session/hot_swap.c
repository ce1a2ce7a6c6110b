/* Finds the files that have changed, and gives hot_swap.lua a stage to work on. */
#include "session/hot_swap.h"

#include "session/staging.h"
#include "vm/errors.h"
#include "vm/storage/savepoints.h"

static json_t *files_of(const json_t *sources) {
    return json_object_get(sources, "files");
}

/* The running world writes its blobs meanwhile. */
static int copy_state(lua_State *L) {
    const tb_staging *staging = lua_touserdata(L, lua_upvalueindex(1));
    tb_runtime_of(L)->world = staging->mods->world;
    tb_check(L, tilth_stage_copy_state(staging->stage));
    return 0;
}

static int swap_in_lua(lua_State *L) {
    const tb_staging *staging = lua_touserdata(L, 1);
    const char *path;
    json_t *text;
    lua_newtable(L);
    json_object_foreach (files_of(staging->mods->sources), path, text) {
        if (json_equal(text, json_object_get(files_of(staging->sources), path)))
            continue;
        lua_pushstring(L, path);
        lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    }
    lua_pushvalue(L, 1);
    lua_pushcclosure(L, copy_state, 1);
    lua_pushinteger(L, (lua_Integer)(staging->mods->options.max_lua_memory & INT64_MAX));
    tb_call(L, TB_CALL_HOT_SWAP, 3, 0);
    return 0;
}

/* A run that fails is never unwound, and so would not close the variable that undoes the swap. */
static int swap_or_unwind(lua_State *L) {
    lua_pushcfunction(L, swap_in_lua);
    lua_insert(L, 1);
    return lua_pcall(L, 1, 0, 0) == LUA_OK ? 0 : lua_error(L);
}

static tilth_status swap_on_stage(tilth_world *world, void *user) {
    tb_staging *staging = user;
    tb_runtime *runtime = staging->mods->runtime;
    TB_TRY(tilth_stage_create(world, tb_world_info(world).seed, &staging->stage));
    TB_TRY(tilth_stage_copy_definitions(staging->stage));
    runtime->world = staging->stage;
    runtime->sources = files_of(staging->sources);
    runtime->reads_recorded_sources = true;
    const tilth_status status = tb_enter(runtime, TB_WRITE, swap_or_unwind, staging);
    runtime->world = world;
    runtime->sources = files_of(status == TILTH_OK ? staging->sources : staging->mods->sources);
    return status;
}

static tb_swap_outcome try_to_swap(tilth_mods *mods, tb_staging *staging) {
    const char *path;
    json_t *value;
    if (tb_gather_sources(staging) != TILTH_OK)
        return TB_NOT_SWAPPED;
    json_object_foreach (mods->sources, path, value) {
        if (value != files_of(mods->sources) &&
            !json_equal(value, json_object_get(staging->sources, path)))
            return TB_NOT_SWAPPED;
    }
    json_object_foreach (files_of(mods->sources), path, value) {
        if (tb_read_source(&mods->files, path, files_of(staging->sources)) != TILTH_OK)
            return TB_NOT_SWAPPED;
    }
    if (json_equal(staging->sources, mods->sources))
        return TB_UNCHANGED;
    if (tb_run_replacement(mods->runtime, swap_on_stage, staging) != TILTH_OK)
        return TB_NOT_SWAPPED;
    tilth_stage_commit(staging->stage);
    staging->stage = NULL;
    json_decref(mods->sources);
    mods->sources = json_incref(staging->sources);
    mods->loads++;
    tb_call_with_text(mods->runtime, TB_LOADING, TB_CALL_FLUSH_LOG, NULL, NULL, NULL);
    return TB_SWAPPED;
}

tb_swap_outcome tb_hot_swap(tilth_mods *mods) {
    tb_staging staging = {.mods = mods};
    const tb_swap_outcome outcome = try_to_swap(mods, &staging);
    tb_finish_staging(&staging, TILTH_ERROR_STATE);
    return outcome;
}
