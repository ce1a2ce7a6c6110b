/* What follows from the table of ops for one value at a time. */
#include "rules/ir/ops.h"

#define COMPUTING_INFO(name, word, count, from, to, flags, formula)                                \
    {word, count, flags, LETTER_##from, LETTER_##to},
#define OTHER_INFO(name, word, count) {word, count, 0, 0, 0},
enum { LETTER_F = 'F', LETTER_W = 'W', LETTER_L = 'L', LETTER_N = 'N' };

#define ENDS_IN_ZERO(name, text, ...)                                                              \
    _Static_assert(sizeof(text) <= sizeof(((tl_op_info *)0)->word), "too long: " text);
TL_COMPUTING_OPS(ENDS_IN_ZERO)

const tl_op_info *tl_op_info_of(tl_op op) {
    static const tl_op_info all[] = {TL_COMPUTING_OPS(COMPUTING_INFO) TL_OTHER_OPS(OTHER_INFO)};
    return &all[op];
}

#define OPERANDS(T, Unsigned, read)                                                                \
    typedef Unsigned U;                                                                            \
    const T a = read(first), b = read(second), c = read(third), k = read(n);                       \
    (void)sizeof(U), (void)b, (void)c, (void)k, (void)j;
#define FROM_F OPERANDS(float, uint32_t, tl_float_of)
#define FROM_W OPERANDS(int32_t, uint32_t, (int32_t))
#define FROM_L OPERANDS(int64_t, uint64_t, (int64_t))
#define FROM_N FROM_L
#define TO_F tl_bits_of
#define TO_W (int32_t)
#define TO_L (int64_t)
#define TO_N TO_L
#define EVALUATE(name, word, count, from, to, flags, formula)                                      \
    case TL_##name: {                                                                              \
        FROM_##from return TO_##to(formula);                                                       \
    }

/* NOLINTNEXTLINE(readability-function-size): it is the table. */
int64_t tl_evaluate(tl_op op, int64_t first, int64_t second, int64_t third, int64_t n) {
    const float j = tl_float_of(n >> 32);
    switch (op) {
        TL_COMPUTING_OPS(EVALUATE)
    default:
        return first;
    }
}
