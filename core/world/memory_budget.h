/* Holds a world to the host's memory budget. */
#ifndef TILTH_WORLD_MEMORY_BUDGET_H
#define TILTH_WORLD_MEMORY_BUDGET_H

#include "world/world.h"

/* Drops caches, then packs the planes that have gone longest unused. It never packs those that this
 * tick has used. */
void tl_keep_to_budget(tl_contents *contents);

#endif
