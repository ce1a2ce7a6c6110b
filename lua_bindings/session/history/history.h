/* Logs each call of the host's as it ends, and undoes one that fails. The core tells of them all,
 * so it makes no difference whether they come through <tilth/mods.h>. */
#ifndef TILTH_SESSION_HISTORY_HISTORY_H
#define TILTH_SESSION_HISTORY_HISTORY_H

#include "session/session.h"

tilth_status tb_history_attach(tilth_mods *mods);
void tb_history_detach(tilth_mods *mods);

/* Makes sure that the world is at the end of the log. */
tilth_status tb_history_catch_up(tilth_mods *mods);

/* Makes a call in the present. An action's result becomes mods->result. */
tilth_status tb_history_play(tilth_mods *mods, const tb_record *record);

#endif
