/* A 64-bit hash of a byte stream, the same on every machine. It is not cryptographic. Saves contain
 * it, so it must never change. */
#ifndef TILTH_BASE_HASH_H
#define TILTH_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

enum { TL_HASH_BLOCK = 32 };

typedef struct tl_hasher {
    uint64_t lanes[4];
    uint64_t length;
    uint8_t pending[TL_HASH_BLOCK];
} tl_hasher; /* starts zeroed */

void tl_hash_add(tl_hasher *hasher, const void *bytes, size_t size);
uint64_t tl_hash_end(tl_hasher *hasher);
uint64_t tl_hash(const void *bytes, size_t size);

/* A bijection in which every input bit reaches every output bit. */
static inline uint64_t tl_mix(uint64_t value) {
    value = (value ^ (value >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    value = (value ^ (value >> 27)) * UINT64_C(0x94D049BB133111EB);
    return value ^ (value >> 31);
}

#endif
