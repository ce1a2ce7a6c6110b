/* A plan is a sealed schema's passes, in the order in which a tick runs them. */
#ifndef TILTH_RULES_SCHEDULE_PLAN_H
#define TILTH_RULES_SCHEDULE_PLAN_H

#include "rules/ir/pass.h"

typedef struct tl_plan {
    TL_ARRAY(tl_pass) passes;
} tl_plan;

/* Also records in the schema which passes use each plane. A failure leaves both as they were. */
tilth_status tl_plan_build(tl_schema *schema, tl_plan *plan);

/* Reuses a plan for a copy of its schema, and shares what it compiles. Each of the two must be
 * freed. */
tilth_status tl_plan_share(tl_schema *schema, const tl_plan *built, tl_plan *plan);
void tl_plan_free(tl_context *context, tl_plan *plan);

#endif
