#include "lifecycle/checkpoints.h"

#include "runtime/budget.h"
#include "state/savepoints.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MAX_SAVES = 256, MAX_SAVEPOINTS = 8, MAX_LOG_AFTER_SAVEPOINT = 1 << 20 };

/* Play must have taken this many times as long as a checkpoint costs; for a save, this long in all.
 */
static const double play_per_checkpoint = 25, least_seconds = 0.05;

/* What a savepoint costs is spread over the writes after it, and so is estimated. */
static const double seconds_per_savepoint = 3e-6, seconds_per_byte = 0.6e-9,
                    seconds_per_old_value = 2e-7;

static tilth_status fit_saves(tilth_mods *mods) {
    tb_journal *journal = &mods->history.journal;
    while (tb_journal_memory(journal) > mods->options.max_history ||
           tb_journal_count(journal, TB_SAVED) > MAX_SAVES) {
        /* What ran under earlier mods goes first. */
        const tb_checkpoint *heir = tb_checkpoints(journal);
        if (tb_journal_opening(journal) == heir && tb_journal_thin(journal, TB_SAVED))
            continue;
        if (heir == tb_journal_newest(journal, TB_SAVED)) {
            tb_journal_drop(journal, tb_checkpoints(journal));
            mods->history.open = false;
            return tilth_world_fail(mods->world, TILTH_ERROR_LIMIT,
                                    "this world does not fit in the memory that history may use");
        }
        while ((++heir)->kind != TB_SAVED)
            continue;
        tb_journal_drop_before(journal, heir);
    }
    return TILTH_OK;
}

/* Without a save for the present mods, only the newest savepoint is of use. */
static void drop_unused(tb_journal *journal) {
    const tb_checkpoint *first = tb_journal_newest(journal, TB_OWN);
    first = first ? first : tb_journal_newest(journal, TB_BORROWED);
    if (first)
        tb_journal_drop_before(journal, first);
    else
        tb_journal_clear(journal);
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
    tb_checkpoint made = {TB_SAVED, history->journal.end, .sources = mods->sources,
                          .opens = !history->open};
    TB_TRY(tilth_world_save_to(mods->world, copy_save, &made.save));
    /* A local that cannot be saved would be missing from the past. The savepoints have it. */
    bool is_useful = !mods->loss.bytes || !history->open;
    if (!is_useful || !tb_journal_add(&history->journal, &made)) {
        tb_bytes_free(mods->world, &made.save);
        return is_useful ? tilth_world_fail(mods->world, TILTH_ERROR_MEMORY, NULL) : TILTH_OK;
    }
    const tb_checkpoint *oldest = tb_journal_oldest(&history->journal, TB_SAVED);
    tb_journal_drop_before(&history->journal, oldest);
    history->open = true;
    return fit_saves(mods);
}

/* The game goes on without one. */
static void try_to_save(tilth_mods *mods) {
    tb_history *history = &mods->history;
    double start = tb_seconds_now();
    tilth_status status = add_save(mods);
    history->save_cost = tb_seconds_now() - start;
    history->since_save = 0;
    history->since_savepoint = HUGE_VAL; /* so that no failure has to be undone by a load */
    history->saved_tick = history->journal.end.tick;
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
    if (!history->open)
        return mods->options.max_history && !history->warned;
    if (mods->options.checkpoint_ticks)
        return history->journal.end.tick - history->saved_tick >= mods->options.checkpoint_ticks;
    return history->since_save > least_seconds &&
           history->since_save > play_per_checkpoint * history->save_cost;
}

/* Old values take the mods' own memory, so little of the past is kept when that runs short. */
static bool is_lua_crowded(const tilth_mods *mods) {
    return mods->runtime->memory > mods->options.max_lua_memory / 2;
}

static bool is_savepoint_due(const tilth_mods *mods, tb_moment now) {
    const tb_history *history = &mods->history;
    const tb_checkpoint *last = tb_journal_newest(&history->journal, TB_OWN | TB_BORROWED);
    if (!last || now.position - last->moment.position > MAX_LOG_AFTER_SAVEPOINT)
        return true;
    uint64_t held = tb_info_of(mods->world).savepoint_memory;
    double cost = seconds_per_savepoint +
                  seconds_per_byte * (double)(held > history->held ? held - history->held : 0) +
                  seconds_per_old_value * (double)(mods->runtime->kept.logged - history->logged);
    return history->since_savepoint > play_per_checkpoint * cost ||
           (is_lua_crowded(mods) && now.position > last->moment.position);
}

static void fit_savepoints(tilth_mods *mods) {
    tb_journal *journal = &mods->history.journal;
    if (!mods->history.open)
        drop_unused(journal);
    for (size_t count = tb_journal_count(journal, TB_OWN); count > 1; count--) {
        uint64_t memory = tb_journal_memory(journal) + tb_info_of(mods->world).savepoint_memory;
        if (count <= MAX_SAVEPOINTS && memory <= mods->options.max_history && !is_lua_crowded(mods))
            return;
        if (!tb_journal_thin(journal, TB_OWN))
            tb_journal_drop(journal, tb_journal_oldest(journal, TB_OWN));
    }
}

tilth_status tb_keep_savepoint(tilth_mods *mods, tb_moment now) {
    tb_history *history = &mods->history;
    if (!is_savepoint_due(mods, now))
        return TILTH_OK;
    tb_checkpoint made = {TB_OWN, .moment = now};
    history->is_marking = true;
    tilth_status status = tilth_savepoint_create(mods->world, &made.savepoint);
    history->is_marking = false;
    TB_TRY(status);
    if (!tb_journal_add(&history->journal, &made)) {
        tilth_savepoint_release(mods->world, made.savepoint);
        return tilth_world_fail(mods->world, TILTH_ERROR_MEMORY, NULL);
    }
    fit_savepoints(mods);
    history->since_savepoint = 0;
    history->held = tb_info_of(mods->world).savepoint_memory;
    history->logged = mods->runtime->kept.logged;
    return TILTH_OK;
}

void tb_keep_checkpoints(tilth_mods *mods) {
    tb_history *history = &mods->history;
    if (tb_info_of(mods->world).stopped)
        return;
    if (history->open && tb_journal_memory(&history->journal) > mods->options.max_history)
        fit_saves(mods);
    if (is_save_due(mods))
        try_to_save(mods);
    if (!history->open)
        drop_unused(&history->journal);
    tb_keep_savepoint(mods, history->journal.end);
}

tilth_status tb_need_history(tilth_mods *mods) {
    if (!mods->options.max_history)
        return tilth_world_fail(mods->world, TILTH_ERROR_STATE,
                                "no history is kept; set the option max_history");
    return mods->history.open ? TILTH_OK : add_save(mods);
}

static void start_over(tilth_mods *mods) {
    tb_history *history = &mods->history;
    *history = (tb_history){.journal = history->journal, .warned = history->warned};
    history->journal.end.tick = tb_info_of(mods->world).tick;
    tb_settle(mods->runtime);
    tb_close_transcript(mods->runtime);
    tb_keep_checkpoints(mods);
}

void tb_restart_history(tilth_mods *mods) {
    tb_journal_clear(&mods->history.journal);
    start_over(mods);
}

void tb_begin_history(tilth_mods *mods, bool continues) {
    tb_journal *journal = &mods->history.journal;
    tb_journal_forget_savepoints(journal);
    if (!continues) {
        tb_journal_clear(journal);
        journal->end.touched = false;
    }
    mods->history.warned = false;
    start_over(mods);
}
