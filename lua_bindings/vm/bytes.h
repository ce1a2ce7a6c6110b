/* A growable array in memory from the world's allocator, a reader of bytes, and a digest. */
#ifndef TILTH_VM_BYTES_H
#define TILTH_VM_BYTES_H

#include <stdbool.h>
#include <tilth/tilth.h>

typedef struct tb_bytes {
    uint8_t *bytes;
    size_t size, capacity;
} tb_bytes;

/* Borrowed bytes. The tb_take_ functions consume them from the front. */
typedef struct tb_span {
    const uint8_t *bytes;
    size_t size;
} tb_span;

/* Each returns false if memory runs out. A count is a varint: seven bits a byte, lowest first. A
 * span is its size as a count, and then its bytes. */
bool tb_append(tilth_world *world, tb_bytes *to, const void *bytes, size_t size);
bool tb_append_count(tilth_world *world, tb_bytes *to, uint64_t count);
bool tb_append_span(tilth_world *world, tb_bytes *to, tb_span span);

/* Removes a range, and shrinks the array if most of it is then unused. */
void tb_erase(tilth_world *world, tb_bytes *from, size_t start, size_t size);
void tb_bytes_free(tilth_world *world, tb_bytes *bytes);

/* Each returns false if the bytes end too soon. */
bool tb_take_count(tb_span *from, uint64_t *count);
bool tb_take_span(tb_span *from, tb_span *span);

/* Hash functions. Saves and world hashes depend on them, so they must never change. */
uint64_t tb_digest(const void *bytes, size_t size);

static inline uint64_t tb_mix(uint64_t value) {
    value = (value ^ (value >> 32)) * UINT64_C(0xD6E8FEB86659FD93);
    value = (value ^ (value >> 32)) * UINT64_C(0xD6E8FEB86659FD93);
    return value ^ (value >> 32);
}

#endif
