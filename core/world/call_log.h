/* The call log, which records the host's calls for an observer so that they can be replayed.
 * docs/internals/save-format.md describes the bytes.
 *
 * The host's hooks and listeners run at *points*, which are numbered from the start of the
 * outermost call. The calls that one of them makes are logged as a *group*, with its point. A
 * replay makes those calls when it reaches that point, in place of running the host's code. */
#ifndef TILTH_WORLD_CALL_LOG_H
#define TILTH_WORLD_CALL_LOG_H

#include "world/world.h"

/* Recordings hold these numbers, so they never change. */
typedef enum tl_call_kind {
    TL_END_GROUP,
    TL_BEGIN_GROUP,
    TL_FAILURE, /* the callback of this group returned an error */
    TL_STEP,
    TL_RUN,
    TL_CALL_BACK,
    TL_EMIT_EVENT,
    TL_MAP_CREATE,
    TL_MAP_REMOVE,
    TL_MAP_GENERATE,
    TL_MAP_APPLY,
    TL_MAP_PAUSE,
    TL_MAP_TAG,
    TL_MAP_WRITE,
    TL_MAP_FILL,
    TL_VARIABLE_SET,
    TL_ENTITY_CREATE,
    TL_ENTITY_REMOVE,
    TL_ENTITY_MOVE,
    TL_COMPONENT_ADD,
    TL_COMPONENT_REMOVE,
    TL_COMPONENT_SET,
    TL_COMPONENT_RESIZE,
    TL_ZONE_SET,
    TL_ZONE_EDIT,
    TL_JOURNEY_START,
    TL_JOURNEY_FOLLOW,
    TL_JOURNEY_HOLD,
    TL_JOURNEY_STOP,
    TL_TIMER_ADD,
    TL_TIMER_REMOVE,
    TL_TIMER_SET_BYTES,
    TL_BLOB_SET,
    TL_TILE_SWAP,
    TL_RANDOM_SEEK,
    TL_CALL_KINDS
} tl_call_kind;

enum { TL_CALL_NUMBERS = 3, TL_CALL_NAMES = 4 };

/* The arguments of any call. Each kind uses a few, and leaves the rest 0. */
typedef struct tl_call {
    tl_call_kind kind;
    tilth_map_id map;
    tilth_entity entity;
    tilth_rect area; /* or a point, or a size */
    uint64_t numbers[TL_CALL_NUMBERS];
    double value;
    tilth_id names[TL_CALL_NAMES];
    const void *bytes;
    size_t size;
    const tilth_id *list; /* of names */
    size_t list_count;
} tl_call;

/* A call is logged as a mask of the members that are not 0, and then those members. */
enum { TL_CALL_WORDS = 7 + TL_CALL_NUMBERS };
enum { TL_HAS_BYTES = 1 << (TL_CALL_WORDS + TL_CALL_NAMES), TL_HAS_LIST = TL_HAS_BYTES << 1 };

typedef struct tl_call_log_mark {
    size_t size;
    uint64_t point;
    tl_call_kind kind;
} tl_call_log_mark;

tl_call_log_mark tl_call_log_begin(tilth_world *world, const tl_call *call);
tilth_status tl_call_log_end(tilth_world *world, tl_call_log_mark mark, tilth_status status);

/* Goes in a public function, after its pointers are checked. If the host made the call, this logs a
 * tl_call with the members given, and returns `again`: the same call, which then is not logged. */
#define TL_LOG_CALL(world, again, ...)                                                             \
    do {                                                                                           \
        if ((world) && (world)->log.by_host) {                                                     \
            tl_call_log_mark mark = tl_call_log_begin(world, &(tl_call){.kind = __VA_ARGS__});     \
            return tl_call_log_end(world, mark, again);                                            \
        }                                                                                          \
    } while (0)

/* These bracket a replay. Its call is logged like any other, but the observer is told only at the
 * end. */
void tl_call_log_open(tilth_world *world);
tilth_status tl_call_log_close(tilth_world *world, tilth_status status);

/* The log's state outside a callback, to restore when it returns. */
typedef struct tl_call_log_scope {
    uint64_t group_point;
    bool by_host, in_group;
} tl_call_log_scope;

tl_call_log_scope tl_call_log_enter(tilth_world *world, bool is_host, uint64_t point);
void tl_call_log_leave(tilth_world *world, tl_call_log_scope outer, tilth_status status);

/* Advances to the next point. Changes of type are raised only if something listens, which may be
 * the host alone. So they are counted in the low half, and a replay without that host still gives
 * the other points the same numbers. */
static inline uint64_t tl_next_point(tl_call_log *log, bool is_change) {
    return log->point = (is_change ? log->point : log->point | UINT32_MAX) + 1;
}

#endif
