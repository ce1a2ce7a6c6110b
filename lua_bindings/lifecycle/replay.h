/* Plays a recording on, a tick at a time. */
#ifndef TILTH_LIFECYCLE_REPLAY_H
#define TILTH_LIFECYCLE_REPLAY_H

#include "lifecycle/mods.h"

tilth_status tb_replay_step(tilth_mods *mods);

#endif
