/* Decides when history makes and drops checkpoints. That depends on the clock, but no result does.
 *
 * There is always a savepoint, from which a failed call can be undone. With max_history there are
 * several, and saves that reach further back. */
#ifndef TILTH_SESSION_HISTORY_CHECKPOINTS_H
#define TILTH_SESSION_HISTORY_CHECKPOINTS_H

#include "session/session.h"

/* Makes the checkpoints that are due, and drops those that no longer fit in memory. */
void tb_update_checkpoints(tilth_mods *mods);

/* Makes a savepoint if there is none, or one is due. The world must be at `now`. */
tilth_status tb_update_savepoint(tilth_mods *mods, tb_moment now);

/* Makes sure that history has a save from which the log leads to the present, or fails. */
tilth_status tb_need_history(tilth_mods *mods);

/* Forgets all history, for when the log no longer leads to the present state. */
void tb_restart_history(tilth_mods *mods);

/* Call this after a stage is committed. With `continues`, only the mods are new, and the past is
 * kept. */
void tb_begin_history(tilth_mods *mods, bool continues);

#endif
