/* Chooses a checkpoint, restores it, and reruns the log. */
#include "session/history/rewind.h"

#include "session/history/checkpoints.h"
#include "session/staging.h"
#include "vm/budget.h"
#include "vm/storage/savepoints.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* Reruns the log from `now` to `goal`. A checksum that differs is reported only at the end, so that
 * the world at least reaches the right tick. */
static tilth_status run_forward(tilth_mods *mods, tb_runtime *runtime, tb_moment now,
                                tb_moment goal) {
    enum { REPORTED_TICKS = 2 };
    const tilth_mods_options *options = &mods->options;
    const uint64_t first = now.tick;
    uint64_t differs = UINT64_MAX;
    tb_record record;
    tb_reset_transcript(runtime);
    while (now.position < goal.position &&
           tb_timeline_next(&mods->history.timeline, &now, &record)) {
        if (options->progress && record.ticks > 0 && goal.tick - first >= REPORTED_TICKS)
            options->progress(options->user, "Going back",
                              (double)(now.tick - 1 - first) / (double)(goal.tick - first));
        double start = tb_seconds_now();
        TB_TRY(tb_run_record(runtime, &record, false, NULL));
        TB_TRY(tb_sync_undo_log(runtime));
        if (tb_transcript_checksum(runtime) != record.check && differs == UINT64_MAX)
            differs = now.tick;
        tb_reset_transcript(runtime);
        mods->history.since_savepoint += tb_seconds_now() - start;
        if (runtime == mods->runtime)
            tb_update_savepoint(mods, now);
    }
    if (differs == UINT64_MAX)
        return TILTH_OK;
    char text[200];
    (void)snprintf(text, sizeof text,
                   "on going back, tick %" PRIu64 " did not run as it had; "
                   "a mod keeps something that cannot be saved",
                   differs);
    return tilth_world_fail(mods->world, TILTH_ERROR_FAULT, text);
}

/* Loads the state that the earlier mods reached under the current ones, as a reload would. */
static tilth_status bring_up_to_date(const tb_staging *past) {
    tb_staging present = {
        .mods = past->mods, .origin = TB_SAVE, .recorded_sources = past->mods->sources};
    TB_TRY(tb_call_with_text(past->runtime, TB_READ, TB_CALL_WRITE_BLOBS, NULL, NULL, NULL));
    TB_TRY(tilth_world_save(past->stage, &present.save, &present.save_size));
    return tb_finish_staging(&present, tb_stage(&present));
}

static tilth_status go_back_to_other_mods(tilth_mods *mods, const tb_checkpoint *from,
                                          tb_moment goal) {
    tb_staging past = {.mods = mods,
                       .origin = TB_SAVE,
                       .save = from->save.bytes,
                       .save_size = from->save.size,
                       .recorded_sources = from->sources};
    tilth_status status = tb_stage(&past);
    if (status == TILTH_OK)
        status = tb_sync_undo_log(past.runtime);
    if (status == TILTH_OK)
        status = run_forward(mods, past.runtime, from->moment, goal);
    if (status == TILTH_OK)
        status = bring_up_to_date(&past);
    tb_finish_staging(&past, TILTH_ERROR_STATE);
    TB_TRY(status);
    tb_timeline_cut(&mods->history.timeline, from, goal);
    tb_begin_history(mods, true);
    return TILTH_OK;
}

static tilth_status load_save(tilth_world *world, void *save) {
    return tilth_world_load(world, ((const tb_bytes *)save)->bytes, ((const tb_bytes *)save)->size);
}

/* A save is loaded into the running world and Lua state. That happens inside tilth_world_replay, so
 * that the read hooks are not called. */
static tilth_status return_to(tilth_mods *mods, tb_checkpoint from, tb_moment goal) {
    tb_timeline *timeline = &mods->history.timeline;
    if (from.kind != TB_FULL_SAVE) {
        TB_TRY(tilth_savepoint_restore(mods->world, from.savepoint));
        TB_TRY(tb_sync_undo_log(mods->runtime));
        return run_forward(mods, mods->runtime, from.moment, goal);
    }
    TB_TRY(tilth_world_replay(mods->world, NULL, 0, load_save, &from.save, false));
    tb_timeline_forget_savepoints(timeline);
    TB_TRY(tb_return_to_load(mods->runtime));
    TB_TRY(tb_call_with_text(mods->runtime, TB_WRITE, TB_CALL_READ_BLOBS, NULL, NULL, NULL));
    TB_TRY(tb_sync_undo_log(mods->runtime));
    return run_forward(mods, mods->runtime, from.moment, goal);
}

/* Chooses the last checkpoint before the goal, but no save after a savepoint of the host's, which
 * loading it would end. */
static const tb_checkpoint *choose_checkpoint(const tb_timeline *timeline, tb_moment goal) {
    const tb_checkpoint *chosen = NULL;
    bool may_load = true;
    for (size_t i = 0; i < tb_checkpoint_count(timeline); i++) {
        const tb_checkpoint *at = &tb_checkpoints(timeline)[i];
        if (at->moment.position > goal.position)
            break;
        may_load &= at->kind != TB_HOST_SAVEPOINT;
        chosen = may_load || at->kind != TB_FULL_SAVE ? at : chosen;
    }
    return chosen;
}

tilth_status tb_go_back(tilth_mods *mods, tb_moment goal) {
    tb_history *history = &mods->history;
    const tb_checkpoint *from = choose_checkpoint(&history->timeline, goal);
    if (!from)
        return tilth_world_fail(mods->world, TILTH_ERROR_MEMORY,
                                "there was no memory for a savepoint");
    if (from->kind == TB_FULL_SAVE && from->sources != mods->sources)
        return go_back_to_other_mods(mods, from, goal);
    tb_checkpoint start = *from;
    tb_timeline_cut(&history->timeline, from, goal);
    history->saved_tick = history->saved_tick < goal.tick ? history->saved_tick : goal.tick;
    history->since_savepoint = 0;
    history->is_going_back = mods->runtime->is_rerunning = true;
    tilth_status status = return_to(mods, start, goal);
    history->is_going_back = mods->runtime->is_rerunning = false;
    history->needs_catch_up =
        status != TILTH_OK && strstr(tilth_world_error(mods->world), "out of memory");
    if (history->needs_catch_up)
        return status;
    tb_saved_error error;
    tb_save_error(mods->world, &error);
    if (status == TILTH_OK)
        tb_update_checkpoints(mods);
    else
        tb_restart_history(mods);
    return tilth_world_fail(mods->world, status, error.text);
}

tilth_status tb_catch_up(tilth_mods *mods) {
    TB_TRY(tb_check_loaded(mods));
    return mods->history.needs_catch_up ? tb_go_back(mods, mods->history.timeline.end) : TILTH_OK;
}
