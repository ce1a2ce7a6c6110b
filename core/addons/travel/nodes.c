/* Allocates a search's nodes, and links them across blocks. */
#include "addons/travel/nodes.h"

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
    tl_query_usable(query, corner, cached, node_block->usable);
    if (query->is && !tl_query_matches(query, corner, node_block->matches))
        return false;
    cached->search = nodes->search;
    cached->node_block = nodes->all.count++;
    return true;
}

static uint32_t cell_of(tilth_point tile) {
    return (uint32_t)tile.y % TL_ROW * TL_ROW + (uint32_t)tile.x % TL_ROW;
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

uint32_t tl_nodes_steps_at_edge(tl_nodes *nodes, uint32_t node, uint32_t next[TL_DIRECTIONS]) {
    const tl_query *query = nodes->query;
    uint32_t position = node / TL_PLANE_CELLS, usable = 0;
    tilth_point here = tl_node_tile(nodes, node), corner = tl_block_corner(here);
    for (uint32_t direction = 0; direction < TL_DIRECTIONS; direction++)
        next[direction] = node;
    for (uint32_t direction = 0; direction < TL_DIRECTIONS;
         direction += TL_DIRECTIONS / query->moves) {
        const tilth_point beyond = tl_neighbor(here, direction),
                          tile = tl_map_step(query->costs->map, here, direction);
        const uint32_t column = (uint32_t)(beyond.x - corner.x + TL_ROW) / TL_ROW;
        const uint32_t row = (uint32_t)(beyond.y - corner.y + TL_ROW) / TL_ROW;
        const bool wraps = !tl_same_point(beyond, tile);
        const uint32_t beside = wraps ? 0 : nodes->all.items[position].beside[row][column];
        if (beside)
            next[direction] = (beside - 1) * TL_PLANE_CELLS + cell_of(tile);
        else if (!tl_map_contains(query->costs->map, tile) ||
                 !tl_nodes_at(nodes, tile, &next[direction]))
            continue;
        else if (!wraps)
            nodes->all.items[position].beside[row][column] = next[direction] / TL_PLANE_CELLS + 1;
        usable |=
            (uint32_t)tl_node_bit(tl_node_block_of(nodes, next[direction])->usable, next[direction])
            << direction;
    }
    return tl_legal_steps(usable, query->moves);
}
