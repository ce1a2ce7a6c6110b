/* `tilth run --png`: draws a map as a PNG file. */
#ifndef TILTH_CLI_MAP_IMAGE_H
#define TILTH_CLI_MAP_IMAGE_H

#include "shared_flags.h"

typedef struct MapImage {
    const char *path;
    tilth_map_id map;
    tilth_rect area; /* a width of 0 means all that is generated */
    tilth_paint_options options;
} MapImage;

/* Checks the overlay's name, so that a typo is reported before a long run. */
tilth_status check_map_image(const Game *game, const MapImage *image);
tilth_status write_map_image(const Game *game, const MapImage *image);

#endif
