/* The defaults of a distance field, which a build without them has too. */
#include "world/world.h"

void tilth_distance_options_init(tilth_distance_options *options, size_t size) {
    tilth_distance_options defaults = {.moves = 4, .max = 1e9F};
    tl_options_export(options, size, &defaults, sizeof defaults);
}
