/* A rule as a graph of primitives. Nodes are simplified as they are made, in ways that keep every
 * bit, and equal nodes are shared. Operands come before the nodes that use them. */
#ifndef TILTH_RULES_IR_GRAPH_H
#define TILTH_RULES_IR_GRAPH_H

#include "base/context.h"
#include "rules/ir/primitives.h"

/* A position in the graph. Node 0 is the constant 0, which is also false and no type. */
typedef uint32_t tl_value;

typedef struct tl_node {
    tl_primitive primitive;
    tl_value operands[3];
    uint32_t ref;
    int16_t dx, dy;
} tl_node;

/* A cell for each type of a layer. Types past the last entry share it. There are always at least
 * TL_SHORT_TABLE cells to read. */
typedef struct tl_lookup_table {
    tl_cell *entries;
    uint32_t count;
} tl_lookup_table;

enum { TL_SHORT_TABLE = 32 };

static inline tl_cell tl_lookup_get(const tl_lookup_table *table, uint32_t index) {
    return table->entries[index < table->count ? index : table->count - 1];
}

typedef enum tl_effect_kind {
    TL_EMIT,
    TL_FAIL_WITH_TEXT,
    TL_FAIL_TO_STORE,
    TL_FAIL_TO_GIVE,   /* a fraction of an integer field */
    TL_FAIL_TO_SETTLE, /* a gift that overflows */
    TL_STORE
} tl_effect_kind;

typedef struct tl_effect {
    tl_effect_kind kind;
    tl_value when, value;
    uint32_t use, limit; /* of a store: where to, and the plane's limit */
    tilth_id name, source;
} tl_effect;

typedef struct tl_graph {
    tl_context *context;
    TL_ARRAY(tl_node) nodes;
    TL_ARRAY(tl_lookup_table) tables;
    TL_ARRAY(tl_effect) effects;
    uint32_t *buckets, bucket_count;
    uint32_t *readers; /* after tl_graph_finish: how often each node is needed */
    bool failed;       /* memory ran out, and every node since is node 0 */
} tl_graph;

void tl_graph_init(tl_graph *graph, tl_context *context);
void tl_graph_finish(tl_graph *graph);
void tl_graph_free(tl_graph *graph);

tl_value tl_leaf(tl_graph *graph, tl_primitive primitive, uint32_t ref, int dx, int dy);
tl_value tl_bits(tl_graph *graph, uint32_t bits);
tl_value tl_number(tl_graph *graph, float number);
tl_value tl_unary(tl_graph *graph, tl_primitive primitive, tl_value a);
tl_value tl_binary(tl_graph *graph, tl_primitive primitive, tl_value a, tl_value b);
tl_value tl_select(tl_graph *graph, tl_value condition, tl_value yes, tl_value no);
tl_value tl_not(tl_graph *graph, tl_value truth);
tl_value tl_flag_where(tl_graph *graph, tl_flag flag, tl_value truth);
tl_value tl_abs(tl_graph *graph, tl_value number);
tl_value tl_negate(tl_graph *graph, tl_value number);

/* Room for a table's entries, which tl_lookup then takes over; NULL without memory. */
tl_cell *tl_lookup_room(tl_graph *graph, uint32_t count);
tl_value tl_lookup(tl_graph *graph, tl_value type, tl_cell *entries, uint32_t count);

bool tl_is_constant(const tl_graph *graph, tl_value value, tl_cell *constant);

/* True only if the number is neither NaN nor infinite in any tile of any world. */
bool tl_is_always_finite(const tl_graph *graph, tl_value number);

#endif
