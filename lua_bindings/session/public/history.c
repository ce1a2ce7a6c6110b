/* The public functions that rewind, undo and record a game. */
#include "session/history/checkpoints.h"
#include "session/history/recording.h"
#include "session/history/rewind.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* The earliest tick that can be returned to, as it ended and before the host wrote anything. */
static uint64_t first_tick(const tb_history *history) {
    const tb_moment *first =
        history->has_save ? &tb_checkpoints(&history->timeline)->moment : &history->timeline.end;
    return first->tick + first->touched;
}

tilth_status tilth_mods_rewind(tilth_mods *mods, uint64_t tick) {
    TB_TRY(tb_check_loaded(mods));
    TB_TRY(tb_need_history(mods));
    const tb_timeline *timeline = &mods->history.timeline;
    uint64_t first = first_tick(&mods->history);
    if (tick < first || tick > timeline->end.tick) {
        char text[160];
        (void)snprintf(text, sizeof text,
                       "cannot rewind to tick %" PRIu64 ": history has ticks %" PRIu64
                       " to %" PRIu64,
                       tick, first, timeline->end.tick);
        return tilth_world_fail(mods->world, TILTH_ERROR_ARGUMENT, text);
    }
    const tb_checkpoint *near = tb_checkpoints(timeline) + tb_checkpoint_count(timeline) - 1;
    while (near->moment.tick + near->moment.touched > tick)
        near--;
    tb_moment goal = near->moment;
    for (tb_record record; goal.tick < tick && tb_timeline_next(timeline, &goal, &record);)
        continue;
    TB_TRY(tb_go_back(mods, goal));
    tb_replay_end(mods);
    return TILTH_OK;
}

tilth_status tilth_mods_undo(tilth_mods *mods, uint64_t actions) {
    TB_TRY(tb_check_loaded(mods));
    TB_TRY(tb_need_history(mods));
    const tb_timeline *timeline = &mods->history.timeline;
    if (actions < tb_checkpoints(timeline)->moment.actions || actions >= timeline->end.actions)
        return tilth_world_fail(mods->world, TILTH_ERROR_ARGUMENT,
                                "cannot undo that action: it is not in the history");
    const tb_checkpoint *near = tb_checkpoints(timeline) + tb_checkpoint_count(timeline) - 1;
    while (near->moment.actions > actions)
        near--;
    tb_moment goal = near->moment, next = goal;
    for (tb_record record; tb_timeline_next(timeline, &next, &record) && next.actions <= actions;)
        goal = next;
    TB_TRY(tb_go_back(mods, goal));
    tb_replay_end(mods);
    return TILTH_OK;
}

tilth_status tilth_mods_get_history(tilth_mods *mods, tilth_history_info *info, size_t size) {
    TB_TRY(tb_check_argument(mods, info));
    const tb_timeline *timeline = &mods->history.timeline;
    const bool is_kept = mods->history.has_save;
    tilth_history_info own = {.first_tick = first_tick(&mods->history),
                              .recording_start =
                                  is_kept ? tb_timeline_first_of_mods(timeline)->moment.tick
                                          : timeline->end.tick,
                              .memory = is_kept ? tb_timeline_memory(timeline) : 0,
                              .replay_end = mods->replay.last_tick,
                              .checkpoints = (uint32_t)tb_timeline_count(timeline, TB_FULL_SAVE),
                              .replaying = mods->replay.is_playing,
                              .actions = timeline->end.actions};
    memset(info, 0, size);
    memcpy(info, &own, size < sizeof own ? size : sizeof own);
    return TILTH_OK;
}

tilth_status tilth_mods_record(tilth_mods *mods, const void **bytes, size_t *size) {
    TB_TRY(tb_make_recording(mods));
    return tilth_world_save(mods->recording, bytes, size);
}

tilth_status tilth_mods_record_file(tilth_mods *mods, const char *path) {
    TB_TRY(tb_make_recording(mods));
    return tilth_world_save_file(mods->recording, path);
}
