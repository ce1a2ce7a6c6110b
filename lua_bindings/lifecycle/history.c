#include "lifecycle/history.h"

#include "lifecycle/checkpoints.h"
#include "lifecycle/rewind.h"
#include "runtime/budget.h"
#include "state/savepoints.h"

#include <stdio.h>
#include <string.h>

static tilth_status start_clock(tilth_world *world, void *user) {
    tilth_mods *mods = user;
    if (world == mods->world && mods->history.started == 0)
        mods->history.started = tb_seconds_now();
    return TILTH_OK;
}

/* If there is no way back, the world stays as the failure left it. */
static void undo_failure(tilth_mods *mods) {
    tb_held_error error;
    tb_hold_error(mods->world, &error);
    if (tb_go_back(mods, mods->history.journal.end) != TILTH_OK) {
        size_t length = strlen(error.text);
        (void)snprintf(error.text + length, sizeof error.text - length,
                       "\nThat could not be undone: %.300s", tilth_world_error(mods->world));
    }
    tilth_world_fail(mods->world, TILTH_OK, error.text);
}

static void follow_call(tilth_mods *mods, const tilth_activity *activity) {
    tb_history *history = &mods->history;
    const tb_bytes *replies = &mods->runtime->transcript.replies;
    double seconds = history->started == 0 ? 0 : tb_seconds_now() - history->started;
    history->started = 0;
    if (activity->status != TILTH_OK && !history->adrift) {
        tb_close_transcript(mods->runtime);
        if (!history->action)
            undo_failure(mods);
        return;
    }
    tb_settle(mods->runtime);
    tb_record record =
        history->action
            ? *history->action
            : (tb_record){.kind = activity->kind == TILTH_DID_STEP ? TB_STEP : TB_HOST_WRITE};
    record.ticks = tb_info_of(mods->world).tick - history->journal.end.tick;
    record.check = tb_transcript_check(mods->runtime);
    record.call = (tb_span){activity->bytes, (size_t)activity->size};
    record.replies = (tb_span){replies->bytes, replies->size};
    bool is_logged = tb_journal_log(&history->journal, &record);
    tb_close_transcript(mods->runtime);
    if ((!is_logged || activity->lost) && history->open) {
        static const char warning[] =
            "history begins again here, since there was no memory to log a call";
        tilth_world_log(mods->world, TILTH_LOG_WARNING, warning, sizeof warning - 1);
    }
    /* Code that the host itself has called repeatable is not here to be run again. */
    if (!is_logged || activity->lost || history->adrift ||
        (activity->kind == TILTH_DID_RUN && !history->action)) {
        tb_restart_history(mods);
        return;
    }
    history->since_save += seconds;
    history->since_savepoint += seconds;
    tb_keep_checkpoints(mods);
}

/* A savepoint of the host's serves as a checkpoint too. */
static void follow_savepoint(tilth_mods *mods, const tilth_activity *activity) {
    tb_history *history = &mods->history;
    tb_journal *journal = &history->journal;
    tb_checkpoint *known = tb_journal_find(journal, activity->savepoint);
    if (activity->kind == TILTH_DID_RESTORE)
        tb_replay_end(mods);
    if (activity->kind == TILTH_DID_CREATE && !history->adrift) {
        tb_journal_add(
            journal, &(tb_checkpoint){TB_BORROWED, journal->end, .savepoint = activity->savepoint});
    } else if (activity->kind == TILTH_DID_RESTORE && known) {
        tb_journal_cut(journal, known, known->moment);
        history->saved_tick =
            history->saved_tick < journal->end.tick ? history->saved_tick : journal->end.tick;
        history->adrift = false;
        history->since_savepoint = 0;
    } else if (activity->kind == TILTH_DID_RESTORE) {
        tb_journal_forget_savepoints(journal);
        tb_restart_history(mods);
    } else if (known) {
        known->kind = TB_BORROWED;
        tb_journal_drop(journal, known);
        if (!history->adrift)
            tb_keep_savepoint(mods, journal->end);
    }
}

static tilth_status observe(tilth_world *world, const tilth_activity *activity, void *user) {
    tilth_mods *mods = user;
    const tb_history *history = &mods->history;
    if (!mods->runtime)
        return TILTH_OK;
    if (activity->kind == TILTH_DID_CREATE)
        TB_TRY(tb_follow_create(mods->runtime, activity->savepoint));
    else if (activity->kind == TILTH_DID_RESTORE)
        tb_follow_restore(mods->runtime, activity->savepoint);
    else if (activity->kind == TILTH_DID_RELEASE)
        tb_follow_release(mods->runtime, activity->savepoint);
    if (history->is_going_back || history->is_marking || tb_info_of(world).busy)
        return TILTH_OK;
    (activity->kind < TILTH_DID_CREATE ? follow_call : follow_savepoint)(mods, activity);
    return TILTH_OK;
}

tilth_status tb_history_attach(tilth_mods *mods) {
    TB_TRY(tilth_world_observe(mods->world, observe, mods));
    mods->history.journal.world = mods->world;
    return tilth_hook_add(mods->world, TILTH_HOOK_BEFORE_TICK, start_clock, mods);
}

void tb_history_detach(tilth_mods *mods) {
    if (!mods->history.journal.world)
        return;
    tilth_world_observe(mods->world, NULL, mods);
    tilth_hook_remove(mods->world, TILTH_HOOK_BEFORE_TICK, start_clock, mods);
    tb_journal_free(&mods->history.journal);
}

tilth_status tb_history_catch_up(tilth_mods *mods) {
    return mods->history.adrift ? tb_go_back(mods, mods->history.journal.end) : TILTH_OK;
}

tilth_status tb_history_play(tilth_mods *mods, const tb_record *record) {
    tb_history *history = &mods->history;
    tb_text result = {0};
    if (record->kind != TB_ACTION && !tb_journal_newest(&history->journal, TB_OWN | TB_BORROWED))
        TB_TRY(tb_keep_savepoint(mods, history->journal.end));
    history->action = record->kind == TB_ACTION ? record : NULL;
    history->started = tb_seconds_now();
    tilth_status status = tb_play_record(mods->runtime, record, true, &result);
    history->action = NULL;
    history->started = 0;
    /* The arguments may be the last result, so that is kept until they are logged. */
    bool has_result = status == TILTH_OK && record->kind == TB_ACTION;
    tb_text_free(mods->world, has_result ? &mods->result : &result);
    mods->result = has_result ? result : mods->result;
    return status;
}
