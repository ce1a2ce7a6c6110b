/* Orders the passes of a schema. */
#include "rules/schedule/plan.h"

#include "base/error.h"
#include "base/memory.h"
#include "schema/check.h"
#include "schema/types.h"

enum { EARLY_RULES, DIFFUSION, LATE_RULES, PARTS };

static int part_of(const tl_definition *definition) {
    if (definition->kind == TL_RULE)
        return definition->rule.options.before_diffusion ? EARLY_RULES : LATE_RULES;
    return definition->kind == TL_FIELD && definition->field.diffusion > 0 ? DIFFUSION : PARTS;
}

/* Swaps of one tile read every carried plane by its edges too. */
static void note_swaps(tl_schema *schema, const tl_pass *pass) {
    const tl_pass *last =
        pass->settlers.count ? &pass->settlers.items[pass->settlers.count - 1] : NULL;
    for (uint32_t i = 0;
         last && last->kind == TL_EXCHANGE_PASS && last->reach == 1 && i < schema->planes.count;
         i++)
        schema->planes.items[i].has_edges |= tl_is_carried(schema, i);
}

static tilth_status note_uses(tl_schema *schema, const tl_pass *pass, uint32_t index) {
    schema->reach = TL_MAX(schema->reach, pass->reach);
    note_swaps(schema, pass);
    for (uint32_t i = 0; i < tl_request_use(pass, 0); i++) {
        const tl_use *use = &pass->uses.items[i];
        tl_plane_kind *plane = &schema->planes.items[use->plane];
        plane->has_edges |= use->reach == 1;
        TL_ASSERT(!plane->readers.count ||
                  plane->readers.items[plane->readers.count - 1].pass < index);
        if (pass->options.when == TILTH_WHEN_GENERATED)
            plane->generated |= use->written;
        else if (!TL_PUSH(schema->context, plane->readers, ((tl_plane_reader){index, use->reach})))
            return TL_NO_MEMORY(schema->context);
    }
    return TILTH_OK;
}

static tilth_status add_pass(tl_schema *schema, tl_plan *plan, const tl_definition *definition) {
    if (!TL_RESERVE(schema->context, plan->passes, plan->passes.count + 1))
        return TL_NO_MEMORY(schema->context);
    tl_pass *pass = &plan->passes.items[plan->passes.count++];
    TL_TRY(tl_pass_init(schema, definition, pass));
    return note_uses(schema, pass, plan->passes.count - 1);
}

static tilth_status add_passes(tl_schema *schema, tl_plan *plan) {
    for (int part = 0; part < PARTS; part++)
        for (uint32_t i = 0; i < schema->definitions.count; i++)
            if (part_of(&schema->definitions.items[i]) == part)
                TL_TRY(add_pass(schema, plan, &schema->definitions.items[i]));
    return TILTH_OK;
}

tilth_status tl_plan_build(tl_schema *schema, tl_plan *plan) {
    TL_TRY(tl_check_schema(schema));
    tilth_status status = add_passes(schema, plan);
    if (status == TILTH_OK) {
        schema->pass_count = plan->passes.count;
        tl_mark_subscribed_layers(schema);
        return TILTH_OK;
    }
    tl_plan_free(schema->context, plan);
    for (uint32_t i = 0; i < schema->planes.count; i++)
        schema->planes.items[i].readers.count = 0;
    return status;
}

tilth_status tl_plan_share(tl_schema *schema, const tl_plan *built, tl_plan *plan) {
    *plan = *built;
    tl_share(plan->passes.items);
    schema->pass_count = plan->passes.count;
    tl_mark_subscribed_layers(schema);
    for (uint32_t i = 0; i < plan->passes.count; i++)
        TL_TRY(note_uses(schema, &plan->passes.items[i], i));
    return TILTH_OK;
}

void tl_plan_free(tl_context *context, tl_plan *plan) {
    for (uint32_t i = 0; !tl_is_shared(plan->passes.items) && i < plan->passes.count; i++)
        tl_pass_free(context, &plan->passes.items[i]);
    tl_free(context, plan->passes.items);
    *plan = (tl_plan){0};
}
