/* Settles the gifts and swaps that a pass has requested, once it has run on all its chunks. The
 * result does not depend on the order of the requests, and so not on chunks or threads. */
#ifndef TILTH_RULES_SCHEDULE_MOVES_H
#define TILTH_RULES_SCHEDULE_MOVES_H

#include "rules/schedule/worker.h"

/* A chunk that some request reaches. */
typedef struct tl_touched {
    tl_chunk *chunk;
    bool changed; /* in the plane that is being settled */
} tl_touched;

/* Working memory, kept from pass to pass. It starts zeroed. */
typedef struct tl_moves {
    TL_ARRAY(tl_touched) touched;
    TL_ARRAY(uint32_t) positions; /* by a chunk's index: 1 + its position in `touched`, or 0 */
    TL_ARRAY(tl_cell) cells;      /* a plane's worth for each touched chunk */
} tl_moves;

/* Takes the requests from the workers' jobs. Events, and a gift that overflows, are left in the
 * first job. Sets *changed if a tile changes. */
tilth_status tl_settle_moves(tl_moves *moves, tl_map *map, tl_worker *workers, uint32_t count,
                             bool *changed);
void tl_moves_free(tl_context *context, tl_moves *moves);

#endif
