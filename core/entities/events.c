/* The event queue and its limits. */
#include "entities/events.h"

#include "base/error.h"
#include "base/memory.h"

tilth_status tl_events_reserve(tl_context *context, tl_events *events, uint64_t count) {
    if (count == 0)
        return TILTH_OK;
    if (events->raised.count + count > context->options.max_events)
        return TL_FAIL(context, TILTH_ERROR_LIMIT, "more than the limit of %u events in one tick",
                       context->options.max_events);
    if (events->depth > context->options.max_event_depth)
        return TL_FAIL(context, TILTH_ERROR_LIMIT,
                       "events raise events deeper than the limit of %u",
                       context->options.max_event_depth);
    if (!TL_RESERVE(context, events->raised, events->raised.count + count) ||
        !TL_RESERVE(context, events->waiting, events->waiting.count + count))
        return TL_NO_MEMORY(context);
    return TILTH_OK;
}

tilth_status tl_events_raise(tl_context *context, tl_events *events, tilth_event event) {
    TL_TRY(tl_events_reserve(context, events, 1));
    event.depth = events->depth;
    events->waiting.items[events->waiting.count++] = events->raised.count;
    events->raised.items[events->raised.count++] = event;
    return TILTH_OK;
}

void tl_events_clear(tl_events *events) {
    events->raised.count = events->waiting.count = events->depth = 0;
}

void tl_events_free(tl_context *context, tl_events *events) {
    tl_free(context, events->raised.items);
    tl_free(context, events->waiting.items);
}
