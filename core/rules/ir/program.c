/* Lists the nodes of a graph that are needed as instructions, with the changes of width between
 * them. */
#include "rules/ir/program.h"

#include "base/bits.h"
#include "rules/ir/builder.h"
#include "rules/ir/needs.h"

/* The instructions for a node, each as 1 + its position, or 0. */
typedef struct Made {
    uint32_t for_tiles, for_margin; /* the first also serves a value that is worked out once */
    uint32_t resized[4];            /* the latest for each size */
} Made;

typedef struct Lowering {
    const tl_graph *graph;
    tl_program *program;
    tl_preferences preferences;
    const tl_need *needs;
    Made *made;
    bool failed;
} Lowering;

static tl_instruction *instruction_at(const Lowering *lowering, uint32_t position) {
    return &lowering->program->instructions.items[position];
}

/* After a failure, every position is that of the first. */
static uint32_t add(Lowering *lowering, tl_instruction instruction) {
    lowering->failed |=
        !TL_PUSH(lowering->graph->context, lowering->program->instructions, instruction);
    return lowering->failed ? 0 : lowering->program->instructions.count - 1;
}

static uint32_t add_constant(Lowering *lowering, uint8_t type, uint32_t size, int64_t n) {
    return add(lowering, (tl_instruction){TL_CONSTANT, type, (uint8_t)size, TL_ONCE, .n = n});
}

static uint32_t position_of(const Lowering *lowering, tl_value value, bool for_tiles) {
    const Made *made = &lowering->made[value];
    return (for_tiles || lowering->needs[value].is_once ? made->for_tiles : made->for_margin) - 1;
}

/* The node in lanes of a size, for an instruction of a sweep. */
static uint32_t operand_for(Lowering *lowering, tl_value value, uint32_t size, uint8_t sweep) {
    const uint32_t position = position_of(lowering, value, sweep == TL_TILES);
    tl_instruction *source = instruction_at(lowering, position);
    const bool is_once = lowering->needs[value].is_once;
    if (sweep == TL_ONCE)
        return position;
    source->is_window |= !tl_is_at_hand(source) && source->sweep != sweep;
    if (source->size == size && !is_once)
        return position;
    uint32_t *latest = &lowering->made[value].resized[tl_lowest_bit(size)];
    sweep = is_once ? TL_ONCE : sweep;
    if (!*latest || instruction_at(lowering, *latest - 1)->sweep != sweep)
        *latest = 1 + (source->op == TL_CONSTANT
                           ? add_constant(lowering, source->type, size, source->n)
                           : add(lowering, (tl_instruction){TL_RESIZE, source->type, (uint8_t)size,
                                                            sweep, .operands = {position}}));
    return *latest - 1;
}

/* A window is read only in a later sweep than the one that fills it. */
static uint8_t window_sweep_for(const Lowering *lowering, const tl_node *node, bool is_wide) {
    int sweep = node->op == TL_AT || tl_operand_count(node->op) == 0 ? TL_GATHERED
                : is_wide                                            ? TL_GATHERED + 1
                                                                     : TL_UPRIGHT;
    for (int i = 0; i < tl_operand_count(node->op); i++)
        sweep = TL_MAX(
            sweep,
            instruction_at(lowering, position_of(lowering, node->operands[i], false))->sweep +
                (node->op == TL_AT));
    return (uint8_t)sweep;
}

static uint32_t add_tests(Lowering *lowering, tl_instruction lookup) {
    const tl_lookup_table *table = &lowering->graph->tables.items[lookup.n];
    const int64_t last = table->entries[table->count - 1];
    uint32_t result = add_constant(lowering, lookup.type, lookup.size, last);
    bool is_zero = last == 0;
    for (uint32_t i = 0; i < table->count; i++) {
        if (table->entries[i] == last)
            continue;
        const uint32_t index = add_constant(lowering, TL_INTEGER, lookup.size, i);
        const uint32_t test =
            add(lowering, (tl_instruction){TL_INT_EQUAL, TL_BOOLEAN, lookup.size, lookup.sweep,
                                           .operands = {lookup.operands[0], index}});
        const uint32_t entry = add_constant(lowering, lookup.type, lookup.size, table->entries[i]);
        result = is_zero && table->entries[i] == -1
                     ? test
                     : add(lowering,
                           (tl_instruction){is_zero ? TL_AND : TL_SELECT, lookup.type, lookup.size,
                                            lookup.sweep, .operands = {test, entry, result}});
        is_zero = false;
    }
    return result;
}

static bool prefers_tests(const Lowering *lowering, const tl_instruction *lookup) {
    const tl_lookup_table *table = &lowering->graph->tables.items[lookup->n];
    return lookup->sweep != TL_ONCE && tl_size_of(table->count) <= lookup->size &&
           tl_count_exceptions(table) <= (lookup->size == 1 ? lowering->preferences.most_byte_tests
                                                            : lowering->preferences.most_tests);
}

static uint32_t lower_node(Lowering *lowering, tl_value value, uint8_t sweep) {
    const tl_node *node = &lowering->graph->nodes.items[value];
    const tl_op_info *info = tl_op_info_of(node->op);
    const uint8_t size = sweep == TL_ONCE ? 8 : lowering->needs[value].size;
    tl_instruction instruction = {node->op, node->type, size,        sweep,
                                  node->dx, node->dy,   .n = node->n};
    for (int i = 0; i < info->operands; i++)
        instruction.operands[i] =
            node->op == TL_AT
                ? position_of(lowering, node->operands[i], false)
                : operand_for(lowering, node->operands[i],
                              info->from && info->from != 'N' ? tl_form_size(info->from) : size,
                              sweep);
    if ((node->op == TL_AS_BITS || node->op == TL_AS_FLOAT) && sweep != TL_ONCE)
        return instruction.operands[0];
    return node->op == TL_LOOKUP && prefers_tests(lowering, &instruction)
               ? add_tests(lowering, instruction)
               : add(lowering, instruction);
}

static void lower_value(Lowering *lowering, tl_value value) {
    const tl_node *node = &lowering->graph->nodes.items[value];
    const tl_need *need = &lowering->needs[value];
    Made *made = &lowering->made[value];
    if (need->is_once) {
        made->for_tiles = 1 + lower_node(lowering, value, TL_ONCE);
        return;
    }
    if (need->for_margin) {
        made->for_margin =
            1 + lower_node(lowering, value, window_sweep_for(lowering, node, need->is_wide));
        instruction_at(lowering, made->for_margin - 1)->is_window = need->is_window;
        instruction_at(lowering, made->for_margin - 1)->extent = need->extent;
    }
    if (need->for_tiles && need->is_window && node->op != TL_CELL)
        made->for_tiles =
            1 + add(lowering, (tl_instruction){TL_AT, node->type, need->size, TL_TILES,
                                               .operands = {made->for_margin - 1}});
    else if (need->for_tiles)
        made->for_tiles = 1 + lower_node(lowering, value, TL_TILES);
}

static uint32_t size_of_truth(const Lowering *lowering, tl_value truth) {
    return lowering->needs[truth].is_once ? 1 : lowering->needs[truth].size;
}

/* A store changes its plane at once, so a cell that goes to another plane is copied first. */
static tl_instruction prepare_effect(Lowering *lowering, uint32_t index) {
    const tl_effect *effect = &lowering->graph->effects.items[index];
    const tl_node *value = &lowering->graph->nodes.items[effect->value],
                  *old = &lowering->graph->nodes.items[effect->old];
    const bool writes = effect->kind == TL_WRITE;
    const uint32_t size = !writes ? size_of_truth(lowering, effect->value)
                          : value->type == TL_FLOAT
                              ? 4
                              : tl_size_of_range(tl_hull(value->range, old->range));
    tl_instruction instruction = {
        writes ? TL_STORE : TL_REPORT,
        value->type,
        (uint8_t)size,
        TL_TILES,
        .operands = {operand_for(lowering, effect->value, size, TL_TILES)},
        .n = index};
    if (instruction_at(lowering, instruction.operands[0])->op == TL_CELL)
        instruction.operands[0] =
            add(lowering, (tl_instruction){TL_RESIZE, value->type, (uint8_t)size, TL_TILES,
                                           .operands = {instruction.operands[0]}});
    if (writes)
        instruction.operands[1] = operand_for(lowering, effect->old, size, TL_TILES);
    return instruction;
}

static void lower_effects(Lowering *lowering) {
    const tl_graph *graph = lowering->graph;
    for (int flag = 0; flag < TL_FLAGS; flag++) {
        const uint32_t size = size_of_truth(lowering, graph->flags[flag]);
        int64_t always;
        if (tl_is_constant(graph, graph->flags[flag], &always))
            lowering->program->flags[flag] = always;
        else
            add(lowering, (tl_instruction){TL_FLAG, TL_BOOLEAN, (uint8_t)size, TL_TILES,
                                           .operands = {operand_for(lowering, graph->flags[flag],
                                                                    size, TL_TILES)},
                                           .n = flag});
    }
    tl_instruction *effects = tl_allocate(graph->context, graph->effects.count, sizeof *effects);
    lowering->failed |= !effects;
    for (uint32_t i = 0; effects && i < graph->effects.count; i++)
        effects[i] = prepare_effect(lowering, i);
    for (uint32_t i = 0; effects && i < graph->effects.count; i++)
        add(lowering, effects[i]);
    tl_free(graph->context, effects);
}

static bool lower(tl_graph *graph, tl_preferences preferences, tl_program *program) {
    tl_context *context = graph->context;
    tl_need *needs = tl_allocate(context, graph->nodes.count, sizeof *needs);
    Lowering lowering = {
        graph, program, preferences, needs, tl_allocate(context, graph->nodes.count, sizeof(Made)),
        false};
    const bool has_room = needs && lowering.made && TL_RESERVE(context, program->instructions, 64);
    if (has_room) {
        tl_find_needs(graph, preferences, needs);
        for (tl_value value = 0; value < graph->nodes.count; value++)
            if (needs[value].for_tiles || needs[value].for_margin)
                lower_value(&lowering, value);
        lower_effects(&lowering);
    }
    tl_free(context, needs);
    tl_free(context, lowering.made);
    return has_room && !lowering.failed;
}

bool tl_program_compile(const tl_schema *schema, const tl_pass *pass, int variant,
                        tl_preferences preferences, tl_program *program) {
    tl_graph graph;
    const tl_builder builder = {
        schema, pass, &graph, variant, preferences.assumes, preferences.has_registers};
    const uint64_t mode = tl_float_mode_enter();
    *program = (tl_program){0};
    tl_graph_init(&graph, schema->context);
    (pass->kind == TL_RULE_PASS ? tl_build_rule : tl_build_formula)(&builder);
    const bool has_room = !graph.failed && lower(&graph, preferences, program);
    tl_float_mode_leave(mode);
    program->tables = graph.tables;
    program->effects = graph.effects;
    graph.tables = (tl_lookup_tables){0};
    graph.effects = (tl_effects){0};
    tl_graph_free(&graph);
    return has_room;
}

void tl_program_free(tl_context *context, tl_program *program) {
    tl_free(context, program->instructions.items);
    tl_free(context, program->effects.items);
    tl_lookup_tables_free(context, &program->tables);
}

void tl_evaluate_once(const tl_program *program, const int64_t *inputs, int64_t *values) {
    for (uint32_t i = 0; i < program->instructions.count; i++) {
        const tl_instruction *own = &program->instructions.items[i];
        if (own->sweep != TL_ONCE)
            continue;
        if (own->op == TL_CONSTANT || own->op == TL_INPUT)
            values[i] = own->op == TL_INPUT ? inputs[own->n] : own->n;
        else if (own->op == TL_LOOKUP)
            values[i] =
                tl_lookup_get(&program->tables.items[own->n], (uint64_t)values[own->operands[0]]);
        else
            values[i] = tl_evaluate(own->op, values[own->operands[0]], values[own->operands[1]],
                                    values[own->operands[2]], own->n);
    }
}
