/* Lua's numbers, as nodes of a graph: integers of 64 bits, and floats of 32. */
#ifndef TILTH_RULES_IR_NUMBERS_H
#define TILTH_RULES_IR_NUMBERS_H

#include "rules/ir/graph.h"

/* How near a number's twin is to its integer. */
typedef enum tl_likeness {
    TL_NO_TWIN,
    TL_TWIN_EQUAL,
    TL_TWIN_ROUNDED, /* it is the nearest float */
    TL_TWIN_APART
} tl_likeness;

/* An integer that comes from a floor has a *twin*: the same expression in floats. Where a floor is
 * too large, infinite or NaN, Lua goes on with a float; such tiles are *wild*, and the twin counts
 * there. Wherever the twin gives the same result it is used, and the integer is never computed. */
typedef struct tl_number {
    tl_value value, twin, wild;
    tl_likeness likeness;
    bool fits_field; /* it came from tl_as_field_integer */
} tl_number;

static inline tl_number tl_plain(tl_value value) {
    return (tl_number){.value = value};
}

tl_value tl_as_float(tl_graph *graph, tl_number number);

/* Sets *fails to where the number equals no integer. */
tl_value tl_as_integer(tl_graph *graph, tl_number number, tl_value *fails);

/* Truncates and saturates to 32 bits. The result is wild where the number is not finite. */
tl_number tl_as_field_integer(tl_graph *graph, tl_number number);

/* Takes ADD, SUBTRACT, MULTIPLY, LESSER or GREATER. */
tl_number tl_number_binary(tl_graph *graph, tl_op op, tl_number a, tl_number b);

/* Takes NEGATE, ABS or FLOOR. */
tl_number tl_number_unary(tl_graph *graph, tl_op op, tl_number a);

/* Takes LESS, LESS_EQUAL or EQUAL. */
tl_value tl_number_compare(tl_graph *graph, tl_op op, tl_number a, tl_number b);

tl_number tl_number_select(tl_graph *graph, tl_value condition, tl_number yes, tl_number no);

/* Lua's // or, with `remainder`, %. Sets *fails to where an integer is divided by zero. */
tl_number tl_number_divide(tl_graph *graph, tl_number a, tl_number b, bool remainder,
                           tl_value *fails);

/* Lua's <<, on two integers. */
tl_value tl_shift_left(tl_graph *graph, tl_value a, tl_value count);

#endif
