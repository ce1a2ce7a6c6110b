/* A node that is needed twice, or lies too deep, is computed on its own and saved. The rest form
 * shallow trees, each of which is computed into the accumulator by recursion. */
#include "rules/ir/lower.h"

#include "base/memory.h"
#include "rules/ir/layout.h"

enum { MAX_TREE_DEPTH = 32 };
#define NOTHING UINT32_MAX

typedef struct Place {
    tl_operand operand;
    bool in_memory;
    bool single_cell; /* the same in every tile */
    uint8_t depth;
} Place;

typedef struct Lowering {
    const tl_graph *graph;
    tl_program *program;
    Place *places; /* by node */
    tl_value held; /* the node in the accumulator */
    bool failed;
} Lowering;

static const tl_node *node_of(const Lowering *lowering, tl_value value) {
    return &lowering->graph->nodes.items[value];
}

static tl_operand operand_of(const Lowering *lowering, tl_value value) {
    return lowering->places[value].operand;
}

static bool in_memory(const Lowering *lowering, tl_value value) {
    return lowering->places[value].in_memory;
}

static void emit(Lowering *lowering, tl_instruction instruction) {
    lowering->failed |=
        !TL_PUSH(lowering->graph->context, lowering->program->instructions, instruction);
}

/* ---- What is in memory from the start ---- */

static uint32_t find_source(const tl_program *program, tl_source wanted) {
    uint32_t at = 0;
    for (; at < program->sources.count; at++) {
        const tl_source *source = &program->sources.items[at];
        if (source->use == wanted.use && source->conversion == wanted.conversion &&
            source->table == wanted.table)
            break;
    }
    return at;
}

/* If the node reads a cell, converted or not, gives the leaf that holds its dx and dy. */
static const tl_node *as_source(const Lowering *lowering, const tl_node *node, tl_source *source) {
    const tl_node *leaf = node;
    if (node->primitive == TL_LOOKUP || node->primitive == TL_TO_FLOAT)
        leaf = node_of(lowering, node->operands[0]);
    if (leaf->primitive != TL_CELL && node->primitive != TL_EXISTS)
        return NULL;
    *source = (tl_source){leaf->ref, node->primitive, node->primitive == TL_LOOKUP ? node->ref : 0};
    return leaf;
}

static void place_in_ring(Lowering *lowering, tl_value value, uint32_t source,
                          const tl_node *leaf) {
    tl_operand operand = {tl_source_base(lowering->program, source) + (uint32_t)(1 + leaf->dy),
                          leaf->dx};
    lowering->places[value] = (Place){.operand = operand, .in_memory = true};
}

static void place_leaf(Lowering *lowering, tl_value value) {
    tl_program *program = lowering->program;
    const tl_node *node = node_of(lowering, value);
    tl_source source;
    const tl_node *leaf = as_source(lowering, node, &source);
    if (leaf && (leaf->dx || leaf->dy)) {
        uint32_t at = find_source(program, source);
        if (at == program->sources.count)
            lowering->failed |= !TL_PUSH(lowering->graph->context, program->sources, source);
        place_in_ring(lowering, value, at, leaf);
    } else if (node->primitive == TL_CELL) {
        lowering->places[value] =
            (Place){.operand = {TL_BASE_USES + node->ref, 0}, .in_memory = true};
    } else if (node->primitive == TL_CONSTANT || node->primitive == TL_INPUT ||
               node->primitive == TL_IN_CHUNK) {
        tl_operand operand = {TL_BASE_FIXED, (int32_t)(program->fixed.count * TL_ROW)};
        lowering->places[value] = (Place){operand, true, node->primitive != TL_IN_CHUNK, 0};
        lowering->failed |= !TL_PUSH(lowering->graph->context, program->fixed, value);
    }
}

static void place_leaves(Lowering *lowering) {
    const tl_graph *graph = lowering->graph;
    for (tl_value value = 0; value < graph->nodes.count; value++)
        if (graph->readers[value])
            place_leaf(lowering, value);
    /* A conversion that is made for the neighbors serves the tile itself too. */
    for (tl_value value = 0; value < graph->nodes.count; value++) {
        tl_source source;
        const tl_node *leaf = as_source(lowering, node_of(lowering, value), &source);
        if (!leaf || in_memory(lowering, value))
            continue;
        uint32_t at = find_source(lowering->program, source);
        if (at < lowering->program->sources.count)
            place_in_ring(lowering, value, at, leaf);
    }
}

/* ---- Choosing instructions ---- */

/* The code for `accumulator OP operand`, or with `back` for `operand OP accumulator`. */
static tl_code binary_code(tl_primitive primitive, bool back) {
    static const uint8_t codes[][2] = {[TL_ADD] = {TL_DO_ADD, TL_DO_ADD},
                                       [TL_SUBTRACT] = {TL_DO_SUBTRACT, TL_DO_BACK_SUBTRACT},
                                       [TL_MULTIPLY] = {TL_DO_MULTIPLY, TL_DO_MULTIPLY},
                                       [TL_DIVIDE] = {TL_DO_DIVIDE, TL_DO_BACK_DIVIDE},
                                       [TL_LESSER] = {TL_DO_LESSER, TL_DO_BACK_LESSER},
                                       [TL_GREATER] = {TL_DO_GREATER, TL_DO_BACK_GREATER},
                                       [TL_LESS] = {TL_DO_LESS, TL_DO_BACK_LESS},
                                       [TL_LESS_EQUAL] = {TL_DO_LESS_EQUAL, TL_DO_BACK_LESS_EQUAL},
                                       [TL_EQUAL] = {TL_DO_EQUAL, TL_DO_EQUAL},
                                       [TL_SAME_BITS] = {TL_DO_SAME_BITS, TL_DO_SAME_BITS},
                                       [TL_AND] = {TL_DO_AND, TL_DO_AND},
                                       [TL_OR] = {TL_DO_OR, TL_DO_OR},
                                       [TL_XOR] = {TL_DO_XOR, TL_DO_XOR}};
    return primitive >= TL_ADD && primitive <= TL_XOR ? codes[primitive][back] : TL_DO_END;
}

#define TERM_ROW(join, inner, outer)                                                               \
    {TL_DO_##join, TL_DO_##inner, TL_DO_##outer, TL_DO_##join##_##inner##_##outer},

static tl_code term_code(tl_code join, tl_code inner, tl_code outer) {
    static const uint8_t terms[][4] = {TL_TERM_CODES(TERM_ROW)};
    for (size_t i = 0; i < sizeof terms / sizeof *terms; i++)
        if (terms[i][0] == join && terms[i][1] == inner && terms[i][2] == outer)
            return terms[i][3];
    return TL_DO_END;
}

static bool is_pair_in_memory(const Lowering *lowering, tl_value value) {
    const tl_node *node = node_of(lowering, value);
    return !in_memory(lowering, value) && tl_operand_count(node->primitive) == 2 &&
           in_memory(lowering, node->operands[0]) && in_memory(lowering, node->operands[1]);
}

/* Whether one instruction can work out the node and join it to the accumulator. */
static bool match_term(const Lowering *lowering, tl_code join, tl_value value,
                       tl_instruction *instruction) {
    const tl_node *node = node_of(lowering, value);
    tl_code outer = TL_DO_NONE;
    tl_value cell = 0;
    if (in_memory(lowering, value) || tl_operand_count(node->primitive) != 2)
        return false;
    if (!is_pair_in_memory(lowering, value)) {
        bool back = lowering->places[node->operands[0]].single_cell;
        outer = binary_code(node->primitive, back);
        cell = node->operands[!back];
        value = node->operands[back];
        if (!lowering->places[cell].single_cell || !is_pair_in_memory(lowering, value))
            return false;
        node = node_of(lowering, value);
    }
    *instruction =
        (tl_instruction){.code = term_code(join, binary_code(node->primitive, false), outer),
                         .operands = {operand_of(lowering, node->operands[0]),
                                      operand_of(lowering, node->operands[1])}};
    if (outer != TL_DO_NONE)
        instruction->operands[2] = operand_of(lowering, cell);
    return instruction->code != TL_DO_END;
}

static void compute(Lowering *lowering, tl_value value);

static void save(Lowering *lowering, tl_value value) {
    compute(lowering, value);
    tl_operand operand = {TL_BASE_UNPLACED, (int32_t)value};
    emit(lowering, (tl_instruction){.code = TL_DO_SAVE, .operands = {operand}});
    lowering->places[value] = (Place){.operand = operand, .in_memory = true};
}

static void put_in_memory(Lowering *lowering, tl_value value) {
    if (!in_memory(lowering, value))
        save(lowering, value);
}

/* Tries `first OP second` with first in the accumulator and second as an operand or a term. */
static bool join_without_saving(Lowering *lowering, tl_code code, tl_value first, tl_value second) {
    tl_instruction instruction = {.code = code + lowering->places[second].single_cell,
                                  .operands = {operand_of(lowering, second)}};
    if (!in_memory(lowering, second) && !match_term(lowering, code, second, &instruction))
        return false;
    compute(lowering, first);
    emit(lowering, instruction);
    return true;
}

static void compute_binary(Lowering *lowering, tl_value value) {
    const tl_node *node = node_of(lowering, value);
    tl_value a = node->operands[0], b = node->operands[1];
    tl_code forward = binary_code(node->primitive, false),
            back = binary_code(node->primitive, true);
    tl_instruction instruction;
    if (lowering->held != a && lowering->held != b &&
        match_term(lowering, TL_DO_SET, value, &instruction)) {
        emit(lowering, instruction);
        return;
    }
    bool start_with_b = lowering->held == b ||
                        (in_memory(lowering, a) && lowering->held != a && !in_memory(lowering, b));
    if (start_with_b && join_without_saving(lowering, back, b, a))
        return;
    if (join_without_saving(lowering, forward, a, b) || join_without_saving(lowering, back, b, a))
        return;
    save(lowering, a);
    join_without_saving(lowering, back, b, a);
}

static void compute_select(Lowering *lowering, const tl_node *node) {
    int kept = 0;
    for (int i = 0; i < 3; i++)
        if (node->operands[i] == lowering->held)
            kept = i;
    for (int i = 0; i < 3; i++)
        if (!in_memory(lowering, node->operands[i]))
            kept = i;
    tl_instruction instruction = {.code = (uint32_t)(TL_DO_SELECT_CONDITION + kept)};
    for (int i = 0, count = 0; i < 3; i++) {
        if (i == kept)
            continue;
        put_in_memory(lowering, node->operands[i]);
        instruction.operands[count++] = operand_of(lowering, node->operands[i]);
    }
    compute(lowering, node->operands[kept]);
    emit(lowering, instruction);
}

static void compute_other(Lowering *lowering, const tl_node *node) {
    static const uint8_t codes[] = {[TL_X] = TL_DO_COLUMN,
                                    [TL_Y] = TL_DO_ROW,
                                    [TL_LOOKUP] = TL_DO_LOOKUP,
                                    [TL_FLAG] = TL_DO_FLAG,
                                    [TL_SCRAMBLED] = TL_DO_SCRAMBLED,
                                    [TL_FLOOR] = TL_DO_FLOOR,
                                    [TL_SQRT] = TL_DO_SQRT,
                                    [TL_TO_FLOAT] = TL_DO_TO_FLOAT,
                                    [TL_TO_INTEGER] = TL_DO_TO_INTEGER,
                                    [TL_EXPONENT_DOWN] = TL_DO_EXPONENT_DOWN,
                                    [TL_EXPONENT_UP] = TL_DO_EXPONENT_UP,
                                    [TL_RANDOM] = TL_DO_RANDOM};
    tl_instruction instruction = {.code = codes[node->primitive], .ref = node->ref};
    if (node->primitive == TL_RANDOM) {
        put_in_memory(lowering, node->operands[1]);
        instruction.operands[0] = operand_of(lowering, node->operands[1]);
    }
    if (tl_operand_count(node->primitive) > 0)
        compute(lowering, node->operands[0]);
    emit(lowering, instruction);
}

static void compute(Lowering *lowering, tl_value value) {
    const tl_node *node = node_of(lowering, value);
    if (lowering->held == value)
        return;
    if (in_memory(lowering, value))
        emit(lowering,
             (tl_instruction){.code = TL_DO_LOAD, .operands = {operand_of(lowering, value)}});
    else if (node->primitive == TL_SELECT)
        compute_select(lowering, node);
    else if (node->primitive >= TL_ADD)
        compute_binary(lowering, value);
    else
        compute_other(lowering, node);
    lowering->held = value;
}

static void save_shared_nodes(Lowering *lowering) {
    const tl_graph *graph = lowering->graph;
    for (tl_value value = 0; value < graph->nodes.count; value++) {
        const tl_node *node = node_of(lowering, value);
        if (!graph->readers[value] || in_memory(lowering, value))
            continue;
        uint8_t depth = 0;
        for (int i = 0; i < tl_operand_count(node->primitive); i++)
            depth = TL_MAX(depth, lowering->places[node->operands[i]].depth);
        lowering->places[value].depth = (uint8_t)(depth + 1);
        if (graph->readers[value] > 1 || depth >= MAX_TREE_DEPTH)
            save(lowering, value);
    }
}

/* ---- Effects ---- */

static bool is_unconditional(const Lowering *lowering, const tl_effect *effect) {
    tl_cell when;
    return tl_is_constant(lowering->graph, effect->when, &when) && when.bits;
}

static tl_value accumulated_by(const tl_effect *effect) {
    return effect->kind == TL_STORE ? effect->value : effect->when;
}

/* A store changes its plane at once, so what a later effect needs of any plane is copied first. */
static void keep_for_later(Lowering *lowering, tl_value value) {
    const tl_node *node = node_of(lowering, value);
    if (node->primitive == TL_CELL && operand_of(lowering, value).base == TL_BASE_USES + node->ref)
        save(lowering, value);
    put_in_memory(lowering, value);
}

/* Gives the position of the first effect's instruction. */
static uint32_t lower_effects(Lowering *lowering) {
    const tl_graph *graph = lowering->graph;
    uint32_t first = 0;
    for (uint32_t i = 0; i < graph->effects.count; i++) {
        const tl_effect *effect = &graph->effects.items[i];
        if (effect->kind == TL_STORE)
            put_in_memory(lowering, effect->when);
        if (i > 0)
            keep_for_later(lowering, accumulated_by(effect));
    }
    for (uint32_t i = 0; i < graph->effects.count; i++) {
        const tl_effect *effect = &graph->effects.items[i];
        tl_instruction instruction = {.code = TL_DO_REPORT, .ref = i};
        if (effect->kind == TL_STORE) {
            instruction.code = is_unconditional(lowering, effect) ? TL_DO_STORE : TL_DO_STORE_WHERE;
            instruction.operands[0] = (tl_operand){TL_BASE_USES + effect->use, 0};
            instruction.operands[1] = operand_of(lowering, effect->when);
        }
        compute(lowering, accumulated_by(effect));
        if (i == 0)
            first = lowering->program->instructions.count;
        emit(lowering, instruction);
        lowering->held = NOTHING;
    }
    return first;
}

bool tl_lower(const tl_graph *graph, uint32_t use_count, tl_program *program) {
    *program = (tl_program){.use_count = use_count};
    Lowering lowering = {graph, program,
                         tl_allocate(graph->context, graph->nodes.count, sizeof(Place)), NOTHING,
                         false};
    if (!lowering.places)
        return false;
    place_leaves(&lowering);
    save_shared_nodes(&lowering);
    uint32_t first_effect = lower_effects(&lowering);
    tl_free(graph->context, lowering.places);
    return !lowering.failed &&
           tl_lay_out(graph->context, program, graph->nodes.count, first_effect);
}

void tl_program_free(tl_context *context, tl_program *program) {
    tl_free(context, program->instructions.items);
    tl_free(context, program->segments.items);
    tl_free(context, program->sources.items);
    tl_free(context, program->segment_sources.items);
    tl_free(context, program->fixed.items);
}
