/* Records the values that the charts plot. */
#include "session/session.h"

enum { INITIAL_INTERVAL = 10, MAX_SAMPLES = 256 };

static uint64_t tick_of(const Session *session, size_t index) {
    return (uint64_t)get_number(json_array_get(session->samples, index), "tick");
}

/* When the list is full, every other sample is dropped and the interval doubles, so the samples
 * always span the whole game. */
void session_sample_charts(Session *session) {
    uint64_t tick = session_tick(session);
    if (!session->samples) {
        session->samples = json_array();
        session->sample_interval = INITIAL_INTERVAL;
    }
    size_t count = json_array_size(session->samples);
    while (count > 0 && tick_of(session, count - 1) >= tick)
        json_array_remove(session->samples, --count);
    if (count > 0 && tick < tick_of(session, count - 1) + session->sample_interval)
        return;
    json_t *values = session_view(session, "tilth:charts", NULL);
    json_array_append_new(session->samples,
                          json_pack("{s:I, s:o?}", "tick", (json_int_t)tick, "values", values));
    if (count < MAX_SAMPLES)
        return;
    for (size_t i = 1; i <= MAX_SAMPLES / 2; i++)
        json_array_remove(session->samples, i);
    session->sample_interval *= 2;
}
