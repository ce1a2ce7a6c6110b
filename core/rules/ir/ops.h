/* The ops of the intermediate form, in one table. Folding, the reference back end, the
 * interpreter's loops, OpenCL's source and the printed form all follow from it.
 *
 * A value is a boolean, an integer or a float32. In memory and in lanes, each is a signed integer:
 * a boolean is 0 or -1, and a float is its bits. Every float op is exact in IEEE 754, and every op
 * is defined for any operands, so all back ends give the same bits. */
#ifndef TILTH_RULES_IR_OPS_H
#define TILTH_RULES_IR_OPS_H

#include "base/numbers.h"

#include <math.h>
#include <stdbool.h>

typedef enum tl_type { TL_BOOLEAN, TL_INTEGER, TL_FLOAT } tl_type;

enum {
    TL_TESTS = 1,  /* gives a boolean */
    TL_COPIES = 2, /* gives the type of its last operand */
    TL_COMMUTES = 4,
    TL_MODULAR = 8,   /* the low bits of its result follow from the low bits of its operands */
    TL_NO_BYTES = 16, /* processors lack it for lanes of one byte */
    TL_HAS_K = 32,    /* its n is an operand, which the formula has as k */
    TL_HAS_J = 64     /* so is the high half of n, as the float j */
};

/* Mixes 32 bits, in a way that can be undone. */
#define TL_SCRAMBLE_FIRST 0x7FEB352DU
#define TL_SCRAMBLE_SECOND 0x846CA68BU
#define TL_FOLDED(h, count) ((h) ^ (h) >> (count))
#define TL_SCRAMBLED(h)                                                                            \
    TL_FOLDED(TL_FOLDED(TL_FOLDED(h, 16) * TL_SCRAMBLE_FIRST, 15) * TL_SCRAMBLE_SECOND, 16)

/* Turns a tile's place, which is y * 65536 + x, and the bits of a draw's number, into a float from
 * 0 up to 1. The keys come from the seed, rule, tick and map. */
#define TL_DRAW_STEP 0x9E3779B9U
#define TL_DRAW_SCALE 0x1p-24F
#define TL_DRAW_SEED(draw, keys) ((keys)[1] + TL_FOLDED(draw, 16) * TL_DRAW_STEP)
#define TL_DRAWN(bits) ((float)(int)((bits) >> 8) * TL_DRAW_SCALE)
#define TL_DRAW(scrambled, place, draw, keys)                                                      \
    TL_DRAWN(scrambled(scrambled((place) ^ (keys)[0]) + TL_DRAW_SEED(draw, keys)))

static inline uint32_t tl_scrambled(uint32_t bits) {
    return TL_SCRAMBLED(bits);
}

/* Each row has a name, a word for printing, the number of operands, their form, the result's form,
 * flags and a formula. A form is F for a float, W for an integer of 32 bits, L for one of 64, or N
 * for one as wide as the lanes. A formula is both C and OpenCL C. It has the operands a, b and c,
 * and a constant n; U is an unsigned type that holds an operand. */
/* clang-format off */
#define TL_COMPUTING_OPS(X)                                                                        \
    X(ADD,            "add",       2, F, F, TL_COMMUTES, a + b)                                    \
    X(SUBTRACT,       "subtract",  2, F, F, 0, a - b)                                              \
    X(MULTIPLY,       "multiply",  2, F, F, TL_COMMUTES, a * b)                                    \
    X(DIVIDE,         "divide",    2, F, F, 0, a / b)                                              \
    X(LESSER,         "min",       2, F, F, 0, b < a ? b : a)                                      \
    X(GREATER,        "max",       2, F, F, 0, a < b ? b : a)                                      \
    X(POSITIVE_PART,  "positive_part", 1, F, F, 0, 0 < a ? a : 0) /* a is never NaN */             \
    X(NEGATE,         "negate",    1, F, F, 0, -a)                                                 \
    X(ABS,            "abs",       1, F, F, 0, fabsf(a))                                           \
    X(FLOOR,          "floor",     1, F, F, 0, floorf(a))                                          \
    X(SQRT,           "sqrt",      1, F, F, 0, sqrtf(a))                                           \
    X(LESS,           "less",      2, F, W, TL_TESTS, -(a < b))                                    \
    X(LESS_EQUAL,     "at_most",   2, F, W, TL_TESTS, -(a <= b))                                   \
    X(EQUAL,          "equal",     2, F, W, TL_TESTS | TL_COMMUTES, -(a == b))                     \
    X(TO_FLOAT,       "to_float",  1, W, F, 0, (float)a)                                           \
    X(LONG_TO_FLOAT,  "to_float",  1, L, F, 0, (float)a)                                           \
    X(TRUNCATE,       "truncate",  1, F, W, 0, (int32_t)(fabsf(a) < 0x1p31F ? a : -0x1p31F))       \
    X(TRUNCATE_LONG,  "truncate",  1, F, L, 0, (int64_t)(fabsf(a) < 0x1p63F ? a : -0x1p63F))       \
    X(INT_ADD,        "add",       2, N, N, TL_MODULAR | TL_COMMUTES, (U)a + (U)b)                 \
    X(INT_SUBTRACT,   "subtract",  2, N, N, TL_MODULAR, (U)a - (U)b)                               \
    X(INT_MULTIPLY,   "multiply",  2, N, N, TL_MODULAR | TL_COMMUTES | TL_NO_BYTES, (U)a * (U)b)   \
    X(INT_DIVIDE,     "divide",    2, N, N, TL_NO_BYTES,                                           \
      b == 0 || b == -1 ? (U)a * (U)b : (U)(a / b - (a % b != 0 && (a ^ b) < 0)))                  \
    X(INT_LESSER,     "min",       2, N, N, TL_COMMUTES, b < a ? b : a)                            \
    X(INT_GREATER,    "max",       2, N, N, TL_COMMUTES, a < b ? b : a)                            \
    X(INT_LESS,       "less",      2, N, N, TL_TESTS, -(a < b))                                    \
    X(INT_EQUAL,      "equal",     2, N, N, TL_TESTS | TL_COMMUTES, -(a == b))                     \
    X(AND,            "and",       2, N, N, TL_MODULAR | TL_COPIES, a & b)                         \
    X(AND_NOT,        "not_and",   2, N, N, TL_MODULAR | TL_COPIES, ~a & b)                        \
    X(OR,             "or",        2, N, N, TL_MODULAR | TL_COPIES | TL_COMMUTES, a | b)           \
    X(XOR,            "xor",       2, N, N, TL_MODULAR | TL_COPIES | TL_COMMUTES, a ^ b)           \
    X(SELECT,         "select",    3, N, N, TL_MODULAR | TL_COPIES, ((b ^ c) & a) ^ c)             \
    X(SHIFT_LEFT,     "shift_left",  1, N, N, TL_MODULAR | TL_NO_BYTES, (U)a << n)                 \
    X(SHIFT_RIGHT,    "shift_right", 1, N, N, TL_NO_BYTES, a >> n)                                 \
    X(SHIFT,          "shift",     2, L, L, 0,                                                     \
      b <= -64 || b >= 64 ? 0 : b >= 0 ? (U)a << b : (U)a >> -b)                                   \
    X(HIGH_PRODUCT,   "high_product", 2, W, W, TL_COMMUTES, (uint64_t)(U)a * (U)b >> 32)           \
    X(WORD_GREATER,   "max_unsigned", 2, W, W, TL_COMMUTES, (U)a < (U)b ? b : a)                   \
    X(TO_EXPONENT,    "to_exponent", 1, W, W, 0, (U)a << 23)                                       \
    X(SCRAMBLE,       "scramble",  1, W, W, 0, tl_scrambled((U)a))                          \
    /* Several ops in one, for the interpreter; see pairs.h. */                                    \
    X(ADD_TWICE,      "add",       3, F, F, 0, a + b + c)                                          \
    X(MULTIPLY_TWICE, "multiply",  3, F, F, 0, a * b * c)                                          \
    X(MULTIPLY_AGAIN, "multiply_again", 2, F, F, 0, a * b * b)                                     \
    X(MULTIPLY_ADD,   "multiply_add", 3, F, F, 0, a * b + c)                                       \
    X(MULTIPLY_TAKE,  "multiply_take", 3, F, F, 0, c - a * b)                                      \
    X(SCALE_DIFFERENCE, "scale_difference", 3, F, F, 0, (a - b) * c)                               \
    X(ADD_SCALED,     "add_scaled", 2, F, F, TL_HAS_K, a * k + b)                                  \
    X(ADD_SCALED_FIRST, "scale_add_add", 3, F, F, TL_HAS_K, a * k + b + c)                         \
    X(ADD_SCALED_LAST, "add_add_scaled", 3, F, F, TL_HAS_K, a + b + c * k)                         \
    X(RELAX,          "relax",     3, F, F, TL_HAS_K | TL_HAS_J, (a + b + c * k) * j + c)          \
    X(ADD_SCALED_DIFFERENCE, "add_difference", 3, F, F, TL_HAS_K, (a - b) * k + c)                 \
    X(ADD_GAP,        "add_gap",   2, F, F, TL_HAS_K | TL_HAS_J, (j - a) * k + b)                  \
    X(SUBTRACT_ADD_GAP, "subtract_add_gap", 3, F, F, TL_HAS_K | TL_HAS_J, (j - c) * k + (a - b))   \
    X(INT_ADD_TWICE,  "add",       3, N, N, 0, (U)a + (U)b + (U)c)                                 \
    X(AND_IF_EQUAL,   "and_if_equal", 2, N, N, TL_HAS_K, -(a == k) & b)                            \
    X(SELECT_IF_EQUAL, "if_equal", 3, N, N, TL_HAS_K, ((b ^ c) & -(a == k)) ^ c)

/* Each back end has its own code for these. */
#define TL_OTHER_OPS(X)                                                                            \
    X(CONSTANT, "constant", 0)                                                                     \
    X(INPUT,    "input",    0) /* the pass's input n */                                            \
    X(CELL,     "cell",     0) /* of the pass's use n */                                           \
    X(EXISTS,   "exists",   0)                                                                     \
    X(PLACE,    "place",    0) /* y * 65536 + x, in 32 bits */                                     \
    X(AT,       "at",       1) /* what a is for the tile at dx, dy */                              \
    X(AS_BITS,  "as_bits",  1) /* these two change only the type */                                \
    X(AS_FLOAT, "as_float", 1)                                                                     \
    X(COLUMN,   "x",        0)                                                                     \
    X(ROW_OF,   "y",        0)                                                                     \
    X(IN_CHUNK, "in_chunk", 0) /* false in the unused cells of a row */                            \
    X(LOOKUP,   "lookup",   1) /* entry a of table n */                                            \
    X(RANDOM,   "random",   2) /* draw number b where a holds, and else 0 */                       \
    X(RESIZE,   "resize",   1) /* a, in lanes of another width */                                  \
    X(FLAG,     "flag",     1) /* where a holds, the chunk gets the flag n */                      \
    X(REPORT,   "report",   1) /* where a holds, effect n happens */                               \
    X(STORE,    "store",    2) /* effect n puts a in the place of b */
/* clang-format on */

#define TL_OP_NAME(name, ...) TL_##name,
typedef enum tl_op { TL_COMPUTING_OPS(TL_OP_NAME) TL_OTHER_OPS(TL_OP_NAME) TL_OPS } tl_op;

typedef struct tl_op_info {
    char word[20];
    uint8_t operands, flags;
    char from, to; /* 0 unless the op has a formula */
} tl_op_info;

const tl_op_info *tl_op_info_of(tl_op op);

static inline int tl_operand_count(tl_op op) {
    return tl_op_info_of(op)->operands;
}

static inline bool tl_has_formula(tl_op op) {
    return op < TL_CONSTANT;
}

/* The bytes of a form; 0 for N. */
static inline uint32_t tl_form_size(char form) {
    return form == 'L' ? 8 : form == 'N' ? 0 : 4;
}

static inline int64_t tl_bits_of(float number) {
    return (tl_cell){.number = number}.integer;
}

static inline float tl_float_of(int64_t bits) {
    return (tl_cell){(uint32_t)bits}.number;
}

/* The meaning of an op that has a formula, in lanes of 64 bits. */
int64_t tl_evaluate(tl_op op, int64_t a, int64_t b, int64_t c, int64_t n);

#endif
