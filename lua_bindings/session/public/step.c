/* The host's calls into a running game. */
#include "draw/paint.h"
#include "session/history/history.h"
#include "session/history/rewind.h"
#include "session/public/replay.h"

#include <string.h>

static tilth_status check_present(tilth_mods *mods) {
    TB_TRY(tb_check_loaded(mods));
    return tb_history_catch_up(mods);
}

static tilth_status check_running(tilth_mods *mods) {
    TB_TRY(check_present(mods));
    return tb_world_info(mods->world).stopped
               ? tilth_world_fail(
                     mods->world, TILTH_ERROR_STATE,
                     "the world has stopped after a fault; reload the mods or resume it")
               : TILTH_OK;
}

tilth_status tilth_mods_step(tilth_mods *mods) {
    TB_TRY(check_running(mods));
    return mods->replay.is_playing ? tb_replay_step(mods)
                                   : tb_history_play(mods, &(tb_record){.kind = TB_STEP});
}

tilth_status tilth_mods_act(tilth_mods *mods, const char *action, const char *arguments,
                            const char **result) {
    TB_TRY(tb_check_argument(mods, action));
    TB_TRY(check_running(mods));
    const tb_record record = tb_action_record(action, arguments);
    TB_TRY(tb_history_play(mods, &record));
    tb_replay_end(mods);
    if (result)
        *result = mods->result.bytes;
    return TILTH_OK;
}

tilth_status tilth_mods_rewind(tilth_mods *mods, uint64_t tick) {
    TB_TRY(tb_check_loaded(mods));
    TB_TRY(tb_rewind(mods, tick));
    tb_replay_end(mods);
    return TILTH_OK;
}

tilth_status tilth_mods_undo(tilth_mods *mods, uint64_t actions) {
    TB_TRY(tb_check_loaded(mods));
    TB_TRY(tb_undo(mods, actions));
    tb_replay_end(mods);
    return TILTH_OK;
}

tilth_status tilth_mods_get_history(tilth_mods *mods, tilth_history_info *info, size_t size) {
    TB_TRY(tb_check_argument(mods, info));
    const tb_timeline *timeline = &mods->history.timeline;
    const bool is_kept = mods->history.has_save;
    tilth_history_info own = {.first_tick = tb_first_tick(&mods->history),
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

static tilth_status ask(tilth_mods *mods, const char *function, const char *name,
                        const char *arguments) {
    TB_TRY(tb_check_argument(mods, name));
    TB_TRY(check_present(mods));
    return tb_call_engine(mods->runtime, TB_READ, function, name, arguments, &mods->result);
}

tilth_status tilth_mods_check(tilth_mods *mods, const char *action, const char *arguments) {
    return ask(mods, "check", action, arguments);
}

tilth_status tilth_mods_view(tilth_mods *mods, const char *view, const char *arguments,
                             const char **result) {
    TB_TRY(tb_check_argument(mods, result));
    TB_TRY(ask(mods, "view", view, arguments));
    *result = mods->result.bytes;
    return TILTH_OK;
}

void tilth_paint_options_init(tilth_paint_options *options, size_t size) {
    if (!options || size < sizeof options->size)
        return;
    memset(options, 0, size);
    options->size = (uint32_t)size;
}

tilth_status tilth_mods_paint(tilth_mods *mods, tilth_map_id map, const tilth_rect *area,
                              const tilth_paint_options *options, void *pixels, size_t size) {
    tilth_map_info info;
    tilth_paint_options own = {0};
    if (options)
        memcpy(&own, options, options->size < sizeof own ? options->size : sizeof own);
    TB_TRY(tb_check_argument(mods, pixels));
    TB_TRY(check_present(mods));
    TB_TRY(tilth_map_get_info(mods->world, map, &info, sizeof info));
    tb_paint_request request = {map,
                                own,
                                {0, 0, info.width, info.height},
                                area ? *area : (tilth_rect){0, 0, info.width, info.height},
                                pixels};
    const tilth_rect *part = &request.area;
    if (part->x < 0 || part->y < 0 || part->width < 0 || part->height < 0 ||
        part->width > info.width - part->x || part->height > info.height - part->y)
        return tilth_world_fail(mods->world, TILTH_ERROR_ARGUMENT,
                                "the area is not within the map");
    if ((uint64_t)part->width * (uint64_t)part->height * 4 > size)
        return tilth_world_fail(mods->world, TILTH_ERROR_ARGUMENT,
                                "the buffer is too short for four bytes a tile");
    return tb_enter(mods->runtime, TB_READ, tb_paint, &request);
}
