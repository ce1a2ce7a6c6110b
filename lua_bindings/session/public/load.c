/* The public functions that start, load and reload a game. */
#include "session/history/checkpoints.h"
#include "session/history/recording.h"
#include "session/history/rewind.h"
#include "session/hot_swap.h"
#include "session/staging.h"

#include <stdio.h>

static tilth_status commit_new_game(tb_staging *staging, tilth_status status) {
    TB_TRY(tb_finish_staging(staging, status));
    tb_begin_history(staging->mods, false);
    tb_replay_end(staging->mods);
    return TILTH_OK;
}

tilth_status tilth_mods_manifest(tilth_mods *mods, const char *folder, const char **json) {
    TB_TRY(tb_check_argument(mods, folder));
    TB_TRY(tb_check_argument(mods, json));
    TB_TRY(tb_read_manifest(mods, folder));
    *json = mods->result.bytes;
    return TILTH_OK;
}

tilth_status tilth_mods_describe(tilth_mods *mods, const char **json) {
    TB_TRY(tb_check_argument(mods, json));
    tb_staging staging = {.mods = mods, .origin = TB_NO_GAME};
    TB_TRY(tb_finish_staging(&staging, tb_stage(&staging)));
    json_decref(mods->described);
    mods->described = json_string_nocheck(mods->result.bytes);
    mods->loads++;
    *json = mods->result.bytes;
    return TILTH_OK;
}

tilth_status tilth_mods_start(tilth_mods *mods, const char *scenario, uint64_t seed) {
    TB_TRY(tb_check_idle(mods));
    tb_staging staging = {.mods = mods, .origin = TB_NEW_GAME, .scenario = scenario, .seed = seed};
    return commit_new_game(&staging, tb_stage(&staging));
}

static tilth_status load(tilth_mods *mods, tb_recording *recording) {
    TB_TRY(tb_recording_open(mods->world, recording));
    tb_staging staging = {
        .mods = mods, .origin = TB_SAVE, .save = recording->save, .save_size = recording->size};
    tilth_status status = tb_stage(&staging);
    if (status == TILTH_OK)
        status = tb_recording_prepare(mods->world, recording, tb_world_info(staging.stage).tick);
    TB_TRY(commit_new_game(&staging, status));
    mods->replay = recording->replay;
    recording->replay = (tb_replay){0};
    return TILTH_OK;
}

tilth_status tilth_mods_load(tilth_mods *mods, const void *bytes, size_t size) {
    tb_recording recording = {.save = bytes, .size = size};
    TB_TRY(tb_check_idle(mods));
    tilth_status status = load(mods, &recording);
    tb_recording_close(mods->world, &recording);
    return status;
}

tilth_status tilth_mods_load_file(tilth_mods *mods, const char *path) {
    const void *bytes;
    size_t size;
    TB_TRY(tb_check_argument(mods, path));
    tb_files own = {.world = mods->world};
    tilth_status status = tb_read_from_disk(&own, path, SIZE_MAX / 2, &bytes, &size) == TILTH_OK
                              ? tilth_mods_load(mods, bytes, size)
                              : TILTH_ERROR_FILE;
    tb_files_free(&own);
    if (status != TILTH_ERROR_FORMAT)
        return status;
    char text[1024];
    (void)snprintf(text, sizeof text, "cannot load %.700s: %.300s", path,
                   tilth_world_error(mods->world));
    return tilth_world_fail(mods->world, status, text);
}

tilth_status tilth_mods_reload(tilth_mods *mods) {
    TB_TRY(tb_catch_up(mods));
    bool stopped = tb_world_info(mods->world).stopped;
    const tb_swap_outcome outcome = stopped ? TB_NOT_SWAPPED : tb_hot_swap(mods);
    /* The running mods stay, with their locals. */
    if (outcome == TB_UNCHANGED)
        return TILTH_OK;
    tb_staging staging = {.mods = mods, .origin = TB_RUNNING_GAME};
    if (outcome == TB_NOT_SWAPPED)
        TB_TRY(tb_finish_staging(&staging, tb_stage(&staging)));
    tb_begin_history(mods, !stopped);
    return TILTH_OK;
}

tilth_status tilth_mods_changed(tilth_mods *mods, int32_t *changed) {
    TB_TRY(tb_check_argument(mods, changed));
    *changed = tb_files_changed(&mods->files);
    return TILTH_OK;
}
