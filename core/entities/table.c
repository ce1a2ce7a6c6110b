/* The paged table, and its entries in the undo log. */
#include "entities/table.h"

#include "base/memory.h"

#include <string.h>

/* Bytes of rows that are not worth making smaller. */
enum { SMALL_PAGE = 256 };

static uint64_t bit_of(uint64_t key) {
    return UINT64_C(1) << key % 64;
}

static uint32_t find_page(const tl_table *table, uint64_t key) {
    const tl_page *pages = table->pages.items;
    uint32_t low = 0, high = table->pages.count;
    if (high == 0 || pages[high - 1].number < key / 64)
        return high;
    /* Guess by counting back from the last page, which is right if no later page is missing. */
    uint64_t from_end = pages[high - 1].number - key / 64;
    if (from_end < high)
        low = high - 1 - (uint32_t)from_end;
    if (pages[low].number >= key / 64)
        return low;
    /* Then guess by counting from the first page, where long-lived rows are. */
    uint64_t from_start = key / 64 - pages[0].number;
    if (from_start < high && pages[from_start].number == key / 64)
        return (uint32_t)from_start;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (pages[middle].number < key / 64)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint32_t tl_table_search(const tl_table *table, uint64_t key) {
    const uint32_t hint = tl_hinted_page(table, key);
    if (hint < table->pages.count && table->pages.items[hint].number >= key / 64 &&
        (hint == 0 || table->pages.items[hint - 1].number < key / 64))
        return hint;
    const uint32_t at = find_page(table, key);
    /* A hint changes no result, so a reader may leave one. */
    ((tl_table *)table)->hints[key / 64 % TL_PAGE_HINTS] = (uint32_t)(key / 64) - at;
    return at;
}

void tl_share_or_free_first(tl_context *context, const tl_table *table, void *rows, uint32_t count,
                            bool share) {
    for (size_t i = 0; i < count; i++) {
        void *block;
        memcpy((void *)&block, (char *)rows + i * table->row_size, sizeof block);
        if (share)
            tl_share(block);
        else
            tl_free(context, block);
    }
}

static void free_page(tl_context *context, const tl_table *table, const tl_page *page) {
    if (table->share_or_free)
        table->share_or_free(context, table, page->rows, page->length, false);
    tl_free(context, page->rows);
}

static void note_relocation(const tl_table *table) {
    if (table->relocations)
        ++*table->relocations;
}

/* The copy's rows follow in the same block. */
typedef struct PageEntry {
    tl_undo_entry entry;
    tl_table *table;
    tl_page page;
} PageEntry;

static void finish_page(tl_context *context, tl_undo_entry *entry, bool restore) {
    const PageEntry copy = *(const PageEntry *)entry;
    tl_table *table = copy.table;
    if (!restore) {
        if (table->share_or_free)
            table->share_or_free(context, table, copy.page.rows, copy.page.length, false);
        return;
    }
    tl_page *page = &table->pages.items[tl_table_search(table, copy.page.number * 64)];
    TL_ASSERT(page < table->pages.items + table->pages.count && page->number == copy.page.number);
    const tl_page gone = *page;
    for (size_t at = 0; table->restored && at < (size_t)gone.length * table->row_size; at += 64)
        TL_PREFETCH(gone.rows + at);
    table->count += (uint64_t)copy.page.count - page->count;
    table->emptied += !copy.page.present;
    *page = copy.page;
    /* Restoring cannot allocate, so the page takes over the entry's block. */
    page->rows =
        page->length ? memmove(entry, page->rows, (size_t)page->length * table->row_size) : NULL;
    tl_share(page->rows);
    note_relocation(table);
    if (table->restored)
        table->restored(table, &gone, page);
    free_page(context, table, &gone);
}

bool tl_page_copy_to_savepoint(tl_context *context, tl_table *table, tl_page *page) {
    const size_t size = (size_t)page->length * table->row_size;
    PageEntry *copy = tl_resize(context, NULL, sizeof *copy + size);
    if (!copy)
        return false;
    *copy = (PageEntry){{.finish = finish_page, .memory = sizeof *copy + size}, table, *page};
    copy->page.rows = size ? memcpy(copy + 1, page->rows, size) : NULL;
    copy->page.capacity = page->length;
    if (table->share_or_free)
        table->share_or_free(context, table, copy->page.rows, page->length, true);
    tl_undo_add(table->undo, &copy->entry, &page->stamp);
    return true;
}

bool tl_table_preserve(tl_context *context, tl_table *table, uint64_t key) {
    tl_page *page = table->undo && table->undo->newest ? tl_page_with(table, key) : NULL;
    return !page || tl_page_preserve(context, table, page);
}

void *tl_table_edit(tl_context *context, tl_table *table, uint64_t key) {
    TL_ASSERT(tl_page_with(table, key));
    tl_page *page = &table->pages.items[tl_table_search(table, key)];
    return tl_page_preserve(context, table, page) ? tl_row_of(table, page, key) : NULL;
}

void *tl_table_next(const tl_table *table, uint64_t *key) {
    uint64_t first = *key + 1;
    for (uint32_t at = tl_table_search(table, first); first && at < table->pages.count; at++) {
        const tl_page *page = &table->pages.items[at];
        uint64_t later =
            page->number == first / 64 ? page->present & ~(bit_of(first) - 1) : page->present;
        if (!later)
            continue;
        *key = tl_page_key(page, later);
        return tl_row_of(table, page, *key);
    }
    return NULL;
}

static bool resize_page(tl_context *context, const tl_table *table, tl_page *page,
                        uint32_t capacity) {
    char *rows = tl_resize(context, page->rows, (size_t)capacity * table->row_size);
    if (!rows)
        return false;
    page->rows = rows;
    page->capacity = (uint16_t)capacity;
    return true;
}

/* A page that a savepoint may have a copy of is kept, so that restoring never has to insert one. */
static void drop_empty_pages(tl_table *table) {
    uint64_t oldest = table->undo && table->undo->oldest ? table->undo->oldest : UINT64_MAX;
    uint32_t kept = 0;
    if (table->emptied <= table->pages.count / 8)
        return;
    for (uint32_t i = 0; i < table->pages.count; i++)
        if (table->pages.items[i].present || table->pages.items[i].stamp >= oldest)
            table->pages.items[kept++] = table->pages.items[i];
    table->pages.count = kept;
    table->emptied = 0;
}

static bool add_page(tl_context *context, tl_table *table, uint32_t at, uint64_t number) {
    if (at < table->pages.count || at == table->pages.capacity)
        note_relocation(table);
    if (!TL_RESERVE(context, table->pages, table->pages.count + 1))
        return false;
    memmove(table->pages.items + at + 1, table->pages.items + at,
            (table->pages.count++ - at) * sizeof(tl_page));
    table->pages.items[at] = (tl_page){.number = number};
    return true;
}

/* Makes room for the row of a key that the page does not hold. */
static bool hold(tl_context *context, tl_table *table, tl_page *page, uint64_t key) {
    if (page->length == page->capacity) {
        /* A page tends to get as full as the one before it, so it starts at that size. */
        const uint32_t wanted =
            page->length == 0 && page > table->pages.items ? page[-1].length : 2U * page->length;
        if (page->length > 0)
            note_relocation(table);
        if (!resize_page(context, table, page, TL_MIN(TL_MAX(1, wanted), 64)))
            return false;
    }
    if (page->held > bit_of(key)) {
        char *row = tl_row_of(table, page, key);
        memmove(row + table->row_size, row,
                (size_t)(page->rows + (size_t)page->length * table->row_size - row));
        note_relocation(table);
    }
    page->held |= bit_of(key);
    page->length++;
    return true;
}

TL_NEVER_INLINE void *insert_anywhere(tl_context *context, tl_table *table, uint64_t key) {
    TL_ASSERT(table->row_size > 0);
    const uint32_t at = tl_table_search(table, key);
    if ((at == table->pages.count || table->pages.items[at].number != key / 64) &&
        !add_page(context, table, at, key / 64))
        return NULL;
    tl_page *page = &table->pages.items[at];
    if (!tl_page_preserve(context, table, page) ||
        (!(page->held & bit_of(key)) && !hold(context, table, page, key)))
        return NULL;
    char *row = tl_row_of(table, page, key);
    if (tl_page_has(page, key))
        return row;
    table->count++;
    page->count++;
    page->present |= bit_of(key);
    return memset(row, 0, table->row_size);
}

/* Most keys are new ids, which go at the end. */
void *tl_table_insert(tl_context *context, tl_table *table, uint64_t key) {
    if (table->pages.count == 0)
        return insert_anywhere(context, table, key);
    tl_page *page = &table->pages.items[table->pages.count - 1];
    if (page->number != key / 64 || page->held >= bit_of(key) || page->length == page->capacity ||
        !tl_is_preserved(table->undo, page->stamp))
        return insert_anywhere(context, table, key);
    table->count++;
    page->count++;
    page->present |= bit_of(key);
    page->held |= bit_of(key);
    return memset(page->rows + (size_t)page->length++ * table->row_size, 0, table->row_size);
}

static void close_gaps(const tl_table *table, tl_page *page) {
    char *to = page->rows;
    for (uint64_t keys = page->present; keys; keys &= keys - 1, to += table->row_size)
        memmove(to, tl_row_of(table, page, tl_lowest_bit(keys)), table->row_size);
    page->held = page->present;
    page->length = page->count;
}

/* For a page that is mostly empty. If it cannot be made smaller, it just stays large. */
TL_NEVER_INLINE void shrink(tl_context *context, tl_table *table, tl_page *page) {
    if (page->count == 0) {
        tl_free(context, page->rows);
        *page = (tl_page){.number = page->number, .stamp = page->stamp};
        table->emptied++;
        drop_empty_pages(table);
        note_relocation(table);
    } else if (page < &table->pages.items[table->pages.count - 1]) {
        if (page->length > page->count)
            close_gaps(table, page);
        (void)resize_page(context, table, page, page->count);
        note_relocation(table);
    }
}

void tl_page_remove(tl_context *context, tl_table *table, tl_page *page, uint64_t key) {
    TL_ASSERT(tl_page_has(page, key) && tl_is_preserved(table->undo, page->stamp));
    if (table->share_or_free) {
        char *row = tl_row_of(table, page, key);
        table->share_or_free(context, table, row, 1, false);
        memset(row, 0, table->row_size);
    }
    page->present &= ~bit_of(key);
    page->count--;
    table->count--;
    if (!table->relocations) {
        char *row = tl_row_of(table, page, key);
        page->held = page->present;
        page->length = page->count;
        memmove(row, row + table->row_size,
                (size_t)(page->rows + (size_t)page->length * table->row_size - row));
    }
    if (page->count == 0 ||
        (page->count <= page->capacity / 4 && page->capacity * table->row_size > SMALL_PAGE))
        shrink(context, table, page);
}

void tl_table_remove(tl_context *context, tl_table *table, uint64_t key) {
    tl_page_remove(context, table, &table->pages.items[tl_table_search(table, key)], key);
}

void tl_table_free(tl_context *context, tl_table *table) {
    for (uint32_t i = 0; i < table->pages.count; i++)
        free_page(context, table, &table->pages.items[i]);
    tl_free(context, table->pages.items);
}
