/* Byte arrays, varints and the digest. */
#include "vm/bytes.h"

#include <string.h>

enum { LEAST_CAPACITY = 256, KEPT_CAPACITY = 1 << 16 };

static bool resize(tilth_world *world, tb_bytes *bytes, size_t capacity) {
    uint8_t *resized = tilth_world_allocate(world, bytes->bytes, bytes->capacity, capacity);
    if (resized)
        *bytes = (tb_bytes){resized, bytes->size, capacity};
    return resized != NULL;
}

bool tb_append(tilth_world *world, tb_bytes *to, const void *bytes, size_t size) {
    if (size > to->capacity - to->size &&
        !resize(world, to, to->size + to->size / 2 + size + LEAST_CAPACITY))
        return false;
    if (size > 0)
        memcpy(to->bytes + to->size, bytes, size);
    to->size += size;
    return true;
}

bool tb_append_count(tilth_world *world, tb_bytes *to, uint64_t count) {
    uint8_t bytes[10];
    size_t size = 0;
    for (; count >= 0x80; count >>= 7)
        bytes[size++] = (uint8_t)(count | 0x80);
    bytes[size++] = (uint8_t)count;
    return tb_append(world, to, bytes, size);
}

bool tb_append_span(tilth_world *world, tb_bytes *to, tb_span span) {
    return tb_append_count(world, to, span.size) && tb_append(world, to, span.bytes, span.size);
}

void tb_erase(tilth_world *world, tb_bytes *from, size_t start, size_t size) {
    if (size == 0)
        return;
    from->size -= size;
    memmove(from->bytes + start, from->bytes + start + size, from->size - start);
    if (from->capacity / 4 > from->size + KEPT_CAPACITY)
        resize(world, from, from->size + KEPT_CAPACITY);
}

void tb_bytes_free(tilth_world *world, tb_bytes *bytes) {
    tilth_world_allocate(world, bytes->bytes, bytes->capacity, 0);
    *bytes = (tb_bytes){0};
}

bool tb_take_count(tb_span *from, uint64_t *count) {
    *count = 0;
    for (int shift = 0; shift < 64 && from->size > 0; shift += 7) {
        uint8_t byte = *from->bytes++;
        from->size--;
        *count |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return true;
    }
    return false;
}

bool tb_take_span(tb_span *from, tb_span *span) {
    uint64_t size;
    if (!tb_take_count(from, &size) || size > from->size)
        return false;
    *span = (tb_span){from->bytes, (size_t)size};
    *from = (tb_span){from->bytes + size, from->size - (size_t)size};
    return true;
}

uint64_t tb_digest(const void *bytes, size_t size) {
    const uint8_t *at = bytes;
    uint64_t digest = tb_mix(size + UINT64_C(0x9E3779B97F4A7C15)), word;
    for (; size >= sizeof word; size -= sizeof word, at += sizeof word) {
        memcpy(&word, at, sizeof word);
        digest = tb_mix(digest ^ word);
    }
    for (word = 0; size > 0; size--)
        word = word << 8 | at[size - 1];
    return tb_mix(digest ^ word);
}
