/* Sums over the tiles within a radius. Neighbors share their partial sums, so the cost grows with
 * the radius, and not with the area. */
#ifndef TILTH_RULES_IR_SUMS_H
#define TILTH_RULES_IR_SUMS_H

#include "rules/ir/graph.h"

/* As TILTH_OP_SUM, of a term that is 0 off the map. */
tl_value tl_sum(tl_graph *graph, tl_value term, tilth_point center, int radius, uint32_t shape,
                bool has_registers);

#endif
