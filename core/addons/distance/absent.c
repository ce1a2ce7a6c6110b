/* Takes the place of this add-on in a build without TILTH_DISTANCE. */
#include "addons/distance/addon.h"

static tilth_status refuse(tilth_world *world) {
    return world
               ? TL_FAIL(
                     world->context, TILTH_ERROR_STATE,
                     "there are no distance fields, since Tilth was built with TILTH_DISTANCE off")
               : TILTH_ERROR_ARGUMENT;
}

tilth_status tilth_define_distance(tilth_world *world, const char *name,
                                   const tilth_distance_options *options, tilth_id *id) {
    (void)name, (void)options, (void)id;
    return refuse(world);
}

const tl_addon tl_distance_addon = {.size = 1};
