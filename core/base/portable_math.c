/* Range reduction and power series for each function. */
#include "base/portable_math.h"

#include <math.h>
#include <tilth/tilth.h>

#define PI 3.14159265358979323846

/* Constants split into parts, the first ones short enough that their multiples are exact. */
static const double ln2_high = 0x1.62e42fp-1, ln2_low = 0x1.df473de6af279p-26;
static const double right_angle[] = {0x1.921fb5p+0, 0x1.110b46p-26, 0x1.1a62633145c07p-54};

static double power_of(double base, double exponent);

static double exponential(double x) {
    if (isnan(x))
        return x;
    x = fmin(fmax(x, -800), 800);
    double doublings = floor(x / (ln2_high + ln2_low) + 0.5);
    double rest = (x - doublings * ln2_high) - doublings * ln2_low, sum = 1;
    for (int n = 15; n > 0; n--)
        sum = 1 + sum * rest / n;
    return ldexp(sum, (int)doublings);
}

/* x + sign * x^3 / 3 + x^5 / 5 + ... */
static double odd_series(double x, double sign) {
    double sum = 0;
    for (int n = 45; n > 1; n -= 2)
        sum = (1.0 / n + sum) * (sign * x * x);
    return x + x * sum;
}

static double logarithm(double x) {
    if (!(x > 0 && x < HUGE_VAL))
        return x == 0 ? -HUGE_VAL : x > 0 ? x : NAN;
    int exponent;
    double mantissa = frexp(x, &exponent);
    if (mantissa < 0.7071) {
        mantissa *= 2;
        exponent--;
    }
    return exponent * ln2_high +
           (2 * odd_series((mantissa - 1) / (mantissa + 1), 1) + exponent * ln2_low);
}

static double logarithm_in_base(double x, double base) {
    double result = logarithm(x) / logarithm(base), whole = floor(result + 0.5);
    return whole != 0 && power_of(base, whole) == x ? whole : result;
}

/* A double-double: a sum whose second part is the rounding error of the first. */
typedef struct Wide {
    double high, low;
} Wide;

static Wide exact_sum(double a, double b) {
    double sum = a + b, from_b = sum - a;
    return (Wide){sum, (a - (sum - from_b)) + (b - from_b)};
}

static Wide halves(double a) {
    double spread = a * (0x1p27 + 1), high = spread - (spread - a);
    return (Wide){high, a - high};
}

static Wide exact_product(double a, double b) {
    Wide x = halves(a), y = halves(b);
    double product = a * b;
    return (Wide){product,
                  ((x.high * y.high - product) + x.high * y.low + x.low * y.high) + x.low * y.low};
}

static Wide add(Wide a, Wide b) {
    Wide sum = exact_sum(a.high, b.high);
    return exact_sum(sum.high, sum.low + (a.low + b.low));
}

static Wide multiply(Wide a, Wide b) {
    Wide product = exact_product(a.high, b.high);
    return exact_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

static const Wide ln2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
static const Wide third = {0x1.5555555555555p-2, 0x1.5555555555555p-56};
static const Wide fifth = {0x1.999999999999ap-3, -0x1.999999999999ap-57};

/* By the same series as logarithm. Only its first terms need the digits. */
static Wide wide_log(double x) {
    int exponent;
    double mantissa = frexp(x, &exponent), tail = 0;
    if (mantissa < 0.7071) {
        mantissa *= 2;
        exponent--;
    }
    Wide below = exact_sum(mantissa, 1);
    double first = (mantissa - 1) / below.high;
    Wide rest = add((Wide){mantissa - 1, 0}, multiply((Wide){-first, 0}, below));
    Wide ratio = exact_sum(first, rest.high / below.high), square = multiply(ratio, ratio);
    for (int n = 31; n > 5; n -= 2)
        tail = (1.0 / n + tail) * square.high;
    Wide sum = multiply(square, add(third, multiply(square, add(fifth, (Wide){tail, 0}))));
    return add(multiply(ln2, (Wide){exponent, 0}),
               multiply(ratio, add((Wide){2, 0}, add(sum, sum))));
}

static double wide_exp(Wide x) {
    double doublings = floor(x.high / ln2.high + 0.5), tail = 0;
    Wide rest = add(x, multiply(ln2, (Wide){-doublings, 0})), one = {1, 0};
    for (int n = 17; n > 3; n--)
        tail = (1 + tail) * rest.high / n;
    Wide sum = add(one, multiply(multiply(rest, third), exact_sum(1, tail)));
    sum = add(one, multiply((Wide){rest.high / 2, rest.low / 2}, sum));
    return ldexp(add(one, multiply(rest, sum)).high, (int)doublings);
}

/* The error before the last rounding is far below one unit, so a result that can be exact is. */
static double power_of(double base, double exponent) {
    if (exponent == 0 || base == 1)
        return 1;
    if (exponent == 2 || isnan(base) || isnan(exponent))
        return exponent == 2 ? base * base : NAN;
    double size = fabs(base), sign = signbit(base) && fabs(fmod(exponent, 2)) == 1 ? -1 : 1;
    if (size == 0 || isinf(size))
        return sign * ((size == 0) == (exponent > 0) ? 0 : HUGE_VAL);
    if (base < 0 && floor(exponent) != exponent)
        return NAN;
    if (exponent == 0.5 || size == 1)
        return sign * sqrt(size);
    Wide logarithm = wide_log(size);
    double rough = logarithm.high * exponent;
    if (fabs(rough) > 800)
        return sign * (rough > 0 ? HUGE_VAL : 0);
    return sign * wide_exp(multiply(logarithm, (Wide){exponent, 0}));
}

/* The sine of the angle plus that many right angles. */
static double turned_sine(double angle, int extra) {
    if (!isfinite(angle))
        return NAN;
    if (fabs(angle) > 0x1p26)
        angle = fmod(angle, 2 * PI);
    double turns = floor(angle / (PI / 2) + 0.5), sum = 1;
    double rest =
        ((angle - turns * right_angle[0]) - turns * right_angle[1]) - turns * right_angle[2];
    unsigned quarter = (unsigned)((int)turns + extra) % 4;
    for (int n = quarter % 2 ? 20 : 21; n > 1; n -= 2)
        sum = 1 - sum * (rest * rest) / (n * (n - 1));
    if (quarter % 2 == 0)
        sum *= rest;
    return quarter < 2 ? sum : -sum;
}

static double sine_of(double angle) {
    return turned_sine(angle, 0);
}

static double cosine_of(double angle) {
    return turned_sine(angle, 1);
}

static double angle_of(double y, double x) {
    if (isnan(x) || isnan(y))
        return NAN;
    double rise = fabs(y), run = fabs(x);
    double slope = rise == run ? rise != 0 : fmin(rise, run) / fmax(rise, run);
    double angle =
        slope > 0.4142 ? PI / 4 + odd_series((slope - 1) / (slope + 1), -1) : odd_series(slope, -1);
    if (rise > run)
        angle = PI / 2 - angle;
    return copysign(signbit(x) ? PI - angle : angle, y);
}

double tl_math(int32_t function, double a, double b) {
    switch (function) {
    case TILTH_MATH_SQRT:
        return sqrt(a);
    case TILTH_MATH_EXP:
        return exponential(a);
    case TILTH_MATH_LOG:
        return logarithm(a);
    case TILTH_MATH_LOG_IN_BASE:
        return logarithm_in_base(a, b);
    case TILTH_MATH_POW:
        return power_of(a, b);
    case TILTH_MATH_SIN:
        return sine_of(a);
    case TILTH_MATH_COS:
        return cosine_of(a);
    case TILTH_MATH_TAN:
        return sine_of(a) / cosine_of(a);
    case TILTH_MATH_ASIN:
        return angle_of(a, sqrt((1 - a) * (1 + a)));
    case TILTH_MATH_ACOS:
        return angle_of(sqrt((1 - a) * (1 + a)), a);
    case TILTH_MATH_ATAN:
        return angle_of(a, b);
    default:
        return NAN;
    }
}

double tilth_math(int32_t function, double a, double b) {
    return tl_math(function, a, b);
}
