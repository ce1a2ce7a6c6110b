/* A sorted map from 64-bit keys to rows of one size. Rows are stored in pages of 64 consecutive
 * keys, so a dense key such as an id costs one bit. A row's address is valid until the next
 * insertion or removal, or in a table that counts `relocations` until that count changes.
 *
 * A page is a unit of the undo log. Its copy there shares the allocations that its rows own, so
 * those must be unshared before they are written. */
#ifndef TILTH_ENTITIES_TABLE_H
#define TILTH_ENTITIES_TABLE_H

#include "base/bits.h"
#include "base/memory.h"
#include "base/undo.h"

typedef struct tl_page {
    uint64_t number;  /* its keys, divided by 64 */
    uint64_t present; /* a bit for each key */
    uint64_t held;    /* those that `rows` has, in order: the present ones, and any gaps */
    char *rows;
    uint64_t stamp;
    uint16_t count, length, capacity; /* of rows: present, held, and that there is room for */
} tl_page;

typedef struct tl_table tl_table;

enum { TL_PAGE_HINTS = 512 };

/* Calls tl_share, or else tl_free, on the allocations that some rows own. */
typedef void (*tl_ownership_fn)(tl_context *context, const tl_table *table, void *rows,
                                uint32_t count, bool share);

struct tl_table {
    TL_ARRAY(tl_page) pages;
    uint32_t emptied; /* pages that became empty since such pages were last dropped */
    uint64_t count;
    /* By a page's number: how far its index was below that, when such a page was last found. Pages
     * that share a hint agree on it unless some are missing between them. */
    uint32_t hints[TL_PAGE_HINTS];

    /* The owner sets these before use. All but the first may be NULL. */
    uint32_t row_size; /* a multiple of 8, above 0 */
    tl_undo *undo;
    tl_ownership_fn share_or_free;
    /* If this is set, a removed row leaves a gap, which owns nothing, until its page is mostly
     * empty. It grows whenever rows or pages move in memory. */
    uint64_t *relocations;
    /* Called when a savepoint has put a page back, with what that page was until then. */
    void (*restored)(tl_table *table, const tl_page *gone, tl_page *page);
    const void *user; /* for the first of those callbacks */
    void *owner;      /* for the second */
};

/* A tl_ownership_fn for rows whose first member is their only allocation. */
void tl_share_or_free_first(tl_context *context, const tl_table *table, void *rows, uint32_t count,
                            bool share);

bool tl_page_copy_to_savepoint(tl_context *context, tl_table *table, tl_page *page);

/* To be called before a row is written or removed. It moves no row. False if memory runs out. */
static inline bool tl_page_preserve(tl_context *context, tl_table *table, tl_page *page) {
    return tl_is_preserved(table->undo, page->stamp) ||
           tl_page_copy_to_savepoint(context, table, page);
}

/* Does nothing if the key is absent. */
bool tl_table_preserve(tl_context *context, tl_table *table, uint64_t key);

/* Preserves and gives an existing row. NULL if memory runs out. */
void *tl_table_edit(tl_context *context, tl_table *table, uint64_t key);

/* For loops over a page's rows: the key of the lowest bit set in `bits`, a subset of `present`. */
static inline uint64_t tl_page_key(const tl_page *page, uint64_t bits) {
    return page->number * 64 + tl_lowest_bit(bits);
}

/* The index of the page that holds the key, or of where that page would be inserted. */
uint32_t tl_table_search(const tl_table *table, uint64_t key);

static inline uint32_t tl_hinted_page(const tl_table *table, uint64_t key) {
    return (uint32_t)(key / 64) - table->hints[key / 64 % TL_PAGE_HINTS];
}

static inline bool tl_page_has(const tl_page *page, uint64_t key) {
    return page->present >> key % 64 & 1;
}

/* NULL unless the key is there. */
static inline tl_page *tl_page_with(const tl_table *table, uint64_t key) {
    uint32_t at = tl_hinted_page(table, key);
    if (TL_RARELY(at >= table->pages.count || table->pages.items[at].number != key / 64)) {
        at = tl_table_search(table, key);
        if (at == table->pages.count || table->pages.items[at].number != key / 64)
            return NULL;
    }
    return tl_page_has(&table->pages.items[at], key) ? &table->pages.items[at] : NULL;
}

static inline void *tl_row_of(const tl_table *table, const tl_page *page, uint64_t key) {
    const size_t row = tl_count_bits(page->held & ((UINT64_C(1) << key % 64) - 1));
    return page->rows + row * table->row_size;
}

/* NULL if there is none. */
static inline void *tl_table_find(const tl_table *table, uint64_t key) {
    const tl_page *page = tl_page_with(table, key);
    return page ? tl_row_of(table, page, key) : NULL;
}

/* The row with the lowest key above *key, which it sets; NULL at the end. */
void *tl_table_next(const tl_table *table, uint64_t *key);

/* Preserves and gives the key's row, zeroed if it is new. NULL if memory runs out. */
void *tl_table_insert(tl_context *context, tl_table *table, uint64_t key);

/* The row must exist and be preserved. What it owns is freed. */
void tl_page_remove(tl_context *context, tl_table *table, tl_page *page, uint64_t key);
void tl_table_remove(tl_context *context, tl_table *table, uint64_t key);

void tl_table_free(tl_context *context, tl_table *table);

#endif
