/* Creates, restores and releases savepoints. */
#include "base/undo.h"

#include "base/memory.h"

#include <string.h>

void tl_undo_add(tl_undo *undo, tl_undo_entry *entry, uint64_t *stamp) {
    TL_ASSERT(undo->savepoints.count > 0 && !tl_is_preserved(undo, *stamp));
    tl_savepoint *newest = &undo->savepoints.items[undo->savepoints.count - 1];
    entry->older = newest->entries;
    entry->stamp = *stamp;
    newest->entries = entry;
    tl_undo_hint *hint = &undo->latest[undo->added++ % (sizeof undo->latest / sizeof *hint)];
    entry->ahead = *hint;
    *hint = (tl_undo_hint){(uintptr_t)entry, (uintptr_t)entry + (uintptr_t)entry->memory};
    *stamp = undo->newest;
    undo->totals->memory += entry->memory;
}

typedef struct BytesEntry {
    tl_undo_entry entry;
    void *place;
    uint64_t *stamp;
    size_t size;
    char bytes[];
} BytesEntry;

static void finish_bytes(tl_context *context, tl_undo_entry *entry, bool restore) {
    const BytesEntry *copy = (const BytesEntry *)entry;
    (void)context;
    if (!restore)
        return;
    memcpy(copy->place, copy->bytes, copy->size);
    *copy->stamp = entry->stamp;
}

bool tl_preserve_bytes(tl_context *context, tl_undo *undo, void *bytes, size_t size,
                       uint64_t *stamp) {
    if (tl_is_preserved(undo, *stamp))
        return true;
    BytesEntry *copy = tl_allocate(context, 1, sizeof *copy + size);
    if (!copy)
        return false;
    *copy =
        (BytesEntry){{.finish = finish_bytes, .memory = sizeof *copy + size}, bytes, stamp, size};
    memcpy(copy->bytes, bytes, size);
    tl_undo_add(undo, &copy->entry, stamp);
    return true;
}

static void set_count(tl_undo *undo, uint32_t count) {
    undo->savepoints.count = count;
    undo->oldest = count ? undo->savepoints.items[0].id : 0;
    undo->newest = count ? undo->savepoints.items[count - 1].id : 0;
}

bool tl_undo_begin(tl_context *context, tl_undo *undo) {
    TL_ASSERT(undo->totals->last_id >= undo->newest);
    if (!TL_PUSH(context, undo->savepoints, (tl_savepoint){.id = ++undo->totals->last_id}))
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

/* Entries have long left the cache, and freeing one reads the allocator's notes at both its ends.
 */
static void prefetch(tl_undo_hint hint) {
    enum { LINE = 64, MOST = 6 * LINE };
    /* NOLINTBEGIN(performance-no-int-to-ptr) */
    for (uintptr_t at = 0; at < TL_MIN(hint.end - hint.start, MOST) + LINE; at += LINE)
        TL_PREFETCH((const void *)(hint.start + at - LINE / 2));
    TL_PREFETCH((const void *)(hint.end + LINE / 4));
    /* NOLINTEND(performance-no-int-to-ptr) */
}

/* Removes the first entry of a list, and restores or discards it. */
static void finish_first(tl_context *context, tl_undo *undo, tl_undo_entry **list, bool restore) {
    tl_undo_entry *entry = *list;
    *list = entry->older;
    prefetch(entry->ahead);
    TL_ASSERT(undo->totals->memory >= entry->memory);
    undo->totals->memory -= entry->memory;
    entry->finish(context, entry, restore);
    tl_free(context, entry);
}

void tl_undo_restore(tl_context *context, tl_undo *undo, uint32_t position) {
    TL_ASSERT(position < undo->savepoints.count);
    tl_savepoint *savepoints = undo->savepoints.items;
    /* Only the oldest copy of each unit is put back. */
    for (uint32_t at = undo->savepoints.count; at-- > position;)
        for (tl_undo_entry **list = &savepoints[at].entries; *list;)
            finish_first(context, undo, list, (*list)->stamp < savepoints[position].id);
    set_count(undo, position + 1);
}

void tl_undo_release(tl_context *context, tl_undo *undo, uint32_t position) {
    TL_ASSERT(position < undo->savepoints.count);
    tl_savepoint *ended = &undo->savepoints.items[position], *heir = position ? ended - 1 : NULL;
    tl_undo_entry **link = &ended->entries;
    while (*link) {
        if (heir && (*link)->stamp < heir->id)
            link = &(*link)->older;
        else
            finish_first(context, undo, link, false);
    }
    if (heir) {
        *link = heir->entries;
        heir->entries = ended->entries;
    }
    memmove(ended, ended + 1, (undo->savepoints.count - position - 1) * sizeof *ended);
    set_count(undo, undo->savepoints.count - 1);
}

void tl_undo_free(tl_context *context, tl_undo *undo) {
    while (undo->savepoints.count > 0)
        tl_undo_release(context, undo, 0);
    tl_free(context, undo->savepoints.items);
}
