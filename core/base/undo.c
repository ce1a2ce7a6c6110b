#include "base/undo.h"

#include "base/memory.h"

#include <string.h>

void tl_undo_add(tl_undo *undo, tl_image *image, uint64_t *stamp) {
    TL_ASSERT(undo->savepoints.count > 0 && !tl_is_preserved(undo, *stamp));
    tl_savepoint *newest = &undo->savepoints.items[undo->savepoints.count - 1];
    image->older = newest->images;
    image->stamp = *stamp;
    newest->images = image;
    *stamp = undo->newest;
    undo->totals->memory += image->memory;
}

typedef struct BytesImage {
    tl_image image;
    void *place;
    uint64_t *stamp;
    size_t size;
    char bytes[];
} BytesImage;

static void finish_bytes(tl_shell *shell, tl_image *image, bool restore) {
    const BytesImage *copy = (const BytesImage *)image;
    (void)shell;
    if (!restore)
        return;
    memcpy(copy->place, copy->bytes, copy->size);
    *copy->stamp = image->stamp;
}

bool tl_preserve_bytes(tl_shell *shell, tl_undo *undo, void *bytes, size_t size, uint64_t *stamp) {
    if (tl_is_preserved(undo, *stamp))
        return true;
    BytesImage *copy = tl_allocate(shell, 1, sizeof *copy + size);
    if (!copy)
        return false;
    *copy =
        (BytesImage){{.finish = finish_bytes, .memory = sizeof *copy + size}, bytes, stamp, size};
    memcpy(copy->bytes, bytes, size);
    tl_undo_add(undo, &copy->image, stamp);
    return true;
}

static void set_count(tl_undo *undo, uint32_t count) {
    undo->savepoints.count = count;
    undo->oldest = count ? undo->savepoints.items[0].id : 0;
    undo->newest = count ? undo->savepoints.items[count - 1].id : 0;
}

bool tl_undo_begin(tl_shell *shell, tl_undo *undo) {
    TL_ASSERT(undo->totals->last_id >= undo->newest);
    if (!TL_PUSH(shell, undo->savepoints, (tl_savepoint){.id = ++undo->totals->last_id}))
        return false;
    set_count(undo, undo->savepoints.count);
    return true;
}

uint32_t tl_undo_find(const tl_undo *undo, uint64_t id) {
    uint32_t at = undo->savepoints.count;
    while (at > 0 && undo->savepoints.items[at - 1].id > id)
        at--;
    return at > 0 && undo->savepoints.items[at - 1].id == id ? at - 1 : undo->savepoints.count;
}

/* Takes the first image off a list. */
static void finish_first(tl_shell *shell, tl_undo *undo, tl_image **list, bool restore) {
    tl_image *image = *list;
    *list = image->older;
    TL_ASSERT(undo->totals->memory >= image->memory);
    undo->totals->memory -= image->memory;
    image->finish(shell, image, restore);
    tl_free(shell, image);
}

void tl_undo_restore(tl_shell *shell, tl_undo *undo, uint32_t position) {
    TL_ASSERT(position < undo->savepoints.count);
    for (uint32_t at = undo->savepoints.count; at-- > position;)
        while (undo->savepoints.items[at].images)
            finish_first(shell, undo, &undo->savepoints.items[at].images, true);
    set_count(undo, position + 1);
}

void tl_undo_release(tl_shell *shell, tl_undo *undo, uint32_t position) {
    TL_ASSERT(position < undo->savepoints.count);
    tl_savepoint *ended = &undo->savepoints.items[position], *heir = position ? ended - 1 : NULL;
    tl_image **link = &ended->images;
    while (*link) {
        if (heir && (*link)->stamp < heir->id)
            link = &(*link)->older;
        else
            finish_first(shell, undo, link, false);
    }
    if (heir) {
        *link = heir->images;
        heir->images = ended->images;
    }
    memmove(ended, ended + 1, (undo->savepoints.count - position - 1) * sizeof *ended);
    set_count(undo, undo->savepoints.count - 1);
}

void tl_undo_free(tl_shell *shell, tl_undo *undo) {
    while (undo->savepoints.count > 0)
        tl_undo_release(shell, undo, 0);
    tl_free(shell, undo->savepoints.items);
}
