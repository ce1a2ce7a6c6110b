/* Where the time of ticks goes, by the host's clock. Nothing in the world depends on it. */
#ifndef TILTH_BASE_PROFILE_H
#define TILTH_BASE_PROFILE_H

#include "base/names.h"

typedef struct tl_profile {
    tl_shell *shell;
    tilth_clock_fn clock; /* NULL while profiling is off */
    void *user;
    TL_ARRAY(tilth_timing) timings;
    tl_name_index positions[TILTH_TIMED_MOVING + 1]; /* position + 1 */
    double inner; /* seconds of the laps that have ended within the present one */
} tl_profile;

typedef struct tl_lap {
    double start, outer;
} tl_lap;

tl_lap tl_lap_begin(tl_profile *profile);

/* Adds the lap's time, less that of the laps within it. Without memory, it goes uncounted. */
void tl_lap_end(tl_profile *profile, tl_lap lap, int32_t kind, tilth_id name, uint64_t chunks);

/* Forgets all timings. A NULL clock ends the profile. */
void tl_profile_restart(tl_profile *profile, tilth_clock_fn clock, void *user);

#endif
