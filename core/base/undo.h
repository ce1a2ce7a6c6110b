/* The undo log behind savepoints.
 *
 * The state is made of pieces, such as a plane or a page of rows, each with a stamp. A piece is
 * *preserved* before it is written: unless its stamp shows that the newest savepoint has it
 * already, a copy goes into that savepoint's list of images. Preserving changes no value, so an
 * operation preserves all that it may write first, and can then fail without a trace. Putting an
 * image back needs no memory. */
#ifndef TILTH_BASE_UNDO_H
#define TILTH_BASE_UNDO_H

#include "base/context.h"

/* The first member of a copy of one piece. */
typedef struct tl_image {
    struct tl_image *older;
    /* Puts the copy back, with its stamp, or else discards it. The log frees the image itself. */
    void (*finish)(tl_shell *shell, struct tl_image *image, bool restore);
    uint64_t stamp;  /* that the piece had */
    uint64_t memory; /* bytes that it holds */
} tl_image;

typedef struct tl_savepoint {
    uint64_t id;
    tl_image *images; /* newest first */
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
} tl_undo;

/* `undo` is NULL for a piece that is no part of a state. */
static inline bool tl_is_preserved(const tl_undo *undo, uint64_t stamp) {
    return !undo || stamp >= undo->newest;
}

/* Lists an image from tl_allocate, whose `finish` and `memory` are set, and stamps its piece. */
void tl_undo_add(tl_undo *undo, tl_image *image, uint64_t *stamp);

/* Preserves a piece that is a few bytes whose address stays. False without memory. */
bool tl_preserve_bytes(tl_shell *shell, tl_undo *undo, void *bytes, size_t size, uint64_t *stamp);

/* Adds the newest savepoint. False without memory. */
bool tl_undo_begin(tl_shell *shell, tl_undo *undo);

/* The position of a savepoint, or the count if there is none. */
uint32_t tl_undo_find(const tl_undo *undo, uint64_t id);

/* Puts back all that was written since a savepoint, which stays. Later ones end. */
void tl_undo_restore(tl_shell *shell, tl_undo *undo, uint32_t position);

/* Ends one savepoint. The one before it takes over the images that it lacks. */
void tl_undo_release(tl_shell *shell, tl_undo *undo, uint32_t position);

void tl_undo_free(tl_shell *shell, tl_undo *undo);

#endif
