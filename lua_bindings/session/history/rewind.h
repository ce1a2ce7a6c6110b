/* Goes back in time: restores a checkpoint, and reruns the log from there. */
#ifndef TILTH_SESSION_HISTORY_REWIND_H
#define TILTH_SESSION_HISTORY_REWIND_H

#include "session/session.h"

/* The checksum of the call that has just ended, as a record holds it. */
static inline uint64_t tb_transcript_checksum(const tb_runtime *runtime) {
    return tb_mix(runtime->transcript.checksum) >> 36;
}

/* Brings the world to a moment of the log, and forgets what came after. If memory runs out on the
 * way, needs_catch_up is set. */
tilth_status tb_go_back(tilth_mods *mods, tb_moment goal);

/* Checks that a game is loaded, and finishes a tb_go_back that ran out of memory. */
tilth_status tb_catch_up(tilth_mods *mods);

#endif
