/* Builds the graphs that approximate the transcendental functions. */
#include "rules/ir/functions.h"

#include <float.h>

/* Shorthand, so that the formulas below can be read. Each expects `graph` in scope. */
#define N(number) tl_float(graph, (float)(number))
#define ADD(a, b) tl_binary(graph, TL_ADD, a, b)
#define SUB(a, b) tl_binary(graph, TL_SUBTRACT, a, b)
#define MUL(a, b) tl_binary(graph, TL_MULTIPLY, a, b)
#define DIV(a, b) tl_binary(graph, TL_DIVIDE, a, b)
#define LESS(a, b) tl_binary(graph, TL_LESS, a, b)
#define EQUAL(a, b) tl_binary(graph, TL_EQUAL, a, b)
#define FLOOR(a) tl_unary(graph, TL_FLOOR, a)
#define IF(condition, yes, no) tl_select(graph, condition, yes, no)
#define SERIES(x, terms) series(graph, x, terms, sizeof(terms) / sizeof *(terms))

#define PI 3.14159265358979323846
#define LN2 0.69314718055994530942

/* terms[0] + x * (terms[1] + x * ...) */
static tl_value series(tl_graph *graph, tl_value x, const double *terms, size_t count) {
    tl_value sum = N(terms[count - 1]);
    while (--count > 0)
        sum = ADD(MUL(sum, x), N(terms[count - 1]));
    return sum;
}

static tl_value clamp(tl_graph *graph, tl_value x, double low, double high) {
    return tl_binary(graph, TL_LESSER, tl_binary(graph, TL_GREATER, x, N(low)), N(high));
}

tl_value tl_modulo(tl_graph *graph, tl_value a, tl_value b) {
    return SUB(a, MUL(FLOOR(DIV(a, b)), b));
}

static tl_value power_of_two(tl_graph *graph, tl_value whole) {
    return tl_unary(
        graph, TL_AS_FLOAT,
        tl_unary(graph, TL_TO_EXPONENT, tl_unary(graph, TL_TRUNCATE, ADD(whole, N(127)))));
}

/* The first part of a split constant has few bits, so that its multiples are exact. */
#define LN2_HIGH (355.0 / 512)

tl_value tl_exp(tl_graph *graph, tl_value x) {
    static const double terms[] = {1,        1,         1.0 / 2,   1.0 / 6,
                                   1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040};
    x = clamp(graph, x, -105, 89);
    tl_value doublings = FLOOR(ADD(MUL(x, N(1 / LN2)), N(0.5)));
    tl_value rest = SUB(SUB(x, MUL(doublings, N(LN2_HIGH))), MUL(doublings, N(LN2 - LN2_HIGH)));
    /* Scaling twice reaches the subnormals and infinity, which no single exponent does. */
    tl_value half = FLOOR(MUL(doublings, N(0.5)));
    return MUL(MUL(SERIES(rest, terms), power_of_two(graph, half)),
               power_of_two(graph, SUB(doublings, half)));
}

tl_value tl_log(tl_graph *graph, tl_value x) {
    static const double terms[] = {2, 2.0 / 3, 2.0 / 5, 2.0 / 7, 2.0 / 9};
    tl_value subnormal = LESS(x, N(FLT_MIN));
    tl_value normal = IF(subnormal, MUL(x, N(1 << 24)), x);
    tl_value bits = tl_unary(graph, TL_AS_BITS, normal);
    tl_value biased = tl_unary(graph, TL_TO_FLOAT, tl_shift(graph, TL_SHIFT_RIGHT, bits, 23));
    tl_value fraction = tl_binary(graph, TL_AND, bits, tl_integer(graph, 0x7FFFFF));
    tl_value mantissa = tl_unary(
        graph, TL_AS_FLOAT, tl_binary(graph, TL_OR, fraction, tl_integer(graph, tl_bits_of(1))));
    tl_value high = LESS(N(1.41421356), mantissa);
    tl_value exponent = ADD(SUB(biased, IF(subnormal, N(127 + 24), N(127))), IF(high, N(1), N(0)));
    mantissa = IF(high, MUL(mantissa, N(0.5)), mantissa);
    tl_value ratio = DIV(SUB(mantissa, N(1)), ADD(mantissa, N(1)));
    tl_value small =
        ADD(MUL(SERIES(MUL(ratio, ratio), terms), ratio), MUL(exponent, N(LN2 - LN2_HIGH)));
    tl_value finite = IF(LESS(x, N(INFINITY)), ADD(small, MUL(exponent, N(LN2_HIGH))), x);
    return IF(LESS(N(0), x), finite, IF(EQUAL(x, N(0)), N(-INFINITY), N(NAN)));
}

/* By squaring, so that whole powers of small whole numbers are exact. count is below 256. */
static tl_value whole_power(tl_graph *graph, tl_value base, tl_value count) {
    tl_value product = N(1);
    for (int bit = 0; bit < 8; bit++) {
        tl_value half = FLOOR(MUL(count, N(0.5)));
        product = IF(LESS(ADD(half, half), count), MUL(product, base), product);
        base = MUL(base, base);
        count = half;
    }
    return product;
}

tl_value tl_power(tl_graph *graph, tl_value base, tl_value exponent) {
    if (exponent == N(0.5))
        return tl_unary(graph, TL_SQRT, base);
    /* Huge exponents are all even, and an infinite one acts like them. Taking off an even part
     * keeps them so, even where the subtraction rounds. */
    tl_value size = tl_binary(graph, TL_LESSER, tl_unary(graph, TL_ABS, exponent), N(1e30));
    tl_value whole = tl_binary(graph, TL_LESSER, FLOOR(size), N(254));
    tl_value rest = SUB(size, whole);
    tl_value factor = tl_exp(graph, MUL(tl_log(graph, tl_unary(graph, TL_ABS, base)), rest));
    tl_value sign =
        IF(EQUAL(FLOOR(rest), rest), SUB(N(1), MUL(tl_modulo(graph, rest, N(2)), N(2))), N(NAN));
    factor = IF(EQUAL(rest, N(0)), N(1), IF(LESS(base, N(0)), MUL(factor, sign), factor));
    tl_value result = MUL(whole_power(graph, base, whole), factor);
    return IF(LESS(exponent, N(0)), DIV(N(1), result), result);
}

/* Takes whole half turns off the angle, and gives the sign that they put on sine and cosine. */
static tl_value reduce_angle(tl_graph *graph, tl_value angle, tl_value *sign) {
    const double high = 201.0 / 64, middle = 2029.0 / 2097152;
    tl_value turns = FLOOR(ADD(MUL(angle, N(1 / PI)), N(0.5)));
    tl_value rest = SUB(SUB(angle, MUL(turns, N(high))), MUL(turns, N(middle)));
    *sign = SUB(N(1), MUL(tl_modulo(graph, turns, N(2)), N(2)));
    return clamp(graph, SUB(rest, MUL(turns, N(PI - high - middle))), -1.6, 1.6);
}

tl_value tl_sin(tl_graph *graph, tl_value angle) {
    static const double terms[] = {
        1, -1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800, 1.0 / 6227020800};
    tl_value sign, rest = reduce_angle(graph, angle, &sign);
    return clamp(graph, MUL(MUL(SERIES(MUL(rest, rest), terms), rest), sign), -1, 1);
}

tl_value tl_cos(tl_graph *graph, tl_value angle) {
    static const double terms[] = {1,           -1.0 / 2,       1.0 / 24,       -1.0 / 720,
                                   1.0 / 40320, -1.0 / 3628800, 1.0 / 479001600};
    tl_value sign, rest = reduce_angle(graph, angle, &sign);
    return MUL(SERIES(MUL(rest, rest), terms), sign);
}

tl_value tl_atan(tl_graph *graph, tl_value y, tl_value x) {
    static const double terms[] = {1,         -1.0 / 3, 1.0 / 5,   -1.0 / 7, 1.0 / 9,
                                   -1.0 / 11, 1.0 / 13, -1.0 / 15, 1.0 / 17};
    tl_value rise = tl_unary(graph, TL_ABS, y), run = tl_unary(graph, TL_ABS, x),
             steep = LESS(run, rise);
    /* Dividing two zeros or two infinities would give NaN. */
    tl_value diagonal = IF(LESS(N(0), rise), N(1), N(0));
    tl_value slope =
        IF(EQUAL(rise, run), diagonal, DIV(IF(steep, run, rise), IF(steep, rise, run)));
    tl_value wide = LESS(N(0.41421356), slope);
    slope = IF(wide, DIV(SUB(slope, N(1)), ADD(slope, N(1))), slope);
    tl_value angle = ADD(MUL(SERIES(MUL(slope, slope), terms), slope), IF(wide, N(PI / 4), N(0)));
    angle = IF(steep, SUB(N(PI / 2), angle), angle);
    angle = IF(LESS(x, N(0)), SUB(N(PI), angle), angle);
    return IF(LESS(y, N(0)), tl_unary(graph, TL_NEGATE, angle), angle);
}
