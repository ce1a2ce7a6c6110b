/* Finds where each node of a graph is needed, and the narrowest lanes in which it is exact. */
#ifndef TILTH_RULES_IR_NEEDS_H
#define TILTH_RULES_IR_NEEDS_H

#include "rules/ir/program.h"

typedef struct tl_need {
    bool for_tiles;
    bool for_margin; /* for the tiles of `extent` too */
    bool is_window;  /* it is read at an offset */
    bool is_wide;    /* it, or what reads it, is needed to the east or west of the chunk */
    bool is_once;    /* the same in every tile */
    bool all_bits;   /* something needs more than its low 32 */
    uint8_t size;    /* of its lanes */
    uint8_t wanted;  /* the widest lanes in which it is read */
    tl_extent extent;
    uint32_t readers; /* as the same lookup at other tiles */
} tl_need;

/* Fills in one for each node; they start zeroed. A lookup that is made for several neighbors
 * becomes a window. */
void tl_find_needs(tl_graph *graph, tl_preferences preferences, tl_need *needs);

/* How many of a table's entries are unlike its last. */
uint32_t tl_count_exceptions(const tl_lookup_table *table);

#endif
