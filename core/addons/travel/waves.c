/* Turns the ring of waves, and refills it from the entries beyond. */
#include "addons/travel/waves.h"

static void move_ring(tl_waves *waves, uint64_t least) {
    waves->least = least;
    waves->end = ((least >> waves->shift) + TL_WAVES) << waves->shift;
}

void tl_waves_start(tl_context *context, tl_waves *waves, uint32_t shift, uint64_t least) {
    for (; waves->used; waves->used &= waves->used - 1)
        waves->ring[tl_lowest_bit(waves->used)].count = 0;
    if (waves->far.entries.count)
        tl_frontier_clear(&waves->far);
    waves->context = context;
    waves->out_of_memory = false;
    waves->shift = shift;
    waves->ring[TL_CURRENT].count = 0;
    move_ring(waves, least);
}

void tl_waves_add_slowly(tl_waves *waves, uint64_t key, uint32_t node) {
    tl_wave *wave = tl_wave_for(waves, key);
    if (key < waves->end)
        waves->out_of_memory |= !TL_PUSH(waves->context, *wave, ((tl_wave_entry){key, node}));
    else if (tl_frontier_reserve(waves->context, &waves->far))
        tl_frontier_add(&waves->far, key, node);
    else
        waves->out_of_memory = true;
}

/* The first wave of the ring that has entries, or NULL. */
static tl_wave *first_wave(tl_waves *waves) {
    const uint32_t start = (uint32_t)(waves->least >> waves->shift) % TL_WAVES;
    while (waves->used) {
        const uint64_t turned = waves->used >> start | waves->used << (TL_WAVES - start) % TL_WAVES;
        const uint32_t place = (start + tl_lowest_bit(turned)) % TL_WAVES;
        waves->used -= UINT64_C(1) << place;
        if (waves->ring[place].count)
            return &waves->ring[place];
    }
    return NULL;
}

bool tl_waves_advance(tl_waves *waves) {
    tl_frontier *far = &waves->far;
    tl_wave *next = first_wave(waves);
    uint64_t least = far->entries.count ? tl_frontier_least(far) : UINT64_MAX, far_least = least;
    if (next) {
        const tl_wave taken = *next;
        *next = waves->ring[TL_CURRENT];
        waves->ring[TL_CURRENT] = taken;
        for (uint32_t i = 0; i < taken.count; i++)
            least = TL_MIN(least, taken.items[i].key);
    }
    if (least == UINT64_MAX)
        return false;
    move_ring(waves, least);
    for (uint32_t node; far_least < waves->end && tl_frontier_take(far, &node);
         far_least = tl_frontier_least(far))
        tl_waves_add(waves, far_least, node);
    return !waves->out_of_memory;
}

void tl_waves_free(tl_context *context, tl_waves *waves) {
    for (uint32_t i = 0; i <= TL_CURRENT; i++)
        tl_free(context, waves->ring[i].items);
    tl_free(context, waves->far.entries.items);
}
