/* Floats are added in the one order that the manual states. Integers take whichever is fastest. */
#include "rules/ir/sums.h"

#include "rules/ir/needs.h"

#include <stdlib.h>

/* Whether a term is `match` for one type, and 0 for the others. */
static bool is_one_type(const tl_graph *graph, tl_value term, int match) {
    const tl_node *node = tl_node_of(graph, term);
    if (node->op != TL_LOOKUP || node->type != TL_INTEGER ||
        node->range.low + node->range.high != match)
        return false;
    const tl_lookup_table *table = &graph->tables.items[node->n];
    return table->entries[table->count - 1] == 0 && tl_count_exceptions(table) == 1;
}

/* A term that is only a comparison is worked out again at each offset, and needs no window. */
static tl_value term_at(tl_graph *graph, tl_value term, int dx, int dy) {
    if (!is_one_type(graph, term, -1))
        return tl_at(graph, term, dx, dy);
    const tl_node node = *tl_node_of(graph, term);
    const tl_lookup_table table = graph->tables.items[node.n];
    int64_t *entries = tl_lookup_room(graph, table.count);
    if (entries)
        memcpy(entries, table.entries, table.count * sizeof *entries);
    return tl_lookup(graph, TL_INTEGER, tl_at(graph, node.operands[0], dx, dy), entries,
                     table.count);
}

/* A total of 0 is one that has no terms yet. */
static tl_value plus(tl_graph *graph, tl_value total, tl_value term) {
    if (!total)
        return term;
    return tl_binary(graph, tl_type_of(graph, term) == TL_FLOAT ? TL_ADD : TL_INT_ADD, total, term);
}

/* Adds, one by one, the terms of `count` tiles that lie `step` apart. */
static tl_value add_line(tl_graph *graph, tl_value total, tl_value term, tilth_point first,
                         tilth_point step, int count) {
    for (int i = 0; i < count; i++)
        total =
            plus(graph, total, term_at(graph, term, first.x + i * step.x, first.y + i * step.y));
    return total;
}

/* A row's sum. Unless it is short, it is made for every tile, as the start of all longer ones. */
static tl_value row_from(tl_graph *graph, tl_value term, tilth_point first, int count,
                         bool shares) {
    const tilth_point east = {1, 0};
    if (!shares || count < 3)
        return add_line(graph, 0, term, first, east, count);
    return tl_at(graph, add_line(graph, 0, term, (tilth_point){0, 0}, east, count), first.x,
                 first.y);
}

static int half_width(int radius, int dy, uint32_t shape) {
    int half = shape == TILTH_SHAPE_DIAMOND ? radius - abs(dy) : radius;
    while (shape == TILTH_SHAPE_DISC && half * half + dy * dy > radius * radius)
        half--;
    return half;
}

static tl_value sum_of_rows(tl_graph *graph, tl_value term, tilth_point center, int radius,
                            uint32_t shape) {
    tl_value total = 0;
    for (int dy = -radius; dy <= radius; dy++) {
        const int half = half_width(radius, dy, shape);
        const tilth_point first = {center.x - half, center.y + dy};
        const int count = dy ? 2 * half + 1 : half;
        /* The rows of a square are all alike, so their sums are needed only above and below. */
        const bool is_upright = dy && shape == TILTH_SHAPE_SQUARE;
        tl_value row = row_from(graph, term, (tilth_point){first.x, is_upright ? 0 : first.y},
                                count, !is_upright && dy && radius > 1);
        row = is_upright ? tl_at(graph, row, 0, first.y) : row;
        if (dy == 0)
            row = add_line(graph, row, term, (tilth_point){center.x + 1, center.y},
                           (tilth_point){1, 0}, half);
        total = plus(graph, total, row);
    }
    return total;
}

/* The integers along a line through a tile, in blocks if it is long. Three times 33 fits a byte. */
static tl_value line_through(tl_graph *graph, tl_value term, tilth_point at, tilth_point step,
                             int radius, int block) {
    const int count = 2 * radius + 1, blocks = count < 9 ? 0 : count / block;
    const tilth_point first = {at.x - radius * step.x, at.y - radius * step.y};
    const tl_value part = blocks ? add_line(graph, 0, term, (tilth_point){0, 0}, step, block) : 0;
    const tl_value total =
        add_line(graph, 0, part, first, (tilth_point){block * step.x, block * step.y}, blocks);
    const int done = blocks * block;
    return add_line(graph, total, term,
                    (tilth_point){first.x + done * step.x, first.y + done * step.y}, step,
                    count - done);
}

static tl_value sum_of_square(tl_graph *graph, tl_value term, tilth_point center, int radius) {
    const tl_value row =
        line_through(graph, term, (tilth_point){center.x, 0}, (tilth_point){1, 0}, radius, 3);
    return line_through(graph, row, (tilth_point){0, center.y}, (tilth_point){0, 1}, radius,
                        radius < 10 ? 3 : 6);
}

/* Adds up what comparisons give, which is -1 for each match. */
static tl_value count_neighbors(tl_graph *graph, tl_value term, tilth_point center, int radius,
                                uint32_t shape) {
    const tl_value zero = tl_integer(graph, 0),
                   test = tl_binary(graph, TL_INT_SUBTRACT, zero, term);
    if (shape != TILTH_SHAPE_SQUARE)
        return tl_binary(graph, TL_INT_SUBTRACT, zero, sum_of_rows(graph, test, center, 1, shape));
    const tl_value all = sum_of_square(graph, test, center, radius);
    return tl_bounded(
        graph, tl_binary(graph, TL_INT_SUBTRACT, term_at(graph, test, center.x, center.y), all),
        (tl_range){0, (int64_t)4 * radius * (radius + 1)});
}

tl_value tl_sum(tl_graph *graph, tl_value term, tilth_point center, int radius, uint32_t shape,
                bool has_registers) {
    const tl_type type = tl_type_of(graph, term);
    if (radius == 0)
        return tl_constant(graph, type, 0);
    if (type == TL_FLOAT) /* Adding 0 turns -0 into the 0 that a loop would give. */
        return plus(graph, sum_of_rows(graph, term, center, radius, shape), tl_float(graph, 0));
    /* Testing each type a few times in registers is cheaper than a window of the tests. */
    if (has_registers && (radius == 1 || shape == TILTH_SHAPE_SQUARE) &&
        is_one_type(graph, term, 1))
        return count_neighbors(graph, term, center, radius, shape);
    if (shape != TILTH_SHAPE_SQUARE || radius == 1)
        return sum_of_rows(graph, term, center, radius, shape);
    const tl_value all = sum_of_square(graph, term, center, radius);
    return tl_binary(graph, TL_INT_SUBTRACT, all, tl_at(graph, term, center.x, center.y));
}
