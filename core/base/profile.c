/* Adds up the times of nested spans. */
#include "base/profile.h"

#include "base/memory.h"

tl_profile_span tl_profile_begin(tl_profile *profile) {
    if (!profile->clock)
        return (tl_profile_span){0};
    tl_profile_span span = {profile->clock(profile->user), profile->inner};
    profile->inner = 0;
    return span;
}

static tilth_timing *find_timing(tl_profile *profile, int32_t kind, tilth_id name) {
    tl_context *context = profile->context;
    uint32_t position = tl_index_get(&profile->positions[kind], name);
    if (position)
        return &profile->timings.items[position - 1];
    if (!TL_RESERVE(context, profile->timings, profile->timings.count + 1) ||
        !tl_index_set(context, &profile->positions[kind], name, profile->timings.count + 1))
        return NULL;
    profile->timings.items[profile->timings.count] = (tilth_timing){.kind = kind, .name = name};
    return &profile->timings.items[profile->timings.count++];
}

tilth_timing *tl_profile_end(tl_profile *profile, tl_profile_span span, int32_t kind, tilth_id name,
                             uint64_t chunks) {
    if (!profile->clock)
        return NULL;
    double seconds = profile->clock(profile->user) - span.start;
    tilth_timing *timing = find_timing(profile, kind, name);
    if (timing) {
        timing->calls++;
        timing->chunks += chunks;
        timing->seconds += seconds - profile->inner;
    }
    profile->inner = span.outer + seconds;
    return timing;
}

void tl_profile_restart(tl_profile *profile, tilth_clock_fn clock, void *user) {
    for (int kind = 0; kind <= TILTH_TIMED_MENDING; kind++)
        tl_free(profile->context, profile->positions[kind].items);
    tl_free(profile->context, profile->timings.items);
    *profile = (tl_profile){.context = profile->context, .clock = clock, .user = user};
}
