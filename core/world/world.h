/* What the files of the public face share. */
#ifndef TILTH_WORLD_WORLD_H
#define TILTH_WORLD_WORLD_H

#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "grid/totals.h"
#include "rules/schedule/scheduler.h"
#include "addons/travel/router.h"

/* What a savepoint keeps besides its images. */
typedef struct tl_mark {
    uint64_t tick, last_entity, last_timer, last_turn;
    uint32_t maps, raised, waiting;
    bool observed;
    /* The log of calls as it was. Returning takes back what the host did, so that leaves the log.
     */
    bool in_group;
    size_t log_size;
    uint64_t point;
} tl_mark;

/* All that a load or a stage replaces. It is built on the side, and swapped in as one pointer. */
typedef struct tl_contents {
    tl_schema schema;
    tl_plan plan;
    tl_state state;
    tl_sweeper sweeper;
    tl_router router;
    TL_ARRAY(tl_mark) marks; /* by savepoint */
    bool sealed, stopped;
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
    tilth_hook_fn play_group; /* takes the replay */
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
    tl_shell *shell;
    tilth_world *origin; /* the world itself, unless it is a stage */
    tl_contents *contents;
    TL_ARRAY(tl_hook) hooks; /* only the origin's are used */
    tl_events events;
    tl_call_log log;
    tilth_savepoint outer_savepoint; /* the newest when the running callback began */
    tl_entity_list found;            /* what tilth_entity_find last gave out */
    tl_points ahead;  /* and tilth_journey_get_info, tilth_zone_tiles or tilth_map_find */
    uint32_t depth;   /* of callbacks under way */
    bool frozen;      /* the hooks for writing or reading the state are running */
    uint32_t hashing; /* if those are for a hash alone, its format */
    uint8_t *saved;   /* what tilth_world_save last gave out */
    char *read_note;  /* and tilth_save_get_note */
};

tilth_status tl_contents_create(tl_shell *shell, const tl_schema *model, tl_origin least,
                                tl_contents **contents);
void tl_contents_free(tl_contents *contents);

/* The marks of the public header. Each check also seals the world, and refuses a null one. */
tilth_status tl_check_readable(tilth_world *world);
tilth_status tl_check_writable(tilth_world *world);
tilth_status tl_check_idle(tilth_world *world); /* does not seal */

static inline tilth_status tl_check_pointer(tilth_world *world, const void *pointer,
                                            const char *name) {
    if (!world)
        return TILTH_ERROR_ARGUMENT;
    return pointer
               ? TILTH_OK
               : TL_FAIL(world->shell, TILTH_ERROR_ARGUMENT, "the argument \"%s\" is null", name);
}

#define TL_NEED(world, pointer) TL_TRY(tl_check_pointer(world, pointer, #pointer))

/* Options start with their size, and NULL means the defaults. */
void tl_options_export(void *options, size_t size, void *defaults, size_t own_size);
tilth_status tl_options_import(tl_shell *shell, void *defaults, size_t own_size,
                               const void *options);

/* Gives the caller as much of a struct as it knows, and zeroes what this version does not. */
void tl_copy_out(void *to, size_t size, const void *from, size_t own_size);

tilth_status tl_check_name(tilth_world *world, tilth_id name);
tilth_status tl_find_map(tilth_world *world, tilth_map_id id, tl_map **map);

#endif
