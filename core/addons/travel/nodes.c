/* Allocates a search's nodes, and links them across blocks. */
#include "addons/travel/nodes.h"

#include <string.h>

void tl_nodes_start(tl_nodes *nodes, const tl_query *query) {
    nodes->query = query;
    nodes->search++;
    nodes->out_of_memory = false;
    nodes->all.count = 0;
}

/* Cached blocks remember the number of their last search, so that counter is kept. */
void tl_nodes_free(tl_context *context, tl_nodes *nodes) {
    tl_free(context, nodes->all.items);
    tl_free(context, nodes->marks.items);
    *nodes = (tl_nodes){.search = nodes->search};
}

/* A search spends much of its time on cache misses for costs, most of which lie between its ends.
 * Prefetching those all at once overlaps the misses. */
static void prefetch_costs(const tl_query *query, const tl_node_block *node_block) {
    enum { MARGIN = 2, LINE = 16 };
    tilth_point from = query->from, to = query->to, corner = node_block->corner;
    int32_t west = TL_MAX(TL_MIN(from.x, to.x) - MARGIN - corner.x, 0);
    int32_t east = TL_MIN(TL_MAX(from.x, to.x) + MARGIN - corner.x, TL_ROW - 1);
    int32_t south = TL_MIN(TL_MAX(from.y, to.y) + MARGIN - corner.y, TL_ROW - 1);
    for (int32_t y = TL_MAX(TL_MIN(from.y, to.y) - MARGIN - corner.y, 0); y <= south; y++)
        for (int32_t x = west - west % LINE; x <= east; x += LINE)
            TL_PREFETCH(node_block->costs + y * TL_ROW + x);
}

static uint32_t cell_of(tilth_point tile) {
    return (uint32_t)tile.y % TL_ROW * TL_ROW + (uint32_t)tile.x % TL_ROW;
}

static bool add_node_block(tl_nodes *nodes, tilth_point corner, tl_cost_block *cached) {
    const tl_query *query = nodes->query;
    tl_context *context = query->costs->map->schema->context;
    uint64_t node_count = ((uint64_t)nodes->all.count + 1) * TL_PLANE_CELLS;
    if (!TL_RESERVE(context, nodes->all, nodes->all.count + 1) ||
        !TL_RESERVE(context, nodes->marks, node_count))
        return false;
    while (nodes->marks.count < node_count)
        nodes->marks.items[nodes->marks.count++] = TL_UNSEEN;
    tl_node_block *node_block = &nodes->all.items[nodes->all.count];
    node_block->corner = corner;
    node_block->inner =
        (tl_shape){(uint32_t)TL_MAX(TL_MIN(query->period.x - corner.x, TL_ROW), 2) - 2,
                   (uint32_t)TL_MAX(TL_MIN(query->period.y - corner.y, TL_ROW), 2) - 2};
    node_block->costs = cached->values;
    prefetch_costs(query, node_block);
    for (uint32_t i = 0; i < 9; i++)
        node_block->beside[i / 3][i % 3] = 0;
    node_block->beside[1][1] = nodes->all.count + 1;
    node_block->open = cached->open;
    const uint32_t first = cell_of(query->from);
    if (tl_same_point(tl_block_corner(query->from), corner) && !tl_node_bit(cached->open, first)) {
        node_block->open = memcpy(nodes->first_open, cached->open, sizeof cached->open);
        nodes->first_open[first / TL_ROW] |= UINT64_C(1) << first % TL_ROW;
    }
    if (query->is) {
        const tl_cost_block *is = tl_cost_cache_block(query->is, corner, false),
                            *having = tl_cost_cache_block(query->having, corner, false);
        if (!is || !having)
            return false;
        node_block->is = is->open;
        node_block->having = having->open;
    }
    cached->search = nodes->search;
    cached->node_block = nodes->all.count++;
    return true;
}

bool tl_nodes_at(tl_nodes *nodes, tilth_point tile, uint32_t *node) {
    tilth_point corner = tl_block_corner(tile);
    tl_cost_block *cached = tl_cost_cache_block(nodes->query->costs, corner, true);
    if (!cached || (cached->search != nodes->search && !add_node_block(nodes, corner, cached))) {
        nodes->out_of_memory = true;
        return false;
    }
    *node = cached->node_block * TL_PLANE_CELLS + cell_of(tile);
    return true;
}

/* Finds the node that a step leads to, and notes its block in `beside`. False if there is none. */
static bool step_slowly(tl_nodes *nodes, uint32_t node, uint32_t direction, uint32_t *next) {
    const tl_map *map = nodes->query->costs->map;
    const tilth_point here = tl_node_tile(nodes, node), corner = tl_block_corner(here);
    const tilth_point tile = tl_map_step(map, here, direction);
    if (!tl_map_contains(map, tile) || !tl_nodes_at(nodes, tile, next))
        return false;
    if (tl_same_point(tile, tl_neighbor(here, direction)))
        nodes->all.items[node / TL_PLANE_CELLS]
            .beside[(tile.y - corner.y + TL_ROW) / TL_ROW][(tile.x - corner.x + TL_ROW) / TL_ROW] =
            *next / TL_PLANE_CELLS + 1;
    return true;
}

uint32_t tl_nodes_steps_at_edge(tl_nodes *nodes, uint32_t node, uint32_t next[TL_DIRECTIONS]) {
    const tl_query *query = nodes->query;
    const tilth_point here = tl_node_tile(nodes, node);
    const bool may_wrap = here.x == query->period.x - 1 || here.y == query->period.y - 1;
    uint32_t usable = 0;
    TL_UNROLLED
    for (uint32_t direction = 0; direction < TL_DIRECTIONS; direction++) {
        next[direction] = node;
        if (direction % 2 && query->moves == TL_SIDES)
            continue;
        /* Counted from the corner of the block to the northwest. */
        const tilth_point step = tl_neighbor((tilth_point){TL_ROW, TL_ROW}, direction);
        const uint32_t x = node % TL_ROW + (uint32_t)step.x,
                       y = node / TL_ROW % TL_ROW + (uint32_t)step.y;
        const uint32_t beside = tl_node_block_of(nodes, node)->beside[y / TL_ROW][x / TL_ROW];
        if (beside && !may_wrap)
            next[direction] = (beside - 1) * TL_PLANE_CELLS + y % TL_ROW * TL_ROW + x % TL_ROW;
        else if (!step_slowly(nodes, node, direction, &next[direction]))
            continue;
        usable |=
            (uint32_t)tl_node_bit(tl_node_block_of(nodes, next[direction])->open, next[direction])
            << direction;
    }
    return tl_legal_steps(usable, query->moves);
}
