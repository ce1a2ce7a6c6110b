/* When history makes checkpoints and drops them. That depends on the clock, but no result does.
 *
 * There is always a savepoint, from which a failed call can be undone. With max_history there are
 * several, and saves that reach further back. */
#ifndef TILTH_SESSION_HISTORY_CHECKPOINTS_H
#define TILTH_SESSION_HISTORY_CHECKPOINTS_H

#include "session/session.h"

/* Makes what is due at the end of the log, and drops what no longer fits. */
void tb_update_checkpoints(tilth_mods *mods);

/* Makes a savepoint if there is none, or one is due. The world is at that moment. */
tilth_status tb_update_savepoint(tilth_mods *mods, tb_moment now);

/* Makes sure that a save leads to the present, or says why it cannot. */
tilth_status tb_need_history(tilth_mods *mods);

/* For a present that the log does not lead to. */
void tb_restart_history(tilth_mods *mods);

/* After a stage has been committed. With `continues`, only the mods are new. */
void tb_begin_history(tilth_mods *mods, bool continues);

#endif
