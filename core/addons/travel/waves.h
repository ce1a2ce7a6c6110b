/* The queue of a search that can correct itself. Keys that differ only in their lowest bits come
 * out together, as a wave in no order, and those added meanwhile form a later wave. That takes no
 * sorting, and lets the cache misses of several nodes overlap.
 *
 * Keys that equal the least go ahead of the wave, the newest first, so that a search crosses open
 * ground without visiting every tie. No key may be below the least. */
#ifndef TILTH_ADDONS_TRAVEL_WAVES_H
#define TILTH_ADDONS_TRAVEL_WAVES_H

#include "base/frontier.h"

enum { TL_WAVES = 64, TL_CURRENT = TL_WAVES };

typedef struct tl_wave_entry {
    uint64_t key;
    uint32_t node;
} tl_wave_entry;

typedef TL_ARRAY(tl_wave_entry) tl_wave;

/* Starts zeroed. */
typedef struct tl_waves {
    tl_context *context;
    bool out_of_memory;         /* some entry was lost */
    uint32_t shift;             /* how many bits of a key are ignored */
    uint64_t least;             /* no key is lower */
    uint64_t end;               /* the first key beyond the ring */
    uint64_t used;              /* a bit for each wave of the ring that may have entries */
    tl_wave ring[TL_WAVES + 1]; /* and then the current one */
    tl_frontier far;            /* the entries beyond the ring */
} tl_waves;

/* Empties it for a search whose keys start at `least`. */
void tl_waves_start(tl_context *context, tl_waves *waves, uint32_t shift, uint64_t least);

void tl_waves_add_slowly(tl_waves *waves, uint64_t key, uint32_t node);

/* Written so that it compiles without a branch. */
static inline tl_wave *tl_wave_for(tl_waves *waves, uint64_t key) {
    const uint64_t place = (key >> waves->shift) % TL_WAVES;
    waves->used |= UINT64_C(1) << place;
    return &waves->ring[TL_MAX(place, (uint64_t)(key == waves->least) * TL_CURRENT)];
}

static inline void tl_waves_add(tl_waves *waves, uint64_t key, uint32_t node) {
    TL_ASSERT(key >= waves->least);
    tl_wave *wave = tl_wave_for(waves, key);
    if (key < waves->end && wave->count < wave->capacity)
        wave->items[wave->count++] = (tl_wave_entry){key, node};
    else
        tl_waves_add_slowly(waves, key, node);
}

bool tl_waves_advance(tl_waves *waves);

/* Starts the next wave if the current one is over, which moves `least` on. False if there are no
 * entries, or if memory has run out. */
static inline bool tl_waves_continue(tl_waves *waves) {
    return waves->ring[TL_CURRENT].count > 0 || tl_waves_advance(waves);
}

/* Removes up to `most` entries of the current wave. They are valid until the next is added. */
static inline const tl_wave_entry *tl_waves_take(tl_waves *waves, uint32_t most, uint32_t *count) {
    tl_wave *current = &waves->ring[TL_CURRENT];
    *count = TL_MIN(most, current->count);
    current->count -= *count;
    return current->items + current->count;
}

void tl_waves_free(tl_context *context, tl_waves *waves);

#endif
