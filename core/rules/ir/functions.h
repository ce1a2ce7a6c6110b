/* The functions that libm would round differently on each machine, written out as primitives.
 * They are good to a few units in the last place; sine and cosine to about 1e-6 for angles up to
 * 10,000. */
#ifndef TILTH_RULES_IR_FUNCTIONS_H
#define TILTH_RULES_IR_FUNCTIONS_H

#include "rules/ir/graph.h"

tl_value tl_modulo(tl_graph *graph, tl_value a, tl_value b);
tl_value tl_exp(tl_graph *graph, tl_value x);
tl_value tl_log(tl_graph *graph, tl_value x);
tl_value tl_power(tl_graph *graph, tl_value base, tl_value exponent);
tl_value tl_sin(tl_graph *graph, tl_value angle);
tl_value tl_cos(tl_graph *graph, tl_value angle);
tl_value tl_atan(tl_graph *graph, tl_value y, tl_value x);

#endif
