/* The public functions that advance a game: by a tick, by an action, or along a recording. */
#include "session/history/checkpoints.h"
#include "session/history/observer.h"
#include "session/history/rewind.h"
#include "vm/budget.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* Runs one tick, action or recorded write, all or nothing. */
static tilth_status play(tilth_mods *mods, const tb_record *record) {
    tb_history *history = &mods->history;
    const tb_record *action = record->kind == TB_ACTION ? record : NULL;
    tb_report report = {0};
    tb_text result = {0};

    /* Make sure that a failure can be undone. An action takes a savepoint of its own. */
    if (!action && !tb_timeline_newest(&history->timeline, TB_OWN_SAVEPOINT | TB_HOST_SAVEPOINT))
        TB_TRY(tb_update_savepoint(mods, history->timeline.end));

    /* Run it in the core, which calls the mods' handlers through bind/events.c. */
    history->report = &report;
    history->started = tb_seconds_now();
    tilth_status status = tb_run_record(mods->runtime, record, true, &result);
    history->report = NULL;

    if (report.exists)
        tb_log_or_undo(mods, &report.activity, action);
    history->started = 0;

    /* The arguments may point into the previous result, so that is freed only now. */
    bool has_result = action && status == TILTH_OK;
    tb_text_free(mods->world, has_result ? &mods->result : &result);
    mods->result = has_result ? result : mods->result;
    return status;
}

/* Reads the next record without consuming it. Returns the offset after it, or 0 at the end. */
static size_t peek(const tb_replay *replay, tb_record *record) {
    if (replay->next == replay->records.size)
        return 0;
    tb_span rest = {replay->records.bytes + replay->next, replay->records.size - replay->next};
    return tb_take_record(&rest, record) ? replay->records.size - rest.size : 0;
}

/* Plays the actions and writes before the next tick. Under other mods one may fail; it has then
 * changed nothing, and the replay goes on. */
static tilth_status play_until_step(tilth_mods *mods) {
    tb_record record;
    for (size_t after; (after = peek(&mods->replay, &record)) && record.kind != TB_STEP;
         mods->replay.next = after) {
        tilth_status status = play(mods, &record);
        if (status == TILTH_ERROR_MEMORY)
            return status;
        if (status == TILTH_OK || status == TILTH_ERROR_REFUSED)
            continue;
        char text[1024];
        (void)snprintf(text, sizeof text, "the replay leaves out %s that now fails: %.900s",
                       record.kind == TB_ACTION ? "an action" : "a write",
                       tilth_world_error(mods->world));
        tilth_world_log(mods->world, TILTH_LOG_WARNING, text, strlen(text));
    }
    return TILTH_OK;
}

static tilth_status check_final_hash(tilth_mods *mods) {
    uint64_t hash, recorded = mods->replay.hash;
    char text[200];
    TB_TRY(tilth_world_hash_as(mods->world, (uint32_t)mods->replay.format, &hash));
    (void)snprintf(text, sizeof text,
                   "the replay ends with the hash %016" PRIx64
                   ", and the recorded run with %016" PRIx64
                   "; the mods, the settings or the version of Tilth differ",
                   hash, recorded);
    tb_replay_end(mods);
    return hash == recorded ? TILTH_OK : tilth_world_fail(mods->world, TILTH_ERROR_FAULT, text);
}

static bool has_steps_left(tb_replay replay) {
    tb_record record;
    for (size_t after; (after = peek(&replay, &record)); replay.next = after)
        if (record.kind == TB_STEP)
            return true;
    return false;
}

static tilth_status step_replay(tilth_mods *mods) {
    tb_replay *replay = &mods->replay;
    tb_record step;
    TB_TRY(play_until_step(mods));
    size_t after = peek(replay, &step);
    if (after)
        TB_TRY(play(mods, &step));
    if (after && ++replay->steps >= step.ticks) {
        replay->next = after;
        replay->steps = 0;
    }
    if (has_steps_left(*replay))
        return TILTH_OK;
    TB_TRY(play_until_step(mods));
    return check_final_hash(mods);
}

static tilth_status check_running(tilth_mods *mods) {
    TB_TRY(tb_catch_up(mods));
    if (tb_world_info(mods->world).stopped)
        return tilth_world_fail(
            mods->world, TILTH_ERROR_STATE,
            "the world has stopped after a fault; reload the mods or resume it");
    return TILTH_OK;
}

tilth_status tilth_mods_step(tilth_mods *mods) {
    TB_TRY(check_running(mods));
    return mods->replay.is_playing ? step_replay(mods) : play(mods, &(tb_record){.kind = TB_STEP});
}

tilth_status tilth_mods_act(tilth_mods *mods, const char *action, const char *arguments,
                            const char **result) {
    TB_TRY(tb_check_argument(mods, action));
    TB_TRY(check_running(mods));
    const tb_record record = tb_action_record(action, arguments);
    TB_TRY(play(mods, &record));
    tb_replay_end(mods);
    if (result)
        *result = mods->result.bytes;
    return TILTH_OK;
}
