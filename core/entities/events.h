/* The events raised since the outermost call began. All are delivered before that call returns,
 * so they are no part of the state. */
#ifndef TILTH_ENTITIES_EVENTS_H
#define TILTH_ENTITIES_EVENTS_H

#include "base/context.h"

typedef struct tl_events {
    TL_ARRAY(tilth_event) raised;
    TL_ARRAY(uint32_t) waiting; /* positions in `raised` */
    uint32_t depth;             /* given to the events raised now */
} tl_events;

/* Makes sure that this many more can be raised. */
tilth_status tl_events_reserve(tl_shell *shell, tl_events *events, uint64_t count);
tilth_status tl_events_raise(tl_shell *shell, tl_events *events, tilth_event event);
void tl_events_clear(tl_events *events);
void tl_events_free(tl_shell *shell, tl_events *events);

#endif
