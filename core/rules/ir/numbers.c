/* Chooses, by types and ranges, the cheapest ops that give Lua's result. Every choice gives the
 * same bits, so that a result never depends on what was assumed of the cells. */
#include "rules/ir/numbers.h"

#include "base/bits.h"
#include "rules/ir/functions.h"

#include <float.h>

static bool is_float(const tl_graph *graph, tl_number number) {
    return tl_type_of(graph, number.value) == TL_FLOAT;
}

/* Whether a float holds each value that the integer may have. */
static bool is_small(const tl_graph *graph, tl_value integer) {
    return tl_is_within(tl_range_of(graph, integer), (tl_range){-(1 << 24), 1 << 24});
}

/* How near tl_as_float is to the number. */
static tl_likeness likeness_of(const tl_graph *graph, tl_number number) {
    if (number.likeness)
        return number.likeness;
    return is_float(graph, number) || is_small(graph, number.value) ? TL_TWIN_EQUAL
                                                                    : TL_TWIN_ROUNDED;
}

static tl_value either(tl_graph *graph, tl_value a, tl_value b) {
    return tl_binary(graph, TL_OR, a, b);
}

static uint32_t size_of(const tl_graph *graph, tl_value value) {
    return tl_size_of_range(tl_range_of(graph, value));
}

tl_value tl_as_float(tl_graph *graph, tl_number number) {
    if (is_float(graph, number))
        return number.value;
    if (number.likeness == TL_TWIN_EQUAL || number.likeness == TL_TWIN_ROUNDED)
        return number.twin;
    const tl_value converted = tl_unary(
        graph, size_of(graph, number.value) <= 4 ? TL_TO_FLOAT : TL_LONG_TO_FLOAT, number.value);
    return number.wild ? tl_select(graph, number.wild, number.twin, converted) : converted;
}

static tl_number floor_of(tl_graph *graph, tl_value number) {
    const tl_value whole =
        tl_binary(graph, TL_ADD, tl_unary(graph, TL_FLOOR, number), tl_float(graph, 0));
    const tl_value integer =
        tl_unary(graph, size_of(graph, whole) <= 4 ? TL_TRUNCATE : TL_TRUNCATE_LONG, whole);
    const tl_value wild = tl_not(
        graph, tl_binary(graph, TL_LESS, tl_unary(graph, TL_ABS, whole), tl_float(graph, 0x1p63F)));
    int64_t constant;
    if (!wild && tl_is_constant(graph, integer, &constant))
        return tl_plain(integer);
    return (tl_number){integer, whole, wild, TL_TWIN_EQUAL, false};
}

tl_value tl_as_integer(tl_graph *graph, tl_number number, tl_value *fails) {
    *fails = 0;
    if (!is_float(graph, number) && !number.wild)
        return number.value;
    const bool is_all_float = is_float(graph, number) || number.likeness == TL_TWIN_EQUAL;
    const tl_value given = is_float(graph, number) ? number.value : number.twin;
    const tl_number whole = floor_of(graph, given);
    *fails = either(graph, whole.wild,
                    tl_not(graph, tl_binary(graph, TL_EQUAL, tl_as_float(graph, whole), given)));
    if (is_all_float)
        return whole.value;
    *fails = tl_binary(graph, TL_AND, number.wild, *fails);
    return tl_select(graph, number.wild, whole.value, number.value);
}

static tl_number saturate(tl_graph *graph, tl_value number) {
    const tl_value truncated = tl_unary(graph, TL_TRUNCATE, number);
    if (size_of(graph, number) <= 4)
        return tl_plain(truncated);
    const tl_value is_high = tl_binary(graph, TL_LESS_EQUAL, tl_float(graph, 0x1p31F), number);
    const tl_value is_finite =
        tl_binary(graph, TL_LESS_EQUAL, tl_unary(graph, TL_ABS, number), tl_float(graph, FLT_MAX));
    return (tl_number){tl_select(graph, is_high, tl_integer(graph, INT32_MAX), truncated), number,
                       tl_not(graph, is_finite), TL_TWIN_APART, false};
}

tl_number tl_as_field_integer(tl_graph *graph, tl_number number) {
    if (number.fits_field)
        return number;
    tl_number held;
    if (is_float(graph, number) || number.likeness == TL_TWIN_EQUAL) {
        held = saturate(graph, tl_as_float(graph, number));
    } else {
        held = tl_plain(
            tl_binary(graph, TL_INT_LESSER,
                      tl_binary(graph, TL_INT_GREATER, number.value, tl_integer(graph, INT32_MIN)),
                      tl_integer(graph, INT32_MAX)));
        if (number.wild)
            held = tl_number_select(graph, number.wild, saturate(graph, number.twin), held);
    }
    held.fits_field = true;
    return held;
}

/* Gives an integer that was computed from a and b the twin that `op` makes of them. */
static tl_number with_twin(tl_graph *graph, tl_value value, tl_op op, tl_number a, tl_number b) {
    if (!a.likeness && !b.likeness)
        return tl_plain(value);
    const tl_value first = tl_as_float(graph, a);
    const tl_value twin = tl_binary(graph, op, first, tl_as_float(graph, b));
    /* A floor that is not wild lies far enough inside 64 bits to take a small integer. */
    const bool is_one_sum = (op == TL_ADD || op == TL_SUBTRACT) && !(a.likeness && b.likeness) &&
                            likeness_of(graph, a) == TL_TWIN_EQUAL &&
                            likeness_of(graph, b) == TL_TWIN_EQUAL;
    return (tl_number){value, twin, either(graph, a.wild, b.wild),
                       is_one_sum ? TL_TWIN_ROUNDED : TL_TWIN_APART, false};
}

tl_number tl_number_select(tl_graph *graph, tl_value condition, tl_number yes, tl_number no) {
    if (is_float(graph, yes) || is_float(graph, no)) {
        const tl_value first = tl_as_float(graph, yes);
        return tl_plain(tl_select(graph, condition, first, tl_as_float(graph, no)));
    }
    tl_number result = {tl_select(graph, condition, yes.value, no.value),
                        .fits_field = yes.fits_field && no.fits_field};
    if (!yes.likeness && !no.likeness)
        return result;
    result.likeness = TL_MAX(likeness_of(graph, yes), likeness_of(graph, no));
    const tl_value first = yes.likeness ? yes.twin : tl_as_float(graph, yes);
    result.twin =
        tl_select(graph, condition, first, no.likeness ? no.twin : tl_as_float(graph, no));
    result.wild = tl_select(graph, condition, yes.wild, no.wild);
    return result;
}

tl_number tl_number_binary(tl_graph *graph, tl_op op, tl_number a, tl_number b) {
    static const uint8_t on_integers[] = {[TL_ADD] = TL_INT_ADD,
                                          [TL_SUBTRACT] = TL_INT_SUBTRACT,
                                          [TL_MULTIPLY] = TL_INT_MULTIPLY,
                                          [TL_LESSER] = TL_INT_LESSER,
                                          [TL_GREATER] = TL_INT_GREATER};
    if (is_float(graph, a) || is_float(graph, b)) {
        const tl_value first = tl_as_float(graph, a);
        return tl_plain(tl_binary(graph, op, first, tl_as_float(graph, b)));
    }
    if ((op == TL_LESSER || op == TL_GREATER) && (a.likeness || b.likeness)) {
        const tl_value takes_b = op == TL_LESSER ? tl_number_compare(graph, TL_LESS, b, a)
                                                 : tl_number_compare(graph, TL_LESS, a, b);
        return tl_number_select(graph, takes_b, b, a);
    }
    return with_twin(graph, tl_binary(graph, on_integers[op], a.value, b.value), op, a, b);
}

tl_number tl_number_unary(tl_graph *graph, tl_op op, tl_number a) {
    if (is_float(graph, a))
        return op == TL_FLOOR ? floor_of(graph, a.value) : tl_plain(tl_unary(graph, op, a.value));
    if (op == TL_FLOOR)
        return a;
    const tl_number negated =
        tl_number_binary(graph, TL_SUBTRACT, tl_plain(tl_integer(graph, 0)), a);
    tl_number result = op == TL_NEGATE ? negated : tl_number_binary(graph, TL_GREATER, a, negated);
    result.likeness = a.likeness;
    if (op == TL_ABS && !a.likeness && tl_is_bounded(tl_range_of(graph, a.value)))
        tl_bounded(graph, result.value, (tl_range){0, INT64_MAX});
    return result;
}

static tl_number ceiling_of(tl_graph *graph, tl_value number) {
    return tl_number_unary(graph, TL_NEGATE, floor_of(graph, tl_unary(graph, TL_NEGATE, number)));
}

static tl_value compare_floats(tl_graph *graph, tl_op op, tl_number a, tl_number b) {
    const tl_value first = tl_as_float(graph, a);
    return tl_binary(graph, op, first, tl_as_float(graph, b));
}

/* An integer and a float compare as the integer and a floor or ceiling do. */
static tl_value compare_mixed(tl_graph *graph, tl_op op, tl_number a, tl_number b) {
    const bool is_first = is_float(graph, a);
    const tl_value number = is_first ? a.value : b.value;
    const tl_number whole = op != TL_EQUAL && is_first == (op == TL_LESS_EQUAL)
                                ? ceiling_of(graph, number)
                                : floor_of(graph, number);
    const tl_value result =
        tl_number_compare(graph, op, is_first ? whole : a, is_first ? b : whole);
    return op == TL_EQUAL ? tl_binary(graph, TL_AND,
                                      compare_floats(graph, op, whole, tl_plain(number)), result)
                          : result;
}

tl_value tl_number_compare(tl_graph *graph, tl_op op, tl_number a, tl_number b) {
    const bool has_float = is_float(graph, a) || is_float(graph, b),
               has_twin = a.likeness || b.likeness;
    int64_t constant;
    /* An integer that is compared with a constant keeps its narrow lanes. */
    const bool needs_floats =
        has_twin || (is_float(graph, a) && is_float(graph, b)) ||
        (has_float && !tl_is_constant(graph, is_float(graph, a) ? a.value : b.value, &constant));
    if (needs_floats && likeness_of(graph, a) == TL_TWIN_EQUAL &&
        likeness_of(graph, b) == TL_TWIN_EQUAL)
        return compare_floats(graph, op, a, b);
    if (has_float)
        return compare_mixed(graph, op, a, b);
    const tl_value result =
        op == TL_LESS_EQUAL
            ? tl_not(graph, tl_binary(graph, TL_INT_LESS, b.value, a.value))
            : tl_binary(graph, op == TL_LESS ? TL_INT_LESS : TL_INT_EQUAL, a.value, b.value);
    const tl_value wild = either(graph, a.wild, b.wild);
    return wild ? tl_select(graph, wild, compare_floats(graph, op, a, b), result) : result;
}

/* A product with the divisor's inverse is exact below 2^31. A negative number's quotient is the
 * complement of its complement's. */
static tl_value divide_by_constant(tl_graph *graph, tl_value a, int64_t divisor) {
    const uint32_t shift = tl_highest_bit((uint64_t)divisor);
    const int32_t inverse =
        (int32_t)(uint32_t)((UINT64_C(1) << (32 + shift)) / (uint64_t)divisor + 1);
    const tl_value sign = tl_shift(graph, TL_SHIFT_RIGHT, a, 31);
    const tl_value product = tl_binary(graph, TL_HIGH_PRODUCT, tl_binary(graph, TL_XOR, a, sign),
                                       tl_integer(graph, inverse));
    return tl_binary(graph, TL_XOR, tl_shift(graph, TL_SHIFT_RIGHT, product, shift), sign);
}

static bool is_power_of_two(int64_t integer) {
    return integer > 0 && (integer & (integer - 1)) == 0;
}

/* b is never 0. */
static tl_value quotient_of(tl_graph *graph, tl_value a, tl_value b) {
    const tl_range range = tl_range_of(graph, a);
    int64_t divisor;
    const bool is_known = tl_is_constant(graph, b, &divisor) && divisor > 0;
    tl_value quotient;
    if (is_known && is_power_of_two(divisor))
        return tl_shift(graph, TL_SHIFT_RIGHT, a, tl_highest_bit((uint64_t)divisor));
    if (is_small(graph, a) && is_small(graph, b)) { /* Rounding cannot reach the next integer. */
        const tl_value first = tl_unary(graph, TL_TO_FLOAT, a);
        const tl_value ratio = tl_binary(graph, TL_DIVIDE, first, tl_unary(graph, TL_TO_FLOAT, b));
        quotient = tl_unary(graph, TL_TRUNCATE, tl_unary(graph, TL_FLOOR, ratio));
    } else if (is_known && divisor <= INT32_MAX && size_of(graph, a) <= 4) {
        quotient = divide_by_constant(graph, a, divisor);
    } else {
        quotient = tl_binary(graph, TL_INT_DIVIDE, a, b);
    }
    const tl_range ends = {tl_evaluate(TL_INT_DIVIDE, range.low, divisor, 0, 0),
                           tl_evaluate(TL_INT_DIVIDE, range.high, divisor, 0, 0)};
    const tl_range operands[3] = {range, tl_range_of(graph, b)};
    return tl_bounded(graph, quotient,
                      is_known ? ends : tl_range_of_op(TL_INT_DIVIDE, operands, 0, false));
}

static tl_value remainder_of(tl_graph *graph, tl_value a, tl_value b) {
    const tl_range divisors = tl_range_of(graph, b);
    if (divisors.low == divisors.high && is_power_of_two(divisors.low))
        return tl_binary(graph, TL_AND, a, tl_integer(graph, divisors.low - 1));
    const tl_value whole = tl_binary(graph, TL_INT_MULTIPLY, quotient_of(graph, a, b), b);
    return tl_bounded(graph, tl_binary(graph, TL_INT_SUBTRACT, a, whole),
                      (tl_range){TL_MIN(divisors.low, -1) + 1, TL_MAX(divisors.high, 1) - 1});
}

tl_number tl_number_divide(tl_graph *graph, tl_number a, tl_number b, bool remainder,
                           tl_value *fails) {
    const tl_value first = tl_as_float(graph, a), second = tl_as_float(graph, b);
    const tl_value in_floats =
        remainder ? tl_modulo(graph, first, second)
                  : tl_unary(graph, TL_FLOOR, tl_binary(graph, TL_DIVIDE, first, second));
    *fails = 0;
    if (is_float(graph, a) || is_float(graph, b))
        return tl_plain(in_floats);
    const tl_value is_zero = tl_binary(graph, TL_INT_EQUAL, b.value, tl_integer(graph, 0));
    const tl_value divisor = tl_select(graph, is_zero, tl_integer(graph, 1), b.value);
    const tl_value result = (remainder ? remainder_of : quotient_of)(graph, a.value, divisor);
    const tl_value wild = either(graph, a.wild, b.wild);
    *fails = tl_binary(graph, TL_AND_NOT, wild, is_zero);
    return wild ? (tl_number){result, in_floats, wild, TL_TWIN_APART, false} : tl_plain(result);
}

tl_value tl_shift_left(tl_graph *graph, tl_value a, tl_value count) {
    int64_t known;
    if (!tl_is_constant(graph, count, &known))
        return tl_binary(graph, TL_SHIFT, a, count);
    if (known <= -64 || known >= 64)
        return tl_integer(graph, 0);
    if (known >= 0)
        return tl_shift(graph, TL_SHIFT_LEFT, a, known);
    const tl_value shifted = tl_shift(graph, TL_SHIFT_RIGHT, a, -known);
    return tl_range_of(graph, a).low >= 0
               ? shifted
               : tl_binary(graph, TL_AND, shifted,
                           tl_integer(graph, (int64_t)(UINT64_MAX >> -known)));
}
