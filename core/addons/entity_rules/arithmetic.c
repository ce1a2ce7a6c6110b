#include "addons/entity_rules/arithmetic.h"

#include <math.h>
#include <string.h>

/* An integer and a float compare as that integer and the float's floor or ceiling do. */
bool tl_is_less(tl_datum a, tl_datum b, bool or_equal) {
    if (a.tag == b.tag && a.tag == TL_TAG_NUMBER)
        return or_equal ? a.number <= b.number : a.number < b.number;
    if (a.tag != b.tag) {
        const bool is_first = a.tag == TL_TAG_NUMBER;
        tl_datum *number = is_first ? &a : &b;
        const double rounded = is_first == or_equal ? ceil(number->number) : floor(number->number);
        if (!tl_as_whole(tl_number_datum(rounded), &number->integer))
            return is_first ? rounded < 0 : rounded > 0;
    }
    return or_equal ? a.integer <= b.integer : a.integer < b.integer;
}

tilth_status tl_compare(const tl_heap *heap, tl_datum a, tl_datum b, bool or_equal, bool *holds) {
    if (tl_is_numeric(a) && tl_is_numeric(b))
        *holds = tl_is_less(a, b, or_equal);
    else if (a.tag == TL_TAG_TEXT && b.tag == TL_TAG_TEXT)
        *holds = strcmp(tl_text_of(heap, a), tl_text_of(heap, b)) < or_equal;
    else
        return TL_FAIL(heap->context, TILTH_ERROR_FAULT, "attempt to compare %s with %s",
                       tl_sort_of(a), tl_sort_of(b));
    return TILTH_OK;
}

static uint64_t shift_left(uint64_t bits, int64_t count) {
    return count <= -64 || count >= 64 ? 0 : count >= 0 ? bits << count : bits >> -count;
}

/* Where it divides, b is not 0. */
static uint64_t of_integers(uint32_t code, int64_t a, int64_t b) {
    const uint64_t x = (uint64_t)a, y = (uint64_t)b;
    switch (code) {
    case TILTH_DO_ADD:
        return x + y;
    case TILTH_DO_SUBTRACT:
        return x - y;
    case TILTH_DO_MULTIPLY:
        return x * y;
    case TILTH_DO_QUOTIENT:
        return b == -1 ? 0 - x : (uint64_t)(a / b - (a % b != 0 && (a ^ b) < 0));
    case TILTH_DO_REMAINDER:
        return b == -1 ? 0 : (uint64_t)(a % b + (a % b != 0 && (a ^ b) < 0 ? b : 0));
    case TILTH_DO_FMOD:
        return b == -1 ? 0 : (uint64_t)(a % b);
    case TILTH_DO_BIT_AND:
        return x & y;
    case TILTH_DO_BIT_OR:
        return x | y;
    case TILTH_DO_BIT_XOR:
        return x ^ y;
    case TILTH_DO_SHIFT_LEFT:
        return shift_left(x, b);
    case TILTH_DO_SHIFT_RIGHT:
        return shift_left(x, b == INT64_MIN ? 64 : -b);
    case TILTH_DO_NEGATE:
        return 0 - x;
    case TILTH_DO_ABS:
        return a < 0 ? 0 - x : x;
    default:
        return x;
    }
}

static double of_floats(uint32_t code, double a, double b) {
    switch (code) {
    case TILTH_DO_ADD:
        return a + b;
    case TILTH_DO_SUBTRACT:
        return a - b;
    case TILTH_DO_MULTIPLY:
        return a * b;
    case TILTH_DO_DIVIDE:
        return a / b;
    case TILTH_DO_QUOTIENT:
        return floor(a / b);
    case TILTH_DO_REMAINDER: {
        const double rest = fmod(a, b);
        return (rest > 0 && b < 0) || (rest < 0 && b > 0) ? rest + b : rest;
    }
    case TILTH_DO_FMOD:
        return fmod(a, b);
    case TILTH_DO_NEGATE:
        return -a;
    case TILTH_DO_ABS:
        return fabs(a);
    case TILTH_DO_FLOOR:
        return floor(a);
    default:
        return ceil(a);
    }
}

tilth_status tl_compute(tl_context *context, uint32_t code, tl_datum a, tl_datum b,
                        tl_datum *result) {
    const bool takes_bits = code >= TILTH_DO_BIT_AND && code <= TILTH_DO_SHIFT_RIGHT;
    const bool divides =
        code == TILTH_DO_QUOTIENT || code == TILTH_DO_REMAINDER || code == TILTH_DO_FMOD;
    int64_t x = a.integer, y = b.integer;
    if (!tl_is_numeric(a) || !tl_is_numeric(b))
        return tl_refuse(context,
                         takes_bits ? "perform bitwise operation on" : "perform arithmetic on",
                         tl_is_numeric(a) ? b : a);
    if (takes_bits && !(tl_as_whole(a, &x) && tl_as_whole(b, &y)))
        return TL_FAIL(context, TILTH_ERROR_FAULT, "number has no integer representation");
    if (code == TILTH_DO_MIN || code == TILTH_DO_MAX) {
        *result =
            (code == TILTH_DO_MIN ? tl_is_less(b, a, false) : tl_is_less(a, b, false)) ? b : a;
    } else if (takes_bits ||
               (a.tag == TL_TAG_INTEGER && b.tag == TL_TAG_INTEGER && code != TILTH_DO_DIVIDE)) {
        if (divides && y == 0)
            return TL_FAIL(context, TILTH_ERROR_FAULT, "attempt to divide an integer by zero");
        *result = tl_datum_of(TL_TAG_INTEGER, (int64_t)of_integers(code, x, y));
    } else {
        *result = tl_number_datum(of_floats(code, tl_as_double(a), tl_as_double(b)));
        if (code >= TILTH_DO_FLOOR && tl_as_whole(*result, &x))
            *result = tl_datum_of(TL_TAG_INTEGER, x);
    }
    return TILTH_OK;
}

tilth_status tl_count_on(tl_context *context, bool is_first, tl_datum *counter, tl_datum limit,
                         tl_datum step, bool *goes_on) {
    if (!tl_is_numeric(*counter) || !tl_is_numeric(limit) || !tl_is_numeric(step))
        return TL_FAIL(context, TILTH_ERROR_FAULT, "'for' needs numbers, not %s",
                       tl_sort_of(!tl_is_numeric(*counter) ? *counter
                                  : tl_is_numeric(limit)   ? step
                                                           : limit));
    const double stride = tl_as_double(step);
    const tl_datum last = *counter;
    if (stride == 0)
        return TL_FAIL(context, TILTH_ERROR_FAULT, "'for' step is zero");
    if (step.tag == TL_TAG_NUMBER || counter->tag == TL_TAG_NUMBER) {
        *counter = tl_number_datum(is_first ? tl_as_double(last) : tl_as_double(last) + stride);
        const double end = tl_as_double(limit);
        const bool is_within = stride > 0 ? counter->number <= end : end <= counter->number;
        *goes_on =
            is_first ? !(stride > 0 ? end < counter->number : counter->number < end) : is_within;
        return TILTH_OK;
    }
    counter->integer = (int64_t)((uint64_t)last.integer + (is_first ? 0 : (uint64_t)step.integer));
    *goes_on = stride > 0 ? counter->integer >= last.integer && tl_is_less(*counter, limit, true)
                          : counter->integer <= last.integer && tl_is_less(limit, *counter, true);
    return TILTH_OK;
}
