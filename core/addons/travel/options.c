/* The default options of paths and vehicles. This file is in every build, since callers fill in
 * options before they can learn that travel is absent. */
#include "world/world.h"

void tilth_path_options_init(tilth_path_options *options, size_t size) {
    tilth_path_options defaults = {.moves = 4};
    tl_options_export(options, size, &defaults, sizeof defaults);
}

void tilth_vehicle_options_init(tilth_vehicle_options *options, size_t size) {
    tilth_vehicle_options defaults = {.speed = 1};
    tl_options_export(options, size, &defaults, sizeof defaults);
}
