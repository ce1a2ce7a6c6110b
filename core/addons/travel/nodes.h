/* The graph that a search walks. Nodes are allocated a 64x64 block at a time as the search reaches
 * them, so its memory grows with its work and not with the map. A node's number is the index of its
 * block times TL_PLANE_CELLS, plus the tile's offset in the block. */
#ifndef TILTH_ADDONS_TRAVEL_NODES_H
#define TILTH_ADDONS_TRAVEL_NODES_H

#include "addons/travel/query.h"

/* A node's mark starts as this. It then holds twice the least weight found so far, plus 1 until the
 * search has gone on from there with that weight. */
#define TL_UNSEEN UINT64_MAX

typedef struct tl_node_block {
    tilth_point corner;
    tl_shape inner; /* of its tiles whose neighbors are all in it */
    const float *costs;
    uint32_t beside[3][3];       /* index + 1 of the blocks around it, or 0 until known */
    const uint64_t *open;        /* a bit for each passable tile, and for the path's first */
    const uint64_t *is, *having; /* in a search for the nearest */
} tl_node_block;

/* Starts zeroed. Between searches, every mark is TL_UNSEEN. */
typedef struct tl_nodes {
    const tl_query *query;
    uint64_t search; /* the number of the current search */
    bool out_of_memory;
    TL_ARRAY(tl_node_block) all;
    TL_ARRAY(uint64_t) marks;    /* by node */
    uint64_t first_open[TL_ROW]; /* `open` for the block of a first tile that is impassable */
} tl_nodes;

void tl_nodes_start(tl_nodes *nodes, const tl_query *query);
void tl_nodes_free(tl_context *context, tl_nodes *nodes);

/* Gives the node of a tile on the map. This and tl_nodes_steps may reallocate `all` and `marks`. */
bool tl_nodes_at(tl_nodes *nodes, tilth_point tile, uint32_t *node);

static inline const tl_node_block *tl_node_block_of(const tl_nodes *nodes, uint32_t node) {
    return &nodes->all.items[node / TL_PLANE_CELLS];
}

static inline tilth_point tl_node_tile(const tl_nodes *nodes, uint32_t node) {
    tilth_point corner = tl_node_block_of(nodes, node)->corner;
    return (tilth_point){corner.x + (int32_t)(node % TL_ROW),
                         corner.y + (int32_t)(node / TL_ROW % TL_ROW)};
}

static inline float tl_node_cost(const tl_nodes *nodes, uint32_t node) {
    return tl_node_block_of(nodes, node)->costs[node % TL_PLANE_CELLS];
}

/* Prefetches what settling the node will read. */
static inline void tl_node_prefetch(const tl_nodes *nodes, uint32_t node) {
    const float *costs = tl_node_block_of(nodes, node)->costs;
    const uint64_t *marks = nodes->marks.items + (node - node % TL_PLANE_CELLS);
    uint32_t north = (node - TL_ROW) % TL_PLANE_CELLS, south = (node + TL_ROW) % TL_PLANE_CELLS;
    TL_PREFETCH(costs + node % TL_PLANE_CELLS);
    TL_PREFETCH(marks + north);
    TL_PREFETCH(marks + south);
}

static inline bool tl_node_bit(const uint64_t rows[TL_ROW], uint32_t node) {
    return rows[node / TL_ROW % TL_ROW] >> node % TL_ROW & 1;
}

uint32_t tl_nodes_steps_at_edge(tl_nodes *nodes, uint32_t node, uint32_t next[TL_DIRECTIONS]);

static inline bool tl_node_is_inner(const tl_nodes *nodes, uint32_t node) {
    const tl_shape inner = tl_node_block_of(nodes, node)->inner;
    return node % TL_ROW - 1 < inner.width && node / TL_ROW % TL_ROW - 1 < inner.height;
}

/* From an inner node to its neighbor. */
static inline int32_t tl_node_offset(uint32_t direction) {
    const tilth_point step = tl_neighbor((tilth_point){0, 0}, direction);
    return step.y * TL_ROW + step.x;
}

/* Gives a bit for each step that can be taken from a node, whatever the query's reach. `next` gets
 * where each leads, and some valid node for the others. If memory runs out, steps are missing and
 * `out_of_memory` is set. */
TL_ALWAYS_INLINE uint32_t tl_nodes_steps(tl_nodes *nodes, uint32_t node, uint32_t moves,
                                         uint32_t next[TL_DIRECTIONS]) {
    if (!tl_node_is_inner(nodes, node))
        return tl_nodes_steps_at_edge(nodes, node, next);
    uint32_t x = node % TL_ROW, y = node / TL_ROW % TL_ROW;
    const uint64_t *rows = tl_node_block_of(nodes, node)->open + y;
    uint64_t north = rows[-1] >> (x - 1), level = rows[0] >> (x - 1), south = rows[1] >> (x - 1);
    TL_UNROLLED
    for (uint32_t direction = 0; direction < TL_DIRECTIONS; direction++)
        next[direction] = node + (uint32_t)tl_node_offset(direction);
    if ((north & level & south & 7) == 7)
        return moves == TL_DIRECTIONS ? 0xFF : 0x55;
    uint64_t usable = (north >> 1 & 1) | (level & 4) | (south & 2) << 3 | (level & 1) << 6;
    if (moves == TL_DIRECTIONS)
        usable |= (north >> 1 & 2) | (south & 4) << 1 | (south & 1) << 5 | (north & 1) << 7;
    return tl_legal_steps((uint32_t)usable, moves);
}

#endif
