/* The policy for checkpoints: what they may cost in time and in memory. */
#include "session/history/checkpoints.h"

#include "vm/budget.h"
#include "vm/storage/savepoints.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MAX_SAVES = 256, MAX_SAVEPOINTS = 8, MAX_LOG_AFTER_SAVEPOINT = 1 << 20 };

/* A checkpoint is due once play has taken this many times what it costs. A save also waits for
 * least_seconds of play. */
static const double play_per_checkpoint = 25, least_seconds = 0.05;

/* What a savepoint costs is spread over the writes after it, and so is estimated. */
static const double seconds_per_savepoint = 3e-6, seconds_per_byte = 0.6e-9,
                    seconds_per_old_value = 2e-7;

static tilth_status fit_saves(tilth_mods *mods) {
    tb_timeline *timeline = &mods->history.timeline;
    while (tb_timeline_memory(timeline) > mods->options.max_history ||
           tb_timeline_count(timeline, TB_FULL_SAVE) > MAX_SAVES) {
        /* The history of earlier mods is dropped first. */
        const tb_checkpoint *new_first = tb_checkpoints(timeline);
        if (tb_timeline_first_of_mods(timeline) == new_first &&
            tb_timeline_thin(timeline, TB_FULL_SAVE))
            continue;
        if (new_first == tb_timeline_newest(timeline, TB_FULL_SAVE)) {
            tb_timeline_drop(timeline, tb_checkpoints(timeline));
            mods->history.has_save = false;
            return tilth_world_fail(mods->world, TILTH_ERROR_LIMIT,
                                    "this world does not fit in the memory that history may use");
        }
        while ((++new_first)->kind != TB_FULL_SAVE)
            continue;
        tb_timeline_drop_before(timeline, new_first);
    }
    return TILTH_OK;
}

/* Without a save for the current mods, only the newest savepoint is of use. */
static void drop_unused(tb_timeline *timeline) {
    const tb_checkpoint *first = tb_timeline_newest(timeline, TB_OWN_SAVEPOINT);
    first = first ? first : tb_timeline_newest(timeline, TB_HOST_SAVEPOINT);
    if (first)
        tb_timeline_drop_before(timeline, first);
    else
        tb_timeline_clear(timeline);
}

static tilth_status copy_save(tilth_world *world, const void *bytes, size_t size, void *user) {
    uint8_t *copy = tilth_world_allocate(world, NULL, 0, size);
    if (!copy)
        return tilth_world_fail(world, TILTH_ERROR_MEMORY, NULL);
    *(tb_bytes *)user = (tb_bytes){memcpy(copy, bytes, size), size, size};
    return TILTH_OK;
}

static tilth_status add_save(tilth_mods *mods) {
    tb_history *history = &mods->history;
    tb_checkpoint made = {TB_FULL_SAVE, history->timeline.end, .sources = mods->sources,
                          .is_first_of_mods = !history->has_save};
    TB_TRY(tilth_world_save_to(mods->world, copy_save, &made.save));
    /* A local that cannot be saved would be missing from the past. The savepoints have it. */
    bool is_useful = !mods->loss.bytes || !history->has_save;
    if (!is_useful || !tb_timeline_add(&history->timeline, &made)) {
        tb_bytes_free(mods->world, &made.save);
        return is_useful ? tilth_world_fail(mods->world, TILTH_ERROR_MEMORY, NULL) : TILTH_OK;
    }
    const tb_checkpoint *oldest = tb_timeline_oldest(&history->timeline, TB_FULL_SAVE);
    tb_timeline_drop_before(&history->timeline, oldest);
    history->has_save = true;
    return fit_saves(mods);
}

/* A failure is only a warning, given once. */
static void try_to_save(tilth_mods *mods) {
    tb_history *history = &mods->history;
    double start = tb_seconds_now();
    tilth_status status = add_save(mods);
    history->save_cost = tb_seconds_now() - start;
    history->since_save = 0;
    history->since_savepoint = HUGE_VAL; /* so that no failure has to be undone by a load */
    history->saved_tick = history->timeline.end.tick;
    if (status == TILTH_OK || history->warned)
        return;
    char text[1024];
    (void)snprintf(text, sizeof text, "history cannot make a checkpoint: %.900s",
                   tilth_world_error(mods->world));
    tilth_world_log(mods->world, TILTH_LOG_WARNING, text, strlen(text));
    history->warned = true;
}

static bool is_save_due(const tilth_mods *mods) {
    const tb_history *history = &mods->history;
    if (!history->has_save)
        return mods->options.max_history && !history->warned;
    if (mods->options.checkpoint_ticks)
        return history->timeline.end.tick - history->saved_tick >= mods->options.checkpoint_ticks;
    return history->since_save > least_seconds &&
           history->since_save > play_per_checkpoint * history->save_cost;
}

/* Lua's undo log counts toward the mods' memory limit, so few savepoints are kept when that runs
 * short. */
static bool is_lua_memory_short(const tilth_mods *mods) {
    return mods->runtime->memory > mods->options.max_lua_memory / 2;
}

static bool is_savepoint_due(const tilth_mods *mods, tb_moment now) {
    const tb_history *history = &mods->history;
    const tb_checkpoint *last =
        tb_timeline_newest(&history->timeline, TB_OWN_SAVEPOINT | TB_HOST_SAVEPOINT);
    if (!last || now.position - last->moment.position > MAX_LOG_AFTER_SAVEPOINT)
        return true;
    uint64_t held = tb_world_info(mods->world).savepoint_memory;
    double cost =
        seconds_per_savepoint +
        seconds_per_byte *
            (double)(held > history->savepoint_memory ? held - history->savepoint_memory : 0) +
        seconds_per_old_value * (double)(mods->runtime->tracker.logged - history->logged);
    return history->since_savepoint > play_per_checkpoint * cost ||
           (is_lua_memory_short(mods) && now.position > last->moment.position);
}

static void fit_savepoints(tilth_mods *mods) {
    tb_timeline *timeline = &mods->history.timeline;
    if (!mods->history.has_save)
        drop_unused(timeline);
    for (size_t count = tb_timeline_count(timeline, TB_OWN_SAVEPOINT); count > 1; count--) {
        uint64_t memory =
            tb_timeline_memory(timeline) + tb_world_info(mods->world).savepoint_memory;
        if (count <= MAX_SAVEPOINTS && memory <= mods->options.max_history &&
            !is_lua_memory_short(mods))
            return;
        if (!tb_timeline_thin(timeline, TB_OWN_SAVEPOINT))
            tb_timeline_drop(timeline, tb_timeline_oldest(timeline, TB_OWN_SAVEPOINT));
    }
}

tilth_status tb_update_savepoint(tilth_mods *mods, tb_moment now) {
    tb_history *history = &mods->history;
    if (!is_savepoint_due(mods, now))
        return TILTH_OK;
    tb_checkpoint made = {TB_OWN_SAVEPOINT, .moment = now};
    history->is_making_savepoint = true;
    tilth_status status = tilth_savepoint_create(mods->world, &made.savepoint);
    history->is_making_savepoint = false;
    TB_TRY(status);
    if (!tb_timeline_add(&history->timeline, &made)) {
        tilth_savepoint_release(mods->world, made.savepoint);
        return tilth_world_fail(mods->world, TILTH_ERROR_MEMORY, NULL);
    }
    fit_savepoints(mods);
    history->since_savepoint = 0;
    history->savepoint_memory = tb_world_info(mods->world).savepoint_memory;
    history->logged = mods->runtime->tracker.logged;
    return TILTH_OK;
}

void tb_update_checkpoints(tilth_mods *mods) {
    tb_history *history = &mods->history;
    if (tb_world_info(mods->world).stopped)
        return;
    if (history->has_save && tb_timeline_memory(&history->timeline) > mods->options.max_history)
        fit_saves(mods);
    if (is_save_due(mods))
        try_to_save(mods);
    if (!history->has_save)
        drop_unused(&history->timeline);
    tb_update_savepoint(mods, history->timeline.end);
}

tilth_status tb_need_history(tilth_mods *mods) {
    if (!mods->options.max_history)
        return tilth_world_fail(mods->world, TILTH_ERROR_STATE,
                                "no history is kept; set the option max_history");
    return mods->history.has_save ? TILTH_OK : add_save(mods);
}

static void start_over(tilth_mods *mods) {
    tb_history *history = &mods->history;
    *history = (tb_history){.timeline = history->timeline, .warned = history->warned};
    history->timeline.end.tick = tb_world_info(mods->world).tick;
    tb_sync_undo_log(mods->runtime);
    tb_reset_transcript(mods->runtime);
    tb_update_checkpoints(mods);
}

void tb_restart_history(tilth_mods *mods) {
    tb_timeline_clear(&mods->history.timeline);
    start_over(mods);
}

void tb_begin_history(tilth_mods *mods, bool continues) {
    tb_timeline *timeline = &mods->history.timeline;
    tb_timeline_forget_savepoints(timeline);
    if (!continues) {
        tb_timeline_clear(timeline);
        timeline->end.touched = false;
    }
    mods->history.warned = false;
    start_over(mods);
}
