/* Finds the gifts and swaps that a rule's ops can ask for. */
#ifndef TILTH_RULES_IR_REQUESTS_H
#define TILTH_RULES_IR_REQUESTS_H

#include "rules/ir/pass.h"

/* Fills in the pass's `requests` and `swap_offsets`. */
tilth_status tl_list_requests(const tl_schema *schema, const tl_definition *rule, tl_pass *pass);

/* These take a TILTH_OP_GIVE or TILTH_OP_SWAP of that rule, for a tile other than its own. */
const tl_request *tl_request_of(const tl_schema *schema, const tl_pass *pass, const tilth_op *op);
uint32_t tl_swap_position(const tl_pass *pass, const tilth_op *op);

#endif
