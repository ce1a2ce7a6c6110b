/* What a game has been through: a log of records, and checkpoints along it, oldest first. The log
 * begins at the first checkpoint. */
#ifndef TILTH_SESSION_TIMELINE_H
#define TILTH_SESSION_TIMELINE_H

#include "session/records.h"
#include "vm/values/json.h"

/* A point between two records. */
typedef struct tb_moment {
    uint64_t position; /* the bytes that were logged before it, ever */
    uint64_t tick, actions;
    bool touched; /* by the host, since the last tick */
} tb_moment;

/* A checkpoint is a save, or a savepoint: one of history's own, or one that the host holds. */
typedef enum tb_checkpoint_kind {
    TB_FULL_SAVE = 1,
    TB_OWN_SAVEPOINT = 2,
    TB_HOST_SAVEPOINT = 4
} tb_checkpoint_kind;

typedef struct tb_checkpoint {
    tb_checkpoint_kind kind;
    tb_moment moment;
    tilth_savepoint savepoint;
    tb_bytes save;
    json_t *sources;       /* of a save: the mods that ran on from it */
    bool is_first_of_mods; /* no earlier save leads to this one under those mods */
} tb_checkpoint;

typedef struct tb_timeline {
    tilth_world *world;
    tb_bytes log, checkpoints;
    tb_moment end;
    uint64_t saved; /* bytes */
} tb_timeline;

static inline tb_checkpoint *tb_checkpoints(const tb_timeline *timeline) {
    return (tb_checkpoint *)(void *)timeline->checkpoints.bytes;
}

static inline size_t tb_checkpoint_count(const tb_timeline *timeline) {
    return timeline->checkpoints.size / sizeof(tb_checkpoint);
}

/* Of the log and the saves. */
static inline uint64_t tb_timeline_memory(const tb_timeline *timeline) {
    return timeline->log.size + timeline->saved;
}

/* The log from a position on. */
tb_span tb_timeline_from(const tb_timeline *timeline, uint64_t position);

/* Takes the record that follows a moment, and moves that past it. False at the end. */
bool tb_timeline_next(const tb_timeline *timeline, tb_moment *moment, tb_record *record);

/* Each gives false without memory. A checkpoint's save then stays the caller's. */
bool tb_timeline_log(tb_timeline *timeline, const tb_record *record);
bool tb_timeline_add(tb_timeline *timeline, const tb_checkpoint *checkpoint);

/* `kinds` is a set. Each gives NULL if there is none. */
tb_checkpoint *tb_timeline_oldest(const tb_timeline *timeline, unsigned kinds);
tb_checkpoint *tb_timeline_newest(const tb_timeline *timeline, unsigned kinds);
tb_checkpoint *tb_timeline_find(const tb_timeline *timeline, tilth_savepoint savepoint);

/* The last save that opens. */
const tb_checkpoint *tb_timeline_first_of_mods(const tb_timeline *timeline);
size_t tb_timeline_count(const tb_timeline *timeline, unsigned kinds);

/* These release the savepoints that are history's own. */
void tb_timeline_drop(tb_timeline *timeline, tb_checkpoint *checkpoint);
void tb_timeline_drop_before(tb_timeline *timeline, const tb_checkpoint *first);
void tb_timeline_clear(tb_timeline *timeline);

/* Drops one that lies between two others of its kind, so that gaps grow with age. False if none
 * does.
 */
bool tb_timeline_thin(tb_timeline *timeline, tb_checkpoint_kind kind);

/* These are for savepoints that the core has ended, or is about to. The first also drops the later
 * checkpoints, and the log from a moment on. */
void tb_timeline_cut(tb_timeline *timeline, const tb_checkpoint *last, tb_moment end);
void tb_timeline_forget_savepoints(tb_timeline *timeline);

void tb_timeline_free(tb_timeline *timeline);

#endif
