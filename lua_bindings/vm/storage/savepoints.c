/* Adds, restores and releases levels of the undo log. */
#include "vm/storage/savepoints.h"

#include "vm/budget.h"
#include "vm/storage/barrier.h"
#include "vm/storage/tracking.h"
#include "vm/storage/undo_log.h"

static void undo_level(lua_State *L, uint64_t serial) {
    enum { LEVELS = 1, LOG, HOLDER, VALUES, KEY, OLD };
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_LEVELS);
    if (lua_rawgeti(L, LEVELS, (lua_Integer)serial) != LUA_TNIL) {
        for (lua_pushnil(L); lua_next(L, LOG); lua_settop(L, HOLDER)) {
            for (lua_pushnil(L); lua_next(L, VALUES);) {
                tb_restore_nil(L, OLD);
                if (lua_isfunction(L, HOLDER)) {
                    tb_reset_upvalue(L, HOLDER, (int)lua_tointeger(L, KEY));
                    continue;
                }
                lua_pushvalue(L, KEY);
                lua_insert(L, OLD);
                tb_undo_entry(L, HOLDER);
            }
        }
        lua_pushnil(L);
        lua_rawseti(L, LEVELS, (lua_Integer)serial);
    }
    lua_settop(L, 0);
}

/* Each step can be repeated, should memory run out in it. */
static int sync_undo_log(lua_State *L) {
    tb_tracker *tracker = &tb_runtime_of(L)->tracker;
    tb_sweep_upvalues(L);
    if (tracker->to_restore) {
        size_t position = tb_level_count(tracker);
        while (position > 0 && tb_levels(tracker)[position - 1].serial >= tracker->to_restore)
            undo_level(L, tb_levels(tracker)[--position].serial);
        tracker->to_restore = 0;
    }
    tb_merge_released(L);
    return 0;
}

/* Whatever fails here stays pending. */
static bool try_to_sync(tb_runtime *runtime) {
    lua_pushcfunction(runtime->main, sync_undo_log);
    if (tb_pcall_uncharged(runtime->main, 0, 0) == LUA_OK)
        return true;
    lua_pop(runtime->main, 1);
    return false;
}

tilth_status tb_sync_undo_log(tb_runtime *runtime) {
    return try_to_sync(runtime) ? TILTH_OK
                                : tilth_world_fail(runtime->world, TILTH_ERROR_MEMORY, NULL);
}

static tilth_status begin(tb_runtime *runtime, tilth_savepoint savepoint, uint64_t *serial) {
    TB_TRY(tb_sync_undo_log(runtime));
    *serial = tb_add_level(runtime, savepoint);
    return *serial ? TILTH_OK : tilth_world_fail(runtime->world, TILTH_ERROR_MEMORY, NULL);
}

static void release(tb_tracker *tracker, tb_level *level) {
    tracker->released += !level->released;
    level->released = true;
    level->savepoint = 0;
}

static void restore(tb_tracker *tracker, tb_level *level) {
    for (tb_level *later = level + 1; later < tb_levels(tracker) + tb_level_count(tracker); later++)
        release(tracker, later);
    if (!tracker->to_restore || level->serial < tracker->to_restore)
        tracker->to_restore = level->serial;
}

/* A rerun repeats a mod's failed transactions, so those stay in the transcript. It does not repeat
 * what the host rolled back or only read, so this takes that out. */
static void restore_transcript(tb_runtime *runtime, const tb_level *level) {
    tb_transcript *transcript = &runtime->transcript;
    transcript->checksum = level->checksum;
    if (level->replies < transcript->replies.size)
        transcript->replies.size = level->replies;
}

static tb_level *find(const tb_tracker *tracker, uint64_t serial, tilth_savepoint savepoint) {
    for (size_t position = tb_level_count(tracker); position-- > 1;) {
        tb_level *level = &tb_levels(tracker)[position];
        if (savepoint ? level->savepoint == savepoint : level->serial == serial)
            return level;
    }
    return NULL;
}

tilth_status tb_on_savepoint_create(tb_runtime *runtime, tilth_savepoint savepoint) {
    return begin(runtime, savepoint, &(uint64_t){0});
}

void tb_on_savepoint_restore(tb_runtime *runtime, tilth_savepoint savepoint) {
    tb_level *level = find(&runtime->tracker, 0, savepoint);
    if (!level)
        return;
    restore(&runtime->tracker, level);
    restore_transcript(runtime, level);
    try_to_sync(runtime);
}

void tb_on_savepoint_release(tb_runtime *runtime, tilth_savepoint savepoint) {
    tb_level *level = find(&runtime->tracker, 0, savepoint);
    if (!level)
        return;
    release(&runtime->tracker, level);
    try_to_sync(runtime);
}

tilth_status tb_return_to_load(tb_runtime *runtime) {
    restore(&runtime->tracker, tb_levels(&runtime->tracker));
    return tb_sync_undo_log(runtime);
}

static void end(tb_runtime *runtime, uint64_t serial, bool undoes) {
    tb_level *level = find(&runtime->tracker, serial, 0);
    if (undoes)
        restore(&runtime->tracker, level);
    release(&runtime->tracker, level);
    try_to_sync(runtime);
}

tilth_status tb_run_replacement(tb_runtime *runtime, tilth_hook_fn work, void *user) {
    tb_tracker *tracker = &runtime->tracker;
    uint64_t serial;
    TB_TRY(begin(runtime, 0, &serial));
    const tilth_status status = work(runtime->world, user);
    for (size_t position = 1; status == TILTH_OK && position < tb_level_count(tracker); position++)
        release(tracker, &tb_levels(tracker)[position]);
    restore_transcript(runtime, find(tracker, serial, 0));
    end(runtime, serial, status != TILTH_OK);
    return status;
}

tilth_status tb_run_transaction(tb_runtime *runtime, tilth_hook_fn work, void *user) {
    tilth_savepoint savepoint;
    uint64_t serial = 0;
    TB_TRY(tilth_savepoint_create(runtime->world, &savepoint));
    tilth_status status = begin(runtime, 0, &serial);
    if (status == TILTH_OK)
        status = work(runtime->world, user);
    if (status != TILTH_OK)
        tilth_savepoint_restore(runtime->world, savepoint);
    tilth_savepoint_release(runtime->world, savepoint);
    if (serial)
        end(runtime, serial, status != TILTH_OK);
    /* The calling mod cannot go on while the restore of its locals is pending. */
    return runtime->tracker.to_restore ? tilth_world_fail(runtime->world, TILTH_ERROR_MEMORY, NULL)
                                       : status;
}

tilth_status tb_run_mod_code(tb_runtime *runtime, tb_context context, lua_CFunction body,
                             void *data) {
    uint64_t serial;
    if (runtime->tracker.to_restore)
        TB_TRY(tb_sync_undo_log(runtime));
    if (context.access != TB_READ || runtime->tracker.newest == 0)
        return tb_run(runtime, context, body, data);
    TB_TRY(begin(runtime, 0, &serial));
    tilth_status status = tb_run(runtime, context, body, data);
    if (runtime->depth == 0)
        restore_transcript(runtime, find(&runtime->tracker, serial, 0));
    end(runtime, serial, true);
    return runtime->tracker.to_restore ? tilth_world_fail(runtime->world, TILTH_ERROR_MEMORY, NULL)
                                       : status;
}

bool tb_has_written(lua_State *L) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, TB_LEVELS);
    bool has_log = lua_rawgeti(L, -1, (lua_Integer)tb_runtime_of(L)->tracker.newest) != LUA_TNIL;
    lua_pop(L, 2);
    return has_log;
}

void tb_reset_transcript(tb_runtime *runtime) {
    tb_transcript *transcript = &runtime->transcript;
    transcript->checksum = 0;
    transcript->call++;
    transcript->logged_replies = (tb_span){0};
    tb_erase(runtime->world, &transcript->replies, 0, transcript->replies.size);
}
