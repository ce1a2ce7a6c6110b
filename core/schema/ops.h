/* Type-checks a rule's list of ops, so that the compiler and the back ends need check nothing. */
#ifndef TILTH_SCHEMA_OPS_H
#define TILTH_SCHEMA_OPS_H

#include "schema/schema.h"

tilth_status tl_check_ops(const tl_schema *schema, const tl_definition *rule);

#endif
