/* The private definition of tilth_mods, and the ways in which it enters Lua. */
#ifndef TILTH_SESSION_SESSION_H
#define TILTH_SESSION_SESSION_H

#include "bind/host.h"
#include "loader/files.h"
#include "session/timeline.h"
#include "vm/callbacks.h"

/* Text in memory from the world's allocator. */
typedef struct tb_text {
    char *bytes; /* NULL for none */
    size_t capacity;
} tb_text;

/* What the core told its observer about a call. A call that failed and did nothing has none. */
typedef struct tb_report {
    bool exists;
    tilth_activity activity;
} tb_report;

typedef struct tb_history {
    tb_timeline timeline;
    tb_report *report; /* if set, the observer only fills this in; see play() in public/step.c */
    bool has_save;     /* the timeline starts with a save, and has one for the current mods */
    bool warned;       /* the warning that no save can be made has been logged */
    /* Set while history itself calls the core, so that the observer does not log that. */
    bool is_making_savepoint, is_going_back;
    bool needs_catch_up;                /* a rewind ran out of memory before the end of the log */
    double started;                     /* when the host's current call began, in seconds; or 0 */
    double since_save, since_savepoint; /* seconds of play */
    double save_cost;                   /* seconds that the last attempt to save took */
    uint64_t saved_tick;                /* the tick of that attempt */
    uint64_t savepoint_memory;          /* the core's, in bytes, at the last savepoint */
    uint64_t logged;                    /* tracker.logged at the last savepoint */
} tb_history;

/* A recording that is playing. */
typedef struct tb_replay {
    bool is_playing;
    tb_bytes records;
    size_t next;    /* the offset of the next record */
    uint64_t steps; /* how many of that record's ticks have been run */
    uint64_t last_tick, hash, format;
} tb_replay;

struct tilth_mods {
    tilth_world *world;
    tilth_mods_options options;
    json_t *request; /* the host's choice of folders and settings; see tilth.Request */
    tb_files files;
    tb_host_function *functions;
    tb_runtime *runtime; /* NULL until the first load */
    tb_text note;        /* the running game's metadata, as JSON */
    uint64_t loads;      /* counts the runtimes and descriptions */
    json_t *described;   /* the text that tilth_mods_describe last gave; for drawers */
    tb_text result;      /* the last text that was returned to the host */
    tb_text loss;        /* set if the last save had to leave a local out */
    /* What the running mods were loaded from: the "request", and the "files" by path. */
    json_t *sources;
    tb_history history;
    tb_replay replay;
    tilth_world *recording; /* a stage that holds what tilth_mods_record last gave */
};

void tb_replay_end(tilth_mods *mods);

void tb_text_free(tilth_world *world, tb_text *text);

/* Enters Lua for the host: tb_run_mod_code under the default floating-point environment. */
tilth_status tb_enter(tb_runtime *runtime, tb_access access, lua_CFunction body, void *data);

/* Calls a callback with two strings, and copies the string that it returns. Any of the three may be
 * NULL. */
tilth_status tb_call_with_text(tb_runtime *runtime, tb_access access, tb_callback callback,
                               const char *first, const char *second, tb_text *result);

/* Makes the call that a record describes; an action runs in a transaction. Without `calls_host`,
 * the host's hooks are skipped. `result` receives an action's result, and may be NULL. */
tilth_status tb_run_record(tb_runtime *runtime, const tb_record *record, bool calls_host,
                           tb_text *result);

/* Copies the string on top of the stack. nil clears `text`. */
void tb_copy_text(lua_State *L, tb_text *text);

/* A copy of the last error, to be put back after calls that may replace it. */
typedef struct tb_saved_error {
    char text[4096];
} tb_saved_error;
void tb_save_error(const tilth_world *world, tb_saved_error *held);

tilth_world_info tb_world_info(tilth_world *world);

/* Preconditions of the public functions. Each fails inside a hook or listener. The second also
 * needs a loaded game, and the third an argument that is not NULL. */
tilth_status tb_check_idle(const tilth_mods *mods);
tilth_status tb_check_loaded(const tilth_mods *mods);
tilth_status tb_check_argument(const tilth_mods *mods, const void *argument);

#endif
