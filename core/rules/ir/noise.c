/* Perlin noise, as a graph and as a C function. */
#include "rules/ir/noise.h"

#include "base/hash.h"

/* A gradient's parts are the hash and its low bits, as integers. This makes them -1 to 1. */
#define GRADIENT_SCALE 0x1p-31F

tl_cell tl_noise_key(uint64_t seed) {
    return (tl_cell){(uint32_t)(tl_mix(tl_mix(seed) + 1) >> 32)};
}

/* One formula serves a graph and, where there is none, the bits of plain values. */
static uint32_t op(tl_graph *graph, tl_op code, uint32_t a, uint32_t b) {
    if (!graph)
        return (uint32_t)tl_evaluate(code, (int32_t)a, (int32_t)b, 0, 0);
    return tl_operand_count(code) == 1 ? tl_unary(graph, code, a) : tl_binary(graph, code, a, b);
}

#define N(value) (graph ? tl_float(graph, value) : (uint32_t)tl_bits_of(value))
#define ADD(a, b) op(graph, TL_ADD, a, b)
#define SUB(a, b) op(graph, TL_SUBTRACT, a, b)
#define MUL(a, b) op(graph, TL_MULTIPLY, a, b)
#define UNARY(code, a) op(graph, code, a, 0)
#define HASH(key, number) UNARY(TL_SCRAMBLE, op(graph, TL_XOR, key, UNARY(TL_AS_BITS, number)))

typedef struct Axis {
    uint32_t lines[2], offsets[2]; /* the lattice on either side, and the way from each */
    uint32_t fade;
} Axis;

static Axis axis_of(tl_graph *graph, uint32_t at) {
    /* Adding 0 turns -0 into 0, which hashes differently. */
    uint32_t line = ADD(UNARY(TL_FLOOR, at), N(0)), t = SUB(at, line);
    uint32_t curve = ADD(MUL(SUB(MUL(t, N(6)), N(15)), t), N(10));
    return (Axis){{line, ADD(line, N(1))}, {t, SUB(t, N(1))}, MUL(MUL(MUL(curve, t), t), t)};
}

static uint32_t between(tl_graph *graph, const uint32_t ends[2], uint32_t share) {
    return ADD(MUL(SUB(ends[1], ends[0]), share), ends[0]);
}

tl_value tl_noise(tl_graph *graph, tl_value key, tl_value x, tl_value y, tl_value channel) {
    Axis across = axis_of(graph, x), down = axis_of(graph, y);
    uint32_t columns[2], corners[2];
    /* The bits of a NaN differ between processors, so that channel is 0. */
    channel = op(graph, TL_AND, op(graph, TL_EQUAL, channel, channel), ADD(channel, N(0)));
    key = op(graph, TL_XOR, key, UNARY(TL_SCRAMBLE, UNARY(TL_AS_BITS, channel)));
    for (int i = 0; i < 2; i++) {
        uint32_t column = HASH(key, across.lines[i]);
        for (int k = 0; k < 2; k++) {
            uint32_t hash = HASH(column, down.lines[k]);
            uint32_t east = MUL(UNARY(TL_TO_FLOAT, hash), across.offsets[i]);
            corners[k] =
                ADD(east, MUL(UNARY(TL_TO_FLOAT, UNARY(TL_TO_EXPONENT, hash)), down.offsets[k]));
        }
        columns[i] = between(graph, corners, down.fade);
    }
    return MUL(between(graph, columns, across.fade), N(GRADIENT_SCALE));
}

float tl_noise_at(tl_cell key, float x, float y, float channel) {
    const tl_cell given[] = {{.number = x}, {.number = y}, {.number = channel}};
    return (tl_cell){tl_noise(NULL, key.bits, given[0].bits, given[1].bits, given[2].bits)}.number;
}
