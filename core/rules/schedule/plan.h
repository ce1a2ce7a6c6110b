/* A sealed schema's passes, in the order in which a tick runs them. */
#ifndef TILTH_RULES_SCHEDULE_PLAN_H
#define TILTH_RULES_SCHEDULE_PLAN_H

#include "rules/ir/pass.h"

typedef struct tl_plan {
    TL_ARRAY(tl_pass) passes;
    /* The most that any pass needs. */
    uint32_t uses, inputs, rows;
    size_t scratch_cells;
} tl_plan;

/* Also tells the schema which passes read each plane. A failure leaves both as they were. */
tilth_status tl_plan_build(tl_schema *schema, tl_plan *plan);

/* The same for a copy of a schema whose plan has been built. Both plans are to be freed. */
tilth_status tl_plan_share(tl_schema *schema, const tl_plan *built, tl_plan *plan);
void tl_plan_free(tl_shell *shell, tl_plan *plan);

#endif
