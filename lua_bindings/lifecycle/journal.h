/* What a game has been through: a log of records, and checkpoints along it, oldest first. The log
 * begins at the first checkpoint. */
#ifndef TILTH_LIFECYCLE_JOURNAL_H
#define TILTH_LIFECYCLE_JOURNAL_H

#include "lifecycle/records.h"
#include "values/json.h"

/* A point between two records. */
typedef struct tb_moment {
    uint64_t position; /* the bytes that were logged before it, ever */
    uint64_t tick, actions;
    bool touched; /* by the host, since the last tick */
} tb_moment;

/* A checkpoint is a save, or a savepoint: one of history's own, or one that the host holds. */
typedef enum tb_checkpoint_kind { TB_SAVED = 1, TB_OWN = 2, TB_BORROWED = 4 } tb_checkpoint_kind;

typedef struct tb_checkpoint {
    tb_checkpoint_kind kind;
    tb_moment moment;
    tilth_savepoint savepoint;
    tb_bytes save;
    json_t *sources; /* of a save: the mods that ran on from it */
    bool opens;      /* no earlier save leads to this one under those mods */
} tb_checkpoint;

typedef struct tb_journal {
    tilth_world *world;
    tb_bytes log, checkpoints;
    tb_moment end;
    uint64_t saved; /* bytes */
} tb_journal;

static inline tb_checkpoint *tb_checkpoints(const tb_journal *journal) {
    return (tb_checkpoint *)(void *)journal->checkpoints.bytes;
}

static inline size_t tb_checkpoint_count(const tb_journal *journal) {
    return journal->checkpoints.size / sizeof(tb_checkpoint);
}

/* Of the log and the saves. */
static inline uint64_t tb_journal_memory(const tb_journal *journal) {
    return journal->log.size + journal->saved;
}

/* The log from a position on. */
tb_span tb_journal_from(const tb_journal *journal, uint64_t position);

/* Takes the record that follows a moment, and moves that past it. False at the end. */
bool tb_journal_next(const tb_journal *journal, tb_moment *moment, tb_record *record);

/* Each gives false without memory. A checkpoint's save then stays the caller's. */
bool tb_journal_log(tb_journal *journal, const tb_record *record);
bool tb_journal_add(tb_journal *journal, const tb_checkpoint *checkpoint);

/* `kinds` is a set. Each gives NULL if there is none. */
tb_checkpoint *tb_journal_oldest(const tb_journal *journal, unsigned kinds);
tb_checkpoint *tb_journal_newest(const tb_journal *journal, unsigned kinds);
tb_checkpoint *tb_journal_find(const tb_journal *journal, tilth_savepoint savepoint);

/* The last save that opens. */
const tb_checkpoint *tb_journal_opening(const tb_journal *journal);
size_t tb_journal_count(const tb_journal *journal, unsigned kinds);

/* These release the savepoints that are history's own. */
void tb_journal_drop(tb_journal *journal, tb_checkpoint *checkpoint);
void tb_journal_drop_before(tb_journal *journal, const tb_checkpoint *first);
void tb_journal_clear(tb_journal *journal);

/* Drops one that lies between two others of its kind, so that gaps grow with age. False if none
 * does.
 */
bool tb_journal_thin(tb_journal *journal, tb_checkpoint_kind kind);

/* These are for savepoints that the core has ended, or is about to. The first also drops the later
 * checkpoints, and the log from a moment on. */
void tb_journal_cut(tb_journal *journal, const tb_checkpoint *last, tb_moment end);
void tb_journal_forget_savepoints(tb_journal *journal);

void tb_journal_free(tb_journal *journal);

#endif
