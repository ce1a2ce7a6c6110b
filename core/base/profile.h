/* The profiler, which times the parts of a tick by the host's clock. No result depends on it. */
#ifndef TILTH_BASE_PROFILE_H
#define TILTH_BASE_PROFILE_H

#include "base/names.h"

typedef struct tl_profile {
    tl_context *context;
    tilth_clock_fn clock; /* NULL while profiling is off */
    void *user;
    TL_ARRAY(tilth_timing) timings;
    tl_name_index positions[TILTH_TIMED_MENDING + 1]; /* by kind and name: index + 1 in `timings` */
    double inner; /* seconds in the finished spans that are nested in the current one */
} tl_profile;

typedef struct tl_profile_span {
    double start, outer;
} tl_profile_span;

tl_profile_span tl_profile_begin(tl_profile *profile);

/* Records a span's time, less that of the spans nested in it. If memory runs out, it is not
 * counted. Gives the timing, or NULL if there is none. */
tilth_timing *tl_profile_end(tl_profile *profile, tl_profile_span span, int32_t kind, tilth_id name,
                             uint64_t chunks);

/* Forgets all timings. A NULL clock ends the profile. */
void tl_profile_restart(tl_profile *profile, tilth_clock_fn clock, void *user);

#endif
