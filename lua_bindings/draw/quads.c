/* Turns boxes and figures into quads. */
#include "draw/drawer.h"

#include <math.h>

static float pixel_of(double place, double origin, int32_t zoom) {
    return (float)(floor(place * zoom + 0.5) - floor(origin * zoom + 0.5));
}

tb_box tb_project(const tilth_view *view, double x, double y, double width, double height) {
    const float west = pixel_of(x, view->x, view->zoom), north = pixel_of(y, view->y, view->zoom);
    return (tb_box){west, north, pixel_of(x + width, view->x, view->zoom) - west,
                    pixel_of(y + height, view->y, view->zoom) - north};
}

bool tb_add_quad(tilth_drawer *drawer, const tilth_view *view, tb_quad quad) {
    const float west = quad.x + TB_MIN(quad.across_x, 0) + TB_MIN(quad.down_x, 0),
                north = quad.y + TB_MIN(quad.across_y, 0) + TB_MIN(quad.down_y, 0);
    const float width = fabsf(quad.across_x) + fabsf(quad.down_x),
                height = fabsf(quad.across_y) + fabsf(quad.down_y);
    if (!(west + width > 0 && north + height > 0 && west < (float)view->width &&
          north < (float)view->height && width > 0 && height > 0 && quad.opacity > 0))
        return true;
    if (!TB_RESERVE(drawer->quads, drawer->quads.count + 1))
        return false;
    quad.opacity = TB_MIN(quad.opacity, 1);
    drawer->quads.items[drawer->quads.count++] = quad;
    return true;
}

bool tb_add_box(tilth_drawer *drawer, const tilth_view *view, tb_bitmap source, tb_box box,
                tb_color tint, float opacity) {
    return tb_add_quad(drawer, view,
                       (tb_quad){source, box.x, box.y, box.width, 0, 0, box.height, tint, opacity});
}

/* Its bitmap, and where that goes in tiles. Past the deadline, that of another zoom will do. */
static bool find_bitmap(tilth_drawer *drawer, const tilth_view *view, tb_sprite *sprite,
                        tb_bitmap *bitmap, tb_box *box) {
    tb_raster *raster = &sprite->raster;
    if (sprite->is_plain && drawer->map_look && tb_image_part(sprite, bitmap, box))
        return true;
    if (raster->density && raster->density != tb_density(view) && drawer->has_rasterized &&
        tb_is_late(drawer)) {
        drawer->is_partial = true;
    } else if (raster->density != tb_density(view)) {
        if (!tb_rasterize(sprite, tb_density(view), raster))
            return false;
        raster->serial = ++drawer->serial;
        drawer->has_rasterized = true;
    }
    const float unit = 1 / (float)raster->density;
    *bitmap = (tb_bitmap){raster->pixels, raster->serial, raster->box.width, raster->box.height,
                          .pitch = raster->box.width};
    *box = (tb_box){(float)raster->box.x * unit, (float)raster->box.y * unit,
                    (float)raster->box.width * unit, (float)raster->box.height * unit};
    return true;
}

/* Flips a box of pixels, and then turns it about a point. */
static tb_quad place(tb_box box, uint8_t flips, float degrees, float pivot_x, float pivot_y) {
    const bool is_square = degrees == 90 * roundf(degrees / 90);
    float cosine = degrees == 0 ? 1 : cosf(degrees * 0.017453293F),
          sine = degrees == 0 ? 0 : sinf(degrees * 0.017453293F);
    cosine = is_square ? roundf(cosine) : cosine;
    sine = is_square ? roundf(sine) : sine;
    if (flips & TB_FLIP_HORIZONTAL)
        box = (tb_box){box.x + box.width, box.y, -box.width, box.height};
    if (flips & TB_FLIP_VERTICAL)
        box = (tb_box){box.x, box.y + box.height, box.width, -box.height};
    const float x = box.x - pivot_x, y = box.y - pivot_y;
    const float edges[2][2] = {{box.width * cosine, box.width * sine},
                               {-box.height * sine, box.height * cosine}};
    const float *across = edges[flips & TB_FLIP_DIAGONAL ? 1 : 0],
                *down = edges[flips & TB_FLIP_DIAGONAL ? 0 : 1];
    return (tb_quad){.x = pivot_x + x * cosine - y * sine,
                     pivot_y + x * sine + y * cosine,
                     across[0],
                     across[1],
                     down[0],
                     down[1]};
}

bool tb_draw_figure(tilth_drawer *drawer, const tilth_view *view, const tb_figure *figure) {
    const double share = figure->pace > 0
                             ? TB_MIN(figure->progress + figure->pace * view->between, 1)
                         : view->between > 0 ? TB_MIN(view->between, 1) - 1
                                             : 0;
    const double x = figure->tile.x + figure->dx * share + figure->box.x,
                 y = figure->tile.y + figure->dy * share + figure->box.y;
    tb_bitmap bitmap = {0};
    tb_box own = {0, 0, figure->box.width, figure->box.height};
    drawer->is_animated |=
        figure->dx || figure->dy || (figure->sprite && figure->sprite->frame_count > 1);
    if (figure->sprite) {
        const double seconds =
            view->seconds + (drawer->map_look ? 0
                                              : tb_scatter(figure->tile.x, figure->tile.y) % 64 /
                                                    16.0 * (figure->pace == 0));
        tb_box natural;
        if (!find_bitmap(drawer, view, tb_frame_at(figure->sprite, seconds), &bitmap, &natural))
            return false;
        if (figure->flips & TB_FLIP_DIAGONAL)
            natural = (tb_box){natural.x, natural.y + natural.height - natural.width,
                               natural.height, natural.width};
        if (figure->flips & TB_FLIP_HORIZONTAL && !drawer->map_look)
            natural.x = 1 - natural.x - natural.width;
        own = own.width > 0 && own.height > 0 ? own : natural;
        if (bitmap.width == 0)
            return true;
    }
    /* A raster is moved by whole pixels, so that it stays as sharp as it was made. */
    const tb_box tile = tb_project(view, x, y, 1, 1);
    const float zoom = (float)view->zoom;
    tb_box box = figure->sprite && !drawer->map_look
                     ? (tb_box){tile.x + roundf(own.x * zoom), tile.y + roundf(own.y * zoom),
                                roundf(own.width * zoom), roundf(own.height * zoom)}
                     : tb_project(view, x + own.x, y + own.y, own.width, own.height);
    box = (tb_box){box.x, box.y, TB_MAX(box.width, 1), TB_MAX(box.height, 1)};
    const float half = floorf(zoom / 2);
    tb_quad quad =
        place(box, figure->flips, figure->degrees, figure->is_turned ? tile.x + half : box.x,
              figure->is_turned ? tile.y + half : box.y);
    quad.source = bitmap;
    quad.tint = figure->tint;
    quad.opacity = figure->opacity;
    return tb_add_quad(drawer, view, quad);
}
