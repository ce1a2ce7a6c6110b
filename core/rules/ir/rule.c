/* Turns a rule's public ops into a graph. */
#include "rules/ir/builder.h"
#include "rules/ir/functions.h"
#include "rules/ir/noise.h"
#include "rules/ir/requests.h"
#include "rules/ir/sums.h"
#include "schema/ops.h"

/* What an op gave. A truth or a type is the number's plain value. */
typedef struct Result {
    tl_number number;
    uint32_t layer; /* of a type */
} Result;

typedef struct Rule {
    const tl_builder *builder;
    tl_graph *graph;
    const tl_schema *schema;
    tl_value *amounts; /* by request: what its cells will hold, as far as the ops have come */
} Rule;

static void report_where(const Rule *rule, tl_value when, tl_value fails, tl_effect_kind kind,
                         const tilth_op *op) {
    tl_report_where(rule->builder, tl_binary(rule->graph, TL_AND, when, fails),
                    (tl_effect){kind, .name = op->name, .source = op->source});
}

/* A flag does not hang on the value that it is for, which ranges may make needless only for now. */
static void flag_where(const Rule *rule, tl_flag flag, tl_value when) {
    tl_value *all = &rule->graph->flags[flag];
    *all = tl_binary(rule->graph, TL_OR, *all, when);
}

static tl_value read_input(const Rule *rule, const tilth_op *op, tl_value when) {
    tl_input input;
    tl_input_of(rule->schema, op, &input);
    if (input.kind <= TL_TICK)
        flag_where(rule, input.kind == TL_TICK ? TL_STAYS_AWAKE : TL_READS_VARIABLES, when);
    return tl_binary(rule->graph, TL_AND, when, tl_read_input(rule->builder, input));
}

static Result read_name(const Rule *rule, const tilth_op *op) {
    const tl_definition *found = tl_schema_find_plane(rule->schema, op->name);
    if (!found)
        return (Result){tl_plain(read_input(rule, op, tl_boolean(rule->graph, true))), 0};
    const uint32_t use = tl_find_use(rule->builder->pass, found->slot);
    return (Result){tl_plain(tl_read_near(rule->builder, use, op->dx, op->dy)),
                    found->kind == TL_LAYER ? found->slot : 0};
}

static Result name_type(const Rule *rule, tilth_id name) {
    const tl_definition *type = tl_schema_find(rule->schema, TL_TYPE, name);
    return (Result){tl_plain(tl_integer(rule->graph, type ? type->slot : 0)),
                    type ? tl_schema_find(rule->schema, TL_LAYER, type->type.layer)->slot : 0};
}

/* A value as a sum takes it: a truth as 1, and 0 off the map. Cells are 0 there, but for a copied
 * edge. */
static tl_value term_of(const Rule *rule, tl_value value) {
    tl_graph *graph = rule->graph;
    if (tl_type_of(graph, value) == TL_BOOLEAN)
        value = tl_binary(graph, TL_AND, value, tl_integer(graph, 1));
    const tl_node *node = tl_node_of(graph, value);
    const bool is_zero =
        node->op == TL_LOOKUP
            ? graph->tables.items[node->n].entries[0] == 0
            : node->op == TL_CELL && rule->builder->pass->uses.items[node->n].reach > 1;
    if (is_zero || !(rule->builder->variant & TL_AT_MAP_EDGE))
        return value;
    return tl_binary(graph, TL_AND, tl_leaf(graph, TL_EXISTS, TL_BOOLEAN, 0, (tl_range){-1, 0}),
                     value);
}

static tl_value draw(const Rule *rule, tl_value when, tl_value number) {
    tl_graph *graph = rule->graph;
    flag_where(rule, TL_STAYS_AWAKE, when);
    /* -0 and 0 are the same draw, and every NaN is another. */
    return tl_binary(graph, TL_RANDOM, when,
                     tl_select(graph, tl_binary(graph, TL_EQUAL, number, number),
                               tl_unary(graph, TL_ABS, number), tl_float(graph, -1)));
}

static tl_value function_of(const Rule *rule, const tilth_op *op, const Result operands[3]) {
    tl_graph *graph = rule->graph;
    const tl_value a = tl_as_float(graph, operands[0].number),
                   b = tl_as_float(graph, operands[1].number);
    switch (op->code) {
    case TILTH_OP_DIVIDE:
        return tl_binary(graph, TL_DIVIDE, a, b);
    case TILTH_OP_MODULO:
        return tl_modulo(graph, a, b);
    case TILTH_OP_POWER:
        return tl_power(graph, a, b);
    case TILTH_OP_SQRT:
        return tl_unary(graph, TL_SQRT, a);
    case TILTH_OP_EXP:
        return tl_exp(graph, a);
    case TILTH_OP_LOG:
        return tl_log(graph, a);
    case TILTH_OP_SIN:
        return tl_sin(graph, a);
    case TILTH_OP_COS:
        return tl_cos(graph, a);
    case TILTH_OP_ATAN:
        return tl_atan(graph, a, b);
    default: {
        const tl_value channel = tl_as_float(graph, operands[2].number);
        return tl_noise(graph, read_input(rule, op, tl_boolean(graph, true)), a, b, channel);
    }
    }
}

static tl_value on_bits(const Rule *rule, const tilth_op *op, const Result operands[3]) {
    tl_value integers[2], fails;
    for (int i = 0; i < 2; i++) {
        integers[i] = tl_as_integer(rule->graph, operands[i].number, &fails);
        report_where(rule, operands[2].number.value, fails, TL_FAIL_TO_TAKE_BITS, op);
    }
    if (op->code == TILTH_OP_SHIFT)
        return tl_shift_left(rule->graph, integers[0], integers[1]);
    return tl_binary(rule->graph,
                     op->code == TILTH_OP_BIT_AND  ? TL_AND
                     : op->code == TILTH_OP_BIT_OR ? TL_OR
                                                   : TL_XOR,
                     integers[0], integers[1]);
}

static tl_value plain_value_of(const Rule *rule, const tilth_op *op, const Result operands[3]) {
    const tl_builder *builder = rule->builder;
    tl_graph *graph = rule->graph;
    const tl_value a = operands[0].number.value, b = operands[1].number.value;
    const tl_range places = {0, (builder->assumes ? builder->pass->side : TILTH_MAX_MAP_SIDE) - 1};
    switch (op->code) {
    case TILTH_OP_NUMBER:
        return tl_float(graph, op->value);
    case TILTH_OP_INTEGER:
        return tl_integer(graph, (int64_t)((uint64_t)(int64_t)op->dx + ((uint64_t)op->dy << 32)));
    case TILTH_OP_TRUTH:
        return tl_boolean(graph, op->value != 0);
    case TILTH_OP_EXISTS:
        return tl_exists(builder, op->dx, op->dy);
    case TILTH_OP_X:
    case TILTH_OP_Y:
        return tl_leaf(graph, op->code == TILTH_OP_X ? TL_COLUMN : TL_ROW_OF, TL_INTEGER, 0,
                       places);
    case TILTH_OP_WIDTH:
    case TILTH_OP_HEIGHT:
        return read_input(rule, op, tl_boolean(graph, true));
    case TILTH_OP_TICK:
    case TILTH_OP_VARIABLE:
        return read_input(rule, op, a);
    case TILTH_OP_RANDOM:
        return draw(rule, a, tl_as_float(graph, operands[1].number));
    case TILTH_OP_PROPERTY:
        return tl_ask_type(builder, a, operands[0].layer,
                           tl_schema_find(rule->schema, TL_PROPERTY, op->name), 0);
    case TILTH_OP_IS:
        return tl_ask_type(builder, a, operands[0].layer, NULL, op->name);
    case TILTH_OP_LESS:
    case TILTH_OP_LESS_EQUAL:
    case TILTH_OP_EQUAL:
        return tl_number_compare(graph, (tl_op)(TL_LESS + op->code - TILTH_OP_LESS),
                                 operands[0].number, operands[1].number);
    case TILTH_OP_AND:
    case TILTH_OP_OR:
        return tl_binary(graph, op->code == TILTH_OP_AND ? TL_AND : TL_OR, a, b);
    case TILTH_OP_NOT:
        return tl_not(graph, a);
    case TILTH_OP_AT:
        return tl_at(graph, term_of(rule, a), op->dx, op->dy);
    case TILTH_OP_SUM:
        return tl_sum(graph, term_of(rule, a), (tilth_point){op->dx, op->dy}, (int)op->b, op->c,
                      builder->has_registers);
    default:
        return op->code >= TILTH_OP_BIT_AND ? on_bits(rule, op, operands)
                                            : function_of(rule, op, operands);
    }
}

static tl_number as_stored(const Rule *rule, tilth_id name, tl_number number) {
    const tl_definition *plane = tl_schema_find_plane(rule->schema, name);
    if (plane->kind == TL_LAYER)
        return number;
    return plane->field.integer ? tl_as_field_integer(rule->graph, number)
                                : tl_plain(tl_as_float(rule->graph, number));
}

static tl_number number_of(const Rule *rule, const tilth_op *op, const Result operands[3]) {
    static const uint8_t ops[] = {
        [TILTH_OP_ADD] = TL_ADD,           [TILTH_OP_SUBTRACT] = TL_SUBTRACT,
        [TILTH_OP_MULTIPLY] = TL_MULTIPLY, [TILTH_OP_MIN] = TL_LESSER,
        [TILTH_OP_MAX] = TL_GREATER,       [TILTH_OP_NEGATE] = TL_NEGATE,
        [TILTH_OP_ABS] = TL_ABS,           [TILTH_OP_FLOOR] = TL_FLOOR};
    const tl_number a = operands[0].number, b = operands[1].number;
    tl_value fails;
    switch (op->code) {
    case TILTH_OP_ADD:
    case TILTH_OP_SUBTRACT:
    case TILTH_OP_MULTIPLY:
    case TILTH_OP_MIN:
    case TILTH_OP_MAX:
        return tl_number_binary(rule->graph, ops[op->code], a, b);
    case TILTH_OP_NEGATE:
    case TILTH_OP_ABS:
    case TILTH_OP_FLOOR:
        return tl_number_unary(rule->graph, ops[op->code], a);
    case TILTH_OP_QUOTIENT:
    case TILTH_OP_REMAINDER: {
        const tl_number result =
            tl_number_divide(rule->graph, a, b, op->code == TILTH_OP_REMAINDER, &fails);
        report_where(rule, operands[2].number.value, fails, TL_FAIL_TO_DIVIDE, op);
        return result;
    }
    case TILTH_OP_AS_STORED:
        return as_stored(rule, op->name, a);
    default:
        return tl_plain(plain_value_of(rule, op, operands));
    }
}

static void store(const Rule *rule, const tilth_op *op, tl_value when, tl_number number) {
    const uint32_t plane = tl_schema_find_plane(rule->schema, op->name)->slot;
    number = as_stored(rule, op->name, number);
    report_where(rule, when, number.wild, TL_FAIL_TO_STORE, op);
    tl_write_where(rule->builder, tl_find_use(rule->builder->pass, plane),
                   tl_binary(rule->graph, TL_AND_NOT, number.wild, when), number.value,
                   (tl_effect){.name = op->name, .source = op->source});
}

static tl_value add_integer_gift(const Rule *rule, const tilth_op *op, tl_value when,
                                 tl_number amount, tl_value earlier) {
    tl_graph *graph = rule->graph;
    tl_value fails;
    const tl_value integer = tl_as_integer(graph, amount, &fails);
    report_where(rule, when, fails, TL_FAIL_TO_GIVE, op);
    const tl_value all = tl_binary(graph, TL_INT_ADD, earlier ? earlier : tl_integer(graph, 0),
                                   tl_binary(graph, TL_AND, when, integer));
    const tl_value held = tl_as_field_integer(graph, tl_plain(all)).value;
    if (held != all)
        report_where(rule, when, tl_not(graph, tl_binary(graph, TL_INT_EQUAL, all, held)),
                     TL_FAIL_TO_SETTLE, op);
    return held;
}

/* Adds a gift to those in its direction, or lets a swap replace the earlier ones. */
static void move(const Rule *rule, const tilth_op *op, tl_value when, tl_number amount) {
    tl_graph *graph = rule->graph;
    const tl_pass *pass = rule->builder->pass;
    if (!op->dx && !op->dy)
        return;
    tl_value *all = &rule->amounts[tl_request_position(rule->schema, pass, op)];
    when = tl_binary(graph, TL_AND, when, tl_exists(rule->builder, op->dx, op->dy));
    if (op->code == TILTH_OP_SWAP) {
        const tl_value earlier = *all ? *all : tl_integer(graph, 0);
        *all = tl_select(graph, when, tl_integer(graph, 1 + tl_swap_position(pass, op)), earlier);
    } else if (tl_schema_find(rule->schema, TL_FIELD, op->name)->field.integer) {
        *all = add_integer_gift(rule, op, when, amount, *all);
    } else { /* -0 is no gift either */
        const tl_value given = tl_binary(graph, TL_AND, when, tl_as_float(graph, amount));
        *all = tl_binary(graph, TL_ADD, given, *all ? *all : tl_float(graph, 0));
    }
}

static Result expand(const Rule *rule, const tilth_op *op, const Result operands[3]) {
    const tl_value when = operands[0].number.value;
    switch (op->code) {
    case TILTH_OP_TYPE:
        return name_type(rule, op->name);
    case TILTH_OP_READ:
        return read_name(rule, op);
    case TILTH_OP_SELECT:
        return (Result){tl_number_select(rule->graph, when, operands[1].number, operands[2].number),
                        TL_MAX(operands[1].layer, operands[2].layer)};
    case TILTH_OP_STORE:
        store(rule, op, when, operands[1].number);
        return (Result){0};
    case TILTH_OP_GIVE:
    case TILTH_OP_SWAP:
        move(rule, op, when, operands[1].number);
        return (Result){0};
    case TILTH_OP_EMIT:
    case TILTH_OP_FAIL:
        report_where(rule, when, when, op->code == TILTH_OP_EMIT ? TL_EMIT : TL_FAIL_WITH_TEXT, op);
        return (Result){0};
    default:
        return (Result){number_of(rule, op, operands), 0};
    }
}

static void finish(const Rule *rule) {
    const tl_pass *pass = rule->builder->pass;
    for (uint32_t i = 0; i < pass->requests.count; i++) {
        const tl_request *request = &pass->requests.items[i];
        tl_write_where(rule->builder, tl_request_use(pass, i), tl_boolean(rule->graph, true),
                       rule->amounts[i],
                       (tl_effect){.name = rule->schema->planes.items[request->plane].name,
                                   .source = request->source});
    }
    for (int flag = 0; flag < TL_FLAGS; flag++)
        if (tl_node_of(rule->graph, rule->graph->flags[flag])->op != TL_CONSTANT)
            rule->graph->flags[flag] = tl_in_chunk(rule->builder, rule->graph->flags[flag]);
}

void tl_build_rule(const tl_builder *builder) {
    const tl_schema *schema = builder->schema;
    const tl_definition *definition = tl_schema_find(schema, TL_RULE, builder->pass->name);
    const uint32_t count = definition->rule.count;
    Result *results = tl_allocate(schema->context, count, sizeof *results);
    const Rule rule = {
        builder, builder->graph, schema,
        tl_allocate(schema->context, builder->pass->requests.count, sizeof(tl_value))};
    const bool has_room = results && rule.amounts;
    builder->graph->failed |= !has_room;
    for (uint32_t i = 0; has_room && i < count; i++) {
        const tilth_op *op = &definition->rule.ops[i];
        const uint32_t positions[] = {op->a, op->b, op->c};
        Result operands[3] = {0};
        for (uint32_t k = 0; k < tl_op_operand_count(op) && k < 3; k++)
            operands[k] = results[positions[k]];
        results[i] = expand(&rule, op, operands);
    }
    if (has_room)
        finish(&rule);
    tl_free(schema->context, rule.amounts);
    tl_free(schema->context, results);
}
