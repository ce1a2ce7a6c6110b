/* Adds nodes to a graph, with constant folding and sharing. */
#include "rules/ir/graph.h"

#include "base/hash.h"
#include "base/memory.h"

#include <string.h>

#define SIGN_BIT UINT32_C(0x80000000)

static uint32_t *bucket_of(const tl_graph *graph, const tl_node *node) {
    uint32_t mask = graph->bucket_count - 1, at = (uint32_t)tl_hash(node, sizeof *node) & mask;
    while (graph->buckets[at] &&
           memcmp(&graph->nodes.items[graph->buckets[at] - 1], node, sizeof *node) != 0)
        at = (at + 1) & mask;
    return &graph->buckets[at];
}

static bool make_room(tl_graph *graph) {
    if (graph->nodes.count < graph->bucket_count / 2)
        return true;
    tl_free(graph->context, graph->buckets);
    graph->bucket_count = TL_MAX(128, graph->bucket_count * 2);
    graph->buckets = tl_allocate(graph->context, graph->bucket_count, sizeof(uint32_t));
    if (!graph->buckets || !TL_RESERVE(graph->context, graph->nodes, graph->bucket_count / 2))
        return false;
    for (uint32_t i = 0; i < graph->nodes.count; i++)
        *bucket_of(graph, &graph->nodes.items[i]) = i + 1;
    return true;
}

static tl_value add_node(tl_graph *graph, tl_node node) {
    graph->failed = graph->failed || !make_room(graph);
    if (graph->failed)
        return 0;
    uint32_t *bucket = bucket_of(graph, &node);
    if (!*bucket) {
        graph->nodes.items[graph->nodes.count++] = node;
        *bucket = graph->nodes.count;
    }
    return *bucket - 1;
}

void tl_graph_init(tl_graph *graph, tl_context *context) {
    *graph = (tl_graph){.context = context};
    tl_bits(graph, 0);
}

void tl_graph_finish(tl_graph *graph) {
    tl_free(graph->context, graph->buckets);
    graph->buckets = NULL;
    graph->readers = tl_allocate(graph->context, graph->nodes.count, sizeof(uint32_t));
    graph->failed |= !graph->readers;
    if (graph->failed)
        return;
    for (uint32_t i = 0; i < graph->effects.count; i++) {
        graph->readers[graph->effects.items[i].when]++;
        graph->readers[graph->effects.items[i].value]++;
    }
    for (uint32_t i = graph->nodes.count; i-- > 0;) {
        const tl_node *node = &graph->nodes.items[i];
        for (int k = 0; graph->readers[i] && k < tl_operand_count(node->primitive); k++)
            graph->readers[node->operands[k]]++;
    }
}

void tl_graph_free(tl_graph *graph) {
    for (uint32_t i = 0; i < graph->tables.count; i++)
        tl_free(graph->context, graph->tables.items[i].entries);
    tl_free(graph->context, graph->tables.items);
    tl_free(graph->context, graph->nodes.items);
    tl_free(graph->context, graph->effects.items);
    tl_free(graph->context, graph->buckets);
    tl_free(graph->context, graph->readers);
}

tl_value tl_leaf(tl_graph *graph, tl_primitive primitive, uint32_t ref, int dx, int dy) {
    return add_node(
        graph, (tl_node){.primitive = primitive, .ref = ref, .dx = (int16_t)dx, .dy = (int16_t)dy});
}

tl_value tl_bits(tl_graph *graph, uint32_t bits) {
    return tl_leaf(graph, TL_CONSTANT, bits, 0, 0);
}

tl_value tl_number(tl_graph *graph, float number) {
    return tl_bits(graph, (tl_cell){.number = number}.bits);
}

bool tl_is_constant(const tl_graph *graph, tl_value value, tl_cell *constant) {
    if (graph->failed || graph->nodes.items[value].primitive != TL_CONSTANT)
        return false;
    constant->bits = graph->nodes.items[value].ref;
    return true;
}

static bool has_bits(const tl_graph *graph, tl_value value, uint32_t bits) {
    tl_cell constant;
    return tl_is_constant(graph, value, &constant) && constant.bits == bits;
}

tl_cell *tl_lookup_room(tl_graph *graph, uint32_t count) {
    tl_cell *entries = tl_allocate(graph->context, TL_MAX(count, TL_SHORT_TABLE), sizeof *entries);
    graph->failed |= !entries;
    return entries;
}

static uint32_t find_table(const tl_graph *graph, tl_lookup_table table) {
    uint32_t at = 0;
    while (at < graph->tables.count && (graph->tables.items[at].count != table.count ||
                                        memcmp(graph->tables.items[at].entries, table.entries,
                                               table.count * sizeof(tl_cell)) != 0))
        at++;
    return at;
}

tl_value tl_lookup(tl_graph *graph, tl_value type, tl_cell *entries, uint32_t count) {
    if (!entries)
        return 0;
    while (count > 1 && entries[count - 1].bits == entries[count - 2].bits)
        count--;
    tl_lookup_table table = {entries, count};
    tl_cell index = {0};
    if (count == 1 || tl_is_constant(graph, type, &index)) {
        tl_value result = tl_bits(graph, tl_lookup_get(&table, index.bits).bits);
        tl_free(graph->context, entries);
        return result;
    }
    uint32_t ref = find_table(graph, table);
    if (ref < graph->tables.count || !TL_PUSH(graph->context, graph->tables, table))
        tl_free(graph->context, entries);
    graph->failed |= ref == graph->tables.count;
    return add_node(graph, (tl_node){.primitive = TL_LOOKUP, .operands = {type}, .ref = ref});
}

static tl_cell entry_of(const tl_graph *graph, tl_value value, uint32_t index) {
    const tl_node *node = &graph->nodes.items[value];
    return node->primitive == TL_LOOKUP ? tl_lookup_get(&graph->tables.items[node->ref], index)
                                        : (tl_cell){node->ref};
}

/* What depends only on constants and on one type is worked out now, for each type. */
static bool fold(tl_graph *graph, const tl_node *node, tl_value *result) {
    tl_value type = 0;
    uint32_t count = 1;
    for (int i = 0; i < tl_operand_count(node->primitive); i++) {
        const tl_node *operand = &graph->nodes.items[node->operands[i]];
        if (operand->primitive == TL_CONSTANT)
            continue;
        if (operand->primitive != TL_LOOKUP || (type && type != operand->operands[0]))
            return false;
        type = operand->operands[0];
        count = TL_MAX(count, graph->tables.items[operand->ref].count);
    }
    tl_cell *entries = tl_lookup_room(graph, count);
    for (uint32_t i = 0; entries && i < count; i++)
        entries[i] = tl_evaluate(node->primitive, entry_of(graph, node->operands[0], i),
                                 entry_of(graph, node->operands[1], i),
                                 entry_of(graph, node->operands[2], i));
    *result = tl_lookup(graph, type, entries, count);
    return true;
}

static tl_value combine(tl_graph *graph, tl_primitive primitive, tl_value a, tl_value b,
                        tl_value c) {
    tl_node node = {.primitive = primitive, .operands = {a, b, c}};
    tl_value folded;
    if (!graph->failed && tl_is_pure(primitive) && fold(graph, &node, &folded))
        return folded;
    return add_node(graph, node);
}

tl_value tl_unary(tl_graph *graph, tl_primitive primitive, tl_value a) {
    return combine(graph, primitive, a, 0, 0);
}

static bool commutes(tl_primitive primitive) {
    return primitive == TL_ADD || primitive == TL_MULTIPLY ||
           (primitive >= TL_EQUAL && primitive <= TL_XOR);
}

/* Whether dividing by it and multiplying by its inverse are the same. */
static bool is_power_of_two(tl_cell number) {
    uint32_t exponent = (number.bits >> 23) & 0xFF;
    return (number.bits << 9) == 0 && exponent > 0 && exponent < 254;
}

/* -0 is the one number that adding 0 changes. Follows one operand, to stay cheap. */
static bool is_never_negative_zero(const tl_graph *graph, tl_value value) {
    const tl_node *node = &graph->nodes.items[value];
    while (node->primitive == TL_ADD)
        node = &graph->nodes.items[node->operands[0]];
    if (node->primitive != TL_LOOKUP)
        return node->primitive == TL_TO_FLOAT || node->primitive == TL_X || node->primitive == TL_Y;
    const tl_lookup_table *table = &graph->tables.items[node->ref];
    for (uint32_t i = 0; i < table->count; i++)
        if (table->entries[i].bits == SIGN_BIT)
            return false;
    return true;
}

tl_value tl_binary(tl_graph *graph, tl_primitive primitive, tl_value a, tl_value b) {
    tl_cell constant;
    if (commutes(primitive) && tl_is_constant(graph, a, &constant)) {
        tl_value first = b;
        b = a;
        a = first;
    }
    if (a == b && (primitive == TL_AND || primitive == TL_OR))
        return a;
    if (!tl_is_constant(graph, b, &constant))
        return combine(graph, primitive, a, b, 0);
    if (primitive == TL_DIVIDE && is_power_of_two(constant)) {
        primitive = TL_MULTIPLY;
        constant.number = 1 / constant.number;
        b = tl_bits(graph, constant.bits);
    }
    if (primitive == TL_MULTIPLY && constant.number == 1)
        return a;
    if (primitive == TL_AND && (b == 0 || constant.bits == TL_TRUE))
        return b == 0 ? b : a;
    if (primitive == TL_OR && constant.bits == TL_TRUE)
        return b;
    if (b == 0 && (primitive == TL_OR || primitive == TL_SUBTRACT))
        return a;
    if (b == 0 && primitive == TL_ADD && is_never_negative_zero(graph, a))
        return a;
    return combine(graph, primitive, a, b, 0);
}

tl_value tl_select(tl_graph *graph, tl_value condition, tl_value yes, tl_value no) {
    tl_cell constant;
    if (yes == no)
        return yes;
    if (tl_is_constant(graph, condition, &constant))
        return constant.bits ? yes : no;
    if (no == 0)
        return tl_binary(graph, TL_AND, condition, yes);
    if (has_bits(graph, yes, TL_TRUE))
        return tl_binary(graph, TL_OR, condition, no);
    return combine(graph, TL_SELECT, condition, yes, no);
}

tl_value tl_flag_where(tl_graph *graph, tl_flag flag, tl_value truth) {
    return add_node(graph, (tl_node){.primitive = TL_FLAG, .operands = {truth}, .ref = flag});
}

tl_value tl_not(tl_graph *graph, tl_value truth) {
    return tl_binary(graph, TL_XOR, truth, tl_bits(graph, TL_TRUE));
}

tl_value tl_abs(tl_graph *graph, tl_value number) {
    return tl_binary(graph, TL_AND, number, tl_bits(graph, TL_MAGNITUDE));
}

tl_value tl_negate(tl_graph *graph, tl_value number) {
    return tl_binary(graph, TL_XOR, number, tl_bits(graph, SIGN_BIT));
}

static double bound_of(const tl_graph *graph, tl_value value, int depth);

static double bound_of_cells(const tl_cell *cells, uint32_t count) {
    tl_cell greatest = {0};
    for (uint32_t i = 0; i < count; i++)
        greatest.bits = TL_MAX(greatest.bits, cells[i].bits & TL_MAGNITUDE);
    return greatest.number;
}

static double bound_of_node(const tl_graph *graph, const tl_node *node, int depth) {
    double operands[3] = {0};
    for (int i = node->primitive == TL_SELECT; i < tl_operand_count(node->primitive); i++)
        operands[i] = bound_of(graph, node->operands[i], depth - 1);
    switch (node->primitive) {
    case TL_CONSTANT:
        return bound_of_cells(&(tl_cell){node->ref}, 1);
    case TL_LOOKUP:
        return bound_of_cells(graph->tables.items[node->ref].entries,
                              graph->tables.items[node->ref].count);
    case TL_X:
    case TL_Y:
    case TL_TO_FLOAT:
        return 0x1p31;
    case TL_RANDOM:
        return 1;
    case TL_FLOOR:
        return operands[0] + 1;
    case TL_ADD:
    case TL_SUBTRACT:
    case TL_LESSER:
    case TL_GREATER:
    case TL_SELECT:
        return operands[0] + operands[1] + operands[2];
    case TL_MULTIPLY:
        return operands[0] * operands[1];
    case TL_AND: /* Clearing bits makes no float larger. */
        return fmin(operands[0], operands[1]);
    default:
        return INFINITY;
    }
}

/* No tile's magnitude is above this, but for rounding; infinite if unknown, or if it could be NaN.
 * A bound counts only while it is so far from overflow that rounding cannot matter. */
static double bound_of(const tl_graph *graph, tl_value value, int depth) {
    double bound = depth > 0 ? bound_of_node(graph, &graph->nodes.items[value], depth) : INFINITY;
    return bound < 1e30 ? bound : INFINITY;
}

bool tl_is_always_finite(const tl_graph *graph, tl_value number) {
    enum { DEPTH = 8 }; /* Shared nodes are visited again, so the work can double with each. */
    return !graph->failed && bound_of(graph, number, DEPTH) < INFINITY;
}
