/* Settles the gifts and swaps that a rule has requested, once it has run on all its chunks. That is
 * done by further passes, so the result does not depend on chunks or threads. */
#ifndef TILTH_RULES_SCHEDULE_MOVES_H
#define TILTH_RULES_SCHEDULE_MOVES_H

#include "rules/schedule/crew.h"

/* Events, and a gift that overflows, are left in the jobs. */
tilth_status tl_settle_moves(tl_run *rule);

#endif
