/* The data of a game's history: a log of records, and checkpoints along it, oldest first. The log
 * begins at the first checkpoint. */
#ifndef TILTH_SESSION_TIMELINE_H
#define TILTH_SESSION_TIMELINE_H

#include "session/records.h"
#include "vm/values/json.h"

/* A point between two records. */
typedef struct tb_moment {
    uint64_t position; /* in bytes since the log began, including trimmed ones */
    uint64_t tick, actions;
    bool touched; /* the host has written or acted since the last tick */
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
    json_t *sources;       /* for a save: the sources of the mods that ran from it */
    bool is_first_of_mods; /* the oldest save that was made with those mods */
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

/* The bytes that the log and the saves take. */
static inline uint64_t tb_timeline_memory(const tb_timeline *timeline) {
    return timeline->log.size + timeline->saved;
}

/* The log from a position on. */
tb_span tb_timeline_from(const tb_timeline *timeline, uint64_t position);

/* Reads the record that follows a moment, and advances the moment. Returns false at the end. */
bool tb_timeline_next(const tb_timeline *timeline, tb_moment *moment, tb_record *record);

/* Each returns false if memory runs out. The caller then still owns the checkpoint's save. */
bool tb_timeline_log(tb_timeline *timeline, const tb_record *record);
bool tb_timeline_add(tb_timeline *timeline, const tb_checkpoint *checkpoint);

/* `kinds` is a mask of tb_checkpoint_kind. Each returns NULL if there is no such checkpoint. */
tb_checkpoint *tb_timeline_oldest(const tb_timeline *timeline, unsigned kinds);
tb_checkpoint *tb_timeline_newest(const tb_timeline *timeline, unsigned kinds);
tb_checkpoint *tb_timeline_find(const tb_timeline *timeline, tilth_savepoint savepoint);

/* The oldest save that was made with the newest mods. */
const tb_checkpoint *tb_timeline_first_of_mods(const tb_timeline *timeline);
size_t tb_timeline_count(const tb_timeline *timeline, unsigned kinds);

/* These remove checkpoints, and release the savepoints among them that history owns. */
void tb_timeline_drop(tb_timeline *timeline, tb_checkpoint *checkpoint);
void tb_timeline_drop_before(tb_timeline *timeline, const tb_checkpoint *first);
void tb_timeline_clear(tb_timeline *timeline);

/* Drops a checkpoint between two others of its kind, chosen so that gaps grow with age. Returns
 * false if there is none. */
bool tb_timeline_thin(tb_timeline *timeline, tb_checkpoint_kind kind);

/* These remove checkpoints without releasing their savepoints, which the core has ended or is about
 * to. The first removes those after `last`, and the log from `end` on. */
void tb_timeline_cut(tb_timeline *timeline, const tb_checkpoint *last, tb_moment end);
void tb_timeline_forget_savepoints(tb_timeline *timeline);

void tb_timeline_free(tb_timeline *timeline);

#endif
