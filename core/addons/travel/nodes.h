/* The tiles that a search has come near, as nodes of a graph. Each block that it touches gets a
 * sheet, so its memory follows its work and not the map's size. A node is the sheet's position
 * times TL_PLANE_CELLS, plus the tile's cell in the block. */
#ifndef TILTH_ADDONS_TRAVEL_NODES_H
#define TILTH_ADDONS_TRAVEL_NODES_H

#include "addons/travel/query.h"

/* A node's mark is this, or the least weight found for it; or, once that is final, its complement,
 * which is negative and so is never improved on. */
#define TL_UNSEEN INT64_MAX

typedef struct tl_sheet {
    tilth_point corner;
    const float *costs;
    uint32_t beside[3][3]; /* position + 1 of the sheets around it, once known */
    uint64_t usable[TL_ROW];
    uint64_t matches[TL_ROW]; /* in a search for the nearest */
} tl_sheet;

/* Starts zeroed. Between searches, every mark is TL_UNSEEN. */
typedef struct tl_sheets {
    const tl_query *query;
    uint64_t search; /* counts them */
    bool out_of_memory;
    TL_ARRAY(tl_sheet) all;
    TL_ARRAY(int64_t) marks; /* by node */
} tl_sheets;

void tl_sheets_start(tl_sheets *sheets, const tl_query *query);
void tl_sheets_free(tl_shell *shell, tl_sheets *sheets);

/* Gives the node of a tile on the map. This and tl_sheets_steps may move the sheets and marks. */
bool tl_sheets_node(tl_sheets *sheets, tilth_point tile, uint32_t *node);

static inline const tl_sheet *tl_sheet_of(const tl_sheets *sheets, uint32_t node) {
    return &sheets->all.items[node / TL_PLANE_CELLS];
}

static inline tilth_point tl_node_tile(const tl_sheets *sheets, uint32_t node) {
    tilth_point corner = tl_sheet_of(sheets, node)->corner;
    return (tilth_point){corner.x + (int32_t)(node % TL_ROW),
                         corner.y + (int32_t)(node / TL_ROW % TL_ROW)};
}

static inline float tl_node_cost(const tl_sheets *sheets, uint32_t node) {
    return tl_sheet_of(sheets, node)->costs[node % TL_PLANE_CELLS];
}

/* Readies what settling the node will read. */
static inline void tl_node_prefetch(const tl_sheets *sheets, uint32_t node) {
    const float *costs = tl_sheet_of(sheets, node)->costs;
    const int64_t *marks = sheets->marks.items + (node - node % TL_PLANE_CELLS);
    uint32_t north = (node - TL_ROW) % TL_PLANE_CELLS, south = (node + TL_ROW) % TL_PLANE_CELLS;
    TL_PREFETCH(costs + node % TL_PLANE_CELLS);
    TL_PREFETCH(marks + north);
    TL_PREFETCH(marks + south);
}

static inline bool tl_node_bit(const uint64_t rows[TL_ROW], uint32_t node) {
    return rows[node / TL_ROW % TL_ROW] >> node % TL_ROW & 1;
}

uint32_t tl_sheets_steps_at_edge(tl_sheets *sheets, uint32_t node, uint32_t next[TL_DIRECTIONS]);

/* Gives a bit for each step that can be taken from a node. `next` gets where each leads, and some
 * valid node for the others. Without memory, steps are missing and `out_of_memory` is set. */
TL_ALWAYS_INLINE uint32_t tl_sheets_steps(tl_sheets *sheets, uint32_t node, uint32_t moves,
                                          uint32_t next[TL_DIRECTIONS]) {
    uint32_t x = node % TL_ROW, y = node / TL_ROW % TL_ROW;
    if (x - 1 >= TL_ROW - 2 || y - 1 >= TL_ROW - 2)
        return tl_sheets_steps_at_edge(sheets, node, next);
    const uint64_t *rows = tl_sheet_of(sheets, node)->usable + y;
    uint64_t north = rows[-1] >> (x - 1), level = rows[0] >> (x - 1), south = rows[1] >> (x - 1);
    uint64_t usable = (north >> 1 & 1) | (level & 4) | (south & 2) << 3 | (level & 1) << 6;
    if (moves == TL_DIRECTIONS)
        usable |= (north >> 1 & 2) | (south & 4) << 1 | (south & 1) << 5 | (north & 1) << 7;
    TL_UNROLLED
    for (uint32_t direction = 0; direction < TL_DIRECTIONS; direction++) {
        tilth_point step = tl_step((tilth_point){0, 0}, direction);
        next[direction] = node + (uint32_t)(step.y * TL_ROW + step.x);
    }
    return tl_legal_steps((uint32_t)usable, moves);
}

#endif
