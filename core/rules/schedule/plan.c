/* Orders and compiles the passes of a schema. */
#include "rules/schedule/plan.h"

#include "base/error.h"
#include "base/memory.h"
#include "rules/interpreter/backends.h"
#include "rules/jit/native.h"
#include "schema/check.h"
#include "schema/types.h"

enum { EARLY_RULES, DIFFUSION, LATE_RULES, PARTS };

static int part_of(const tl_definition *definition) {
    if (definition->kind == TL_RULE)
        return definition->rule.options.before_diffusion ? EARLY_RULES : LATE_RULES;
    return definition->kind == TL_FIELD && definition->field.diffusion > 0 ? DIFFUSION : PARTS;
}

static void note_needs(tl_plan *plan, const tl_pass *pass, int32_t backend) {
    plan->uses = TL_MAX(plan->uses, tl_view_count(pass));
    plan->inputs = TL_MAX(plan->inputs, pass->inputs.count);
    for (int variant = 0; variant < TL_VARIANTS; variant++) {
        const tl_program *program = &pass->programs[variant];
        size_t cells =
            backend == TILTH_BACKEND_PLAIN ? tl_plain_scratch(pass) : program->scratch_cells;
        plan->scratch_cells = TL_MAX(plan->scratch_cells, cells);
        plan->rows = TL_MAX(plan->rows, TL_BAND * tl_source_base(program, program->sources.count));
    }
}

static tilth_status note_uses(tl_schema *schema, const tl_pass *pass, uint32_t index) {
    for (uint32_t i = 0; i < pass->uses.count; i++) {
        tl_plane_kind *plane = &schema->planes.items[pass->uses.items[i].plane];
        plane->has_edges |= pass->uses.items[i].around;
        if (pass->options.when == TILTH_WHEN_GENERATED) {
            plane->generated |= pass->uses.items[i].written;
            continue;
        }
        if (!TL_PUSH(schema->context, plane->readers, index * 2 + pass->uses.items[i].around))
            return TL_NO_MEMORY(schema->context);
    }
    return TILTH_OK;
}

static tilth_status add_pass(tl_schema *schema, tl_plan *plan, const tl_definition *definition) {
    if (!TL_RESERVE(schema->context, plan->passes, plan->passes.count + 1))
        return TL_NO_MEMORY(schema->context);
    tl_pass *pass = &plan->passes.items[plan->passes.count++];
    TL_TRY(tl_pass_compile(schema, definition, pass));
#ifdef TL_HAS_NATIVE_BACKEND
    if (schema->context->options.backend >= TILTH_BACKEND_NATIVE && pass->alpha == 0)
        for (int variant = 0; variant < TL_VARIANTS; variant++)
            tl_native_compile(&pass->graphs[variant], &pass->programs[variant],
                              &pass->natives[variant]);
#endif
    pass->diffuses = definition->kind == TL_FIELD;
    note_needs(plan, pass, schema->context->options.backend);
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
    for (uint32_t i = 0; !tl_is_shared(plan->passes.items) && i < plan->passes.count; i++) {
        for (int variant = 0; variant < TL_VARIANTS; variant++)
            tl_native_free(context, &plan->passes.items[i].natives[variant]);
        tl_pass_free(context, &plan->passes.items[i]);
    }
    tl_free(context, plan->passes.items);
    *plan = (tl_plan){0};
}
