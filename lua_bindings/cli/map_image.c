#include "map_image.h"

#include "outputs.h"

#include <stdio.h>
#include <stdlib.h>

enum { MIN_SIDE = 480, MAX_SIDE = 4096, MAX_ZOOMED_SIDE = 16384 };

/* An animation shows eight ticks a second, as the demo does. */
enum { FRAMES_PER_TICK = 3, FRAME_MILLISECONDS = 42 };

/* At most one of the two ratios is above 1. */
typedef struct Scale {
    uint32_t pixels_per_tile, tiles_per_pixel;
    uint32_t width, height; /* of the image */
} Scale;

enum { BAND_ROWS = 64 };

static tilth_status paint(const Game *game, const MapImage *image, tilth_rect area, Scale scale,
                          uint32_t *pixels) {
    uint32_t *tiles = pixels + (size_t)scale.width * scale.height;
    tilth_rect band = {area.x, area.y, area.width, 0};
    for (uint32_t y = 0; y < scale.height; y++) {
        int32_t row = area.y + (int32_t)(y / scale.pixels_per_tile * scale.tiles_per_pixel);
        if (row >= band.y + band.height) {
            int32_t left = area.y + area.height - row;
            band = (tilth_rect){area.x, row, area.width, left < BAND_ROWS ? left : BAND_ROWS};
            tilth_status status =
                tilth_mods_paint(game->mods, image->map, &band, &image->options, tiles,
                                 (size_t)area.width * BAND_ROWS * sizeof *tiles);
            if (status != TILTH_OK)
                return status;
        }
        for (size_t x = 0; x < scale.width; x++)
            *pixels++ = tiles[(size_t)(row - band.y) * (size_t)area.width +
                              x / scale.pixels_per_tile * scale.tiles_per_pixel];
    }
    return TILTH_OK;
}

/* All that is generated. If that is nothing, or too much of a lazy map, a square at its center. */
static tilth_rect default_area(const tilth_map_info *map) {
    tilth_rect area = map->generated;
    if (area.width > 0 && (!map->lazy || (int64_t)area.width * area.height <= 1 << 26))
        return area;
    area = area.width > 0 ? area : (tilth_rect){0, 0, map->width, map->height};
    int32_t width = area.width < MIN_SIDE ? area.width : MIN_SIDE;
    int32_t height = area.height < MIN_SIDE ? area.height : MIN_SIDE;
    return (tilth_rect){area.x + (area.width - width) / 2, area.y + (area.height - height) / 2,
                        width, height};
}

static tilth_status fail_with(const Game *game, tilth_status status, const char *problem) {
    return problem ? tilth_world_fail(game->world, status, problem) : TILTH_OK;
}

/* Every frame has the area of the first. */
static tilth_status choose_area(const Game *game, MapImage *image) {
    tilth_map_info info;
    char text[200];
    const tilth_status status = tilth_map_get_info(game->world, image->map, &info, sizeof info);
    if (status != TILTH_OK)
        return image->map > 1
                   ? status
                   : tilth_world_fail(game->world, TILTH_ERROR_UNKNOWN, "there is no map to draw");
    const tilth_rect area = image->area.width ? image->area : default_area(&info);
    const uint64_t width = (uint64_t)area.width * image->zoom,
                   height = (uint64_t)area.height * image->zoom;
    (void)snprintf(text, sizeof text,
                   "the picture would be %.0f by %.0f pixels, and 16,384 is the most; "
                   "give a smaller --zoom or an --area",
                   (double)width, (double)height);
    image->area = area;
    if (image->zoom && ((area.x + area.width > info.width && !(info.wrap & TILTH_WRAP_X)) ||
                        (area.y + area.height > info.height && !(info.wrap & TILTH_WRAP_Y))))
        return tilth_world_fail(game->world, TILTH_ERROR_ARGUMENT,
                                "the --area is not within the map");
    return fail_with(game, TILTH_ERROR_ARGUMENT,
                     width > MAX_ZOOMED_SIDE || height > MAX_ZOOMED_SIDE ? text : NULL);
}

tilth_status check_map_image(const Game *game, const MapImage *image) {
    uint32_t pixel;
    MapImage trial = *image;
    if (image->zoom && choose_area(game, &trial) == TILTH_ERROR_ARGUMENT)
        return TILTH_ERROR_ARGUMENT;
    return image->options.overlay ? tilth_mods_paint(game->mods, 1, &(tilth_rect){0},
                                                     &image->options, &pixel, sizeof pixel)
                                  : TILTH_OK;
}

static tilth_status draw_sprites(const Game *game, MapImage *image, double between,
                                 tilth_picture *picture) {
    const int32_t zoom = (int32_t)image->zoom;
    tilth_view view;
    tilth_view_init(&view, sizeof view);
    view.map = image->map;
    view.x = image->area.x;
    view.y = image->area.y;
    view.width = image->area.width * zoom;
    view.height = image->area.height * zoom;
    view.zoom = zoom;
    view.overlay = image->options.overlay;
    view.seconds = image->animation.frame_count * FRAME_MILLISECONDS / 1000.0;
    view.between = between;
    view.fog = 0;
    tilth_status status =
        image->drawer ? TILTH_OK : tilth_drawer_create(game->mods, &image->drawer);
    if (status != TILTH_OK)
        return status;
    if ((status = tilth_drawer_look(image->drawer, &view)) == TILTH_OK)
        status = tilth_drawer_pixels(image->drawer, &view, picture, sizeof *picture);
    return fail_with(game, status, status == TILTH_OK ? NULL : tilth_drawer_error(image->drawer));
}

/* The caller frees *own. */
static tilth_status draw(const Game *game, MapImage *image, double between, tilth_picture *picture,
                         uint32_t **own) {
    const tilth_status status = choose_area(game, image);
    if (status != TILTH_OK || image->zoom)
        return status == TILTH_OK ? draw_sprites(game, image, between, picture) : status;
    const uint32_t width = (uint32_t)image->area.width, height = (uint32_t)image->area.height,
                   side = width > height ? width : height;
    Scale scale = {.pixels_per_tile = (MIN_SIDE + side - 1) / side,
                   .tiles_per_pixel = (side + MAX_SIDE - 1) / MAX_SIDE};
    scale.width =
        (width * scale.pixels_per_tile + scale.tiles_per_pixel - 1) / scale.tiles_per_pixel;
    scale.height =
        (height * scale.pixels_per_tile + scale.tiles_per_pixel - 1) / scale.tiles_per_pixel;
    *own = calloc((size_t)scale.width * scale.height + (size_t)width * BAND_ROWS, sizeof **own);
    *picture = (tilth_picture){(const uint8_t *)*own, (int32_t)scale.width,
                               .height = (int32_t)scale.height};
    return *own ? paint(game, image, image->area, scale, *own)
                : tilth_world_fail(game->world, TILTH_ERROR_MEMORY, NULL);
}

tilth_status add_frames(const Game *game, MapImage *image, bool glides) {
    const int count = glides && image->zoom ? FRAMES_PER_TICK : 1;
    tilth_status status = TILTH_OK;
    for (int frame = 1; image->animation_path && frame <= count && status == TILTH_OK; frame++) {
        tilth_picture picture = {0};
        uint32_t *own = NULL;
        status = draw(game, image, count > 1 ? (double)frame / count : 0, &picture, &own);
        if (status == TILTH_OK)
            status =
                fail_with(game, TILTH_ERROR_LIMIT,
                          animation_add(&image->animation, (const void *)picture.pixels,
                                        (uint32_t)picture.width, (uint32_t)picture.height,
                                        (uint16_t)(FRAME_MILLISECONDS * FRAMES_PER_TICK / count)));
        free(own);
    }
    return status;
}

tilth_status write_map_image(const Game *game, MapImage *image) {
    tilth_picture picture = {0};
    uint32_t *own = NULL;
    tilth_status status = draw(game, image, 0, &picture, &own);
    if (status == TILTH_OK)
        status = fail_with(game, TILTH_ERROR_FILE,
                           write_png(image->path, picture.pixels, (uint32_t)picture.width,
                                     (uint32_t)picture.height, 4, 0));
    free(own);
    return status;
}

tilth_status write_animation(const Game *game, MapImage *image) {
    return fail_with(game, TILTH_ERROR_FILE,
                     image->animation.frame_count
                         ? animation_write(&image->animation, image->animation_path)
                         : NULL);
}

void close_map_image(MapImage *image) {
    tilth_drawer_destroy(image->drawer);
    animation_close(&image->animation);
}
