/* The queue of events raised since the outermost public call began. All are delivered before that
 * call returns, so they are not part of the state. */
#ifndef TILTH_ENTITIES_EVENTS_H
#define TILTH_ENTITIES_EVENTS_H

#include "base/context.h"

typedef struct tl_events {
    TL_ARRAY(tilth_event) raised;
    TL_ARRAY(uint32_t) waiting; /* those not yet delivered, as indices into `raised` */
    uint32_t depth;             /* how deep in a chain of events the next one to be raised is */
} tl_events;

/* Makes sure that this many more can be raised, within the limits and without allocating. */
tilth_status tl_events_reserve(tl_context *context, tl_events *events, uint64_t count);
tilth_status tl_events_raise(tl_context *context, tl_events *events, tilth_event event);
void tl_events_clear(tl_events *events);
void tl_events_free(tl_context *context, tl_events *events);

#endif
