/* One Lua state, holding the bindings' own Lua and one load of the mods.
 *
 * All Lua runs inside tb_run, so no error ever unwinds through the core or the host. Chunks from
 * mods are named "@mod/file.lua", and the bindings' own start with "=". */
#ifndef TILTH_VM_RUNTIME_H
#define TILTH_VM_RUNTIME_H

#include "vm/bytes.h"
#include "vm/slabs.h"

#include <lauxlib.h>
#include <lua.h>
#include <stdbool.h>
#include <tilth/mods.h>

#define TB_TRY(call)                                                                               \
    do {                                                                                           \
        tilth_status tried = (call);                                                               \
        if (tried != TILTH_OK)                                                                     \
            return tried;                                                                          \
    } while (0)

/* Limits on nested runs: of mods' functions, and of all, since the bindings' own lie in between. */
enum { TB_MAX_NESTING = 100, TB_MAX_DEPTH = 2 * TB_MAX_NESTING + 8 };

/* What the running code may do with the world's state. */
typedef enum tb_access { TB_LOADING, TB_READ, TB_WRITE } tb_access;

/* Describes the running code, for access checks and error messages. The strings must outlast the
 * run. */
typedef struct tb_context {
    tb_access access;
    const char *mod, *what;   /* may be NULL */
    const tilth_event *event; /* may be NULL */
} tb_context;

typedef struct tb_budget {
    int64_t left, allowed;           /* instructions */
    unsigned shares;                 /* multiplies the allowance per tile; 0 once that is added */
    double seconds;                  /* allowed */
    double wall_start, thread_start; /* each 0 until it is first needed */
    uint64_t mended;                 /* the world's, at thread_start */
    size_t allocated;                /* bytes, since they last had the clock read */
    const char *place;               /* reported if no mod is on the stack; a definition owns it */
    bool has_skipped_days;           /* only the first tilth.skip_days of a callback is free */
    bool spent;                      /* stays set, so that pcall cannot swallow the error */
    bool suspended; /* the engine is doing work of its own, which no mod is charged for */
} tb_budget;

/* A cache entry: what a name means in a mod's file. The strings are compared by address, and
 * TB_RESOLVED_NAMES keeps them alive. */
typedef struct tb_cached_name {
    const char *file, *name;
    int context_key; /* the tb_name_class, and whether a migration is running */
    int64_t result;  /* tb_name_kind << 32 | id */
} tb_cached_name;

/* The same for a field of a component. TB_COMPONENTS keeps the string and the field alive. */
typedef struct tb_cached_field {
    const char *name;
    tilth_id component;
    const void *field;
} tb_cached_field;

/* The same for what a kind of handle has built in; see tb_find_key. */
typedef struct tb_cached_key {
    const char *text;
    lua_CFunction method;
    int kind, word;
} tb_cached_key;

enum { TB_NAME_CACHE_SIZE = 512 };

/* The state of vm/storage/, which tracks writes to the mods' tables and upvalues. */
typedef struct tb_tracker {
    tb_bytes levels;             /* of the undo log: a tb_level for each savepoint, oldest first */
    uint64_t newest, last;       /* level serials: the top one, and the highest; 0 at load */
    uint64_t to_restore;         /* the serial of a level whose restore is pending, or 0 */
    uint64_t guarded;            /* how many tables have been guarded in all */
    uint64_t logged;             /* how many old values have been logged in all */
    uint32_t released;           /* levels that are yet to be merged */
    lua_Integer queued, visited; /* the length of TB_QUEUE, and how much of it is done */
    uint32_t scan, walk;         /* generation numbers, for marking visited tables */
    bool stale;                  /* storage may reach tables that are not marked as stored */
    bool logs_changes;           /* TB_CHANGES has all changes to storage since its last digest */
    uint64_t digest, entries, changes;
    uint64_t largest, growth; /* bytes: the largest storage at the last scan; added since */
    bool has_iterator;        /* loading left a pairs or gmatch iterator in the state */
    bool capture_written;     /* a table that a rule captured has been written */
    lua_Integer assignable;   /* how many captures are upvalues that can be assigned */
} tb_tracker;

/* What the mods have done during the host's current call. History logs it with the call. */
typedef struct tb_transcript {
    uint32_t call;          /* a serial number */
    uint64_t checksum;      /* of their writes, to detect a rerun that differs */
    tb_bytes replies;       /* what the host's functions have returned */
    tb_span logged_replies; /* during a rerun or replay, the replies still to come */
} tb_transcript;

typedef struct tb_timed_line {
    const char *what, *file; /* NULL if no line of a mod is running */
    int line;
    double since;
} tb_timed_line;

typedef struct tb_runtime {
    lua_State *main;
    tilth_world *world;
    const tilth_mods_options *options;
    void *files; /* a tb_files */
    struct tb_listener *listeners;
    struct tb_host_function *const *functions; /* those that the host offers */
    uint64_t payloads;                         /* how many TB_PAYLOADS holds */
    size_t memory;
    tb_slabs slabs;
    tb_cached_name name_cache[TB_NAME_CACHE_SIZE];
    tb_cached_field field_cache[TB_NAME_CACHE_SIZE];
    tb_cached_key key_cache[TB_NAME_CACHE_SIZE];
    const struct tb_handle_class *handle_classes[8]; /* by tb_handle_kind */
    tb_budget budget;
    tb_context context;
    tb_tracker tracker;
    tb_transcript transcript;
    lua_CFunction barrier;            /* the __newindex of guarded tables */
    lua_State *threads[TB_MAX_DEPTH]; /* by depth, kept for reuse */
    int depth, nesting;
    const char *stack_start;     /* the C frame of the outermost run */
    size_t largest_blob;         /* bytes */
    lua_Integer arrivals;        /* see bind/queries.c */
    int fresh_depth;             /* a run that begins at this depth gets a new budget */
    const char *migration;       /* the context.what of the running migration, or NULL */
    int handlers;                /* how many event handlers are running */
    bool is_rerunning;           /* history is repeating logged calls, so stay silent */
    bool reads_recorded_sources; /* files are read from `sources` */
    void *sources;               /* a JSON object: the text of each file read, by path */
    bool has_caught_at_load;     /* a mod has seen an error, and so perhaps a line number */
    bool is_rethrowing;          /* the error being raised is already formatted */
    tilth_status host_status;    /* for an error that is the host's fault, its status */
    void (*time_line)(lua_State *L, const lua_Debug *event); /* or NULL; see vm/line_times.h */
    tb_timed_line timed_line;
    void *locale;
} tb_runtime;

/* The bindings' slots in the Lua registry. They follow Lua's own, so that they lie in its array
 * part, and start as false. */
enum {
    TB_THREADS = LUA_RIDX_LAST + 2, /* the one between is luaL_ref's */
    TB_HANDLES,
    TB_RESOLVED_NAMES,
    TB_CURSORS,
    TB_PAYLOADS,
    TB_COMPONENTS,
    TB_PROTOTYPES,
    TB_VEHICLES,
    TB_CANVAS,
    TB_LAST_PAIRED,
    TB_CLASS_OF,
    TB_OBJECTS,
    TB_QUEUE,
    TB_FUNCTIONS,
    TB_WATCHED,
    TB_LEVELS,
    TB_STORAGE,
    TB_CHANGES,
    TB_WORKLIST,
    TB_CLASS_NAMES,
    TB_CAPTURES,
    TB_ARRIVALS,
    TB_STUBS,
    TB_REGIONS,
    TB_LINE_TIMES,
    TB_CALLED,
    TB_METATABLES,                    /* plus a tb_handle_kind; for a handle, its built-in keys */
    TB_CALLBACKS = TB_METATABLES + 12 /* plus a tb_callback */
};

static inline tb_runtime *tb_runtime_of(lua_State *L) {
    return *(tb_runtime **)lua_getextraspace(L);
}

/* A slot of a cache of names, for the address of a string and whatever else it depends on. */
static inline size_t tb_cache_slot(const char *name, uint64_t rest) {
    return (((uintptr_t)name + rest) * UINT64_C(0x9E3779B97F4A7C15) >> 40) % TB_NAME_CACHE_SIZE;
}

/* Lua keeps one copy of a string up to this length, so that its address stands for it. */
enum { TB_LONGEST_INTERNED = 40 };

/* Mixes a value into the transcript's checksum. */
static inline void tb_note_write(lua_State *L, uint64_t value) {
    uint64_t *checksum = &tb_runtime_of(L)->transcript.checksum;
    *checksum = (*checksum ^ *checksum >> 29 ^ value) * UINT64_C(0x9E3779B97F4A7C15) + 1;
}

/* Puts a new table in a slot of the registry. `mode` is its __mode, or NULL. */
void tb_register_table(lua_State *L, int place, const char *mode);

/* Creates a Lua state with no libraries. */
tilth_status tb_runtime_create(tilth_world *world, const tilth_mods_options *options,
                               tb_runtime **runtime);
void tb_runtime_destroy(tb_runtime *runtime);

/* Garbage is seldom collected while the heap grows from nothing. From now on it is collected by
 * generations: events and handles die young, so their memory is reused while it is in the cache. */
void tb_end_loading(tb_runtime *runtime);

/* A *run*: calls `body` with `data` as a light userdata, and catches errors. A failure becomes the
 * world's last error. The outermost run gets a new budget, which nested ones share. */
tilth_status tb_run(tb_runtime *runtime, tb_context context, lua_CFunction body, void *data);

/* Adds functions to the module `native`, through which the bindings' Lua reaches their C. */
void tb_add_natives(lua_State *L, const luaL_Reg *functions);

/* Pops a value, and makes it a member of that module. */
void tb_set_native(lua_State *L, const char *name);

typedef struct tb_constant {
    const char *name; /* NULL ends a list */
    int value;
} tb_constant;

/* Adds a table of constants to that module, so that Lua never repeats a number of C's. */
void tb_add_constants(lua_State *L, const char *name, const tb_constant *constants);

#endif
