/* A sorted map from 64-bit keys to rows of one size. Rows are stored in pages of 64 consecutive
 * keys, so a dense key such as an id costs one bit. A row's address is valid until the next
 * insertion or removal.
 *
 * A page is a unit of the undo log. Its copy there shares the allocations that its rows own, so
 * those must be unshared before they are written. */
#ifndef TILTH_ENTITIES_TABLE_H
#define TILTH_ENTITIES_TABLE_H

#include "base/bits.h"
#include "base/undo.h"

typedef struct tl_page {
    uint64_t number;  /* its keys, divided by 64 */
    uint64_t present; /* a bit for each key; `rows` has only those, with no gaps */
    char *rows;
    uint64_t stamp;
    uint32_t capacity;
} tl_page;

typedef struct tl_table tl_table;

/* Calls tl_share, or else tl_free, on the allocations that some rows own. */
typedef void (*tl_ownership_fn)(tl_context *context, const tl_table *table, void *rows,
                                uint32_t count, bool share);

struct tl_table {
    TL_ARRAY(tl_page) pages;
    uint32_t emptied; /* pages that became empty since such pages were last dropped */
    uint64_t count;

    /* The owner sets these before use. All but the first may be NULL. */
    uint32_t row_size; /* a multiple of 8, above 0 */
    tl_undo *undo;
    tl_ownership_fn share_or_free;
    /* Called for a removed row that a savepoint restores. */
    void (*revived)(tl_table *table, uint64_t key);
    const void *user; /* for those two callbacks */
};

/* A tl_ownership_fn for rows whose first member is their only allocation. */
void tl_share_or_free_first(tl_context *context, const tl_table *table, void *rows, uint32_t count,
                            bool share);

/* To be called before a row is written or removed. False if memory runs out. */
bool tl_page_preserve(tl_context *context, tl_table *table, tl_page *page);
/* Does nothing if the key is absent. */
bool tl_table_preserve(tl_context *context, tl_table *table, uint64_t key);

/* Preserves and gives an existing row. NULL if memory runs out. */
void *tl_table_edit(tl_context *context, tl_table *table, uint64_t key);

/* For loops over a page's rows: the key of the lowest bit set in `bits`, a subset of `present`. */
static inline uint64_t tl_page_key(const tl_page *page, uint64_t bits) {
    return page->number * 64 + tl_lowest_bit(bits);
}

/* NULL if there is none. */
void *tl_table_find(const tl_table *table, uint64_t key);

/* The row with the lowest key above *key, which it sets; NULL at the end. */
void *tl_table_next(const tl_table *table, uint64_t *key);

/* Preserves and gives the key's row, zeroed if it is new. NULL if memory runs out. */
void *tl_table_insert(tl_context *context, tl_table *table, uint64_t key);

/* The row must exist and be preserved. What it owns is freed. */
void tl_table_remove(tl_context *context, tl_table *table, uint64_t key);

void tl_table_free(tl_context *context, tl_table *table);

#endif
