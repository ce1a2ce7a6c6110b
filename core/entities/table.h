/* Rows of one size under 64-bit keys, in key order. Keys that lie close together, as ids do, share
 * a page and cost a bit each. A row's address holds until the next insertion or removal.
 *
 * A page is a piece of the undo log. Its image shares the blocks that the rows own, so those must
 * be unshared before they are written. */
#ifndef TILTH_ENTITIES_TABLE_H
#define TILTH_ENTITIES_TABLE_H

#include "base/bits.h"
#include "base/undo.h"

typedef struct tl_page {
    uint64_t number;  /* its keys, divided by 64 */
    uint64_t present; /* a bit for each; the rows of those follow each other */
    char *rows;
    uint64_t stamp;
    uint32_t capacity;
} tl_page;

typedef struct tl_rows tl_rows;

/* Shares, or else frees, the blocks that some rows of a table own. */
typedef void (*tl_blocks_fn)(tl_shell *shell, const tl_rows *table, void *rows, uint32_t count,
                             bool share);

struct tl_rows {
    TL_ARRAY(tl_page) pages;
    uint32_t emptied; /* pages, since the empty ones were last dropped */
    uint64_t count;

    /* These are set before use, and stay. All but the first may be NULL. */
    uint32_t row_size; /* a multiple of 8, above 0 */
    tl_undo *undo;
    tl_blocks_fn own_blocks;
    void (*revived)(tl_rows *table,
                    uint64_t key); /* hears of a removed row that a savepoint restores */
    const void *layout;            /* for those two */
};

/* A tl_blocks_fn for rows that begin with their one block. */
void tl_own_first_member(tl_shell *shell, const tl_rows *table, void *rows, uint32_t count,
                         bool share);

/* To be called before a row is written or removed. False without memory. */
bool tl_page_preserve(tl_shell *shell, tl_rows *table, tl_page *page);
bool tl_rows_preserve(tl_shell *shell, tl_rows *table, uint64_t key); /* if it is there */

/* Preserves and gives a row that is there; NULL without memory. */
void *tl_rows_edit(tl_shell *shell, tl_rows *table, uint64_t key);

/* For loops over a page's rows: the key of the lowest of these bits of `present`. */
static inline uint64_t tl_page_key(const tl_page *page, uint64_t bits) {
    return page->number * 64 + tl_lowest_bit(bits);
}

/* NULL if there is none. */
void *tl_rows_find(const tl_rows *table, uint64_t key);

/* The row with the lowest key above *key, which it sets; NULL at the end. */
void *tl_rows_next(const tl_rows *table, uint64_t *key);

/* Preserves and gives the key's row, zeroed if it is new; NULL without memory. */
void *tl_rows_insert(tl_shell *shell, tl_rows *table, uint64_t key);

/* The key must be there, and preserved. The blocks of its row are freed. */
void tl_rows_remove(tl_shell *shell, tl_rows *table, uint64_t key);

void tl_rows_free(tl_shell *shell, tl_rows *table);

#endif
