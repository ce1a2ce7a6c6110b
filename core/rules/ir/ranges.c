/* Interval arithmetic for each op. Whatever might overflow is unbounded. */
#include "rules/ir/ranges.h"

#define FAR 0x1p62

static tl_range enclosing(double low, double high) {
    if (!(low > -FAR && high < FAR))
        return TL_UNBOUNDED;
    return (tl_range){(int64_t)floor(low), (int64_t)ceil(high)};
}

tl_range tl_range_of_constant(tl_type type, int64_t constant) {
    const double number = tl_float_of(constant);
    return type == TL_FLOAT ? enclosing(number, number) : (tl_range){constant, constant};
}

/* Rounding to a float can leave whole bounds only where not every integer is one. */
static tl_range rounded(tl_range range) {
    if (tl_is_within(range, (tl_range){-(1 << 24), 1 << 24}) || !tl_is_bounded(range))
        return tl_is_bounded(range) ? range : TL_UNBOUNDED;
    const double low = (double)range.low, high = (double)range.high;
    return enclosing(low - fabs(low) * 0x1p-22, high + fabs(high) * 0x1p-22);
}

static double magnitude(tl_range range) {
    return fmax(fabs((double)range.low), fabs((double)range.high));
}

static tl_range sum(tl_range a, tl_range b) {
    return magnitude(a) + magnitude(b) < FAR ? (tl_range){a.low + b.low, a.high + b.high}
                                             : TL_UNBOUNDED;
}

static tl_range negated(tl_range a) {
    return tl_is_bounded(a) ? (tl_range){-a.high, -a.low} : TL_UNBOUNDED;
}

static tl_range between(int64_t a, int64_t b) {
    return (tl_range){TL_MIN(a, b), TL_MAX(a, b)};
}

static tl_range product(tl_range a, tl_range b) {
    if (magnitude(a) * magnitude(b) >= FAR)
        return TL_UNBOUNDED;
    return tl_hull(between(a.low * b.low, a.low * b.high),
                   between(a.high * b.low, a.high * b.high));
}

/* Of floats, by a divisor that is at least 1 in size. */
static tl_range ratio(tl_range a, tl_range b) {
    if (b.low < 1 && b.high > -1)
        return TL_UNBOUNDED;
    const tl_range ends = tl_hull(b.low > 0 ? a : negated(a), (tl_range){0, 0});
    const int64_t least = b.low > 0 ? b.low : -b.high;
    return (tl_range){(ends.low - least + 1) / least, (ends.high + least - 1) / least};
}

/* All that has no more bits than either. */
static tl_range bits_of(tl_range a, tl_range b) {
    const tl_range both = tl_hull(a, b);
    int64_t high = 0;
    while (high < both.high || ~high > both.low)
        high = high * 2 + 1;
    return (tl_range){both.low < 0 ? ~high : 0, high};
}

static tl_range common_bits(tl_range a, tl_range b) {
    if (a.low < 0 && b.low < 0)
        return bits_of(a, b);
    return (tl_range){0, TL_MIN(a.low < 0 ? INT64_MAX : a.high, b.low < 0 ? INT64_MAX : b.high)};
}

static tl_range shifted(tl_range a, tl_range count) {
    if (a.low < 0 || count.high > 62)
        return TL_UNBOUNDED;
    return product((tl_range){0, a.high}, (tl_range){0, INT64_C(1) << TL_MAX(count.high, 0)});
}

static tl_range truth(bool always, bool never) {
    return (tl_range){never ? 0 : -1, always ? -1 : 0};
}

static tl_range of_exact(tl_op op, tl_range a, tl_range b) {
    switch (op) {
    case TL_ADD:
    case TL_INT_ADD:
        return sum(a, b);
    case TL_SUBTRACT:
    case TL_INT_SUBTRACT:
        return sum(a, negated(b));
    case TL_MULTIPLY:
    case TL_INT_MULTIPLY:
        return product(a, b);
    case TL_DIVIDE:
        return ratio(a, b);
    case TL_INT_DIVIDE:
        return tl_hull(tl_hull(a, (tl_range){-1, 0}), b.low < 0 ? negated(a) : a);
    case TL_LESSER:
    case TL_INT_LESSER:
        return (tl_range){TL_MIN(a.low, b.low), TL_MIN(a.high, b.high)};
    case TL_GREATER:
    case TL_INT_GREATER:
        return (tl_range){TL_MAX(a.low, b.low), TL_MAX(a.high, b.high)};
    case TL_POSITIVE_PART:
        return (tl_range){TL_MAX(a.low, 0), TL_MAX(a.high, 0)};
    case TL_NEGATE:
        return negated(a);
    case TL_ABS:
    case TL_SQRT:
        return op == TL_SQRT && a.low < 0 ? TL_UNBOUNDED : (tl_range){0, TL_MAX(-a.low, a.high)};
    case TL_LESS:
    case TL_INT_LESS:
        return truth(a.high < b.low, a.low >= b.high);
    case TL_LESS_EQUAL:
        return truth(a.high <= b.low, a.low > b.high);
    case TL_EQUAL:
    case TL_INT_EQUAL:
        return truth(false, a.high < b.low || b.high < a.low);
    case TL_FLOOR:
    case TL_TO_FLOAT:
    case TL_LONG_TO_FLOAT:
    case TL_TRUNCATE_LONG:
        return a;
    case TL_TRUNCATE:
        return tl_size_of_range(a) <= 4 ? a : tl_range_of_size(4);
    case TL_SHIFT:
        return shifted(a, b);
    default:
        return tl_range_of_size(4);
    }
}

tl_range tl_range_of_op(tl_op op, const tl_range operands[3], int64_t n, bool masks) {
    const tl_op_info *info = tl_op_info_of(op);
    const tl_range a = operands[0], b = operands[1];
    if (info->from == 'F' && !(tl_is_bounded(a) && (info->operands == 1 || tl_is_bounded(b))))
        return info->flags & TL_TESTS ? truth(false, false)
                                      : tl_range_of_size(info->to == 'W' ? 4 : 8);
    switch (op) {
    case TL_AND:
    case TL_AND_NOT:
        return masks          ? tl_hull(b, (tl_range){0, 0})
               : op == TL_AND ? common_bits(a, b)
                              : bits_of(a, b);
    case TL_OR:
    case TL_XOR:
        return bits_of(a, b);
    case TL_SELECT:
        return tl_hull(b, operands[2]);
    case TL_SHIFT_LEFT:
        return n < 62 ? product(a, between(INT64_C(1) << n, INT64_C(1) << n)) : TL_UNBOUNDED;
    case TL_SHIFT_RIGHT:
        return (tl_range){a.low >> n, a.high >> n};
    default:
        return info->to == 'F' ? rounded(of_exact(op, a, b)) : of_exact(op, a, b);
    }
}
