/* Type-checks a rule's list of ops, so that the compiler and the back ends need check nothing. */
#ifndef TILTH_SCHEMA_OPS_H
#define TILTH_SCHEMA_OPS_H

#include "schema/schema.h"

tilth_status tl_check_ops(const tl_schema *schema, const tl_definition *rule);

/* How many of a, b and c are positions, in an op that has been checked. */
uint32_t tl_op_operand_count(const tilth_op *op);

/* How many tiles away the op itself looks. */
uint32_t tl_op_reach(const tilth_op *op);

#endif
