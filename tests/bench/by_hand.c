#include "by_hand.h"

#include "dense.h"

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))
#define EACH_VECTOR(map, lanes)                                                                    \
    for (size_t y = 0; y < (map).side; y++)                                                        \
        for (size_t x = 0, at = dense_at(&(map), 0, y); x < (map).side; x += (lanes), at += (lanes))

enum { HEAT, HEALTH, TRAFFIC, SPARE };
enum { ASH, FLAME, TREE };

static AVX2 __m256 positive(__m256 value) {
    return _mm256_max_ps(value, _mm256_setzero_ps());
}

static AVX2 __m128i eight_bytes(const uint8_t *bytes) {
    return _mm_loadl_epi64((const __m128i *)bytes);
}

static AVX2 __m256i many_bytes(const uint8_t *bytes) {
    return _mm256_loadu_si256((const __m256i *)bytes);
}

static AVX2 __m256 sign_of_byte(const uint8_t *bytes) {
    return (__m256)_mm256_slli_epi32(_mm256_cvtepu8_epi32(eight_bytes(bytes)), 31);
}

static AVX2 __m256 curvature(const float *at, size_t stride) {
    __m256 twice = _mm256_load_ps(at) * 2;
    return (_mm256_loadu_ps(at - 1) - twice + _mm256_loadu_ps(at + 1)) +
           (_mm256_load_ps(at - stride) - twice + _mm256_load_ps(at + stride));
}

static void swap_types(Dense *dense) {
    uint8_t *kept = dense->types;
    dense->types = dense->next_types;
    dense->next_types = kept;
}

AVX2 void wild_health_by_hand(void *dense) {
    const Dense map = *(const Dense *)dense;
    const size_t stride = map.stride;
    EACH_VECTOR(map, 8) {
        const float *heat = map.fields[HEAT] + at;
        const uint8_t *wild = map.types + at;
        __m256 own = _mm256_load_ps(heat), old = _mm256_load_ps(map.fields[HEALTH] + at);
        __m256 inflow = positive(_mm256_load_ps(heat - stride) - own) +
                        positive(_mm256_loadu_ps(heat + 1) - own) +
                        positive(_mm256_load_ps(heat + stride) - own) +
                        positive(_mm256_loadu_ps(heat - 1) - own);
        __m256 received = inflow * 0.125F + _mm256_load_ps(map.fields[TRAFFIC] + at);
        __m128i count =
            _mm_add_epi8(_mm_add_epi8(eight_bytes(wild - stride), eight_bytes(wild + stride)),
                         _mm_add_epi8(eight_bytes(wild - 1), eight_bytes(wild + 1)));
        __m256 multiplier = _mm256_cvtepi32_ps(_mm256_cvtepu8_epi32(count)) * 0.25F + 1.0F;
        __m256 value = old - positive(received - 0.9F) + positive(0.9F - received) * multiplier;
        _mm256_store_ps(map.fields[HEALTH] + at,
                        _mm256_blendv_ps(old, _mm256_min_ps(positive(value), _mm256_set1_ps(100)),
                                         sign_of_byte(wild)));
    }
}

static AVX2 void balance_heat(const Dense map) {
    const __m256 west = _mm256_setr_ps(0.125F, 0, 0, 0, 0, 0, 0, 0),
                 east = _mm256_setr_ps(0, 0, 0, 0, 0, 0, 0, 0.125F);
    EACH_VECTOR(map, 8) {
        __m256 kept = _mm256_set1_ps(y == 0 || y == map.side - 1 ? 0.8125F : 0.9375F);
        if (x == 0)
            kept -= west;
        if (x == map.side - 8)
            kept -= east;
        __m256 wild = sign_of_byte(map.types + at), zero = _mm256_setzero_ps();
        __m256 made = _mm256_blendv_ps(_mm256_set1_ps(1), zero, wild) +
                      _mm256_load_ps(map.fields[TRAFFIC] + at);
        __m256 absorbed =
            _mm256_blendv_ps(zero, _mm256_load_ps(map.fields[HEALTH] + at) * 0.01F, wild);
        _mm256_store_ps(map.fields[HEAT] + at,
                        positive(_mm256_load_ps(map.fields[HEAT] + at) * kept + made - absorbed));
        _mm256_store_ps(map.fields[TRAFFIC] + at, zero);
    }
}

AVX2 void heat_by_hand(void *dense) {
    const Dense map = *(const Dense *)dense;
    dense_insulate(&map, map.fields[HEAT]);
    wild_health_by_hand(dense);
    EACH_VECTOR(map, 8) {
        const float *heat = map.fields[HEAT] + at;
        _mm256_store_ps(map.fields[SPARE] + at,
                        _mm256_load_ps(heat) + 0.125F * curvature(heat, map.stride));
    }
    dense_swap(dense, HEAT, SPARE);
    balance_heat(*(const Dense *)dense);
}

/* How many of the eight tiles around each of 32 have type 1. */
static inline AVX2 __m256i count_around(const uint8_t *own, size_t stride, __m256i mask) {
    __m256i count = _mm256_add_epi8(many_bytes(own - 1) & mask, many_bytes(own + 1) & mask);
    for (int dx = -1; dx <= 1; dx++)
        count = _mm256_add_epi8(count, _mm256_add_epi8(many_bytes(own - stride + dx) & mask,
                                                       many_bytes(own + stride + dx) & mask));
    return count;
}

AVX2 void life_by_hand(void *dense) {
    const Dense map = *(const Dense *)dense;
    EACH_VECTOR(map, 32) {
        __m256i count = count_around(map.types + at, map.stride, _mm256_set1_epi8(-1));
        __m256i lives = _mm256_cmpeq_epi8(count | many_bytes(map.types + at), _mm256_set1_epi8(3));
        _mm256_store_si256((__m256i *)(map.next_types + at), lives & _mm256_set1_epi8(1));
    }
    swap_types(dense);
}

/* Draws xorshift random numbers for eight tiles, and tells which fall below their probability. */
static inline AVX2 __m256i strikes(__m256i *random, __m128i type, __m128i flames) {
    *random ^= _mm256_slli_epi32(*random, 13);
    *random ^= _mm256_srli_epi32(*random, 17);
    *random ^= _mm256_slli_epi32(*random, 5);
    __m256 draw = _mm256_cvtepi32_ps(_mm256_srli_epi32(*random, 8)) * 0x1p-24F;
    __m256 catches = _mm256_cvtepi32_ps(_mm256_cvtepu8_epi32(flames)) * 0.3F + 0.0001F;
    __m256 is_tree = (__m256)_mm256_slli_epi32(_mm256_cvtepu8_epi32(type), 30);
    return (__m256i)_mm256_cmp_ps(draw, _mm256_blendv_ps(_mm256_set1_ps(0.02F), catches, is_tree),
                                  _CMP_LT_OQ);
}

AVX2 void wildfire_by_hand(void *dense) {
    const Dense map = *(const Dense *)dense;
    const __m256i flame = _mm256_set1_epi8(FLAME), tree = _mm256_set1_epi8(TREE);
    __m256i random = _mm256_loadu_si256((const __m256i *)map.random), struck[4];
    EACH_VECTOR(map, 32) {
        uint8_t flames[32];
        _mm256_storeu_si256((__m256i *)flames, count_around(map.types + at, map.stride, flame));
        for (size_t i = 0; i < 4; i++)
            struck[i] =
                strikes(&random, eight_bytes(map.types + at + 8 * i), eight_bytes(flames + 8 * i));
        __m256i changes = _mm256_permutevar8x32_epi32(
            _mm256_packs_epi16(_mm256_packs_epi32(struck[0], struck[1]),
                               _mm256_packs_epi32(struck[2], struck[3])),
            _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
        __m256i own = many_bytes(map.types + at);
        __m256i next = _mm256_blendv_epi8(
            own, _mm256_blendv_epi8(tree, flame, _mm256_cmpeq_epi8(own, tree)), changes);
        _mm256_store_si256((__m256i *)(map.next_types + at),
                           _mm256_andnot_si256(_mm256_cmpeq_epi8(own, flame), next));
    }
    _mm256_storeu_si256((__m256i *)((Dense *)dense)->random, random);
    swap_types(dense);
}

static AVX2 __m256 laplacian(const float *at, size_t stride) {
    return _mm256_load_ps(at - stride) + _mm256_loadu_ps(at + 1) + _mm256_load_ps(at + stride) +
           _mm256_loadu_ps(at - 1) - 4 * _mm256_load_ps(at);
}

AVX2 void gray_scott_by_hand(void *dense) {
    const Dense map = *(const Dense *)dense;
    dense_insulate(&map, map.fields[0]);
    dense_insulate(&map, map.fields[1]);
    EACH_VECTOR(map, 8) {
        __m256 u = _mm256_load_ps(map.fields[0] + at), v = _mm256_load_ps(map.fields[1] + at),
               reaction = u * v * v;
        _mm256_store_ps(map.fields[2] + at, u + 0.2F * laplacian(map.fields[0] + at, map.stride) -
                                                reaction + 0.037F * (1 - u));
        _mm256_store_ps(map.fields[3] + at, v + 0.1F * laplacian(map.fields[1] + at, map.stride) +
                                                reaction - 0.097F * v);
    }
    dense_swap(dense, 0, 2);
    dense_swap(dense, 1, 3);
}

AVX2 void stream_by_hand(void *dense) {
    const Dense map = *(const Dense *)dense;
    for (size_t at = 0; at < map.side * map.side; at += 8)
        _mm256_stream_ps(map.fields[1] + at, _mm256_load_ps(map.fields[0] + at));
    _mm_sfence();
    dense_swap(dense, 0, 1);
}

#endif
