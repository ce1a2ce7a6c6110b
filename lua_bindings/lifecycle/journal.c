#include "lifecycle/journal.h"

#include <string.h>

/* The saves of one set of mods share their sources, which the first answers for. */
static uint64_t cost_of(const tb_checkpoint *checkpoint) {
    uint64_t cost = checkpoint->save.capacity;
    const char *path;
    json_t *text;
    json_object_foreach (checkpoint->opens ? json_object_get(checkpoint->sources, "files") : NULL,
                         path, text)
        cost += strlen(path) + json_string_length(text);
    return cost;
}

static void move_past(tb_moment *moment, const tb_record *record, size_t size) {
    *moment = (tb_moment){moment->position + size, moment->tick + record->ticks,
                          moment->actions + (record->kind == TB_ACTION), record->kind != TB_STEP};
}

tb_span tb_journal_from(const tb_journal *journal, uint64_t position) {
    size_t size = (size_t)(journal->end.position - position);
    return (tb_span){size ? journal->log.bytes + journal->log.size - size : NULL, size};
}

bool tb_journal_next(const tb_journal *journal, tb_moment *moment, tb_record *record) {
    tb_span rest = tb_journal_from(journal, moment->position);
    size_t size = rest.size;
    if (!tb_take_record(&rest, record))
        return false;
    move_past(moment, record, size - rest.size);
    return true;
}

bool tb_journal_log(tb_journal *journal, const tb_record *record) {
    size_t size = journal->log.size;
    bool is_logged = tb_append_record(journal->world, &journal->log, record);
    move_past(&journal->end, record, journal->log.size - size);
    return is_logged;
}

bool tb_journal_add(tb_journal *journal, const tb_checkpoint *checkpoint) {
    if (!tb_append(journal->world, &journal->checkpoints, checkpoint, sizeof *checkpoint))
        return false;
    json_incref(checkpoint->sources);
    journal->saved += cost_of(checkpoint);
    return true;
}

static tb_checkpoint *next_of(const tb_journal *journal, const tb_checkpoint *after,
                              unsigned kinds) {
    size_t at = after ? (size_t)(after - tb_checkpoints(journal)) + 1 : 0;
    for (; at < tb_checkpoint_count(journal); at++)
        if (tb_checkpoints(journal)[at].kind & kinds)
            return &tb_checkpoints(journal)[at];
    return NULL;
}

tb_checkpoint *tb_journal_oldest(const tb_journal *journal, unsigned kinds) {
    return next_of(journal, NULL, kinds);
}

tb_checkpoint *tb_journal_newest(const tb_journal *journal, unsigned kinds) {
    for (size_t at = tb_checkpoint_count(journal); at-- > 0;)
        if (tb_checkpoints(journal)[at].kind & kinds)
            return &tb_checkpoints(journal)[at];
    return NULL;
}

tb_checkpoint *tb_journal_find(const tb_journal *journal, tilth_savepoint savepoint) {
    for (size_t at = tb_checkpoint_count(journal); at-- > 0;)
        if (tb_checkpoints(journal)[at].savepoint == savepoint)
            return &tb_checkpoints(journal)[at];
    return NULL;
}

const tb_checkpoint *tb_journal_opening(const tb_journal *journal) {
    for (size_t at = tb_checkpoint_count(journal); at-- > 0;)
        if (tb_checkpoints(journal)[at].opens)
            return &tb_checkpoints(journal)[at];
    return NULL;
}

size_t tb_journal_count(const tb_journal *journal, unsigned kinds) {
    size_t count = 0;
    for (size_t at = 0; at < tb_checkpoint_count(journal); at++)
        count += (tb_checkpoints(journal)[at].kind & kinds) != 0;
    return count;
}

/* The core tells history of a release, so the checkpoint is gone before that. */
static void remove_at(tb_journal *journal, size_t at, bool releases) {
    tb_checkpoint gone = tb_checkpoints(journal)[at];
    tb_erase(journal->world, &journal->checkpoints, at * sizeof gone, sizeof gone);
    journal->saved -= cost_of(&gone);
    json_decref(gone.sources);
    tb_bytes_free(journal->world, &gone.save);
    if (releases && gone.kind == TB_OWN)
        tilth_savepoint_release(journal->world, gone.savepoint);
}

static void trim_log(tb_journal *journal) {
    const tb_moment *first =
        tb_checkpoint_count(journal) ? &tb_checkpoints(journal)->moment : &journal->end;
    tb_erase(journal->world, &journal->log, 0,
             journal->log.size - (size_t)(journal->end.position - first->position));
}

void tb_journal_drop(tb_journal *journal, tb_checkpoint *checkpoint) {
    remove_at(journal, (size_t)(checkpoint - tb_checkpoints(journal)), true);
    trim_log(journal);
}

void tb_journal_drop_before(tb_journal *journal, const tb_checkpoint *first) {
    for (size_t left = (size_t)(first - tb_checkpoints(journal)); left > 0; left--)
        remove_at(journal, 0, true);
    trim_log(journal);
    tb_checkpoint *heir = tb_checkpoints(journal);
    journal->saved -= cost_of(heir);
    heir->opens = heir->kind == TB_SAVED;
    journal->saved += cost_of(heir);
}

void tb_journal_clear(tb_journal *journal) {
    while (tb_checkpoint_count(journal) > 0)
        remove_at(journal, 0, true);
    trim_log(journal);
}

bool tb_journal_thin(tb_journal *journal, tb_checkpoint_kind kind) {
    tb_checkpoint *before = next_of(journal, NULL, kind), *chosen = NULL, *after;
    double least = 0;
    for (tb_checkpoint *at = before ? next_of(journal, before, kind) : NULL;
         at && (after = next_of(journal, at, kind)); before = at, at = after) {
        double gap = (double)(after->moment.tick - before->moment.tick) /
                     (double)(journal->end.tick - at->moment.tick + 1);
        if (!at->opens && (!chosen || gap < least)) {
            chosen = at;
            least = gap;
        }
    }
    if (chosen)
        tb_journal_drop(journal, chosen);
    return chosen != NULL;
}

void tb_journal_cut(tb_journal *journal, const tb_checkpoint *last, tb_moment end) {
    size_t kept = (size_t)(last - tb_checkpoints(journal)) + 1;
    while (tb_checkpoint_count(journal) > kept)
        remove_at(journal, tb_checkpoint_count(journal) - 1, false);
    journal->log.size -= (size_t)(journal->end.position - end.position);
    journal->end = end;
}

void tb_journal_forget_savepoints(tb_journal *journal) {
    for (size_t at = tb_checkpoint_count(journal); at-- > 0;)
        if (tb_checkpoints(journal)[at].kind != TB_SAVED)
            remove_at(journal, at, false);
    trim_log(journal);
}

void tb_journal_free(tb_journal *journal) {
    tb_journal_clear(journal);
    tb_bytes_free(journal->world, &journal->log);
    tb_bytes_free(journal->world, &journal->checkpoints);
}
