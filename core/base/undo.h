/* The undo log behind savepoints.
 *
 * The state is saved in units, such as a plane or a page of rows. Each unit has a stamp: the id of
 * the newest savepoint that has a copy of it. A unit is *preserved* before it is written, which
 * means that it is copied into an entry of the newest savepoint unless its stamp shows that this
 * has been done. Preserving changes no value, so an operation that first preserves all that it may
 * write can fail without a trace. Restoring an entry never allocates. */
#ifndef TILTH_BASE_UNDO_H
#define TILTH_BASE_UNDO_H

#include "base/context.h"

/* Where an entry was. It may have been freed since, so this is only for prefetching. */
typedef struct tl_undo_hint {
    uintptr_t start, end;
} tl_undo_hint;

/* The first member of a struct that holds the copy of one unit. */
typedef struct tl_undo_entry {
    struct tl_undo_entry *older;
    /* Restores the unit and its stamp, or else discards the copy. The log frees the entry
     * itself. */
    void (*finish)(tl_context *context, struct tl_undo_entry *entry, bool restore);
    uint64_t stamp;     /* the unit's, before it was preserved */
    uint64_t memory;    /* bytes that it holds */
    tl_undo_hint ahead; /* one that was added a few before it */
} tl_undo_entry;

typedef struct tl_savepoint {
    uint64_t id;
    tl_undo_entry *entries; /* newest first */
} tl_savepoint;

/* Shared by the logs of a world and its stages, so that no savepoint id is given twice. */
typedef struct tl_undo_totals {
    uint64_t last_id;
    uint64_t memory; /* bytes that only savepoints hold */
} tl_undo_totals;

typedef struct tl_undo {
    tl_undo_totals *totals;
    uint64_t newest, oldest;           /* ids; 0 with no savepoint */
    TL_ARRAY(tl_savepoint) savepoints; /* oldest first */
    tl_undo_hint latest[8];            /* a ring */
    uint32_t added;
} tl_undo;

/* `undo` is NULL for a unit that is not part of any state. */
static inline bool tl_is_preserved(const tl_undo *undo, uint64_t stamp) {
    return !undo || stamp >= undo->newest;
}

/* Adds an entry from tl_allocate, whose `finish` and `memory` are set, and updates the unit's
 * stamp. */
void tl_undo_add(tl_undo *undo, tl_undo_entry *entry, uint64_t *stamp);

/* Preserves a few bytes at a fixed address. False if memory runs out. */
bool tl_preserve_bytes(tl_context *context, tl_undo *undo, void *bytes, size_t size,
                       uint64_t *stamp);

/* Creates a savepoint. False if memory runs out. */
bool tl_undo_begin(tl_context *context, tl_undo *undo);

/* The index of a savepoint, or the number of savepoints if there is no such id. */
uint32_t tl_undo_find(const tl_undo *undo, uint64_t id);

/* Undoes all that was written since a savepoint. That one remains, and later ones end. */
void tl_undo_restore(tl_context *context, tl_undo *undo, uint32_t position);

/* Ends one savepoint. The one before it inherits the entries for units that it has no copy of. */
void tl_undo_release(tl_context *context, tl_undo *undo, uint32_t position);

void tl_undo_free(tl_context *context, tl_undo *undo);

#endif
