#include "entities/events.h"

#include "base/error.h"
#include "base/memory.h"

tilth_status tl_events_reserve(tl_shell *shell, tl_events *events, uint64_t count) {
    if (count == 0)
        return TILTH_OK;
    if (events->raised.count + count > shell->options.max_events)
        return TL_FAIL(shell, TILTH_ERROR_LIMIT, "more than the limit of %u events in one tick",
                       shell->options.max_events);
    if (events->depth > shell->options.max_event_depth)
        return TL_FAIL(shell, TILTH_ERROR_LIMIT, "events raise events deeper than the limit of %u",
                       shell->options.max_event_depth);
    if (!TL_RESERVE(shell, events->raised, events->raised.count + count) ||
        !TL_RESERVE(shell, events->waiting, events->waiting.count + count))
        return TL_NO_MEMORY(shell);
    return TILTH_OK;
}

tilth_status tl_events_raise(tl_shell *shell, tl_events *events, tilth_event event) {
    TL_TRY(tl_events_reserve(shell, events, 1));
    event.depth = events->depth;
    events->waiting.items[events->waiting.count++] = events->raised.count;
    events->raised.items[events->raised.count++] = event;
    return TILTH_OK;
}

void tl_events_clear(tl_events *events) {
    events->raised.count = events->waiting.count = events->depth = 0;
}

void tl_events_free(tl_shell *shell, tl_events *events) {
    tl_free(shell, events->raised.items);
    tl_free(shell, events->waiting.items);
}
