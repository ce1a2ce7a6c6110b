#include "grid/sleep.h"

#include "base/memory.h"

#include <string.h>

bool tl_awake_reserve(tl_map *map, uint32_t chunks) {
    uint32_t passes = map->schema->pass_count, words = (chunks + 63) / 64;
    if (words <= map->awake_words)
        return true;
    words = TL_MAX(words, 2 * map->awake_words);
    tl_awake *sets =
        tl_allocate(map->schema->shell, passes, sizeof(tl_awake) + 2 * sizeof(uint64_t) * words);
    if (!sets)
        return false;
    for (uint32_t pass = 0; pass < passes; pass++) {
        uint64_t *room = (uint64_t *)(sets + passes) + (size_t)2 * pass * words;
        if (map->awake) {
            sets[pass] = map->awake[pass];
            memcpy(room, sets[pass].words, map->awake_words * sizeof *room);
            memcpy(room + words, sets[pass].readers, map->awake_words * sizeof *room);
        }
        sets[pass].words = room;
        sets[pass].readers = room + words;
    }
    tl_free(map->schema->shell, map->awake);
    map->awake = sets;
    map->awake_words = words;
    return true;
}

static void wake_index(tl_awake *awake, uint32_t index) {
    uint32_t word = index / 64;
    awake->words[word] |= UINT64_C(1) << index % 64;
    awake->first = TL_MIN(awake->first, word);
    awake->end = TL_MAX(awake->end, word + 1);
}

void tl_wake_chunk(tl_map *map, uint32_t pass, const tl_chunk *chunk) {
    wake_index(&map->awake[pass], chunk->index);
}

void tl_wake_map(tl_map *map, uint32_t pass) {
    tl_awake *awake = &map->awake[pass];
    uint32_t count = map->chunks.count;
    awake->first = 0;
    awake->end = (count + 63) / 64;
    memset(awake->words, 0xFF, awake->end * sizeof(uint64_t));
    if (count % 64)
        awake->words[awake->end - 1] = (UINT64_C(1) << count % 64) - 1;
}

void tl_note_reading(tl_map *map, uint32_t pass, const tl_chunk *chunk, bool reads_variables) {
    uint64_t *word = &map->awake[pass].readers[chunk->index / 64];
    *word = (*word & ~(UINT64_C(1) << chunk->index % 64)) | (uint64_t)reads_variables
                                                                << chunk->index % 64;
}

void tl_forget_chunk(tl_map *map, uint32_t pass, const tl_chunk *chunk) {
    map->awake[pass].words[chunk->index / 64] &= ~(UINT64_C(1) << chunk->index % 64);
    tl_note_reading(map, pass, chunk, false);
}

void tl_wake_reading(tl_map *map, uint32_t pass) {
    tl_awake *awake = &map->awake[pass];
    for (uint32_t word = 0; word < map->awake_words; word++)
        awake->words[word] |= awake->readers[word];
    awake->first = 0;
    awake->end = map->awake_words;
}

static void wake_lazily_around(tl_map *map, uint32_t pass, const tl_chunk *chunk) {
    for (int i = 0; i < 9; i++) {
        const tl_chunk *near = tl_map_neighbor(map, chunk, i % 3 - 1, i / 3 - 1);
        if (near)
            tl_wake_chunk(map, pass, near);
    }
}

void tl_wake_around(tl_map *map, uint32_t pass, const tl_chunk *chunk) {
    if (map->lazy) {
        wake_lazily_around(map, pass, chunk);
        return;
    }
    uint32_t west = chunk->column - (chunk->column > 0),
             east = TL_MIN(chunk->column + 1, map->columns - 1);
    uint32_t north = chunk->row - (chunk->row > 0), south = TL_MIN(chunk->row + 1, map->rows - 1);
    tl_awake *awake = &map->awake[pass];
    uint64_t run = (UINT64_C(2) << (east - west)) - 1;
    for (uint32_t row = north; row <= south; row++) {
        uint32_t index = row * map->columns + west;
        awake->words[index / 64] |= run << index % 64;
        if (index % 64 + (east - west) > 63)
            awake->words[index / 64 + 1] |= run >> (64 - index % 64);
    }
    awake->first = TL_MIN(awake->first, (north * map->columns + west) / 64);
    awake->end = TL_MAX(awake->end, (south * map->columns + east) / 64 + 1);
}

void tl_plane_changed(tl_map *map, tl_chunk *chunk, uint32_t plane) {
    const tl_plane_kind *kind = &map->schema->planes.items[plane];
    chunk->planes[plane].revision = ++map->schema->shell->revision;
    chunk->planes[plane].untidy = true;
    if (map->keeper)
        map->keeper->revisions[plane] = chunk->planes[plane].revision;
    for (uint32_t i = 0; i < kind->readers.count; i++) {
        uint32_t reader = kind->readers.items[i];
        if (reader % 2)
            tl_wake_around(map, reader / 2, chunk);
        else
            tl_wake_chunk(map, reader / 2, chunk);
    }
}

bool tl_take_awake(tl_map *map, uint32_t pass, tl_chunk_list *list) {
    tl_awake *awake = &map->awake[pass];
    list->count = 0;
    if (awake->first >= awake->end)
        return true;
    for (uint32_t word = awake->first; word < awake->end; word++) {
        uint64_t bits = awake->words[word];
        if (bits && !TL_RESERVE(map->schema->shell, *list, list->count + 64))
            return false;
        for (uint32_t index = word * 64; bits; bits >>= 1, index++)
            if (bits & 1)
                list->items[list->count++] = map->chunks.items[index];
    }
    memset(awake->words + awake->first, 0, (awake->end - awake->first) * sizeof(uint64_t));
    awake->first = UINT32_MAX;
    awake->end = 0;
    return true;
}
