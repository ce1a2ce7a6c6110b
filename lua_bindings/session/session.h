/* What the files behind <tilth/mods.h> share. */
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
    bool has_save;     /* the journal begins with a save, and has one for the present mods */
    bool warned;       /* that no save can be made */
    bool is_making_savepoint,
        is_going_back;   /* what the core then tells of is history's own doing */
    bool needs_catch_up; /* the world is not at the end of the log */
    double started;      /* the host's present call, or 0 */
    double since_save, since_savepoint,
        save_cost;       /* seconds: of play, and of the last try to save */
    uint64_t saved_tick; /* of that try */
    uint64_t savepoint_memory,
        logged; /* bytes of the core and old values of Lua, at the last savepoint */
} tb_history;

/* A recording that is playing. */
typedef struct tb_replay {
    bool is_playing;
    tb_bytes records;
    size_t next;    /* the position of a record */
    uint64_t steps; /* of that one, that have been made */
    uint64_t last_tick, hash, format;
} tb_replay;

struct tilth_mods {
    tilth_world *world;
    tilth_mods_options options;
    json_t *request; /* what engine.load takes: the folders and settings that the host chose */
    tb_files files;
    tb_host_function *functions;
    tb_runtime *runtime; /* NULL until the first load */
    tb_text note;        /* of the running game */
    tb_text result;      /* the last that was given to the host */
    tb_text loss;        /* any, if the last save left something out */
    /* What the running mods were loaded from: the "request", and the "files" by path. */
    json_t *sources;
    tb_history history;
    tb_replay replay;
    tilth_world *recording; /* a stage that holds what tilth_mods_record last gave */
};

void tb_replay_end(tilth_mods *mods);

void tb_text_free(tilth_world *world, tb_text *text);

/* Runs a body for the host, in the standard float mode. */
tilth_status tb_enter(tb_runtime *runtime, tb_access access, lua_CFunction body, void *data);

/* Calls a function of the engine with up to two texts. `result` may be NULL. */
tilth_status tb_call_with_text(tb_runtime *runtime, tb_access access, tb_callback callback,
                               const char *first, const char *second, tb_text *result);

/* Makes a record's call on the runtime's world. `result` is for an action, and may be NULL. */
tilth_status tb_run_record(tb_runtime *runtime, const tb_record *record, bool calls_host,
                           tb_text *result);

/* Keeps the string on top of the stack, or none for nil. */
void tb_copy_text(lua_State *L, tb_text *text);

/* A copy of the last error, to be put back after calls that may replace it. */
typedef struct tb_saved_error {
    char text[4096];
} tb_saved_error;
void tb_save_error(const tilth_world *world, tb_saved_error *held);

tilth_world_info tb_world_info(tilth_world *world);

/* The marks of the public header. tb_check_loaded also needs a game under way. */
tilth_status tb_check_idle(const tilth_mods *mods);
tilth_status tb_check_loaded(const tilth_mods *mods);
tilth_status tb_check_argument(const tilth_mods *mods, const void *argument);

#endif
