/* Draws quads into pixels. The picture is cut into bins, each with a digest of the quads that touch
 * it, and only the bins whose digest has changed are drawn again. */
#include "draw/drawer.h"

#include <math.h>

enum { BIN = 32 };

/* The pixels whose centers may lie in a quad. */
static tilth_rect bounds_of(const tb_quad *quad, const tb_canvas *canvas) {
    const float west = quad->x + TB_MIN(quad->across_x, 0) + TB_MIN(quad->down_x, 0),
                north = quad->y + TB_MIN(quad->across_y, 0) + TB_MIN(quad->down_y, 0);
    const float east = west + fabsf(quad->across_x) + fabsf(quad->down_x),
                south = north + fabsf(quad->across_y) + fabsf(quad->down_y);
    const int32_t x = (int32_t)TB_MAX(west + 0.5F, 0), y = (int32_t)TB_MAX(north + 0.5F, 0);
    return (tilth_rect){x, y, (int32_t)TB_MIN(east + 0.5F, (float)canvas->width) - x,
                        (int32_t)TB_MIN(south + 0.5F, (float)canvas->height) - y};
}

static tb_color blend(tb_color under, tb_color color, uint32_t opacity) {
    return tb_mix_colors(under, color, ((color >> 24) + (color >> 31)) * opacity >> 8);
}

static tb_color sample(const tb_bitmap *source, float u, float v) {
    const tb_color color =
        source->pixels[(ptrdiff_t)TB_CLAMP((int32_t)v, 0, source->height - 1) * source->pitch +
                       TB_CLAMP((int32_t)u, 0, source->width - 1)];
    return color == source->key ? 0 : color;
}

/* The mean of four samples, for a source that is scaled down. */
static tb_color sample_around(const tb_bitmap *source, float u, float v, float reach) {
    uint32_t outer = 0, green = 0, count = 0, alpha = 0;
    for (int i = 0; i < 4; i++) {
        const tb_color color =
            sample(source, i & 1 ? u + reach : u - reach, i & 2 ? v + reach : v - reach);
        if (color >> 24 == 0)
            continue;
        outer += color & 0xFF00FF;
        green += color >> 8 & 0xFF;
        alpha += color >> 24;
        count++;
    }
    return count ? alpha / 4 << 24 | (outer >> 16) / count << 16 | green / count << 8 |
                       (outer & 0xFFFF) / count
                 : 0;
}

static void draw_any(const tb_canvas *canvas, const tb_quad *quad, tilth_rect box,
                     uint32_t opacity) {
    const tb_bitmap *source = &quad->source;
    const float area = quad->across_x * quad->down_y - quad->across_y * quad->down_x;
    const float width = (float)TB_MAX(source->width, 1), height = (float)TB_MAX(source->height, 1);
    /* The steps in the source for one pixel to the right, and for one pixel down. */
    const float right_u = quad->down_y / area * width, right_v = -quad->across_y / area * height,
                down_u = -quad->down_x / area * width, down_v = quad->across_x / area * height;
    const float step = fabsf(right_u) + fabsf(right_v);
    const bool is_slanted =
                   quad->across_x * quad->across_y != 0 || quad->down_x * quad->down_y != 0,
               is_shrunk = step > 1.5F && !source->is_opaque;
    for (int32_t y = box.y; step < 1e6F && y < box.y + box.height; y++) {
        tb_color *row = canvas->pixels.items + (ptrdiff_t)y * canvas->width;
        const float down = (float)y + 0.5F - quad->y;
        for (int32_t x = box.x; x < box.x + box.width; x++) {
            const float across = (float)x + 0.5F - quad->x, u = across * right_u + down * down_u,
                        v = across * right_v + down * down_v;
            if (is_slanted && !(u >= 0 && v >= 0 && u < width && v < height))
                continue;
            const tb_color color = !source->pixels ? TB_WHITE
                                   : is_shrunk     ? sample_around(source, u, v, step / 4)
                                                   : sample(source, u, v);
            if (color >> 24)
                row[x] = blend(
                    row[x], quad->tint == TB_WHITE ? color : tb_tinted(color, quad->tint), opacity);
        }
    }
}

/* Compilers vectorize these. */

static void blend_row(tb_color *restrict to, const tb_color *restrict from, int32_t count,
                      uint32_t opacity) {
    for (int32_t x = 0; x < count; x++)
        to[x] = blend(to[x], from[x], opacity);
}

static void fill_row(tb_color *restrict to, tb_color color, int32_t count, uint32_t opacity) {
    for (int32_t x = 0; opacity == 256 && x < count; x++)
        to[x] = color;
    for (int32_t x = 0; opacity < 256 && x < count; x++)
        to[x] = tb_mix_colors(to[x], color, opacity);
}

/* Of ground at another zoom. */
static void stretch_row(tb_color *to, const tb_quad *quad, tilth_rect box, int32_t y) {
    const tb_bitmap *source = &quad->source;
    const int32_t row =
        (int32_t)(((float)y + 0.5F - quad->y) / quad->down_y * (float)source->height);
    const tb_color *from =
        source->pixels + (ptrdiff_t)TB_CLAMP(row, 0, source->height - 1) * source->pitch;
    const uint64_t step = (uint64_t)(65536.0 * source->width / quad->across_x);
    uint64_t at = (uint64_t)((float)box.x - quad->x) * step + step / 2;
    for (int32_t x = 0; x < box.width; x++, at += step)
        to[x] = from[at >> 16];
}

static void draw_quad(const tb_canvas *canvas, const tb_quad *quad, tilth_rect box) {
    const tb_bitmap *source = &quad->source;
    const uint32_t opacity = (uint32_t)(quad->opacity * 256);
    const bool is_upright = quad->across_y == 0 && quad->down_x == 0;
    const bool is_copy = quad->across_x == (float)source->width &&
                         quad->down_y == (float)source->height && quad->tint == TB_WHITE &&
                         !source->key && quad->x == floorf(quad->x) && quad->y == floorf(quad->y);
    if (!is_upright || (source->pixels && !is_copy && !source->is_opaque)) {
        draw_any(canvas, quad, box, opacity);
        return;
    }
    for (int32_t y = box.y; y < box.y + box.height; y++) {
        tb_color *to = canvas->pixels.items + (ptrdiff_t)y * canvas->width + box.x;
        const tb_color *from = is_copy ? source->pixels +
                                             (ptrdiff_t)(y - (int32_t)quad->y) * source->pitch +
                                             box.x - (int32_t)quad->x
                                       : NULL;
        if (!source->pixels)
            fill_row(to, quad->tint, box.width, opacity);
        else if (!from)
            stretch_row(to, quad, box, y);
        else if (source->is_opaque)
            memcpy(to, from, (size_t)box.width * sizeof *to);
        else
            blend_row(to, from, box.width, opacity);
    }
}

static uint64_t digest_of(const tb_quad *quad) {
    uint64_t words[sizeof *quad / sizeof(uint64_t) + 1] = {0}, digest = 0;
    memcpy(words, quad, sizeof *quad);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        digest = (digest ^ words[i]) * UINT64_C(0x9E3779B97F4A7C15);
        digest ^= digest >> 29;
    }
    return digest;
}

/* Draws a quad in each run of bins that have changed. */
static void draw_in_bins(const tb_canvas *canvas, const tb_quad *quad, const uint64_t *now,
                         const uint64_t *last, int32_t columns) {
    const tilth_rect box = bounds_of(quad, canvas), bins = tb_squares_of(box, BIN);
    for (int32_t y = bins.y; y < bins.y + bins.height; y++) {
        for (int32_t x = bins.x, end; x < bins.x + bins.width; x = end + 1) {
            for (end = x;
                 end < bins.x + bins.width && now[y * columns + end] != last[y * columns + end];)
                end++;
            if (end > x)
                draw_quad(canvas, quad,
                          tb_overlap(box, (tilth_rect){x * BIN, y * BIN, (end - x) * BIN, BIN}));
        }
    }
}

bool tb_composite(tilth_drawer *drawer, const tilth_view *view, tilth_rect *changed) {
    tb_canvas *canvas = &drawer->canvas;
    const tilth_rect whole = {0, 0, view->width, view->height}, all = tb_squares_of(whole, BIN);
    const size_t count = tb_area(all);
    if (!TB_RESERVE(canvas->pixels, tb_area(whole)) || !TB_RESERVE(canvas->digests, 2 * count))
        return false;
    uint64_t *now = canvas->digests.items, *last = now + count;
    if (canvas->width != view->width || canvas->height != view->height)
        memset(now, 0, count * sizeof *now);
    canvas->width = view->width;
    canvas->height = view->height;
    memcpy(last, now, count * sizeof *now);
    for (size_t i = 0; i < count; i++)
        now[i] = 1;
    for (size_t i = 0; i < drawer->quads.count; i++) {
        const tilth_rect bins = tb_squares_of(bounds_of(&drawer->quads.items[i], canvas), BIN);
        const uint64_t digest = digest_of(&drawer->quads.items[i]);
        for (int32_t y = bins.y; y < bins.y + bins.height; y++)
            for (int32_t x = bins.x; x < bins.x + bins.width; x++)
                now[y * all.width + x] = now[y * all.width + x] * UINT64_C(0x100000001B3) + digest;
    }
    *changed = (tilth_rect){0};
    for (int32_t at = 0; at < (int32_t)count; at++)
        if (now[at] != last[at])
            *changed = tb_enclose(*changed,
                                  tb_overlap(whole, (tilth_rect){at % all.width * BIN,
                                                                 at / all.width * BIN, BIN, BIN}));
    for (size_t i = 0; !tb_is_empty(*changed) && i < drawer->quads.count; i++)
        draw_in_bins(canvas, &drawer->quads.items[i], now, last, all.width);
    return true;
}
