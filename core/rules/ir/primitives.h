/* The few operations that every rule is reduced to, and their meaning for one tile. Each is exact
 * in IEEE 754, so a back end that follows this file gives the same bits. Truths are masks, so the
 * bitwise operations serve for logic as well. */
#ifndef TILTH_RULES_IR_PRIMITIVES_H
#define TILTH_RULES_IR_PRIMITIVES_H

#include "base/numbers.h"

#include <math.h>

typedef enum tl_primitive {
    /* No operands. */
    TL_CONSTANT, /* ref is the bits */
    TL_INPUT,    /* ref is one of the pass's inputs */
    TL_CELL,     /* ref is one of the pass's uses. Off the map, a diagonal field is undefined. */
    TL_EXISTS,
    TL_IN_CHUNK, /* false in the unused cells of a row */
    TL_X,
    TL_Y,
    /* One. */
    TL_LOOKUP, /* ref is a table */
    TL_FLAG,   /* gives its operand; where that holds, the chunk gets the tl_flag in ref */
    TL_FLOOR,
    TL_SQRT,
    TL_TO_FLOAT,
    TL_TO_INTEGER,
    TL_EXPONENT_DOWN, /* shifts a float's exponent bits to the bottom, and back */
    TL_EXPONENT_UP,
    TL_SCRAMBLED,
    /* Two. */

    TL_RANDOM, /* draw b where a holds, which keeps the chunk awake; else 0 */
    TL_ADD,
    TL_SUBTRACT,
    TL_MULTIPLY,
    TL_DIVIDE,
    TL_LESSER,
    TL_GREATER,
    TL_LESS,
    TL_LESS_EQUAL,
    TL_EQUAL,
    TL_SAME_BITS,
    TL_AND,
    TL_OR,
    TL_XOR,
    /* Three. */
    TL_SELECT
} tl_primitive;

/* What a pass found out about a chunk. */
typedef enum tl_flag { TL_STAYS_AWAKE, TL_READS_VARIABLES, TL_FLAGS } tl_flag;

/* Mixes 32 bits. It takes vectors too. */
#define TL_SCRAMBLE_FIRST 0x7FEB352DU
#define TL_SCRAMBLE_SECOND 0x846CA68BU
#define TL_SCRAMBLE(h)                                                                             \
    ((h) ^= (h) >> 16, (h) *= TL_SCRAMBLE_FIRST, (h) ^= (h) >> 15, (h) *= TL_SCRAMBLE_SECOND,      \
     (h) ^= (h) >> 16)

static inline int tl_operand_count(tl_primitive primitive) {
    return (primitive >= TL_LOOKUP) + (primitive >= TL_RANDOM) + (primitive >= TL_SELECT);
}

/* Whether the result follows from the operands alone. */
static inline int tl_is_pure(tl_primitive primitive) {
    return primitive >= TL_FLOOR && primitive != TL_RANDOM;
}

static inline tl_cell tl_truth(int holds) {
    return (tl_cell){holds ? TL_TRUE : 0};
}

static inline tl_cell tl_evaluate(tl_primitive primitive, tl_cell a, tl_cell b, tl_cell c) {
    switch (primitive) {
    case TL_FLOOR:
        return (tl_cell){.number = floorf(a.number)};
    case TL_SQRT:
        return (tl_cell){.number = sqrtf(a.number)};
    case TL_TO_FLOAT:
        return (tl_cell){.number = (float)a.integer};
    case TL_TO_INTEGER:
        return (tl_cell){.integer = tl_saturate(a.number)};
    case TL_EXPONENT_DOWN:
        return (tl_cell){a.bits >> 23};
    case TL_EXPONENT_UP:
        return (tl_cell){a.bits << 23};
    case TL_SCRAMBLED:
        TL_SCRAMBLE(a.bits);
        return a;
    case TL_ADD:
        return (tl_cell){.number = a.number + b.number};
    case TL_SUBTRACT:
        return (tl_cell){.number = a.number - b.number};
    case TL_MULTIPLY:
        return (tl_cell){.number = a.number * b.number};
    case TL_DIVIDE:
        return (tl_cell){.number = a.number / b.number};
    case TL_LESSER:
        return b.number < a.number ? b : a;
    case TL_GREATER:
        return a.number < b.number ? b : a;
    case TL_LESS:
        return tl_truth(a.number < b.number);
    case TL_LESS_EQUAL:
        return tl_truth(a.number <= b.number);
    case TL_EQUAL:
        return tl_truth(a.number == b.number);
    case TL_SAME_BITS:
        return tl_truth(a.bits == b.bits);
    case TL_AND:
        return (tl_cell){a.bits & b.bits};
    case TL_OR:
        return (tl_cell){a.bits | b.bits};
    case TL_XOR:
        return (tl_cell){a.bits ^ b.bits};
    default:
        return a.bits ? b : c;
    }
}

/* Turns `place`, which is y * 65536 + x, into 24 random bits. It takes vectors too. The keys come
 * from the seed, rule, tick and map. */
#define TL_DRAW_STEP 0x9E3779B9U
#define TL_DRAW(place, call_bits, keys)                                                            \
    ((place) ^= (keys)[0], TL_SCRAMBLE(place),                                                     \
     (place) += (keys)[1] + ((call_bits) ^ (call_bits) >> 16) * TL_DRAW_STEP, TL_SCRAMBLE(place),  \
     (place) >>= 8)
#define TL_DRAW_SCALE (1.0F / 16777216.0F)

#endif
