#include "picture.h"

#include "outputs.h"

#include <stdlib.h>

enum { SMALLEST_SIDE = 480, LARGEST_SIDE = 4096 };

/* A tile is `grow` pixels wide, or a pixel stands for `shrink` tiles. */
typedef struct Scale {
    uint32_t grow, shrink;
    uint32_t width, height; /* of the picture */
} Scale;

enum { BAND = 64 };

static tilth_status paint(const Game *game, const Picture *picture, tilth_rect area, Scale scale,
                          uint32_t *pixels) {
    uint32_t *tiles = pixels + (size_t)scale.width * scale.height;
    tilth_rect band = {area.x, area.y, area.width, 0};
    for (uint32_t y = 0; y < scale.height; y++) {
        int32_t row = area.y + (int32_t)(y / scale.grow * scale.shrink);
        if (row >= band.y + band.height) {
            int32_t left = area.y + area.height - row;
            band = (tilth_rect){area.x, row, area.width, left < BAND ? left : BAND};
            tilth_status status =
                tilth_mods_paint(game->mods, picture->map, &band, &picture->options, tiles,
                                 (size_t)area.width * BAND * sizeof *tiles);
            if (status != TILTH_OK)
                return status;
        }
        for (size_t x = 0; x < scale.width; x++)
            *pixels++ =
                tiles[(size_t)(row - band.y) * (size_t)area.width + x / scale.grow * scale.shrink];
    }
    return TILTH_OK;
}

tilth_status check_picture(const Game *game, const Picture *picture) {
    uint32_t pixel;
    return picture->options.overlay ? tilth_mods_paint(game->mods, 1, &(tilth_rect){0},
                                                       &picture->options, &pixel, sizeof pixel)
                                    : TILTH_OK;
}

/* Of a lazy map with nothing yet, or far too much, the middle is drawn. */
static tilth_rect whole_of(const tilth_map_info *map) {
    tilth_rect area = map->generated;
    if (area.width > 0 && (!map->lazy || (int64_t)area.width * area.height <= 1 << 26))
        return area;
    area = area.width > 0 ? area : (tilth_rect){0, 0, map->width, map->height};
    int32_t width = area.width < SMALLEST_SIDE ? area.width : SMALLEST_SIDE;
    int32_t height = area.height < SMALLEST_SIDE ? area.height : SMALLEST_SIDE;
    return (tilth_rect){area.x + (area.width - width) / 2, area.y + (area.height - height) / 2,
                        width, height};
}

tilth_status write_picture(const Game *game, const Picture *picture) {
    tilth_map_info info;
    if (tilth_map_get_info(game->world, picture->map, &info, sizeof info) != TILTH_OK)
        return tilth_world_fail(game->world, TILTH_ERROR_UNKNOWN, "there is no map to draw");
    tilth_rect area = picture->area.width ? picture->area : whole_of(&info);
    uint32_t width = (uint32_t)area.width, height = (uint32_t)area.height,
             side = width > height ? width : height;
    Scale scale = {.grow = (SMALLEST_SIDE + side - 1) / side,
                   .shrink = (side + LARGEST_SIDE - 1) / LARGEST_SIDE};
    scale.width = (width * scale.grow + scale.shrink - 1) / scale.shrink;
    scale.height = (height * scale.grow + scale.shrink - 1) / scale.shrink;
    uint32_t *pixels =
        calloc((size_t)scale.width * scale.height + (size_t)width * BAND, sizeof *pixels);
    if (!pixels)
        return tilth_world_fail(game->world, TILTH_ERROR_MEMORY, NULL);
    tilth_status status = paint(game, picture, area, scale, pixels);
    const char *problem = status == TILTH_OK
                              ? write_png(picture->path, pixels, scale.width, scale.height, 4, 0)
                              : NULL;
    free(pixels);
    return problem ? tilth_world_fail(game->world, TILTH_ERROR_FILE, problem) : status;
}
