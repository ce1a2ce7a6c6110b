/* A rule as a graph of typed ops, each with the range of its value. Nodes are simplified as they
 * are made, in ways that keep every bit, and equal nodes are shared. Operands come before the nodes
 * that use them. */
#ifndef TILTH_RULES_IR_GRAPH_H
#define TILTH_RULES_IR_GRAPH_H

#include "base/context.h"
#include "rules/ir/ranges.h"

/* A position in the graph. Node 0 is the constant false. */
typedef uint32_t tl_value;

/* What is known of a float in every tile, even if its range is unbounded. */
enum {
    TL_NEVER_NAN = 1,
    TL_NEVER_INFINITE = 2,
    TL_FINITE = TL_NEVER_NAN | TL_NEVER_INFINITE,
    TL_NEVER_NEGATIVE = 4,
    TL_NEVER_NEGATIVE_ZERO = 8,
    TL_NEVER_ZERO = 16
};

typedef struct tl_node {
    uint8_t op, type;
    int8_t dx, dy;
    /* A LOOKUP of a neighbor's type also has, as its second, the same of the tile's own. */
    tl_value operands[3];
    int64_t n;      /* a constant's value, or what the op's row in the table says */
    tl_range range; /* this and the next are not part of what makes two nodes equal */
    uint8_t facts;
} tl_node;

/* A value for each type of a layer. Types past the last entry share it. */
typedef struct tl_lookup_table {
    int64_t *entries;
    uint32_t count;
} tl_lookup_table;

static inline int64_t tl_lookup_get(const tl_lookup_table *table, uint64_t index) {
    return table->entries[index < table->count ? index : table->count - 1];
}

/* What a pass found out about a chunk. */
typedef enum tl_flag { TL_STAYS_AWAKE, TL_READS_VARIABLES, TL_FLAGS } tl_flag;

typedef enum tl_effect_kind {
    TL_EMIT,
    TL_FAIL_WITH_TEXT,
    TL_FAIL_TO_STORE,
    TL_FAIL_TO_DIVIDE,
    TL_FAIL_TO_TAKE_BITS,
    TL_FAIL_TO_GIVE,   /* a fraction of an integer field */
    TL_FAIL_TO_SETTLE, /* a gift that overflows */
    TL_WRITE
} tl_effect_kind;

/* A write puts `value` in the place of `old`. Any other effect happens where `value` holds. */
typedef struct tl_effect {
    tl_effect_kind kind;
    tl_value value, old;
    uint32_t use;
    uint32_t limit; /* a float above this magnitude is not written, but is a fault; 0 for none */
    tilth_id name, source;
} tl_effect;

typedef TL_ARRAY(tl_lookup_table) tl_lookup_tables;
typedef TL_ARRAY(tl_effect) tl_effects;

typedef struct tl_graph {
    tl_context *context;
    TL_ARRAY(tl_node) nodes;
    tl_lookup_tables tables;
    tl_effects effects;
    tl_value flags[TL_FLAGS]; /* where each is set */
    uint32_t *buckets, bucket_count;
    bool failed; /* memory ran out, and every node since is node 0 */
} tl_graph;

void tl_graph_init(tl_graph *graph, tl_context *context);
void tl_graph_free(tl_graph *graph);
void tl_lookup_tables_free(tl_context *context, tl_lookup_tables *tables);

/* Valid until the next node is made. */
const tl_node *tl_node_of(const tl_graph *graph, tl_value value);

static inline tl_type tl_type_of(const tl_graph *graph, tl_value value) {
    return (tl_type)tl_node_of(graph, value)->type;
}

static inline tl_range tl_range_of(const tl_graph *graph, tl_value value) {
    return tl_node_of(graph, value)->range;
}

bool tl_is_constant(const tl_graph *graph, tl_value value, int64_t *constant);

tl_value tl_constant(tl_graph *graph, tl_type type, int64_t constant);
tl_value tl_leaf(tl_graph *graph, tl_op op, tl_type type, uint32_t n, tl_range range);

static inline tl_value tl_boolean(tl_graph *graph, bool holds) {
    return tl_constant(graph, TL_BOOLEAN, -(int64_t)holds);
}

static inline tl_value tl_integer(tl_graph *graph, int64_t integer) {
    return tl_constant(graph, TL_INTEGER, integer);
}

static inline tl_value tl_float(tl_graph *graph, float number) {
    return tl_constant(graph, TL_FLOAT, tl_bits_of(number));
}

/* These take an op that has a formula, or AS_BITS, AS_FLOAT or RANDOM. */
tl_value tl_unary(tl_graph *graph, tl_op op, tl_value a);
tl_value tl_binary(tl_graph *graph, tl_op op, tl_value a, tl_value b);
tl_value tl_shift(tl_graph *graph, tl_op op, tl_value a, int64_t count);

tl_value tl_select(tl_graph *graph, tl_value condition, tl_value yes, tl_value no);
tl_value tl_not(tl_graph *graph, tl_value truth);

/* The value must follow from cells, EXISTS and PLACE alone. */
tl_value tl_at(tl_graph *graph, tl_value value, int dx, int dy);

/* Tells the graph what holds of an integer in every tile. Gives the value. */
tl_value tl_bounded(tl_graph *graph, tl_value value, tl_range range);

/* The same of a float that is never infinite or NaN. */
tl_value tl_finite(tl_graph *graph, tl_value value);

/* Room for a table's entries, which tl_lookup then takes over; NULL without memory. */
int64_t *tl_lookup_room(tl_graph *graph, uint32_t count);
tl_value tl_lookup(tl_graph *graph, tl_type type, tl_value index, int64_t *entries, uint32_t count);

/* Drops one that can never happen. */
void tl_add_effect(tl_graph *graph, tl_effect effect);

#endif
