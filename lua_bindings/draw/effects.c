/* Glints on water, and particles such as rain, snow and smog. */
#include "draw/drawer.h"

#include <math.h>

enum { MAX_PARTICLES = 400, PUFF_SIDE = 64 };

static double fraction_of(double value) {
    return value - floor(value);
}

/* On a current a glint drifts downstream. On still water it grows and shrinks in place. */
bool tb_add_glint(tilth_drawer *drawer, const tilth_view *view, tilth_point tile, uint8_t flow) {
    static const tilth_point ways[] = {{0, -1}, {1, -1}, {1, 0},   {1, 1}, {0, 1},
                                       {-1, 1}, {-1, 0}, {-1, -1}, {0, 0}};
    const uint32_t bits = tb_scatter(tile.x, tile.y);
    const bool is_still = flow == TB_STILL_WATER;
    const tilth_point way = ways[flow - 1];
    const double phase =
        fraction_of(view->seconds * (is_still ? 0.3 : 0.9) + (bits & 0xFF) / 256.0);
    const double length = 0.45 * (1 - fabs(2 * phase - 1)), thickness = 1.0 / 24 + 0.5 / view->zoom;
    const double width = way.x || !way.y ? length : thickness,
                 height = way.x || !way.y ? thickness : length;
    const double x = 0.35 + (bits >> 8 & 0xFF) / 850.0 + way.x * (phase - 0.5) * 0.7,
                 y = 0.35 + (bits >> 16 & 0xFF) / 850.0 + way.y * (phase - 0.5) * 0.7;
    drawer->is_animated = true;
    return (is_still && bits >> 24 >= 70) ||
           tb_add_box(
               drawer, view, (tb_bitmap){0},
               tb_project(view, tile.x + x - width / 2, tile.y + y - height / 2, width, height),
               TB_RGB(0xEBF8FFU), 0.6F);
}

static bool make_puff(tilth_drawer *drawer) {
    if (drawer->puff)
        return true;
    drawer->puff = malloc(sizeof(tb_color) * PUFF_SIDE * PUFF_SIDE);
    for (int i = 0; drawer->puff && i < PUFF_SIDE * PUFF_SIDE; i++) {
        const int x = 2 * (i % PUFF_SIDE) + 1 - PUFF_SIDE, y = 2 * (i / PUFF_SIDE) + 1 - PUFF_SIDE;
        const double depth = TB_MAX(1 - (double)(x * x + y * y) / (PUFF_SIDE * PUFF_SIDE), 0);
        drawer->puff[i] = (uint32_t)(80 * depth * depth) << 24 | 0xFFFFFF;
    }
    return drawer->puff != NULL;
}

/* Particles of size 0 are streaks, those smaller than a tile are squares, and larger ones are soft
 * puffs. They do not grow with the zoom. */
static bool add_emitter(tilth_drawer *drawer, const tilth_view *view, const json_t *emitter) {
    enum { PIXELS = 24 }; /* a tile */
    const float dx = tb_number_in(emitter, "dx", 0) * PIXELS,
                dy = tb_number_in(emitter, "dy", 0) * PIXELS;
    const float size = ceilf(tb_number_in(emitter, "size", 0) * PIXELS);
    const int32_t count =
        (int32_t)(tb_number_in(emitter, "amount", 0) * MAX_PARTICLES / (size < PIXELS ? 1.0F : 6));
    const double width = (double)view->width + size, height = (double)view->height + size;
    tb_quad quad = {
        .across_x = size, .down_y = size, tb_color_in(emitter, "color", TB_WHITE), 0.86F};
    if (size >= PIXELS && !make_puff(drawer))
        return false;
    if (size >= PIXELS)
        quad.source = (tb_bitmap){drawer->puff, 1, PUFF_SIDE, PUFF_SIDE, .pitch = PUFF_SIDE};
    if (size == 0) {
        const bool is_level = fabsf(dx) > fabsf(dy);
        quad = (tb_quad){.across_x = (float)!is_level,
                         is_level,
                         TB_CLAMP(dx / 40, -40, 40),
                         TB_CLAMP(dy / 40, -40, 40),
                         quad.tint,
                         0.5F};
    }
    for (int32_t i = 0; i < count; i++) {
        const double time = view->seconds * (0.75 + tb_scatter(i, 0) % 128 / 256.0);
        quad.x = (float)floor(width * fraction_of(tb_scatter(i, 1) % 4096 / 4096.0 +
                                                  (time * dx - view->x * view->zoom) / width)) -
                 size;
        quad.y = (float)floor(height * fraction_of(tb_scatter(i, 2) % 4096 / 4096.0 +
                                                   (time * dy - view->y * view->zoom) / height)) -
                 size;
        if (!tb_add_quad(drawer, view, quad))
            return false;
    }
    return true;
}

bool tb_add_particles(tilth_drawer *drawer, const tilth_view *view) {
    for (size_t i = 0; i < json_array_size(drawer->particles); i++) {
        drawer->is_animated = true;
        if (!add_emitter(drawer, view, json_array_get(drawer->particles, i)))
            return false;
    }
    return true;
}
