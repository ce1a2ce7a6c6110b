/* Going back: to a checkpoint, and from there forward through the log. */
#ifndef TILTH_SESSION_HISTORY_REWIND_H
#define TILTH_SESSION_HISTORY_REWIND_H

#include "session/session.h"

/* For the call that has just ended. */
static inline uint64_t tb_transcript_checksum(const tb_runtime *runtime) {
    return tb_mix(runtime->transcript.checksum) >> 36;
}

/* Brings the world to a moment of the log, and forgets the rest. If memory runs out on the way, the
 * history is left `adrift`, and going to the end of the log finishes the work. */
tilth_status tb_go_back(tilth_mods *mods, tb_moment goal);

/* Checks that a game is loaded, and finishes any such return. */
tilth_status tb_catch_up(tilth_mods *mods);

#endif
