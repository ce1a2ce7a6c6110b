#include "session/public/replay.h"

#include "session/history/history.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* Gives the position of the one after it, or 0 at the end. */
static size_t peek(const tb_replay *replay, tb_record *record) {
    if (replay->next == replay->records.size)
        return 0;
    tb_span rest = {replay->records.bytes + replay->next, replay->records.size - replay->next};
    return tb_take_record(&rest, record) ? replay->records.size - rest.size : 0;
}

/* Under other mods a call may fail. It has then changed nothing, and the replay goes on. */
static tilth_status play_until_step(tilth_mods *mods) {
    tb_record record;
    for (size_t after; (after = peek(&mods->replay, &record)) && record.kind != TB_STEP;
         mods->replay.next = after) {
        tilth_status status = tb_history_play(mods, &record);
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

static tilth_status compare_ends(tilth_mods *mods) {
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

tilth_status tb_replay_step(tilth_mods *mods) {
    tb_replay *replay = &mods->replay;
    tb_record step;
    TB_TRY(play_until_step(mods));
    size_t after = peek(replay, &step);
    if (after)
        TB_TRY(tb_history_play(mods, &step));
    if (after && ++replay->steps >= step.ticks) {
        replay->next = after;
        replay->steps = 0;
    }
    if (has_steps_left(*replay))
        return TILTH_OK;
    TB_TRY(play_until_step(mods));
    return compare_ends(mods);
}
