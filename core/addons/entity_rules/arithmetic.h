/* Lua 5.4's arithmetic and comparisons, in full. The interpreter does the commonest cases itself.
 */
#ifndef TILTH_ADDONS_ENTITY_RULES_ARITHMETIC_H
#define TILTH_ADDONS_ENTITY_RULES_ARITHMETIC_H

#include "addons/entity_rules/values.h"

/* Takes the codes from TILTH_DO_ADD to TILTH_DO_CEIL. Those of one operand are given it twice. */
tilth_status tl_compute(tl_context *context, uint32_t code, tl_datum a, tl_datum b,
                        tl_datum *result);

/* a < b, or a <= b. Both must be numbers. */
bool tl_is_less(tl_datum a, tl_datum b, bool or_equal);

/* The same, for two numbers or two texts. */
tilth_status tl_compare(const tl_heap *heap, tl_datum a, tl_datum b, bool or_equal, bool *holds);

static inline bool tl_are_equal(tl_datum a, tl_datum b) {
    if (a.tag != TL_TAG_NUMBER && b.tag != TL_TAG_NUMBER)
        return a.tag == b.tag && a.integer == b.integer;
    return tl_is_numeric(a) && tl_is_numeric(b) && tl_is_less(a, b, true) && tl_is_less(b, a, true);
}

/* As TILTH_DO_IF_FIRST, or TILTH_DO_IF_NEXT. */
tilth_status tl_count_on(tl_context *context, bool is_first, tl_datum *counter, tl_datum limit,
                         tl_datum step, bool *goes_on);

#endif
