/* The streaming hash, in four independent lanes. */
#include "base/hash.h"

#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Hashes and saves copy little-endian numbers straight from memory"
#endif

static void absorb(tl_hasher *hasher, const uint8_t *blocks, size_t count) {
    uint64_t lanes[4];
    memcpy(lanes, hasher->lanes, sizeof lanes);
    for (; count > 0; count--, blocks += TL_HASH_BLOCK) {
        for (size_t i = 0; i < 4; i++) {
            uint64_t word;
            memcpy(&word, blocks + i * sizeof word, sizeof word);
            lanes[i] = tl_mix((lanes[i] ^ word) + UINT64_C(0x9E3779B97F4A7C15));
        }
    }
    memcpy(hasher->lanes, lanes, sizeof lanes);
}

void tl_hash_add(tl_hasher *hasher, const void *bytes, size_t size) {
    const uint8_t *at = bytes;
    while (size > 0) {
        size_t held = (size_t)(hasher->length % TL_HASH_BLOCK), taken;
        if (held == 0 && size >= TL_HASH_BLOCK) {
            taken = size - size % TL_HASH_BLOCK;
            absorb(hasher, at, size / TL_HASH_BLOCK);
        } else {
            taken = size < TL_HASH_BLOCK - held ? size : TL_HASH_BLOCK - held;
            memcpy(hasher->pending + held, at, taken);
            if (held + taken == TL_HASH_BLOCK)
                absorb(hasher, hasher->pending, 1);
        }
        hasher->length += taken;
        at += taken;
        size -= taken;
    }
}

uint64_t tl_hash_end(tl_hasher *hasher) {
    size_t held = (size_t)(hasher->length % TL_HASH_BLOCK);
    memset(hasher->pending + held, 0, TL_HASH_BLOCK - held);
    absorb(hasher, hasher->pending, 1);
    uint64_t result = hasher->length;
    for (size_t i = 0; i < 4; i++)
        result = tl_mix(result + hasher->lanes[i]);
    return result;
}

uint64_t tl_hash(const void *bytes, size_t size) {
    tl_hasher hasher = {0};
    tl_hash_add(&hasher, bytes, size);
    return tl_hash_end(&hasher);
}
