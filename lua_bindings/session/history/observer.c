/* Keeps the timeline in step with the host's calls and savepoints. */
#include "session/history/observer.h"

#include "session/history/checkpoints.h"
#include "session/history/rewind.h"
#include "vm/budget.h"
#include "vm/storage/savepoints.h"

#include <stdio.h>
#include <string.h>

static tilth_status start_clock(tilth_world *world, void *user) {
    tilth_mods *mods = user;
    if (world == mods->world && mods->history.started == 0)
        mods->history.started = tb_seconds_now();
    return TILTH_OK;
}

/* Returns to the end of the log, keeping the call's error. If that fails, the world stays as the
 * call left it. */
static void undo_failure(tilth_mods *mods) {
    tb_saved_error error;
    tb_save_error(mods->world, &error);
    if (tb_go_back(mods, mods->history.timeline.end) != TILTH_OK) {
        size_t length = strlen(error.text);
        (void)snprintf(error.text + length, sizeof error.text - length,
                       "\nThat could not be undone: %.300s", tilth_world_error(mods->world));
    }
    tilth_world_fail(mods->world, TILTH_OK, error.text);
}

void tb_log_or_undo(tilth_mods *mods, const tilth_activity *activity, const tb_record *action) {
    tb_history *history = &mods->history;
    const tb_bytes *replies = &mods->runtime->transcript.replies;
    double seconds = history->started == 0 ? 0 : tb_seconds_now() - history->started;
    history->started = 0;
    if (activity->status != TILTH_OK && !history->needs_catch_up) {
        tb_reset_transcript(mods->runtime);
        if (!action) /* an action has undone itself */
            undo_failure(mods);
        return;
    }
    tb_sync_undo_log(mods->runtime);
    tb_record record =
        action ? *action
               : (tb_record){.kind = activity->kind == TILTH_DID_STEP ? TB_STEP : TB_HOST_WRITE};
    record.ticks = tb_world_info(mods->world).tick - history->timeline.end.tick;
    record.check = tb_transcript_checksum(mods->runtime);
    record.call = (tb_span){activity->bytes, (size_t)activity->size};
    record.replies = (tb_span){replies->bytes, replies->size};
    bool is_logged = tb_timeline_log(&history->timeline, &record);
    tb_reset_transcript(mods->runtime);
    if ((!is_logged || activity->lost) && history->has_save) {
        static const char warning[] =
            "history begins again here, since there was no memory to log a call";
        tilth_world_log(mods->world, TILTH_LOG_WARNING, warning, sizeof warning - 1);
    }
    /* Code that the host ran with tilth_world_run cannot be repeated from the log. */
    if (!is_logged || activity->lost || history->needs_catch_up ||
        (activity->kind == TILTH_DID_RUN && !action)) {
        tb_restart_history(mods);
        return;
    }
    history->since_save += seconds;
    history->since_savepoint += seconds;
    tb_update_checkpoints(mods);
}

/* A savepoint of the host's serves as a checkpoint too. */
static void on_host_savepoint(tilth_mods *mods, const tilth_activity *activity) {
    tb_history *history = &mods->history;
    tb_timeline *timeline = &history->timeline;
    tb_checkpoint *known = tb_timeline_find(timeline, activity->savepoint);
    if (activity->kind == TILTH_DID_RESTORE)
        tb_replay_end(mods);
    if (activity->kind == TILTH_DID_CREATE && !history->needs_catch_up) {
        tb_timeline_add(timeline, &(tb_checkpoint){TB_HOST_SAVEPOINT, timeline->end,
                                                   .savepoint = activity->savepoint});
    } else if (activity->kind == TILTH_DID_RESTORE && known) {
        tb_timeline_cut(timeline, known, known->moment);
        history->saved_tick =
            history->saved_tick < timeline->end.tick ? history->saved_tick : timeline->end.tick;
        history->needs_catch_up = false;
        history->since_savepoint = 0;
    } else if (activity->kind == TILTH_DID_RESTORE) {
        tb_timeline_forget_savepoints(timeline);
        tb_restart_history(mods);
    } else if (known) {
        known->kind = TB_HOST_SAVEPOINT;
        tb_timeline_drop(timeline, known);
        if (!history->needs_catch_up)
            tb_update_savepoint(mods, timeline->end);
    }
}

static tilth_status observe(tilth_world *world, const tilth_activity *activity, void *user) {
    tilth_mods *mods = user;
    const tb_history *history = &mods->history;
    if (!mods->runtime)
        return TILTH_OK;
    if (activity->kind == TILTH_DID_CREATE)
        TB_TRY(tb_on_savepoint_create(mods->runtime, activity->savepoint));
    else if (activity->kind == TILTH_DID_RESTORE)
        tb_on_savepoint_restore(mods->runtime, activity->savepoint);
    else if (activity->kind == TILTH_DID_RELEASE)
        tb_on_savepoint_release(mods->runtime, activity->savepoint);
    if (history->is_going_back || history->is_making_savepoint || tb_world_info(world).busy)
        return TILTH_OK;
    if (activity->kind >= TILTH_DID_CREATE)
        on_host_savepoint(mods, activity);
    else if (history->report)
        *history->report = (tb_report){true, *activity};
    else
        tb_log_or_undo(mods, activity, NULL);
    return TILTH_OK;
}

tilth_status tb_history_attach(tilth_mods *mods) {
    TB_TRY(tilth_world_observe(mods->world, observe, mods));
    mods->history.timeline.world = mods->world;
    return tilth_hook_add(mods->world, TILTH_HOOK_BEFORE_TICK, start_clock, mods);
}

void tb_history_detach(tilth_mods *mods) {
    if (!mods->history.timeline.world)
        return;
    tilth_world_observe(mods->world, NULL, mods);
    tilth_hook_remove(mods->world, TILTH_HOOK_BEFORE_TICK, start_clock, mods);
    tb_timeline_free(&mods->history.timeline);
}
