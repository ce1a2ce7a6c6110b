/* One distance field on one map: Dijkstra's search from all targets, mended after an edit.
 *
 * A block is loaded when it has a target or the search comes to it. A *node* is a tile of a loaded
 * block: TL_PLANE_CELLS times the block's position, plus its cell. Block 0 stands for all others,
 * and has no land. A distance is a double in which a straight step over a cost of 1 is TL_STRAIGHT,
 * so paths that cost the same tie exactly, as they do in a search for one. */
#ifndef TILTH_ADDONS_DISTANCE_DISTANCES_H
#define TILTH_ADDONS_DISTANCE_DISTANCES_H

#include "base/frontier.h"
#include "entities/table.h"
#include "grid/blocks.h"
#include "grid/directions.h"

#include <math.h>

/* The distance of a node that is no land. No path is cheaper, so none leads there. */
#define TL_NO_LAND (-1.0)

enum { TL_OF_DISTANCES, TL_OF_STEPS, TL_DISTANCE_PLANES };
enum { TL_COSTS, TL_TARGETS, TL_HAVINGS, TL_DISTANCE_SAMPLERS };

typedef struct tl_distance_block {
    tilth_rect area;
    uint32_t beside[TL_DIRECTIONS];         /* a block's position; 0 if that is not loaded */
    uint8_t off_map;                        /* a bit for each direction */
    uint64_t targets[TL_ROW];               /* a bit for each tile */
    uint64_t unwritten[TL_DISTANCE_PLANES]; /* a bit for each row that may differ from its plane */
} tl_distance_block;

typedef TL_ARRAY(uint32_t) tl_node_list;

typedef struct tl_distances {
    tl_map *map;
    tl_context *context;
    const tl_derivation *derivation;
    tl_sampler *samplers[TL_DISTANCE_SAMPLERS];
    uint64_t revision; /* of the store, when they were last current; 0 at first */
    uint64_t work;     /* tiles visited since it was last read */
    bool is_written[TL_DISTANCE_PLANES];
    tl_table positions; /* of blocks, by key */
    TL_ARRAY(tl_distance_block) blocks;
    TL_ARRAY(double) distances; /* by node; infinite where there is no way */
    TL_ARRAY(float) costs;      /* by node */
    float least_cost;           /* of those above 0 that have been read */
    tl_points changed;
    tl_node_list edited, doubted, seeds;
    tl_frontier frontier;
} tl_distances;

static inline tl_distance_block *tl_block_of_node(const tl_distances *field, uint32_t node) {
    return &field->blocks.items[node / TL_PLANE_CELLS];
}

static inline bool tl_is_target(const tl_distances *field, uint32_t node) {
    return tl_block_of_node(field, node)->targets[node / TL_ROW % TL_ROW] >> node % TL_ROW & 1;
}

static inline bool tl_is_inner(const tl_distances *field, uint32_t node) {
    const tilth_rect *area = &tl_block_of_node(field, node)->area;
    return (node % TL_ROW - 1 < (uint32_t)area->width - 2 && area->width > 1) &
           (node / TL_ROW % TL_ROW - 1 < (uint32_t)area->height - 2 && area->height > 1);
}

void tl_nodes_around_border(const tl_distances *field, uint32_t node,
                            uint32_t around[TL_DIRECTIONS]);

/* A node's neighbors, clockwise from north. Gives a bit for each move between it and one that cuts
 * no corner, whether or not either end is passable. */
TL_ALWAYS_INLINE uint32_t tl_nodes_around(const tl_distances *field, uint32_t node, uint32_t moves,
                                          uint32_t around[TL_DIRECTIONS]) {
    uint32_t passable = 0xAA;
    if (tl_is_inner(field, node)) {
        TL_UNROLLED
        for (uint32_t way = 0; way < TL_DIRECTIONS; way++) {
            const tilth_point step = tl_neighbor((tilth_point){0, 0}, way);
            around[way] = node + (uint32_t)(step.y * TL_ROW + step.x);
        }
    } else {
        tl_nodes_around_border(field, node, around);
    }
    TL_UNROLLED
    for (uint32_t way = 0; way < TL_DIRECTIONS; way += 2)
        passable |= (uint32_t)(moves == TL_DIRECTIONS && field->costs.items[around[way]] != 0)
                    << way;
    return 0x55 | (moves == TL_DIRECTIONS ? tl_legal_steps(passable, moves) : 0);
}

/* The distance of a path whose first step enters a node. It is more than the node's own, even where
 * rounding would swallow the cost. */
static inline double tl_through(double distance, float cost, uint32_t way) {
    const double step = (double)cost * (way % 2 ? TL_DIAGONAL : TL_STRAIGHT),
                 least = distance * 0x1p-50;
    return distance + (step > least ? step : least);
}

/* The cheapest way on from a node by its neighbors' distances, and 1 + its direction or 0. */
TL_ALWAYS_INLINE double tl_best_way(const tl_distances *field, uint32_t node, uint32_t *step) {
    uint32_t around[TL_DIRECTIONS];
    double best = INFINITY;
    *step = 0;
    for (uint32_t ways = tl_nodes_around(field, node, field->derivation->form, around); ways;
         ways &= ways - 1) {
        const uint32_t way = tl_lowest_bit(ways);
        const float cost = field->costs.items[around[way]];
        const double distance =
            cost > 0 ? tl_through(field->distances.items[around[way]], cost, way) : INFINITY;
        *step = distance < best ? way + 1 : *step;
        best = distance < best ? distance : best;
    }
    return best;
}

/* blocks.c. Those that give a bool give false if memory runs out. */

bool tl_distances_start(tl_distances *field);
void tl_distances_empty(tl_context *context, void *field);

/* Reads a block that has changed, and lists the nodes that differ as `edited`. */
bool tl_reread_block(tl_distances *field, tilth_point corner);

/* Loads the blocks that a node's neighbors are in. */
bool tl_load_around(tl_distances *field, uint32_t node);

/* `which` is TL_OF_DISTANCES or TL_OF_STEPS. */
tilth_status tl_write_distances(tl_distances *field, uint32_t which, uint32_t plane);

/* mending.c */

tilth_status tl_distances_update(tl_distances *field);

#endif
