/* Plays a recording on, a tick at a time. */
#ifndef TILTH_SESSION_PUBLIC_REPLAY_H
#define TILTH_SESSION_PUBLIC_REPLAY_H

#include "session/session.h"

tilth_status tb_replay_step(tilth_mods *mods);

#endif
