#include "base/profile.h"

#include "base/memory.h"

tl_lap tl_lap_begin(tl_profile *profile) {
    if (!profile->clock)
        return (tl_lap){0};
    tl_lap lap = {profile->clock(profile->user), profile->inner};
    profile->inner = 0;
    return lap;
}

static tilth_timing *find_timing(tl_profile *profile, int32_t kind, tilth_id name) {
    tl_shell *shell = profile->shell;
    uint32_t position = tl_index_get(&profile->positions[kind], name);
    if (position)
        return &profile->timings.items[position - 1];
    if (!TL_RESERVE(shell, profile->timings, profile->timings.count + 1) ||
        !tl_index_set(shell, &profile->positions[kind], name, profile->timings.count + 1))
        return NULL;
    profile->timings.items[profile->timings.count] = (tilth_timing){.kind = kind, .name = name};
    return &profile->timings.items[profile->timings.count++];
}

void tl_lap_end(tl_profile *profile, tl_lap lap, int32_t kind, tilth_id name, uint64_t chunks) {
    if (!profile->clock)
        return;
    double seconds = profile->clock(profile->user) - lap.start;
    tilth_timing *timing = find_timing(profile, kind, name);
    if (timing) {
        timing->calls++;
        timing->chunks += chunks;
        timing->seconds += seconds - profile->inner;
    }
    profile->inner = lap.outer + seconds;
}

void tl_profile_restart(tl_profile *profile, tilth_clock_fn clock, void *user) {
    for (int kind = 0; kind <= TILTH_TIMED_MOVING; kind++)
        tl_free(profile->shell, profile->positions[kind].items);
    tl_free(profile->shell, profile->timings.items);
    *profile = (tl_profile){.shell = profile->shell, .clock = clock, .user = user};
}
