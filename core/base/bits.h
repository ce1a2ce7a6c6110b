/* Bit scans and counts. A scan needs a word other than 0. */
#ifndef TILTH_BASE_BITS_H
#define TILTH_BASE_BITS_H

#include "base/assert.h"

#include <stdint.h>

static inline uint32_t tl_highest_bit(uint64_t word) {
    TL_ASSERT(word != 0);
#ifdef __GNUC__
    return 63 - (uint32_t)__builtin_clzll(word);
#else
    uint32_t position = 0;
    for (uint32_t half = 32; half > 0; half /= 2)
        position += word >> position >> half ? half : 0;
    return position;
#endif
}

static inline uint32_t tl_lowest_bit(uint64_t word) {
    TL_ASSERT(word != 0);
#ifdef __GNUC__
    return (uint32_t)__builtin_ctzll(word);
#else
    return tl_highest_bit(word & (0 - word));
#endif
}

static inline uint32_t tl_count_bits(uint64_t bits) {
#if defined(__GNUC__) && (defined(__aarch64__) || defined(__wasm__) || defined(__POPCNT__))
    return (uint32_t)__builtin_popcountll(bits);
#else
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_MSC_VER)
    /* The oldest such processors lack the instruction, so the compiler would call a function. */
    if (__builtin_expect(__builtin_cpu_supports("popcnt") != 0, 1)) {
        __asm__ volatile("popcnt %0, %0" : "+r"(bits) : : "cc");
        return (uint32_t)bits;
    }
#endif
    bits -= bits >> 1 & UINT64_C(0x5555555555555555);
    bits = (bits & UINT64_C(0x3333333333333333)) + (bits >> 2 & UINT64_C(0x3333333333333333));
    return (uint32_t)(((bits + (bits >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F)) *
                          UINT64_C(0x0101010101010101) >>
                      56);
#endif
}

#endif
