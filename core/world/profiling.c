/* The public calls on the profiler. */
#include "world/world.h"

tilth_status tilth_world_profile(tilth_world *world, tilth_clock_fn clock, void *user) {
    TL_TRY(tl_check_idle(world));
    tl_profile_restart(&world->shared->profile, clock, user);
    return TILTH_OK;
}

tilth_status tilth_world_get_timing(tilth_world *world, uint32_t index, tilth_timing *timing,
                                    size_t size) {
    TL_NEED(world, timing);
    const tl_profile *profile = &world->shared->profile;
    if (index >= profile->timings.count)
        return TL_FAIL(world->context, TILTH_ERROR_UNKNOWN, "there is no timing %u", index);
    tl_copy_out(timing, size, &profile->timings.items[index], sizeof *timing);
    return TILTH_OK;
}
