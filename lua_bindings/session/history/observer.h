/* History as the core's observer. It logs each call that the host makes, and undoes one that fails,
 * also when the host calls the core directly and not through <tilth/mods.h>. */
#ifndef TILTH_SESSION_HISTORY_OBSERVER_H
#define TILTH_SESSION_HISTORY_OBSERVER_H

#include "session/session.h"

tilth_status tb_history_attach(tilth_mods *mods);
void tb_history_detach(tilth_mods *mods);

/* Ends a call that the core has reported. One that succeeded is logged, and checkpoints that are
 * due are made; one that failed is undone. `action` is NULL unless the call was an action. */
void tb_log_or_undo(tilth_mods *mods, const tilth_activity *activity, const tb_record *action);

#endif
