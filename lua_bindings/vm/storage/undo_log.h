/* The undo log: the old values of what mods have written in Lua.
 *
 * A *log* maps each holder to a table of its keys and their old values. A *holder* is a guarded
 * table, or a function, whose keys are the numbers of its upvalues. A light userdata stands for
 * nil.
 *
 * Each savepoint has a *level*. Its log, in TB_LEVELS under its serial, has the old value of each
 * entry that was written while it was the newest level, except in holders that were tracked later.
 * The first level, with the serial 1, is added when the mods have loaded and is never released; so
 * it has the values that loading left. */
#ifndef TILTH_VM_STORAGE_UNDO_LOG_H
#define TILTH_VM_STORAGE_UNDO_LOG_H

#include "vm/storage/proxy.h"

typedef struct tb_level {
    uint64_t serial;
    tilth_savepoint savepoint; /* the core's savepoint, or 0 for one of the bindings' own */
    uint64_t checksum;         /* with `replies`: the transcript when the level was added */
    size_t replies;
    bool released;
} tb_level;

static inline tb_level *tb_levels(const tb_tracker *tracker) {
    return (tb_level *)(void *)tracker->levels.bytes;
}

static inline size_t tb_level_count(const tb_tracker *tracker) {
    return tracker->levels.size / sizeof(tb_level);
}

/* Returns the new level's serial, or 0 if memory runs out. */
uint64_t tb_add_level(tb_runtime *runtime, tilth_savepoint savepoint);

/* The first pushes a value with nil replaced by its marker. The second reverses that, in place. */
void tb_push_logged(lua_State *L, int value);
void tb_restore_nil(lua_State *L, int index);

/* Adds an old value to the log on top of the stack, unless that has one for the key, and pops the
 * log. Returns whether it added one. The indices must be absolute. */
bool tb_log_once(lua_State *L, int holder, int key, int old);

/* The same for the newest level. */
void tb_log_old(lua_State *L, int holder, int key, int old);

/* Pushes the current value under a holder's key. */
void tb_push_current(lua_State *L, int holder, int key);

/* Merges each released level into the one below it. */
void tb_merge_released(lua_State *L);

void tb_open_undo_log(lua_State *L);

#endif
