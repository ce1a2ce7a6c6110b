/* Fills the planes that count entities from the index, only where that has changed. */
#ifndef TILTH_SAVE_COUNTS_H
#define TILTH_SAVE_COUNTS_H

#include "save/state.h"

/* Call this before such a plane is read. */
tilth_status tl_update_counts(tl_state *state);

#endif
