/* Bit sets of awake chunks. */
#include "grid/awake_set.h"

#include <string.h>

/* One allocation holds the sets and then their words. */
bool tl_awake_reserve(tl_context *context, tl_awake **sets, uint32_t set_count, uint32_t chunks) {
    const tl_awake *old = *sets;
    uint32_t old_words = old ? old->word_count : 0, words = (chunks + 63) / 64;
    if (set_count == 0 || words <= old_words)
        return true;
    words = TL_MAX(words, 2 * old_words);
    tl_awake *grown =
        tl_allocate(context, set_count, sizeof(tl_awake) + 2 * sizeof(uint64_t) * words);
    if (!grown)
        return false;
    for (uint32_t i = 0; i < set_count; i++) {
        uint64_t *room = (uint64_t *)(grown + set_count) + (size_t)2 * i * words;
        if (old) {
            grown[i] = old[i];
            memcpy(room, old[i].words, old_words * sizeof *room);
            memcpy(room + words, old[i].readers, old_words * sizeof *room);
        }
        grown[i].words = room;
        grown[i].readers = room + words;
        grown[i].word_count = words;
    }
    tl_free(context, *sets);
    *sets = grown;
    return true;
}

void tl_wake_all(tl_awake *awake, uint32_t chunk_count) {
    awake->first = 0;
    awake->end = (chunk_count + 63) / 64;
    TL_ASSERT(awake->end <= awake->word_count);
    memset(awake->words, 0xFF, awake->end * sizeof(uint64_t));
    if (chunk_count % 64)
        awake->words[awake->end - 1] = (UINT64_C(1) << chunk_count % 64) - 1;
}

static bool has_none_awake(const tl_awake *awake) {
    uint64_t any = 0;
    for (uint32_t word = 0; word < awake->word_count; word++)
        any |= awake->words[word];
    return any == 0;
}

void tl_sleep_all(tl_awake *awake) {
    if (awake->first < awake->end)
        memset(awake->words + awake->first, 0, (awake->end - awake->first) * sizeof(uint64_t));
    TL_ASSERT(has_none_awake(awake));
    awake->first = UINT32_MAX;
    awake->end = 0;
}

static void set_bit(uint64_t *words, uint32_t index, bool value) {
    uint64_t bit = UINT64_C(1) << index % 64;
    words[index / 64] = (words[index / 64] & ~bit) | (value ? bit : 0);
}

void tl_set_variable_reader(tl_awake *awake, uint32_t chunk, bool reads_variables) {
    TL_ASSERT(chunk / 64 < awake->word_count);
    set_bit(awake->readers, chunk, reads_variables);
}

void tl_awake_remove(tl_awake *awake, uint32_t chunk) {
    tl_set_variable_reader(awake, chunk, false);
    set_bit(awake->words, chunk, false);
}

void tl_wake_variable_readers(tl_awake *awake) {
    for (uint32_t word = 0; word < awake->word_count; word++)
        awake->words[word] |= awake->readers[word];
    awake->first = 0;
    awake->end = awake->word_count;
}
