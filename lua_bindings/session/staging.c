/* Opens the bindings in a new Lua state, runs the mods on a stage, and commits it. */
#include "session/staging.h"

#include "bind/bind.h"
#include "paint/paint.h"
#include "vm/line_times.h"
#include "vm/native.h"
#include "vm/sandbox/library.h"
#include "vm/storage/barrier.h"
#include "vm/values/copy.h"
#include "vm/values/encoding.h"

/* Loading starts over when a mod patches a setting. Each attempt fixes at least one more, unless
 * the patches depend on each other in a circle. */
enum { MAX_ATTEMPTS = 8 };

static void open_bindings(lua_State *L) {
    tb_open_library(L);
    tb_open_native(L);
    tb_open_callbacks(L);
    tb_open_line_times(L);
    tb_open_barrier(L);
    tb_open_copying(L);
    tb_open_encoding(L);
    tb_open_json(L);
    tb_open_files(L);
    tb_open_arguments(L);
    tb_open_tile(L);
    tb_open_map(L);
    tb_open_variables(L);
    tb_open_definitions(L);
    tb_open_world(L);
    tb_open_events(L);
    tb_open_calls(L);
    tb_open_timers(L);
    tb_open_entity(L);
    tb_open_component(L);
    tb_open_queries(L);
    tb_open_entity_rules(L);
    tb_open_paths(L);
    tb_open_zones(L);
    tb_open_regions(L);
    tb_open_host(L);
    tb_open_paint(L);
    lua_getglobal(L, "require");
    lua_pushliteral(L, "session.entry_points");
    lua_call(L, 1, 0);
    tb_check_callbacks(L);
}

static int load_mods(lua_State *L) {
    tb_staging *staging = lua_touserdata(L, 1);
    open_bindings(L);
    tb_push_json(L, json_object_get(staging->sources, "request"));
    lua_pushstring(L, staging->old_note);
    lua_setfield(L, -2, "note");
    lua_pushstring(L, staging->patches.bytes);
    lua_setfield(L, -2, "patches");
    tb_call(L, TB_CALL_LOAD_MODS, 1, 1);
    tb_copy_text(L, &staging->patches);
    tb_end_loading(tb_runtime_of(L));
    return 0;
}

/* What the mods printed before they failed helps to find the cause. */
static tilth_status flush_log(tb_staging *staging, tilth_status status) {
    tb_saved_error error;
    tb_save_error(staging->stage, &error);
    tilth_status released =
        tb_call_with_text(staging->runtime, TB_LOADING, TB_CALL_FLUSH_LOG, NULL, NULL, NULL);
    return status != TILTH_OK ? tilth_world_fail(staging->stage, status, error.text) : released;
}

static tilth_status run_mods(tb_staging *staging) {
    tilth_mods *mods = staging->mods;
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        tb_runtime_destroy(staging->runtime);
        staging->runtime = NULL;
        TB_TRY(tb_runtime_create(staging->stage, &mods->options, &staging->runtime));
        staging->runtime->files = &mods->files;
        staging->runtime->functions = &mods->functions;
        staging->runtime->sources = json_object_get(staging->sources, "files");
        staging->runtime->reads_recorded_sources = staging->runtime->is_rerunning =
            staging->recorded_sources != NULL;
        tilth_status status = tb_enter(staging->runtime, TB_LOADING, load_mods, staging);
        if (status != TILTH_OK || !staging->patches.bytes)
            return flush_log(staging, status);
    }
    return tilth_world_fail(mods->world, TILTH_ERROR_FAULT,
                            "a patch of a setting depends on that setting's value, and never "
                            "settles; build it from tilth.get(name).default");
}

static tilth_status stage_state(tb_staging *staging) {
    if (staging->origin == TB_NO_GAME)
        return tb_call_with_text(staging->runtime, TB_READ, TB_CALL_QUERY_VIEW,
                                 "tilth:declarations", NULL, &staging->mods->result);
    if (staging->origin == TB_NEW_GAME)
        return tb_call_with_text(staging->runtime, TB_WRITE, TB_CALL_START_GAME, staging->scenario,
                                 NULL, &staging->note);
    if (staging->origin == TB_SAVE) {
        TB_TRY(tilth_world_load(staging->stage, staging->save, staging->save_size));
    } else {
        TB_TRY(tb_call_with_text(staging->mods->runtime, TB_READ, TB_CALL_LIST_DIGESTS, NULL, NULL,
                                 &staging->digests));
        TB_TRY(tilth_stage_copy_state(staging->stage));
    }
    return tb_call_with_text(staging->runtime, TB_WRITE, TB_CALL_RESUME_GAME,
                             staging->digests.bytes, NULL, &staging->note);
}

/* Swaps the staging with the running game, so that tb_finish_staging frees the old one. */
static void commit(tb_staging *staging) {
    tilth_mods *mods = staging->mods;
    tb_runtime *old_runtime = mods->runtime;
    tb_text old_note = mods->note;
    json_t *old_sources = mods->sources;
    tilth_stage_commit(staging->stage);
    staging->stage = NULL;
    staging->runtime->world = mods->world;
    mods->runtime = staging->runtime;
    mods->loads++;
    mods->note = staging->note;
    staging->runtime = old_runtime;
    staging->note = old_note;
    mods->runtime->is_rerunning = false;
    mods->sources = staging->sources;
    staging->sources = old_sources;
}

tilth_status tb_gather_sources(tb_staging *staging) {
    tilth_mods *mods = staging->mods;
    if (!staging->recorded_sources)
        tb_files_mark_seen(&mods->files);
    /* Mods can test for the host's functions while they load. Those are only ever added. */
    int functions = 0;
    for (const tb_host_function *function = mods->functions; function; function = function->next)
        functions++;
    staging->sources = staging->recorded_sources
                           ? json_incref(staging->recorded_sources)
                           : json_pack("{s:o, s:{}, s:i}", "request", json_deep_copy(mods->request),
                                       "files", "functions", functions);
    return staging->sources ? TILTH_OK : tilth_world_fail(mods->world, TILTH_ERROR_MEMORY, NULL);
}

tilth_status tb_stage(tb_staging *staging) {
    tilth_mods *mods = staging->mods;
    if (staging->origin == TB_SAVE)
        TB_TRY(tilth_save_get_note(mods->world, staging->save, staging->save_size,
                                   &staging->old_note));
    else if (staging->origin == TB_RUNNING_GAME)
        staging->old_note = mods->note.bytes;
    TB_TRY(tb_gather_sources(staging));
    TB_TRY(tilth_stage_create(mods->world, staging->seed, &staging->stage));
    TB_TRY(run_mods(staging));
    return stage_state(staging);
}

tilth_status tb_finish_staging(tb_staging *staging, tilth_status status) {
    tilth_world *world = staging->mods->world;
    if (status == TILTH_OK && staging->origin != TB_NO_GAME)
        commit(staging);
    tb_runtime_destroy(staging->runtime);
    tilth_world_destroy(staging->stage);
    json_decref(staging->sources);
    tb_text_free(world, &staging->patches);
    tb_text_free(world, &staging->note);
    tb_text_free(world, &staging->digests);
    return status;
}

static int open_only_bindings(lua_State *L) {
    open_bindings(L);
    return 0;
}

tilth_status tb_read_manifest(tilth_mods *mods, const char *folder) {
    tb_runtime *runtime;
    tb_files files = {.world = mods->world, .options = &mods->options};
    TB_TRY(tb_runtime_create(mods->world, &mods->options, &runtime));
    runtime->files = &files;
    runtime->sources = json_object();
    tilth_status status = tb_enter(runtime, TB_LOADING, open_only_bindings, NULL);
    if (status == TILTH_OK)
        status = tb_call_with_text(runtime, TB_LOADING, TB_CALL_READ_MANIFEST, folder, NULL,
                                   &mods->result);
    json_decref(runtime->sources);
    tb_runtime_destroy(runtime);
    tb_files_free(&files);
    return status;
}
