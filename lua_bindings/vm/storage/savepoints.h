/* Savepoints of what mods hold in Lua, to go with those of the core.
 *
 * Returning to one can take memory. If there is none, the return is owed, and is made before any
 * mod runs again. */
#ifndef TILTH_VM_STORAGE_SAVEPOINTS_H
#define TILTH_VM_STORAGE_SAVEPOINTS_H

#include "vm/runtime.h"

/* Takes in the upvalues that have changed, and makes what returns and releases are owed. */
tilth_status tb_sync_undo_log(tb_runtime *runtime);

/* These follow the host's calls on the core. */
tilth_status tb_on_savepoint_create(tb_runtime *runtime, tilth_savepoint savepoint);
void tb_on_savepoint_restore(tb_runtime *runtime, tilth_savepoint savepoint);
void tb_on_savepoint_release(tb_runtime *runtime, tilth_savepoint savepoint);

/* Ends all savepoints, and puts locals and globals back as loading left them. */
tilth_status tb_return_to_load(tb_runtime *runtime);

/* Runs some work that may write, in the core and in Lua. Unless it gives TILTH_OK, it is undone. */
tilth_status tb_run_transaction(tb_runtime *runtime, tilth_hook_fn work, void *user);

/* As tb_run, for all that can reach a mod's code. What a run that only reads has written to locals
 * is undone when it ends. */
tilth_status tb_run_mod_code(tb_runtime *runtime, tb_context context, lua_CFunction body,
                             void *data);

/* In such a run: whether there is anything to undo. */
bool tb_has_written(lua_State *L);

/* Empties the transcript for the host's next call. */
void tb_reset_transcript(tb_runtime *runtime);

#endif
