/* `tilth run --png` and `--animation`: draws a map into PNG files. */
#ifndef TILTH_CLI_MAP_IMAGE_H
#define TILTH_CLI_MAP_IMAGE_H

#include "animation.h"
#include "shared_flags.h"

typedef struct MapImage {
    const char *path, *animation_path;
    tilth_map_id map;
    tilth_rect area; /* a width of 0 means all that is generated */
    uint64_t zoom;   /* 0 draws flat colors, at a size that suits the area */
    tilth_paint_options options;

    tilth_drawer *drawer;
    Animation animation;
} MapImage;

/* Checks the overlay's name and the size, so that a mistake is reported before a long run. */
tilth_status check_map_image(const Game *game, const MapImage *image);

/* Adds the world as it is to the animation, if there is one. With `glides`, entities move on in
 * further frames toward the next tick. */
tilth_status add_frames(const Game *game, MapImage *image, bool glides);

tilth_status write_map_image(const Game *game, MapImage *image);
tilth_status write_animation(const Game *game, MapImage *image);
void close_map_image(MapImage *image);

#endif
