/* The slow paths of the radix heap. */
#include "base/frontier.h"

enum { GROWTH = 32 };

bool tl_frontier_grow(tl_context *context, tl_frontier *frontier) {
    if (!TL_RESERVE(context, frontier->entries, (uint64_t)frontier->entries.count + GROWTH + 1))
        return false;
    for (uint32_t i = 0; i < GROWTH; i++) {
        frontier->entries.items[++frontier->entries.count].next = frontier->spare;
        frontier->spare = frontier->entries.count;
    }
    frontier->spare_count += GROWTH;
    return true;
}

uint64_t tl_frontier_least(const tl_frontier *frontier) {
    if (frontier->equal)
        return frontier->last;
    for (uint32_t level = 0; level < TL_DIGITS; level++)
        if (frontier->used[level])
            return ~frontier
                        ->buckets[level * TL_DIGIT_VALUES + tl_lowest_bit(frontier->used[level])]
                        .lowest_inverted;
    return UINT64_MAX;
}

bool tl_frontier_advance(tl_frontier *frontier) {
    uint32_t level = 0;
    while (level < TL_DIGITS && !frontier->used[level])
        level++;
    if (level == TL_DIGITS)
        return false;
    tl_bucket *lowest =
        &frontier->buckets[level * TL_DIGIT_VALUES + tl_lowest_bit(frontier->used[level])];
    tl_bucket bucket = *lowest;
    *lowest = (tl_bucket){0};
    frontier->used[level] &= frontier->used[level] - 1;
    frontier->last = ~bucket.lowest_inverted;
    if (bucket.highest == frontier->last) {
        frontier->equal = bucket.first;
        return true;
    }
    for (uint32_t at = bucket.first, next; at; at = next) {
        next = frontier->entries.items[at].next;
        tl_frontier_link(frontier, at, frontier->entries.items[at].key);
    }
    return true;
}

void tl_frontier_clear(tl_frontier *frontier) {
    for (uint32_t level = 0; level < TL_DIGITS; level++)
        for (uint64_t *used = &frontier->used[level]; *used; *used &= *used - 1)
            frontier->buckets[level * TL_DIGIT_VALUES + tl_lowest_bit(*used)] = (tl_bucket){0};
    frontier->entries.count = frontier->spare = frontier->spare_count = frontier->equal = 0;
    frontier->last = 0;
}
