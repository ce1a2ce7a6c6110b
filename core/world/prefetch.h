/* Events of one kind come in runs. Their tiles and entities lie all over memory, but listeners read
 * much the same of each. So what was read for the last few is prefetched for the next. */
#ifndef TILTH_WORLD_PREFETCH_H
#define TILTH_WORLD_PREFETCH_H

#include "save/state.h"

/* Each stage needs what the one before has fetched. */
enum { TL_PREFETCH_STAGES = 3, TL_RECENT_EVENTS = 4 };

/* A bit for each slot, modulo 64. */
typedef struct tl_reads {
    uint64_t planes, components;
} tl_reads;

static inline void tl_note_read(uint64_t *bits, uint32_t slot) {
    *bits |= UINT64_C(1) << slot % 64;
}

/* Call this before each event. `recent` has what was read for the last ones, the newest first.
 * `ahead` has an upcoming event, or NULL, for each stage; the farthest is first. */
void tl_prefetch_events(const tl_state *state, tl_reads recent[TL_RECENT_EVENTS],
                        const tilth_event *const ahead[TL_PREFETCH_STAGES]);

#endif
