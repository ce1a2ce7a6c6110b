/* The one place that names the optional parts of the core. For a part that is left out, the build
 * compiles the absent.c of its folder, which defines the same symbols. */
#include "addons/distance/addon.h"
#include "addons/entity_rules/addon.h"
#include "addons/regions/addon.h"
#include "addons/sight/addon.h"
#include "addons/travel/addon.h"
#include "addons/zones/addon.h"
#include "rules/opencl/opencl.h"

/* The order is that of their sections in a save, so it must not change. */
static const tl_addon *const addons[] = {&tl_travel_addon,
                                         &tl_zones_addon,
                                         &tl_entity_rules_addon,
                                         &tl_regions_addon,
                                         &tl_distance_addon,
                                         &tl_sight_addon,
                                         NULL};

tilth_status tilth_world_create(const tilth_world_options *options, tilth_world **world) {
    return tl_world_create(options, addons, tl_opencl_open, world);
}
