/* Starting, loading and reloading are one transaction: a fresh Lua state fills a stage,
 * the stage gets its state, and only then do both take the place of what was running. */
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
    json_t *recorded_sources; /* sources to run in silence, in place of the files as they are now */

    const char *old_note;
    json_t *sources;
    tilth_world *stage;
    tb_runtime *runtime;
    tb_text patches, note, digests;
} tb_staging;

/* Fills in all from old_note on. Call tb_finish_staging after a failure too. */
tilth_status tb_stage(tb_staging *staging);

/* Its two halves. */
tilth_status tb_stage_mods(tb_staging *staging);
tilth_status tb_stage_state(tb_staging *staging);

/* Gives a manifest as mods->result, by way of a Lua state that loads no mod. */
tilth_status tb_read_manifest(tilth_mods *mods, const char *folder);

/* Commits if the status is TILTH_OK, frees what is left over, and gives the status. */
tilth_status tb_finish_staging(tb_staging *staging, tilth_status status);

#endif
