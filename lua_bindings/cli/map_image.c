#include "map_image.h"

#include "outputs.h"

#include <stdlib.h>

enum { MIN_SIDE = 480, MAX_SIDE = 4096 };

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

tilth_status check_map_image(const Game *game, const MapImage *image) {
    uint32_t pixel;
    return image->options.overlay ? tilth_mods_paint(game->mods, 1, &(tilth_rect){0},
                                                     &image->options, &pixel, sizeof pixel)
                                  : TILTH_OK;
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

tilth_status write_map_image(const Game *game, const MapImage *image) {
    tilth_map_info info;
    if (tilth_map_get_info(game->world, image->map, &info, sizeof info) != TILTH_OK)
        return tilth_world_fail(game->world, TILTH_ERROR_UNKNOWN, "there is no map to draw");
    tilth_rect area = image->area.width ? image->area : default_area(&info);
    uint32_t width = (uint32_t)area.width, height = (uint32_t)area.height,
             side = width > height ? width : height;
    Scale scale = {.pixels_per_tile = (MIN_SIDE + side - 1) / side,
                   .tiles_per_pixel = (side + MAX_SIDE - 1) / MAX_SIDE};
    scale.width =
        (width * scale.pixels_per_tile + scale.tiles_per_pixel - 1) / scale.tiles_per_pixel;
    scale.height =
        (height * scale.pixels_per_tile + scale.tiles_per_pixel - 1) / scale.tiles_per_pixel;
    uint32_t *pixels =
        calloc((size_t)scale.width * scale.height + (size_t)width * BAND_ROWS, sizeof *pixels);
    if (!pixels)
        return tilth_world_fail(game->world, TILTH_ERROR_MEMORY, NULL);
    tilth_status status = paint(game, image, area, scale, pixels);
    const char *problem =
        status == TILTH_OK ? write_png(image->path, pixels, scale.width, scale.height, 4, 0) : NULL;
    free(pixels);
    return problem ? tilth_world_fail(game->world, TILTH_ERROR_FILE, problem) : status;
}
