/* Finds the gifts and swaps that a rule's ops can ask for, and the passes that settle them. */
#ifndef TILTH_RULES_IR_REQUESTS_H
#define TILTH_RULES_IR_REQUESTS_H

#include "rules/ir/pass.h"

/* The uses of the passes that grant and exchange. */
enum { TL_SWAPS_USE, TL_SWAPPED_USE };

/* There is an exchange for each size of cell, narrowest first. They are the last settlers. */
enum { TL_EXCHANGES = 3 };

/* Fills in the pass's requests, their uses, its `swap_offsets` and its settlers. False if memory
 * runs out. */
bool tl_add_requests(const tl_schema *schema, const tl_definition *rule, tl_pass *pass);

/* These take a TILTH_OP_GIVE or TILTH_OP_SWAP of that rule, for a tile other than its own. */
uint32_t tl_request_position(const tl_schema *schema, const tl_pass *pass, const tilth_op *op);
uint32_t tl_swap_position(const tl_pass *pass, const tilth_op *op);

#endif
