/* The old values of what mods have written in Lua.
 *
 * A *log* is a table of holders, each with a table of keys and old values. A holder is a guarded
 * table, or a function whose keys are the numbers of its upvalues. A light userdata stands for nil.
 *
 * Each savepoint has a level, whose log is in TB_LEVELS under its serial, and has what was first
 * written while it was the newest. A holder that became part of the state later than a level is
 * left out of it. The first level, with the serial 1, is made when the mods have loaded and is
 * never released; so it has what loading gave. */
#ifndef TILTH_VM_STORAGE_UNDO_LOG_H
#define TILTH_VM_STORAGE_UNDO_LOG_H

#include "vm/storage/proxy.h"

typedef struct tb_level {
    uint64_t serial;
    tilth_savepoint savepoint; /* the host's name for it, or 0 */
    uint64_t checksum;         /* and `replies`: how far the transcript had come */
    size_t replies;
    bool released;
} tb_level;

static inline tb_level *tb_levels(const tb_tracker *tracker) {
    return (tb_level *)(void *)tracker->levels.bytes;
}

static inline size_t tb_level_count(const tb_tracker *tracker) {
    return tracker->levels.size / sizeof(tb_level);
}

/* Gives its serial, or 0 without memory. */
uint64_t tb_add_level(tb_runtime *runtime, tilth_savepoint savepoint);

/* Pushes a value as a log holds it; and turns such a one back, in its place. */
void tb_push_logged(lua_State *L, int value);
void tb_restore_nil(lua_State *L, int index);

/* Puts an old value in the log on top of the stack, unless it has one, and pops that log. Gives
 * whether it did. The indices are absolute. */
bool tb_log_once(lua_State *L, int holder, int key, int old);

/* The same for the newest level. */
void tb_log_old(lua_State *L, int holder, int key, int old);

/* Pushes the present value under a holder's key. */
void tb_push_current(lua_State *L, int holder, int key);

/* Merges each released level into the one below it. */
void tb_merge_released(lua_State *L);

void tb_open_undo_log(lua_State *L);

#endif
