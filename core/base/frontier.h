/* The priority queue of a search: a radix heap with digits of six bits.
 *
 * No key may be below the last one taken. An entry lies in the bucket named by its highest digit
 * that differs from that key's, so it moves only a few times and is never sorted. */
#ifndef TILTH_BASE_FRONTIER_H
#define TILTH_BASE_FRONTIER_H

#include "base/bits.h"
#include "base/memory.h"

enum { TL_DIGIT_BITS = 6, TL_DIGITS = 11, TL_DIGIT_VALUES = 1 << TL_DIGIT_BITS };

/* Entries form linked lists by index. Index 0 is unused, and ends a list. */
typedef struct tl_frontier_entry {
    uint64_t key;
    uint32_t node, next;
} tl_frontier_entry;

/* All zeros when empty. */
typedef struct tl_bucket {
    uint64_t highest, lowest_inverted; /* of its keys */
    uint32_t first;
} tl_bucket;

/* Starts zeroed. */
typedef struct tl_frontier {
    TL_ARRAY(tl_frontier_entry) entries;
    /* The free list; recently used entries come first, for the CPU cache. */
    uint32_t spare, spare_count;
    uint32_t equal; /* a list of those whose key is `last` */
    uint64_t last;
    uint64_t used[TL_DIGITS]; /* a bit for each bucket */
    tl_bucket buckets[TL_DIGITS * TL_DIGIT_VALUES];
} tl_frontier;

bool tl_frontier_grow(tl_context *context, tl_frontier *frontier);

/* Makes room for eight more entries, one for each neighbor of a tile. */
static inline bool tl_frontier_reserve(tl_context *context, tl_frontier *frontier) {
    return frontier->spare_count >= 8 || tl_frontier_grow(context, frontier);
}

static inline void tl_frontier_link(tl_frontier *frontier, uint32_t position, uint64_t key) {
    uint32_t *first = &frontier->equal;
    if (key != frontier->last) {
        uint32_t level = tl_highest_bit(key ^ frontier->last) / TL_DIGIT_BITS;
        uint32_t digit = (uint32_t)(key >> level * TL_DIGIT_BITS) % TL_DIGIT_VALUES;
        tl_bucket *bucket = &frontier->buckets[level * TL_DIGIT_VALUES + digit];
        frontier->used[level] |= UINT64_C(1) << digit;
        bucket->highest = TL_MAX(bucket->highest, key);
        bucket->lowest_inverted = TL_MAX(bucket->lowest_inverted, ~key);
        first = &bucket->first;
    }
    frontier->entries.items[position].next = *first;
    *first = position;
}

/* There must be room. */
static inline void tl_frontier_add(tl_frontier *frontier, uint64_t key, uint32_t node) {
    TL_ASSERT(frontier->spare_count > 0 && key >= frontier->last);
    uint32_t position = frontier->spare;
    tl_frontier_entry *entry = &frontier->entries.items[position];
    frontier->spare = entry->next;
    frontier->spare_count--;
    entry->key = key;
    entry->node = node;
    tl_frontier_link(frontier, position, key);
}

/* The least key, or UINT64_MAX if there are no entries. */
uint64_t tl_frontier_least(const tl_frontier *frontier);

/* Moves `last` on to the least key. False if there are no entries. */
bool tl_frontier_advance(tl_frontier *frontier);

/* Removes a node with the least key, and sets `last` to that key. Among equal keys, the newest
 * comes first. */
static inline bool tl_frontier_take(tl_frontier *frontier, uint32_t *node) {
    if (!frontier->equal && !tl_frontier_advance(frontier))
        return false;
    uint32_t position = frontier->equal;
    tl_frontier_entry *entry = &frontier->entries.items[position];
    frontier->equal = entry->next;
    entry->next = frontier->spare;
    frontier->spare = position;
    frontier->spare_count++;
    *node = entry->node;
    return true;
}

void tl_frontier_clear(tl_frontier *frontier);

#endif
