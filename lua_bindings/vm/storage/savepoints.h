/* Savepoints of the mods' Lua state, kept in step with those of the core.
 *
 * A restore can need memory. If there is none it stays pending, and is finished before any mod runs
 * again. */
#ifndef TILTH_VM_STORAGE_SAVEPOINTS_H
#define TILTH_VM_STORAGE_SAVEPOINTS_H

#include "vm/runtime.h"

/* Logs the upvalues that have changed, and finishes pending restores and releases. */
tilth_status tb_sync_undo_log(tb_runtime *runtime);

/* Called when the host creates, restores or releases a savepoint in the core. */
tilth_status tb_on_savepoint_create(tb_runtime *runtime, tilth_savepoint savepoint);
void tb_on_savepoint_restore(tb_runtime *runtime, tilth_savepoint savepoint);
void tb_on_savepoint_release(tb_runtime *runtime, tilth_savepoint savepoint);

/* Ends all savepoints, and puts locals and globals back as loading left them. */
tilth_status tb_return_to_load(tb_runtime *runtime);

/* Runs `work`, which replaces the core's state and so ends all savepoints. Unless it returns
 * TILTH_OK, they stay, and its writes in Lua are undone. */
tilth_status tb_run_replacement(tb_runtime *runtime, tilth_hook_fn work, void *user);

/* Runs `work`. Unless it returns TILTH_OK, its writes are undone, both in the core and in Lua. */
tilth_status tb_run_transaction(tb_runtime *runtime, tilth_hook_fn work, void *user);

/* Like tb_run, for anything that may call a mod. After a TB_READ run, its writes to locals are
 * undone. */
tilth_status tb_run_mod_code(tb_runtime *runtime, tb_context context, lua_CFunction body,
                             void *data);

/* During such a run: whether there is anything to undo. */
bool tb_has_written(lua_State *L);

/* Empties the transcript for the host's next call. */
void tb_reset_transcript(tb_runtime *runtime);

#endif
