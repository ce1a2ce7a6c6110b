/* Each workload is written once, and compiled for each instruction set. */
#include "in_c.h"

#include "dense.h"

#include <math.h>
#include <string.h>
#include <tilth/tilth.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

#define BODY static inline __attribute__((always_inline))

enum { ASH, FLAME, TREE };

static void swap_types(Dense *dense) {
    uint8_t *kept = dense->types;
    dense->types = dense->next_types;
    dense->next_types = kept;
}

BODY float positive(float value) {
    return value > 0 ? value : 0;
}

BODY void heal_row(float *restrict health, const float *restrict heat,
                   const float *restrict traffic, const uint8_t *restrict wild, ptrdiff_t stride,
                   ptrdiff_t side) {
    for (ptrdiff_t x = 0; x < side; x++) {
        const float own = heat[x], old = health[x];
        const float inflow = positive(heat[x - stride] - own) + positive(heat[x + 1] - own) +
                             positive(heat[x + stride] - own) + positive(heat[x - 1] - own);
        const float received = inflow * 0.125F + traffic[x];
        const uint8_t count =
            (uint8_t)(wild[x - stride] + wild[x + stride] + wild[x - 1] + wild[x + 1]);
        const float value = positive(old - positive(received - 0.9F) +
                                     positive(0.9F - received) * ((float)count * 0.25F + 1));
        health[x] = wild[x] ? (value < 100 ? value : 100) : old;
    }
}

BODY void wild_health(Dense *map) {
    dense_insulate(map, map->fields[0]);
    for (size_t y = 0, at = dense_at(map, 0, 0); y < map->side; y++, at += map->stride)
        heal_row(map->fields[1] + at, map->fields[0] + at, map->fields[2] + at, map->types + at,
                 (ptrdiff_t)map->stride, (ptrdiff_t)map->side);
}

BODY uint8_t count_around(const uint8_t *own, ptrdiff_t stride, uint8_t mask) {
    return (uint8_t)((own[-stride - 1] & mask) + (own[-stride] & mask) + (own[-stride + 1] & mask) +
                     (own[-1] & mask) + (own[1] & mask) + (own[stride - 1] & mask) +
                     (own[stride] & mask) + (own[stride + 1] & mask));
}

BODY void life_row(uint8_t *restrict next, const uint8_t *restrict own, ptrdiff_t stride,
                   ptrdiff_t side) {
    for (ptrdiff_t x = 0; x < side; x++)
        next[x] = (count_around(own + x, stride, 0xFF) | own[x]) == 3;
}

BODY void life(Dense *map) {
    for (size_t y = 0, at = dense_at(map, 0, 0); y < map->side; y++, at += map->stride)
        life_row(map->next_types + at, map->types + at, (ptrdiff_t)map->stride,
                 (ptrdiff_t)map->side);
    swap_types(map);
}

/* `states` has a xorshift generator for each column. */
BODY void burn_row(uint8_t *restrict next, const uint8_t *restrict own, uint32_t *restrict states,
                   ptrdiff_t stride, ptrdiff_t side) {
    for (ptrdiff_t x = 0; x < side; x++) {
        uint32_t state = states[x];
        state ^= state << 13;
        state ^= state >> 17;
        states[x] = state ^= state << 5;
        const float luck = (float)(int32_t)(state >> 8) * 0x1p-24F;
        const float catches = 0.3F * (float)count_around(own + x, stride, FLAME) + 0.0001F;
        const uint8_t changes = luck < (own[x] == TREE ? catches : 0.02F);
        const uint8_t changed = own[x] == TREE ? FLAME : TREE, kept = changes ? changed : own[x];
        next[x] = own[x] == FLAME ? ASH : kept;
    }
}

BODY void wildfire(Dense *map) {
    uint32_t *states = (uint32_t *)map->fields[FIELDS - 1];
    for (uint32_t x = states[0] ? (uint32_t)map->side : 0; x < map->side; x++)
        states[x] = (x + 1) * 0x9E3779B9U;
    for (size_t y = 0, at = dense_at(map, 0, 0); y < map->side; y++, at += map->stride)
        burn_row(map->next_types + at, map->types + at, states, (ptrdiff_t)map->stride,
                 (ptrdiff_t)map->side);
    swap_types(map);
}

BODY float laplacian(const float *at, ptrdiff_t stride) {
    return at[-stride] + at[1] + at[stride] + at[-1] - 4 * at[0];
}

BODY void react_row(float *restrict next_u, float *restrict next_v, const float *restrict u,
                    const float *restrict v, ptrdiff_t stride, ptrdiff_t side) {
    for (ptrdiff_t x = 0; x < side; x++) {
        const float reaction = u[x] * v[x] * v[x];
        next_u[x] = u[x] + 0.2F * laplacian(u + x, stride) - reaction + 0.037F * (1 - u[x]);
        next_v[x] = v[x] + 0.1F * laplacian(v + x, stride) + reaction - 0.097F * v[x];
    }
}

BODY void gray_scott(Dense *map) {
    dense_insulate(map, map->fields[0]);
    dense_insulate(map, map->fields[1]);
    for (size_t y = 0, at = dense_at(map, 0, 0); y < map->side; y++, at += map->stride)
        react_row(map->fields[2] + at, map->fields[3] + at, map->fields[0] + at,
                  map->fields[1] + at, (ptrdiff_t)map->stride, (ptrdiff_t)map->side);
    dense_swap(map, 0, 2);
    dense_swap(map, 1, 3);
}

enum { WIDE = 5 };

BODY void slide_down(uint8_t *restrict columns, const uint8_t *restrict entering,
                     const uint8_t *restrict leaving, ptrdiff_t side) {
    for (ptrdiff_t x = 0; x < side; x++)
        columns[x] = (uint8_t)(columns[x] + entering[x] - leaving[x]);
}

BODY void wide_life_row(uint8_t *restrict next, const uint8_t *restrict own,
                        const uint8_t *restrict columns, ptrdiff_t side) {
    for (ptrdiff_t x = 0; x < side; x++) {
        uint8_t count = 0;
        for (ptrdiff_t dx = -WIDE; dx <= WIDE; dx++)
            count = (uint8_t)(count + columns[x + dx]);
        next[x] = (uint8_t)(count - 34) <= (uint8_t)(own[x] ? 58 - 34 : 45 - 34);
    }
}

/* Each column keeps a running sum of its eleven cells. */
BODY void wide_life(Dense *map) {
    const ptrdiff_t stride = (ptrdiff_t)map->stride, side = (ptrdiff_t)map->side;
    uint8_t *columns = memset(map->fields[FIELDS - 1], 0, map->side + (size_t)2 * MARGIN);
    const ptrdiff_t first = (ptrdiff_t)dense_at(map, 0, 0);
    for (ptrdiff_t y = -WIDE, at = first + y * stride; y < side; y++, at += stride) {
        slide_down(columns + MARGIN, map->types + at + WIDE * stride,
                   map->types + at - (WIDE + 1) * stride, side);
        if (y >= 0)
            wide_life_row(map->next_types + at, map->types + at, columns + MARGIN, side);
    }
    swap_types(map);
}

enum { RADIUS = 13, SUMS = 8 };

typedef struct Tap {
    ptrdiff_t offset;
    float weight;
} Tap;

/* As works/lenia.lua has them. */
static size_t find_taps(Tap *taps, ptrdiff_t stride) {
    size_t count = 0;
    double total = 0;
    for (int dy = -RADIUS; dy <= RADIUS; dy++) {
        for (int dx = -RADIUS; dx <= RADIUS; dx++) {
            const double r = sqrt(dx * dx + dy * dy) / RADIUS, weight = pow(4 * r * (1 - r), 4);
            if (r > 0 && r < 1) {
                taps[count++] = (Tap){dy * stride + dx, (float)weight};
                total += (float)weight;
            }
        }
    }
    for (size_t i = 0; i < count; i++)
        taps[i].weight = (float)(taps[i].weight / total);
    return count;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and attributes. */

/* Convolves a row. SUMS vectors of sums stay in registers, which no compiler here finds alone. */
#define CONVOLVE(set, attributes, bytes, multiply_add)                                             \
    static attributes void convolve_##set(float *to, const float *from, size_t side,               \
                                          const Tap *taps, size_t count) {                         \
        typedef float Vector __attribute__((vector_size(bytes), aligned(4), may_alias));           \
        for (size_t x = 0; x < side; x += SUMS * sizeof(Vector) / sizeof(float)) {                 \
            Vector sums[SUMS] = {{0}};                                                             \
            for (const Tap *tap = taps; tap < taps + count; tap++) {                               \
                const Vector weight = tap->weight - (Vector){0},                                   \
                             *cells = (const Vector *)(from + x + tap->offset);                    \
                _Pragma("GCC unroll 8") for (size_t i = 0; i < SUMS; i++) sums[i] =                \
                    multiply_add(weight, cells[i], sums[i]);                                       \
            }                                                                                      \
            _Pragma("GCC unroll 8") for (size_t i = 0; i < SUMS; i++)((Vector *)(to + x))[i] =     \
                sums[i];                                                                           \
        }                                                                                          \
    }
#define UNFUSED(a, b, c) ((a) * (b) + (c))

typedef void (*Convolve)(float *, const float *, size_t, const Tap *, size_t);

BODY void grow_row(float *restrict next, const float *restrict own, size_t side) {
    for (size_t x = 0; x < side; x++) {
        const float off = (next[x] - 0.15F) / 0.045F, bump = positive(1 - off * off);
        const float grown = positive(own[x] + 0.1F * (2 * (bump * bump) * (bump * bump) - 1));
        next[x] = grown < 1 ? grown : 1;
    }
}

BODY void lenia(Dense *map, Convolve convolve) {
    Tap taps[(2 * RADIUS + 1) * (2 * RADIUS + 1)];
    const size_t count = find_taps(taps, (ptrdiff_t)map->stride);
    for (size_t y = 0, at = dense_at(map, 0, 0); y < map->side; y++, at += map->stride) {
        convolve(map->fields[1] + at, map->fields[0] + at, map->side, taps, count);
        grow_row(map->fields[1] + at, map->fields[0] + at, map->side);
    }
    dense_swap(map, 0, 1);
}

/* clang-format off */
#define ONE(work, set, attributes) static attributes void work##_##set(void *dense) { work(dense); }
#define ALL(set, name, attributes, bytes, multiply_add)                                            \
    ONE(wild_health, set, attributes) ONE(life, set, attributes) ONE(wildfire, set, attributes)    \
    ONE(gray_scott, set, attributes) ONE(wide_life, set, attributes)                               \
    CONVOLVE(set, attributes, bytes, multiply_add)                                                 \
    static attributes void lenia_##set(void *dense) { lenia(dense, convolve_##set); }              \
    static const InC set = {name, wild_health_##set, life_##set, wildfire_##set, gray_scott_##set, \
                            wide_life_##set, lenia_##set};
/* NOLINTEND(bugprone-macro-parentheses) */

ALL(portable, "C for 128-bit vectors", , 16, UNFUSED)
#ifdef __x86_64__
ALL(avx2, "C for AVX2", __attribute__((target("avx2,fma"))), 32, _mm256_fmadd_ps)
ALL(avx512, "C for AVX-512", __attribute__((target("avx512f,avx512dq,avx512bw,avx512vl,fma"))), 64,
    _mm512_fmadd_ps)
#endif
/* clang-format on */

InC in_c_for(int32_t backend) {
#ifdef __x86_64__
    if (backend >= TILTH_BACKEND_AVX2)
        return backend == TILTH_BACKEND_AVX512 ? avx512 : avx2;
#endif
    (void)backend;
    return portable;
}
