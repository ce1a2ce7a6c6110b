/* Appends to, searches and trims the log and its checkpoints. */
#include "session/timeline.h"

#include <string.h>

/* The saves of one set of mods share their sources, which count toward the first one's cost. */
static uint64_t cost_of(const tb_checkpoint *checkpoint) {
    uint64_t cost = checkpoint->save.capacity;
    const char *path;
    json_t *text;
    json_object_foreach (
        checkpoint->is_first_of_mods ? json_object_get(checkpoint->sources, "files") : NULL, path,
        text)
        cost += strlen(path) + json_string_length(text);
    return cost;
}

static void move_past(tb_moment *moment, const tb_record *record, size_t size) {
    *moment = (tb_moment){moment->position + size, moment->tick + record->ticks,
                          moment->actions + (record->kind == TB_ACTION), record->kind != TB_STEP};
}

tb_span tb_timeline_from(const tb_timeline *timeline, uint64_t position) {
    size_t size = (size_t)(timeline->end.position - position);
    return (tb_span){size ? timeline->log.bytes + timeline->log.size - size : NULL, size};
}

bool tb_timeline_next(const tb_timeline *timeline, tb_moment *moment, tb_record *record) {
    tb_span rest = tb_timeline_from(timeline, moment->position);
    size_t size = rest.size;
    if (!tb_take_record(&rest, record))
        return false;
    move_past(moment, record, size - rest.size);
    return true;
}

bool tb_timeline_log(tb_timeline *timeline, const tb_record *record) {
    size_t size = timeline->log.size;
    bool is_logged = tb_append_record(timeline->world, &timeline->log, record);
    move_past(&timeline->end, record, timeline->log.size - size);
    return is_logged;
}

bool tb_timeline_add(tb_timeline *timeline, const tb_checkpoint *checkpoint) {
    if (!tb_append(timeline->world, &timeline->checkpoints, checkpoint, sizeof *checkpoint))
        return false;
    json_incref(checkpoint->sources);
    timeline->saved += cost_of(checkpoint);
    return true;
}

static tb_checkpoint *next_of(const tb_timeline *timeline, const tb_checkpoint *after,
                              unsigned kinds) {
    size_t at = after ? (size_t)(after - tb_checkpoints(timeline)) + 1 : 0;
    for (; at < tb_checkpoint_count(timeline); at++)
        if (tb_checkpoints(timeline)[at].kind & kinds)
            return &tb_checkpoints(timeline)[at];
    return NULL;
}

tb_checkpoint *tb_timeline_oldest(const tb_timeline *timeline, unsigned kinds) {
    return next_of(timeline, NULL, kinds);
}

tb_checkpoint *tb_timeline_newest(const tb_timeline *timeline, unsigned kinds) {
    for (size_t at = tb_checkpoint_count(timeline); at-- > 0;)
        if (tb_checkpoints(timeline)[at].kind & kinds)
            return &tb_checkpoints(timeline)[at];
    return NULL;
}

tb_checkpoint *tb_timeline_find(const tb_timeline *timeline, tilth_savepoint savepoint) {
    for (size_t at = tb_checkpoint_count(timeline); at-- > 0;)
        if (tb_checkpoints(timeline)[at].savepoint == savepoint)
            return &tb_checkpoints(timeline)[at];
    return NULL;
}

const tb_checkpoint *tb_timeline_first_of_mods(const tb_timeline *timeline) {
    for (size_t at = tb_checkpoint_count(timeline); at-- > 0;)
        if (tb_checkpoints(timeline)[at].is_first_of_mods)
            return &tb_checkpoints(timeline)[at];
    return NULL;
}

size_t tb_timeline_count(const tb_timeline *timeline, unsigned kinds) {
    size_t count = 0;
    for (size_t at = 0; at < tb_checkpoint_count(timeline); at++)
        count += (tb_checkpoints(timeline)[at].kind & kinds) != 0;
    return count;
}

/* The core reports a release to the observer, so the checkpoint is removed before that. */
static void remove_at(tb_timeline *timeline, size_t at, bool releases) {
    tb_checkpoint gone = tb_checkpoints(timeline)[at];
    tb_erase(timeline->world, &timeline->checkpoints, at * sizeof gone, sizeof gone);
    timeline->saved -= cost_of(&gone);
    json_decref(gone.sources);
    tb_bytes_free(timeline->world, &gone.save);
    if (releases && gone.kind == TB_OWN_SAVEPOINT)
        tilth_savepoint_release(timeline->world, gone.savepoint);
}

static void trim_log(tb_timeline *timeline) {
    const tb_moment *first =
        tb_checkpoint_count(timeline) ? &tb_checkpoints(timeline)->moment : &timeline->end;
    tb_erase(timeline->world, &timeline->log, 0,
             timeline->log.size - (size_t)(timeline->end.position - first->position));
}

void tb_timeline_drop(tb_timeline *timeline, tb_checkpoint *checkpoint) {
    remove_at(timeline, (size_t)(checkpoint - tb_checkpoints(timeline)), true);
    trim_log(timeline);
}

void tb_timeline_drop_before(tb_timeline *timeline, const tb_checkpoint *first) {
    for (size_t left = (size_t)(first - tb_checkpoints(timeline)); left > 0; left--)
        remove_at(timeline, 0, true);
    trim_log(timeline);
    tb_checkpoint *new_first = tb_checkpoints(timeline);
    timeline->saved -= cost_of(new_first);
    new_first->is_first_of_mods = new_first->kind == TB_FULL_SAVE;
    timeline->saved += cost_of(new_first);
}

void tb_timeline_clear(tb_timeline *timeline) {
    while (tb_checkpoint_count(timeline) > 0)
        remove_at(timeline, 0, true);
    trim_log(timeline);
}

bool tb_timeline_thin(tb_timeline *timeline, tb_checkpoint_kind kind) {
    tb_checkpoint *before = next_of(timeline, NULL, kind), *chosen = NULL, *after;
    double least = 0;
    for (tb_checkpoint *at = before ? next_of(timeline, before, kind) : NULL;
         at && (after = next_of(timeline, at, kind)); before = at, at = after) {
        double gap = (double)(after->moment.tick - before->moment.tick) /
                     (double)(timeline->end.tick - at->moment.tick + 1);
        if (!at->is_first_of_mods && (!chosen || gap < least)) {
            chosen = at;
            least = gap;
        }
    }
    if (chosen)
        tb_timeline_drop(timeline, chosen);
    return chosen != NULL;
}

void tb_timeline_cut(tb_timeline *timeline, const tb_checkpoint *last, tb_moment end) {
    size_t kept = (size_t)(last - tb_checkpoints(timeline)) + 1;
    while (tb_checkpoint_count(timeline) > kept)
        remove_at(timeline, tb_checkpoint_count(timeline) - 1, false);
    timeline->log.size -= (size_t)(timeline->end.position - end.position);
    timeline->end = end;
}

void tb_timeline_forget_savepoints(tb_timeline *timeline) {
    for (size_t at = tb_checkpoint_count(timeline); at-- > 0;)
        if (tb_checkpoints(timeline)[at].kind != TB_FULL_SAVE)
            remove_at(timeline, at, false);
    trim_log(timeline);
}

void tb_timeline_free(tb_timeline *timeline) {
    tb_timeline_clear(timeline);
    tb_bytes_free(timeline->world, &timeline->log);
    tb_bytes_free(timeline->world, &timeline->checkpoints);
}
