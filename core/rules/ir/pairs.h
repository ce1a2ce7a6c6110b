/* The interpreter's time goes to loads and stores, so it does common pairs of ops in one loop. Each
 * is still rounded as it would be alone. */
#ifndef TILTH_RULES_IR_PAIRS_H
#define TILTH_RULES_IR_PAIRS_H

#include "rules/ir/program.h"

/* Joins instructions with those that only they read. False if memory runs out. */
bool tl_join_pairs(tl_context *context, tl_program *program);

#endif
