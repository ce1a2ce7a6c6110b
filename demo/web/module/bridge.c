/* The calls of tilth.mjs that take structs, whose layout only C knows. */
#include <emscripten.h>
#include <stdio.h>
#include <tilth/mods.h>

#define EXPORT(declaration)                                                                        \
    declaration;                                                                                   \
    EMSCRIPTEN_KEEPALIVE declaration

static void write_log(void *user, int32_t level, const char *text, size_t length) {
    (void)user;
    fprintf(level == TILTH_LOG_PRINT ? stdout : stderr, "%.*s\n", (int)length, text);
}

/* NULL if there is no memory. */
EXPORT(tilth_world *create_world(void)) {
    tilth_world_options options;
    tilth_world *world = NULL;
    tilth_world_options_init(&options, sizeof options);
    options.log = write_log;
    tilth_world_create(&options, &world);
    return world;
}

EXPORT(double tick_of(tilth_world *world)) {
    tilth_world_info info = {0};
    tilth_world_get_info(world, &info, sizeof info);
    return (double)info.tick;
}

EXPORT(tilth_status get_sides(tilth_world *world, tilth_map_id map, int32_t sides[2])) {
    tilth_map_info info = {0};
    const tilth_status status = tilth_map_get_info(world, map, &info, sizeof info);
    sides[0] = info.width;
    sides[1] = info.height;
    return status;
}

/* On failure, the world has the sentence. */
EXPORT(tilth_status draw_view(tilth_world *world, tilth_drawer *drawer, tilth_map_id map, double x,
                              double y, int32_t width, int32_t height, int32_t zoom,
                              const char *overlay, double seconds, double between,
                              const uint8_t **pixels)) {
    tilth_view view;
    tilth_picture picture = {0};
    tilth_view_init(&view, sizeof view);
    view = (tilth_view){view.size, map,       x,       y,       width,   height,
                        zoom,      view.wrap, overlay, seconds, between, .fog = view.fog};
    tilth_status status = tilth_drawer_look(drawer, &view);
    if (status == TILTH_OK)
        status = tilth_drawer_pixels(drawer, &view, &picture, sizeof picture);
    *pixels = picture.pixels;
    return status == TILTH_OK ? status
                              : tilth_world_fail(world, status, tilth_drawer_error(drawer));
}
