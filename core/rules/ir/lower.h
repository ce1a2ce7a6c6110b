/* Chooses the instructions for a graph. */
#ifndef TILTH_RULES_IR_LOWER_H
#define TILTH_RULES_IR_LOWER_H

#include "rules/ir/program.h"

/* False without memory. Free the program either way. */
bool tl_lower(const tl_graph *graph, uint32_t use_count, tl_program *program);
void tl_program_free(tl_context *context, tl_program *program);

#endif
