/* Starting, loading and reloading are one transaction. A new Lua state runs the mods against a
 * stage (a second world), the stage gets its state, and only then do both replace what was
 * running. */
#ifndef TILTH_SESSION_STAGING_H
#define TILTH_SESSION_STAGING_H

#include "session/session.h"

typedef enum tb_origin { TB_NEW_GAME, TB_SAVE, TB_RUNNING_GAME, TB_NO_GAME } tb_origin;

typedef struct tb_staging {
    tilth_mods *mods;
    tb_origin origin;
    const char *scenario;
    uint64_t seed;
    const void *save;
    size_t save_size;
    json_t *recorded_sources; /* if set, these run silently in place of the files */

    /* The rest is filled in by tb_stage. */
    const char *old_note;
    json_t *sources;
    tilth_world *stage;
    tb_runtime *runtime;
    tb_text patches, note, digests;
} tb_staging;

/* Builds the stage. Call tb_finish_staging afterward, even if this fails. */
tilth_status tb_stage(tb_staging *staging);

/* Its first step: sets `sources` to the host's request, with no files yet. */
tilth_status tb_gather_sources(tb_staging *staging);

/* Puts a mod's manifest in mods->result, using a Lua state that loads no mod. */
tilth_status tb_read_manifest(tilth_mods *mods, const char *folder);

/* Commits if the status is TILTH_OK, frees what is left over, and returns the status. */
tilth_status tb_finish_staging(tb_staging *staging, tilth_status status);

#endif
