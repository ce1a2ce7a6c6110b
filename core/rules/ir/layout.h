/* Cuts a program into segments, and finds room in scratch memory for the values that it saves. */
#ifndef TILTH_RULES_IR_LAYOUT_H
#define TILTH_RULES_IR_LAYOUT_H

#include "rules/ir/program.h"

/* The base of a saved value that has no room yet. Its offset is a number below value_count. */
#define TL_BASE_UNPLACED UINT32_MAX

/* No cut is made from first_effect on. False without memory. */
bool tl_lay_out(tl_context *context, tl_program *program, uint32_t value_count,
                uint32_t first_effect);

#endif
