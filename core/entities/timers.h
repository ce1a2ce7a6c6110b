/* Timers: events that are due at a later tick. Those due together fire in the order in which they
 * were set. */
#ifndef TILTH_ENTITIES_TIMERS_H
#define TILTH_ENTITIES_TIMERS_H

#include "entities/table.h"

typedef struct tl_timer {
    uint64_t tick;
    tilth_event event; /* owns its bytes */
} tl_timer;

typedef struct tl_due {
    uint64_t tick, id;
} tl_due;

typedef TL_ARRAY(tl_due) tl_due_list;

enum { TL_WHEEL_TICKS = 256 };

/* Each timer is listed in the heap or in the wheel, as may be some that were canceled or undone.
 * The wheel only keeps the heap small: it has unsorted lists by tick modulo its size, and a timer
 * moves from there to the heap when it is due. The heap has room for all. */
typedef struct tl_timers {
    uint64_t last; /* the highest id given so far */
    tl_table all;
    tl_due_list heap, wheel[TL_WHEEL_TICKS];
    uint64_t in_wheel; /* how many */
    uint64_t turned;   /* a tick; all in the wheel are due later */
    bool is_stale;     /* some timers are not listed */
} tl_timers;

/* Owns the event's bytes, even if it fails. The id must be higher than any so far. */
tilth_status tl_timer_add(tl_context *context, tl_timers *timers, uint64_t id, tl_timer timer);

void tl_timers_init(tl_timers *timers, tl_undo *undo);

/* Gives the id of the next timer due by that tick, or 0. The timer stays until it is removed, but
 * is not given again. */
uint64_t tl_timers_take_due(tl_context *context, tl_timers *timers, uint64_t tick);

/* Returns a timer to the heap, as after a tl_timers_take_due that could not be acted on. */
void tl_timers_put_back(tl_timers *timers, uint64_t id);

void tl_timers_free(tl_context *context, tl_timers *timers);

#endif
