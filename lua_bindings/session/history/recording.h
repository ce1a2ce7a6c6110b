/* A recording is itself a save: of an empty world with two blobs, the save that the run began from
 * and its records. docs/internals/save-format.md describes them. */
#ifndef TILTH_SESSION_HISTORY_RECORDING_H
#define TILTH_SESSION_HISTORY_RECORDING_H

#include "session/session.h"

typedef struct tb_recording {
    const void *save;
    size_t size;
    tb_replay replay;
    json_t *script; /* in place of the records, in format 1 */
    tilth_world *holder;
} tb_recording;

/* Fills mods->recording with the run since the mods last changed. */
tilth_status tb_make_recording(tilth_mods *mods);

/* If `save` is a recording, reads it and points `save` at the save that it starts from. Call
 * tb_recording_close even if this fails. */
tilth_status tb_recording_open(tilth_world *world, tb_recording *recording);

/* Makes `replay` ready, once the tick of the start is known. */
tilth_status tb_recording_prepare(tilth_world *world, tb_recording *recording, uint64_t tick);
void tb_recording_close(tilth_world *world, tb_recording *recording);

#endif
