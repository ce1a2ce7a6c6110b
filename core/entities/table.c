/* The paged table, and its entries in the undo log. */
#include "entities/table.h"

#include "base/memory.h"

#include <string.h>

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
    const uint32_t hint = table->hints[key / 64 % TL_PAGE_HINTS];
    if (hint < table->pages.count && table->pages.items[hint].number == key / 64)
        return hint;
    /* A hint changes no result, so a reader may leave one. */
    return ((tl_table *)table)->hints[key / 64 % TL_PAGE_HINTS] = find_page(table, key);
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
        table->share_or_free(context, table, page->rows, tl_count_bits(page->present), false);
    tl_free(context, page->rows);
}

typedef struct PageEntry {
    tl_undo_entry entry;
    tl_table *table;
    tl_page page;
} PageEntry;

static void finish_page(tl_context *context, tl_undo_entry *entry, bool restore) {
    const PageEntry *copy = (const PageEntry *)entry;
    tl_table *table = copy->table;
    if (!restore) {
        free_page(context, table, &copy->page);
        return;
    }
    tl_page *page = &table->pages.items[tl_table_search(table, copy->page.number * 64)];
    TL_ASSERT(page < table->pages.items + table->pages.count && page->number == copy->page.number);
    const tl_page gone = *page;
    table->count += (uint64_t)tl_count_bits(copy->page.present) - tl_count_bits(page->present);
    table->emptied += !copy->page.present;
    *page = copy->page;
    if (table->restored)
        table->restored(table, &gone, page);
    free_page(context, table, &gone);
}

bool tl_page_copy_to_savepoint(tl_context *context, tl_table *table, tl_page *page) {
    uint32_t count = tl_count_bits(page->present);
    size_t size = (size_t)count * table->row_size;
    PageEntry *copy = tl_resize(context, NULL, sizeof *copy);
    char *rows = copy && count ? tl_duplicate(context, page->rows, size) : NULL;
    if (!copy || (count && !rows)) {
        tl_free(context, copy);
        return false;
    }
    *copy = (PageEntry){{.finish = finish_page, .memory = sizeof *copy + size},
                        table,
                        {page->number, page->present, rows, page->stamp, count}};
    if (table->share_or_free)
        table->share_or_free(context, table, rows, count, true);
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
        bool adjacent = page->number == first / 64 && (later & bit_of(first));
        *key = adjacent ? first : page->number * 64 + tl_count_bits(~later & (later - 1));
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
    page->capacity = capacity;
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

void *tl_table_insert(tl_context *context, tl_table *table, uint64_t key) {
    TL_ASSERT(table->row_size > 0);
    uint32_t at = tl_table_search(table, key);
    if (at == table->pages.count || table->pages.items[at].number != key / 64) {
        if (!TL_RESERVE(context, table->pages, table->pages.count + 1))
            return NULL;
        memmove(table->pages.items + at + 1, table->pages.items + at,
                (table->pages.count++ - at) * sizeof(tl_page));
        table->pages.items[at] = (tl_page){.number = key / 64};
    }
    tl_page *page = &table->pages.items[at];
    if (!tl_page_preserve(context, table, page))
        return NULL;
    uint32_t count = tl_count_bits(page->present);
    if (page->present & bit_of(key))
        return tl_row_of(table, page, key);
    if (count == page->capacity) {
        /* A page tends to get as full as the one before it, so it starts at that size. */
        uint32_t wanted = count == 0 && at > 0 ? tl_count_bits(page[-1].present) : 2 * count;
        if (!resize_page(context, table, page, TL_MIN(TL_MAX(1, wanted), 64)))
            return NULL;
    }
    TL_ASSERT(count < page->capacity);
    char *row = tl_row_of(table, page, key);
    size_t later = (size_t)(page->rows + (size_t)count * table->row_size - row);
    if (later > 0)
        memmove(row + table->row_size, row, later);
    table->count++;
    page->present |= bit_of(key);
    return memset(row, 0, table->row_size);
}

void tl_table_remove(tl_context *context, tl_table *table, uint64_t key) {
    TL_ASSERT(tl_page_with(table, key));
    tl_page *page = &table->pages.items[tl_table_search(table, key)];
    TL_ASSERT(tl_is_preserved(table->undo, page->stamp));
    char *row = tl_row_of(table, page, key);
    if (table->share_or_free)
        table->share_or_free(context, table, row, 1, false);
    page->present &= ~bit_of(key);
    table->count--;
    uint32_t count = tl_count_bits(page->present);
    memmove(row, row + table->row_size,
            (size_t)(page->rows + (size_t)count * table->row_size - row));
    /* Shrink a page that is mostly empty. If that fails, it just stays large. */
    if (count > 0 && count <= page->capacity / 4)
        (void)resize_page(context, table, page, 2 * count);
    if (count > 0)
        return;
    tl_free(context, page->rows);
    *page = (tl_page){.number = page->number, .stamp = page->stamp};
    table->emptied++;
    drop_empty_pages(table);
}

void tl_table_free(tl_context *context, tl_table *table) {
    for (uint32_t i = 0; i < table->pages.count; i++)
        free_page(context, table, &table->pages.items[i]);
    tl_free(context, table->pages.items);
}
