/* Adds nodes to a graph, with constant folding and sharing. */
#include "rules/ir/graph.h"

#include "base/hash.h"

#include <stddef.h>

#define KEY_BYTES offsetof(tl_node, range)

static uint32_t *bucket_of(const tl_graph *graph, const tl_node *node) {
    uint32_t mask = graph->bucket_count - 1, at = (uint32_t)tl_hash(node, KEY_BYTES) & mask;
    while (graph->buckets[at] &&
           memcmp(&graph->nodes.items[graph->buckets[at] - 1], node, KEY_BYTES) != 0)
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

static unsigned facts_of_constant(int64_t bits) {
    const float number = tl_float_of(bits);
    return (isnan(number) ? 0U : TL_NEVER_NAN) | (isinf(number) ? 0U : TL_NEVER_INFINITE) |
           (number < 0 ? 0U : TL_NEVER_NEGATIVE) |
           (bits == INT32_MIN ? 0U : TL_NEVER_NEGATIVE_ZERO) | (number == 0 ? 0U : TL_NEVER_ZERO);
}

/* Of a float, from those of its operands. */
static unsigned facts_of(const tl_graph *graph, const tl_node *node) {
    const tl_node *all = graph->nodes.items;
    const unsigned a = all[node->operands[0]].facts, b = all[node->operands[1]].facts;
    const unsigned finite_term = (a | b) & TL_NEVER_INFINITE ? a & b & TL_NEVER_NAN : 0;
    unsigned facts = ~0U;
    switch (node->op) {
    case TL_CONSTANT:
        return facts_of_constant(node->n);
    case TL_LOOKUP:
        for (uint32_t i = 0; i < graph->tables.items[node->n].count; i++)
            facts &= facts_of_constant(graph->tables.items[node->n].entries[i]);
        return facts;
    case TL_AT:
        return a;
    case TL_SELECT:
        return b & all[node->operands[2]].facts;
    case TL_ADD:
        return finite_term |
               (a & b & TL_NEVER_NEGATIVE ? a & b & (TL_NEVER_NAN | TL_NEVER_NEGATIVE) : 0) |
               ((a | b) & TL_NEVER_NEGATIVE_ZERO);
    case TL_SUBTRACT:
        return finite_term |
               (b & TL_NEVER_ZERO ? TL_NEVER_NEGATIVE_ZERO : a & TL_NEVER_NEGATIVE_ZERO);
    case TL_MULTIPLY:
        return b & TL_NEVER_INFINITE && (a & TL_NEVER_INFINITE || b & TL_NEVER_ZERO)
                   ? a & b & TL_NEVER_NAN
                   : 0;
    case TL_POSITIVE_PART:
        return TL_NEVER_NAN | TL_NEVER_NEGATIVE | TL_NEVER_NEGATIVE_ZERO;
    case TL_FLOOR:
        return a & ~(unsigned)TL_NEVER_ZERO;
    case TL_TO_FLOAT:
    case TL_LONG_TO_FLOAT:
        return TL_FINITE | TL_NEVER_NEGATIVE_ZERO;
    default:
        return 0;
    }
}

static tl_value add_node(tl_graph *graph, tl_node node) {
    if (node.type != TL_FLOAT && node.range.low == node.range.high)
        node = (tl_node){TL_CONSTANT, node.type, .n = node.range.low, .range = node.range};
    graph->failed = graph->failed || !make_room(graph);
    if (graph->failed)
        return 0;
    uint32_t *bucket = bucket_of(graph, &node);
    if (!*bucket) {
        node.facts = node.type == TL_FLOAT ? (uint8_t)facts_of(graph, &node) : 0;
        graph->nodes.items[graph->nodes.count++] = node;
        *bucket = graph->nodes.count;
    }
    return *bucket - 1;
}

void tl_graph_init(tl_graph *graph, tl_context *context) {
    *graph = (tl_graph){.context = context};
    tl_boolean(graph, false);
}

void tl_lookup_tables_free(tl_context *context, tl_lookup_tables *tables) {
    for (uint32_t i = 0; i < tables->count; i++)
        tl_free(context, tables->items[i].entries);
    tl_free(context, tables->items);
}

void tl_graph_free(tl_graph *graph) {
    tl_lookup_tables_free(graph->context, &graph->tables);
    tl_free(graph->context, graph->nodes.items);
    tl_free(graph->context, graph->effects.items);
    tl_free(graph->context, graph->buckets);
}

const tl_node *tl_node_of(const tl_graph *graph, tl_value value) {
    static const tl_node nothing = {TL_CONSTANT, .type = TL_BOOLEAN};
    return graph->failed ? &nothing : &graph->nodes.items[value];
}

tl_value tl_constant(tl_graph *graph, tl_type type, int64_t constant) {
    return add_node(graph, (tl_node){TL_CONSTANT, (uint8_t)type, .n = constant,
                                     .range = tl_range_of_constant(type, constant)});
}

tl_value tl_leaf(tl_graph *graph, tl_op op, tl_type type, uint32_t n, tl_range range) {
    return add_node(graph, (tl_node){(uint8_t)op, (uint8_t)type, .n = n, .range = range});
}

bool tl_is_constant(const tl_graph *graph, tl_value value, int64_t *constant) {
    const tl_node *node = tl_node_of(graph, value);
    *constant = node->n;
    return node->op == TL_CONSTANT;
}

static bool has_bits(const tl_graph *graph, tl_value value, int64_t bits) {
    int64_t constant;
    return tl_is_constant(graph, value, &constant) && constant == bits;
}

tl_value tl_bounded(tl_graph *graph, tl_value value, tl_range range) {
    tl_range *own = graph->failed ? &range : &graph->nodes.items[value].range;
    *own = (tl_range){TL_MAX(own->low, range.low), TL_MIN(own->high, range.high)};
    return value;
}

tl_value tl_finite(tl_graph *graph, tl_value value) {
    if (!graph->failed)
        graph->nodes.items[value].facts |= TL_FINITE;
    return value;
}

tl_value tl_at(tl_graph *graph, tl_value value, int dx, int dy) {
    const tl_node *node = tl_node_of(graph, value);
    if (node->op == TL_AT)
        return tl_at(graph, node->operands[0], dx + node->dx, dy + node->dy);
    if (node->op == TL_CONSTANT || (dx == 0 && dy == 0))
        return value;
    return add_node(
        graph, (tl_node){TL_AT, node->type, (int8_t)dx, (int8_t)dy, {value}, .range = node->range});
}

/* ---- Tables ---- */

int64_t *tl_lookup_room(tl_graph *graph, uint32_t count) {
    int64_t *entries = tl_allocate(graph->context, count, sizeof *entries);
    graph->failed |= !entries;
    return entries;
}

/* Takes the table over, and gives its position or that of an equal one. */
static uint32_t keep_table(tl_graph *graph, tl_lookup_table table) {
    uint32_t at = 0;
    while (at < graph->tables.count && (graph->tables.items[at].count != table.count ||
                                        memcmp(graph->tables.items[at].entries, table.entries,
                                               table.count * sizeof *table.entries) != 0))
        at++;
    if (at < graph->tables.count || !TL_PUSH(graph->context, graph->tables, table))
        tl_free(graph->context, table.entries);
    graph->failed |= at == graph->tables.count;
    return at;
}

tl_value tl_lookup(tl_graph *graph, tl_type type, tl_value index, int64_t *entries,
                   uint32_t count) {
    if (!entries)
        return 0;
    while (count > 1 && entries[count - 1] == entries[count - 2])
        count--;
    const tl_lookup_table table = {entries, count};
    int64_t known = 0;
    if (count == 1 || tl_is_constant(graph, index, &known)) {
        tl_value result = tl_constant(graph, type, tl_lookup_get(&table, (uint64_t)known));
        tl_free(graph->context, entries);
        return result;
    }
    tl_node node = {TL_LOOKUP, (uint8_t)type, .range = tl_range_of_constant(type, entries[0])};
    for (uint32_t i = 1; i < count; i++)
        node.range = tl_hull(node.range, tl_range_of_constant(type, entries[i]));
    node.n = keep_table(graph, table);
    if (tl_node_of(graph, index)->op == TL_AT) {
        node.operands[0] = tl_node_of(graph, index)->operands[0];
        node.operands[1] = add_node(graph, node);
    }
    node.operands[0] = index;
    return add_node(graph, node);
}

static int64_t entry_of(const tl_graph *graph, tl_value value, uint32_t index) {
    const tl_node *node = &graph->nodes.items[value];
    return node->op == TL_LOOKUP ? tl_lookup_get(&graph->tables.items[node->n], index) : node->n;
}

/* What depends only on constants and on one type is worked out now, for each type. */
static bool fold(tl_graph *graph, const tl_node *node, tl_value *result) {
    tl_value index = 0;
    uint32_t count = 1;
    for (int i = 0; i < tl_operand_count(node->op); i++) {
        const tl_node *operand = &graph->nodes.items[node->operands[i]];
        if (operand->op == TL_CONSTANT)
            continue;
        if (operand->op != TL_LOOKUP || (index && index != operand->operands[0]))
            return false;
        index = operand->operands[0];
        count = TL_MAX(count, graph->tables.items[operand->n].count);
    }
    int64_t *entries = tl_lookup_room(graph, count);
    for (uint32_t i = 0; entries && i < count; i++)
        entries[i] = tl_evaluate(node->op, entry_of(graph, node->operands[0], i),
                                 entry_of(graph, node->operands[1], i),
                                 entry_of(graph, node->operands[2], i), node->n);
    *result = tl_lookup(graph, node->type, index, entries, count);
    return true;
}

/* ---- Ops ---- */

static tl_value combine(tl_graph *graph, tl_node node) {
    const tl_op_info *info = tl_op_info_of(node.op);
    tl_range ranges[3];
    for (int i = 0; i < 3; i++)
        ranges[i] = tl_range_of(graph, node.operands[i]);
    if (tl_has_formula(node.op)) {
        node.type = (uint8_t)(info->flags & TL_TESTS ? TL_BOOLEAN
                              : info->flags & TL_COPIES
                                  ? tl_type_of(graph, node.operands[info->operands - 1])
                              : info->to == 'F' ? TL_FLOAT
                                                : TL_INTEGER);
        node.range = tl_range_of_op(node.op, ranges, node.n,
                                    tl_type_of(graph, node.operands[0]) == TL_BOOLEAN);
    } else {
        node.type = node.op == TL_AS_BITS ? TL_INTEGER : TL_FLOAT;
        node.range = node.op == TL_RANDOM ? (tl_range){0, 1}
                                          : tl_range_of_size(node.op == TL_AS_BITS ? 4 : 8);
    }
    tl_value folded;
    if (!graph->failed && node.op != TL_RANDOM && fold(graph, &node, &folded))
        return folded;
    return add_node(graph, node);
}

tl_value tl_unary(tl_graph *graph, tl_op op, tl_value a) {
    return combine(graph, (tl_node){(uint8_t)op, .operands = {a}});
}

tl_value tl_shift(tl_graph *graph, tl_op op, tl_value a, int64_t count) {
    if (op == TL_SHIFT_RIGHT)
        count = TL_MIN(count, 8 * tl_size_of_range(tl_range_of(graph, a)) - 1);
    return count == 0 ? a : combine(graph, (tl_node){(uint8_t)op, .operands = {a}, .n = count});
}

/* Whether dividing by it and multiplying by its inverse are the same. */
static bool is_power_of_two(int64_t bits) {
    const int64_t exponent = (bits >> 23) & 0xFF;
    return (bits & 0x7FFFFF) == 0 && exponent > 0 && exponent < 254;
}

static bool is_known(const tl_graph *graph, tl_value value, unsigned facts) {
    return (tl_node_of(graph, value)->facts & facts) == facts;
}

/* max(a, 0), where a is never NaN and either is never -0 or has a sign that makes no difference.
 * It is then a comparison of integers, which takes less time. */
static tl_value positive_part(tl_graph *graph, tl_value maximum) {
    const tl_node *node = tl_node_of(graph, maximum);
    return node->op == TL_GREATER && has_bits(graph, node->operands[1], 0) &&
                   is_known(graph, node->operands[0], TL_NEVER_NAN)
               ? tl_unary(graph, TL_POSITIVE_PART, node->operands[0])
               : maximum;
}

/* Whether `a OP constant` is a. */
static bool is_neutral(const tl_graph *graph, tl_op op, tl_value a, int64_t constant) {
    if (op == TL_MULTIPLY || op == TL_INT_MULTIPLY || op == TL_INT_DIVIDE)
        return constant == (op == TL_MULTIPLY ? tl_bits_of(1) : 1);
    if (op == TL_AND)
        return constant == -1 && tl_type_of(graph, a) == TL_INTEGER;
    return constant == 0 &&
           (op == TL_OR || op == TL_XOR || op == TL_SUBTRACT || op == TL_INT_ADD ||
            op == TL_INT_SUBTRACT || (op == TL_ADD && is_known(graph, a, TL_NEVER_NEGATIVE_ZERO)));
}

/* The truth that this one denies, or 0. */
static tl_value denied_by(const tl_graph *graph, tl_value truth) {
    const tl_node *node = tl_node_of(graph, truth);
    return node->op == TL_XOR && node->type == TL_BOOLEAN && has_bits(graph, node->operands[1], -1)
               ? node->operands[0]
               : 0;
}

/* b where a holds, or with `denies` where it does not; else 0. */
static tl_value mask(tl_graph *graph, tl_value a, tl_value b, bool denies) {
    const tl_type type = tl_type_of(graph, b);
    int64_t known;
    if (tl_is_constant(graph, a, &known) || a == b)
        return (a == b || known) != denies ? b : tl_constant(graph, type, 0);
    if (denied_by(graph, a))
        return mask(graph, denied_by(graph, a), b, !denies);
    if (has_bits(graph, b, 0))
        return b;
    if (type == TL_BOOLEAN && has_bits(graph, b, -1))
        return denies ? tl_not(graph, a) : a;
    if (denied_by(graph, b))
        return denies ? tl_not(graph, tl_binary(graph, TL_OR, a, denied_by(graph, b)))
                      : mask(graph, denied_by(graph, b), a, true);
    return combine(graph, (tl_node){denies ? TL_AND_NOT : TL_AND, .operands = {a, b}});
}

tl_value tl_binary(tl_graph *graph, tl_op op, tl_value a, tl_value b) {
    int64_t constant;
    if ((op == TL_AND || op == TL_AND_NOT) && tl_type_of(graph, a) == TL_BOOLEAN)
        return mask(graph, a, b, op == TL_AND_NOT);
    if (tl_op_info_of(op)->flags & TL_COMMUTES && tl_is_constant(graph, a, &constant) &&
        !tl_is_constant(graph, b, &constant))
        return tl_binary(graph, op, b, a);
    /* The sign of a 0 shows in a sum only if the other term is -0. */
    if (op == TL_ADD && is_known(graph, b, TL_NEVER_NEGATIVE_ZERO))
        a = positive_part(graph, a);
    if (op == TL_ADD && is_known(graph, a, TL_NEVER_NEGATIVE_ZERO))
        b = positive_part(graph, b);
    if (op == TL_GREATER && has_bits(graph, a, 0) && is_known(graph, b, TL_NEVER_NAN))
        return tl_unary(graph, TL_POSITIVE_PART, b);
    if (op == TL_GREATER && is_known(graph, a, TL_NEVER_NEGATIVE_ZERO))
        return positive_part(graph, combine(graph, (tl_node){TL_GREATER, .operands = {a, b}}));
    const tl_range first = tl_range_of(graph, a), second = tl_range_of(graph, b);
    if ((op == TL_INT_LESSER || op == TL_INT_GREATER) &&
        (first.high <= second.low || second.high <= first.low))
        return (first.high <= second.low) == (op == TL_INT_LESSER) ? a : b;
    if (op == TL_RANDOM && a == 0)
        return tl_float(graph, 0);
    if (op == TL_OR && a == b)
        return a;
    if (!tl_is_constant(graph, b, &constant))
        return combine(graph, (tl_node){(uint8_t)op, .operands = {a, b}});
    if (op == TL_DIVIDE && is_power_of_two(constant))
        return tl_binary(graph, TL_MULTIPLY, a, tl_float(graph, 1 / tl_float_of(constant)));
    if ((op == TL_LESS || op == TL_LESS_EQUAL) && tl_is_bounded(first) &&
        tl_float_of(constant) >= 0x1p63F)
        return tl_boolean(graph, true);
    if (op == TL_OR && constant == -1)
        return b;
    return is_neutral(graph, op, a, constant)
               ? a
               : combine(graph, (tl_node){(uint8_t)op, .operands = {a, b}});
}

tl_value tl_not(tl_graph *graph, tl_value truth) {
    const tl_value denied = denied_by(graph, truth);
    return denied ? denied : tl_binary(graph, TL_XOR, truth, tl_boolean(graph, true));
}

tl_value tl_select(tl_graph *graph, tl_value condition, tl_value yes, tl_value no) {
    int64_t constant;
    if (yes == no)
        return yes;
    if (tl_is_constant(graph, condition, &constant))
        return constant ? yes : no;
    if (denied_by(graph, condition))
        return tl_select(graph, denied_by(graph, condition), no, yes);
    if (has_bits(graph, no, 0) || has_bits(graph, yes, 0))
        return has_bits(graph, no, 0) ? mask(graph, condition, yes, false)
                                      : mask(graph, condition, no, true);
    if (tl_type_of(graph, yes) == TL_BOOLEAN && has_bits(graph, yes, -1))
        return tl_binary(graph, TL_OR, condition, no);
    return combine(graph, (tl_node){TL_SELECT, .operands = {condition, yes, no}});
}

void tl_add_effect(tl_graph *graph, tl_effect effect) {
    if (effect.value != effect.old)
        graph->failed |= !TL_PUSH(graph->context, graph->effects, effect);
}
