/* The private definition of tilth_world, and the argument checks that its public functions
 * share. */
#ifndef TILTH_WORLD_WORLD_H
#define TILTH_WORLD_WORLD_H

#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "grid/totals.h"
#include "rules/schedule/scheduler.h"
#include "world/prefetch.h"

/* The counters that a savepoint restores, besides its entries in the undo log. */
typedef struct tl_savepoint_counters {
    uint64_t tick, last_entity, last_timer;
    uint32_t maps, raised, waiting;
    bool observed;
    /* The position of the call log. Restoring undoes the host's calls, so they are cut from the log
     * too. */
    bool in_group;
    size_t log_size;
    uint64_t point;
} tl_savepoint_counters;

typedef struct tl_addon tl_addon; /* see world/addon.h */

typedef struct tl_addon_data {
    const tl_addon *hooks;
    void *data;
} tl_addon_data;

/* What a world shares with its stages, and keeps across loads. Lower folders are handed only the
 * members that they use. */
typedef struct tl_shared {
    tl_context context;
    tl_plane_store store;
    tl_undo_totals undo_totals;
    tl_profile profile;
    tl_thread_pool *pool;          /* or NULL */
    tl_accelerator *accelerator;   /* or NULL */
    const tl_addon *const *addons; /* ends with NULL */
} tl_shared;

/* Everything that a load or a stage replaces. It is built separately, and swapped in as one
 * pointer. */
typedef struct tl_contents {
    tl_schema schema;
    tl_plan plan;
    tl_state state;
    tl_scheduler scheduler;

    TL_ARRAY(tl_savepoint_counters) counters; /* by savepoint */
    uint64_t next_packing; /* the first tick in which tl_keep_to_budget may scan planes again */
    uint64_t packing_wait; /* the ticks from its last scan until then */
    /* See world/derived.h. */
    uint64_t hold, mended;
    bool is_holding, is_mending;
    bool sealed, stopped;
    tl_addon_data addons[]; /* ends with one that has no hooks */
} tl_contents;

typedef struct tl_hook {
    int32_t moment;
    tilth_hook_fn callback;
    void *user;
} tl_hook;

/* A replay that is under way. */
typedef struct tl_replay {
    /* Whether the log has a group for this point next. If so, `play_group` must be called. */
    bool (*take_group)(struct tl_replay *replay, uint64_t point);
    tilth_hook_fn play_group; /* its user data is the replay */
    bool calls_host;
} tl_replay;

/* See world/call_log.h. */
typedef struct tl_call_log {
    tilth_observer_fn observer;
    void *user;
    tl_writer out;
    tl_replay *replay;    /* or NULL */
    uint64_t point;       /* the last one reached */
    uint64_t group_point; /* that of the running callback; 0 outside any */
    uint32_t open_calls;
    uint32_t kind; /* of the outermost call, once it is known to have done something */
    bool by_host;  /* there is an observer, and the code that is running is the host's */
    bool in_group; /* the running callback has begun its group */
} tl_call_log;

struct tilth_world {
    tl_shared *shared;
    tl_context *context; /* the one in `shared` */
    tilth_world *root;   /* the world itself, unless it is a stage */
    tl_contents *contents;
    TL_ARRAY(tl_hook) hooks; /* only the root's are used */
    tl_events events;
    tl_reads reads[TL_RECENT_EVENTS];
    tl_call_log log;
    tilth_savepoint outer_savepoint; /* the newest savepoint when the running callback began */
    tl_entity_list found;            /* the last list of entities that a public call returned */
    tl_points points;                /* the last list of tiles that a public call returned */
    uint32_t depth;                  /* how many callbacks are running */
    bool frozen;                     /* the hooks for saving, hashing or loading are running */
    uint32_t hashing;                /* if those run for a hash, its format; else 0 */
    uint8_t *saved;                  /* the last result of tilth_world_save */
    char *read_note;                 /* the last result of tilth_save_get_note */
};

/* tilth_world_create, given the optional parts of the build. The list ends with NULL, and must
 * outlive the world. */
tilth_status tl_world_create(const tilth_world_options *options, const tl_addon *const *addons,
                             tl_accelerator_open_fn open_accelerator, tilth_world **world);

/* An empty state, with the definitions that tl_schema_init takes from `model`. */
tilth_status tl_contents_create(tl_shared *shared, const tl_schema *model, tl_lifetime least,
                                tl_contents **contents);
void tl_contents_free(tl_contents *contents);

/* These check when a call is allowed: at any time; only while the world can be changed; or only
 * outside callbacks. Each refuses a null world, and the first two also seal it. */
static inline tilth_status tl_check_readable(tilth_world *world) {
    return world && world->contents->sealed ? TILTH_OK : tilth_world_seal(world);
}
tilth_status tl_check_writable(tilth_world *world);
tilth_status tl_check_idle(tilth_world *world);

static inline tilth_status tl_check_pointer(tilth_world *world, const void *pointer,
                                            const char *name) {
    if (!world)
        return TILTH_ERROR_ARGUMENT;
    return pointer
               ? TILTH_OK
               : TL_FAIL(world->context, TILTH_ERROR_ARGUMENT, "the argument \"%s\" is null", name);
}

#define TL_NEED(world, pointer) TL_TRY(tl_check_pointer(world, pointer, #pointer))

/* An options struct starts with its size, so that it can grow in later versions. Exporting fills in
 * a caller's struct with the defaults, and importing lays a caller's struct, unless it is NULL,
 * over them. */
void tl_options_export(void *options, size_t size, void *defaults, size_t own_size);
tilth_status tl_options_import(tl_context *context, void *defaults, size_t own_size,
                               const void *options);

/* Copies a struct to a caller whose version of it may be smaller or larger. Any excess is
 * zeroed. */
static inline void tl_copy_out(void *to, size_t size, const void *from, size_t own_size) {
    if (size == own_size) {
        memcpy(to, from, own_size);
        return;
    }
    memset(to, 0, size);
    memcpy(to, from, TL_MIN(size, own_size));
}

static inline tilth_status tl_find_map(tilth_world *world, tilth_map_id id, tl_map **map) {
    TL_TRY(tl_check_readable(world));
    *map = tl_state_map(&world->contents->state, id);
    return *map ? TILTH_OK : TL_FAIL(world->context, TILTH_ERROR_UNKNOWN, "there is no map %u", id);
}

#endif
