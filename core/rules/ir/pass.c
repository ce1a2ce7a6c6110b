/* Finds what a pass uses. That depends on no range, so it says when a chunk must wake. */
#include "rules/ir/pass.h"

#include "base/error.h"
#include "base/hash.h"
#include "rules/ir/requests.h"
#include "schema/check.h"
#include "schema/ops.h"
#include "schema/types.h"

uint32_t tl_find_use(const tl_pass *pass, uint32_t plane) {
    uint32_t at = 0;
    while (at < pass->uses.count && pass->uses.items[at].plane != plane)
        at++;
    return at;
}

uint32_t tl_find_input(const tl_pass *pass, tl_input input) {
    uint32_t at = 0;
    while (at < pass->inputs.count &&
           (pass->inputs.items[at].kind != input.kind || pass->inputs.items[at].slot != input.slot))
        at++;
    return at;
}

static bool find_variable(const tl_schema *schema, tilth_id name, tl_input *input) {
    const tl_definition *of_world = tl_schema_find(schema, TL_WORLD_VARIABLE, name);
    const tl_definition *found =
        of_world ? of_world : tl_schema_find(schema, TL_MAP_VARIABLE, name);
    if (!found)
        return false;
    const tl_variable_kinds *kinds = of_world ? &schema->world_variables : &schema->map_variables;
    *input = (tl_input){of_world ? TL_OF_WORLD : TL_OF_MAP, found->slot,
                        .type = kinds->items[found->slot].integer ? TL_INTEGER : TL_FLOAT};
    return true;
}

bool tl_input_of(const tl_schema *schema, const tilth_op *op, tl_input *input) {
    const uint32_t code = op->code;
    if (code == TILTH_OP_READ || code == TILTH_OP_VARIABLE)
        return find_variable(schema, op->name, input);
    *input = (tl_input){code == TILTH_OP_TICK    ? TL_TICK
                        : code == TILTH_OP_NOISE ? TL_NOISE_KEY
                        : code == TILTH_OP_WIDTH ? TL_MAP_WIDTH
                                                 : TL_MAP_HEIGHT,
                        .type = TL_INTEGER};
    return input->kind != TL_MAP_HEIGHT || code == TILTH_OP_HEIGHT;
}

/* NULL if memory runs out. */
static tl_use *add_use(const tl_schema *schema, tl_pass *pass, uint32_t plane, uint32_t reach) {
    const uint32_t at = tl_find_use(pass, plane);
    const tl_use use = {plane, at, .format = schema->planes.items[plane].format};
    if (at == pass->uses.count && !TL_PUSH(schema->context, pass->uses, use))
        return NULL;
    pass->uses.items[at].reach = TL_MAX(pass->uses.items[at].reach, reach);
    pass->reach = TL_MAX(pass->reach, reach);
    return &pass->uses.items[at];
}

/* `reach` is the farthest tile for which the op is worked out, or at which it looks. */
static bool note_op(const tl_schema *schema, tl_pass *pass, const tilth_op *op, uint32_t position,
                    uint32_t reach) {
    tl_input input;
    pass->reach = TL_MAX(pass->reach, reach);
    if (tl_input_of(schema, op, &input))
        return tl_find_input(pass, input) < pass->inputs.count ||
               TL_PUSH(schema->context, pass->inputs, input);
    if (op->code != TILTH_OP_READ && op->code != TILTH_OP_STORE)
        return true;
    tl_use *use = add_use(schema, pass, tl_schema_find_plane(schema, op->name)->slot, reach);
    if (use && op->code == TILTH_OP_STORE) {
        use->written = true;
        use->order = position;
    }
    return use != NULL;
}

static bool note_ops(const tl_schema *schema, const tl_definition *rule, tl_pass *pass) {
    uint32_t *reaches = tl_allocate(schema->context, rule->rule.count, sizeof *reaches);
    bool has_room = reaches != NULL;
    for (uint32_t i = rule->rule.count; has_room && i-- > 0;) {
        const tilth_op *op = &rule->rule.ops[i];
        const uint32_t operands[] = {op->a, op->b, op->c};
        const bool passes_on = op->code != TILTH_OP_GIVE && op->code != TILTH_OP_SWAP;
        reaches[i] += tl_op_reach(op);
        for (uint32_t k = 0; passes_on && k < tl_op_operand_count(op) && k < 3; k++)
            reaches[operands[k]] = TL_MAX(reaches[operands[k]], reaches[i]);
    }
    for (uint32_t i = 0; has_room && i < rule->rule.count; i++)
        has_room = note_op(schema, pass, &rule->rule.ops[i], i, reaches[i]);
    tl_free(schema->context, reaches);
    return has_room;
}

static bool note_diffusion(const tl_schema *schema, const tl_definition *field, tl_pass *pass) {
    const tl_definition *property = tl_schema_find(schema, TL_PROPERTY, field->field.conductivity);
    pass->kind = TL_DIFFUSION_PASS;
    pass->repeats = (uint32_t)fmax(1, ceil(tl_greatest_alpha(schema, field) * 4));
    pass->alpha = field->field.diffusion / (float)pass->repeats;
    pass->is_even = !property;
    tl_use *use = add_use(schema, pass, field->slot, 1);
    if (use)
        use->written = true;
    return use && (!property || add_use(schema, pass, tl_property_plane(schema, property), 1));
}

tilth_status tl_pass_init(const tl_schema *schema, const tl_definition *definition, tl_pass *pass) {
    const char *name = tl_name_text(schema->context, definition->name);
    *pass = (tl_pass){.name = definition->name,
                      .name_hash = tl_hash(name, strlen(name)),
                      .options.every = 1,
                      .repeats = 1};
    if (definition->kind == TL_RULE)
        pass->options = definition->rule.options;
    if (definition->kind == TL_RULE && definition->rule.program.count > 0) {
        pass->kind = TL_ENTITY_PASS;
        return TILTH_OK;
    }
    const bool has_room =
        definition->kind == TL_RULE
            ? note_ops(schema, definition, pass) && tl_add_requests(schema, definition, pass)
            : note_diffusion(schema, definition, pass);
    return has_room ? TILTH_OK : TL_NO_MEMORY(schema->context);
}

void tl_pass_discard_code(tl_pass *pass) {
    for (int variant = 0; variant < TL_VARIANTS; variant++) {
        if (pass->compiled[variant])
            pass->compiled[variant]->destroy(pass->compiled[variant]);
        pass->compiled[variant] = NULL;
    }
}

void tl_pass_free(tl_context *context, tl_pass *pass) {
    tl_pass_discard_code(pass);
    if (pass->on_device)
        pass->on_device->destroy(pass->on_device);
    for (uint32_t i = 0; i < pass->settlers.count; i++)
        tl_pass_free(context, &pass->settlers.items[i]);
    tl_free(context, pass->settlers.items);
    tl_free(context, pass->uses.items);
    tl_free(context, pass->inputs.items);
    tl_free(context, pass->requests.items);
    tl_free(context, pass->swap_offsets.items);
}
