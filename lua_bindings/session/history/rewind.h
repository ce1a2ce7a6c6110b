/* Going back: to a checkpoint, and from there forward through the log. */
#ifndef TILTH_SESSION_HISTORY_REWIND_H
#define TILTH_SESSION_HISTORY_REWIND_H

#include "session/session.h"

/* Makes a record's call on the runtime's world. `result` is for an action, and may be NULL. */
tilth_status tb_run_record(tb_runtime *runtime, const tb_record *record, bool calls_host,
                           tb_text *result);

/* For the call that has just ended. */
static inline uint64_t tb_transcript_checksum(const tb_runtime *runtime) {
    return tb_mix(runtime->transcript.checksum) >> 36;
}

/* Brings the world to a moment of the log, and forgets the rest. If memory runs out on the way, the
 * history is left `adrift`, and going to the end of the log finishes the work. */
tilth_status tb_go_back(tilth_mods *mods, tb_moment goal);

tilth_status tb_rewind(tilth_mods *mods, uint64_t tick);
tilth_status tb_undo(tilth_mods *mods, uint64_t actions);

/* The earliest tick whose end, before the host's calls, is within reach. */
uint64_t tb_first_tick(const tb_history *history);

#endif
