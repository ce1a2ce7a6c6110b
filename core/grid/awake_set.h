/* The set of chunks on which one pass has to run, as a bit for each chunk's index.
 *
 * A pass is a function of the planes and variables that it uses. So a chunk on which it changed
 * nothing can sleep until one of those changes. */
#ifndef TILTH_GRID_AWAKE_SET_H
#define TILTH_GRID_AWAKE_SET_H

#include "base/memory.h"

typedef struct tl_awake {
    uint64_t *words;     /* the chunks that are awake */
    uint64_t *readers;   /* the chunks on which the pass read a variable when it last ran */
    uint32_t word_count; /* of each of those */
    uint32_t first, end; /* `words` is all zeros outside this range */
} tl_awake;

/* Makes room for that many chunks in an array of sets, which starts as NULL and is freed with
 * tl_free. False if memory runs out. */
bool tl_awake_reserve(tl_context *context, tl_awake **sets, uint32_t set_count, uint32_t chunks);

/* Wakes chunks `first` to `last`, which are fewer than 64. */
static inline void tl_wake_range(tl_awake *awake, uint32_t first, uint32_t last) {
    TL_ASSERT(last - first < 63 && last / 64 < awake->word_count);
    uint64_t run = (UINT64_C(2) << (last - first)) - 1;
    awake->words[first / 64] |= run << first % 64;
    if (first % 64 + (last - first) > 63)
        awake->words[last / 64] |= run >> (64 - first % 64);
    awake->first = TL_MIN(awake->first, first / 64);
    awake->end = TL_MAX(awake->end, last / 64 + 1);
}

static inline void tl_wake(tl_awake *awake, uint32_t chunk) {
    tl_wake_range(awake, chunk, chunk);
}

void tl_wake_all(tl_awake *awake, uint32_t chunk_count);
void tl_sleep_all(tl_awake *awake);

/* For a chunk that leaves its map. */
void tl_awake_remove(tl_awake *awake, uint32_t chunk);

/* When a variable changes, only the chunks on which the pass last read some variable are woken. */
void tl_set_variable_reader(tl_awake *awake, uint32_t chunk, bool reads_variables);
void tl_wake_variable_readers(tl_awake *awake);

#endif
