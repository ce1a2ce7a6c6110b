/* Draws the types that join up, such as roads and fences, as bands along center lines. One with a
 * curb has curves, runs straight where its tiles form a staircase, and may have markings. */
#include "draw/drawer.h"

#include <math.h>

enum { NORTH = 1, EAST = 2, SOUTH = 4, WEST = 8 };

/* In tiles, as are all lengths here. */
static const float curb_width = 0.075F, line_width = 0.045F, dot_width = 0.6F;

/* How far a point is from a center line, and how far along it, where a tile is 1. */
typedef struct Bearing {
    float off, along;
} Bearing;

/* The signs of the corner around which a tile turns; 0, 0 if it does not. */
static tilth_point turn_of(const tb_ground *ground, int32_t x, int32_t y) {
    const tb_cell *cell = tb_ground_cell(ground, x, y);
    const int across = !!(cell->joins & EAST) - !!(cell->joins & WEST),
              down = !!(cell->joins & SOUTH) - !!(cell->joins & NORTH);
    return across && down && tb_look_of(ground->looks, cell->road)->type.curb
               ? (tilth_point){across, down}
               : (tilth_point){0};
}

/* It turns, and a tile that it joins turns back. */
static bool is_diagonal(const tb_ground *ground, int32_t x, int32_t y) {
    const tilth_point turn = turn_of(ground, x, y);
    if (!turn.x)
        return false;
    const tilth_point beside = turn_of(ground, x + turn.x, y),
                      below = turn_of(ground, x, y + turn.y);
    return (beside.x == -turn.x && beside.y == -turn.y) ||
           (below.x == -turn.x && below.y == -turn.y);
}

/* Each of these takes a point from the center of its tile. */

static Bearing from_arms(uint8_t joins, float x, float y) {
    const float across = joins & (x > 0 ? EAST : WEST) ? 0 : x,
                down = joins & (y > 0 ? SOUTH : NORTH) ? 0 : y;
    const float from_row = across * across + y * y, from_column = x * x + down * down;
    return (Bearing){sqrtf(TB_MIN(from_row, from_column)), (from_row < from_column ? x : y) + 0.5F};
}

static Bearing from_arc(tilth_point turn, float x, float y) {
    const float across = 0.5F - x * (float)turn.x, down = 0.5F - y * (float)turn.y;
    return (Bearing){fabsf(sqrtf(across * across + down * down) - 0.5F),
                     across / (across + down + 1e-6F)};
}

static Bearing from_diagonal(tilth_point turn, float x, float y) {
    x *= (float)turn.x;
    y *= (float)turn.y;
    const float along = TB_CLAMP(0.5F - x + y, 0, 1), across = x - (1 - along) / 2,
                down = y - along / 2;
    return (Bearing){sqrtf(across * across + down * down), along / 2};
}

/* The center lines that can reach into a tile: its own, and the diagonals beside it. */
typedef struct Band {
    const tb_type_look *look;
    tilth_point offset, turn;
    uint8_t joins;
    bool is_diagonal;
} Band;

static int list_bands(const tb_ground *ground, int32_t x, int32_t y, Band bands[9]) {
    int count = 0;
    for (int32_t at = 0; at < 9; at++) {
        const tilth_point offset = {at % 3 - 1, at / 3 - 1};
        const tb_cell *cell = tb_ground_cell(ground, x + offset.x, y + offset.y);
        const bool is_slanted = cell->road && is_diagonal(ground, x + offset.x, y + offset.y);
        if (cell->road && (at == 4 || is_slanted))
            bands[count++] =
                (Band){&tb_look_of(ground->looks, cell->road)->type, offset,
                       turn_of(ground, x + offset.x, y + offset.y), cell->joins, is_slanted};
    }
    return count;
}

/* How much of a pixel lies within a distance of an edge. */
static uint32_t share_of(float depth, float density) {
    return (uint32_t)(256 * TB_CLAMP(depth * density + 0.5F, 0, 1));
}

/* A junction has stripes across its arms, and other tiles a broken line. */
static uint32_t marking_of(const Band *band, Bearing bearing, float x, float y, float density) {
    const int arms = !!(band->joins & NORTH) + !!(band->joins & EAST) + !!(band->joins & SOUTH) +
                     !!(band->joins & WEST);
    const float out = TB_MAX(fabsf(x), fabsf(y)), stripe = TB_MIN(fabsf(x), fabsf(y)) / 0.13F;
    if (arms > 2)
        return out > 0.37F && out < 0.48F && bearing.off < out - 0.08F
                   ? share_of(0.13F * (0.25F - fabsf(stripe - floorf(stripe + 0.5F))), density) *
                         3 / 4
                   : 0;
    const float dash = 2 * bearing.along - floorf(2 * bearing.along);
    return arms == 2 && dash > 0.22F && dash < 0.78F
               ? share_of(line_width / 2 - bearing.off, density) * 3 / 4
               : 0;
}

static tb_color color_at(const Band *bands, int count, float x, float y, float density,
                         tb_color under) {
    const Band *band = bands;
    Bearing bearing = {0};
    float depth = -1;
    for (const Band *other = bands; other < bands + count; other++) {
        const float across = x - (float)other->offset.x, down = y - (float)other->offset.y;
        const Bearing own = other->is_diagonal ? from_diagonal(other->turn, across, down)
                            : other->turn.x    ? from_arc(other->turn, across, down)
                                               : from_arms(other->joins, across, down);
        const float within =
            (other->joins & TB_IS_DOT ? dot_width : other->look->thickness) / 2 - own.off;
        if (within > depth) {
            band = other;
            bearing = own;
            depth = within;
        }
    }
    const tb_type_look *look = band->look;
    if (depth * density < -0.5F || band->joins & TB_IS_DOT)
        return tb_mix_colors(under, look->color, share_of(depth, density) * 2 / 3);
    const tb_color curb =
        look->curb ? look->curb : tb_mix_colors(look->color, TB_RGB(0x14202CU), 80);
    tb_color color = tb_mix_colors(
        curb, look->color, share_of(depth - TB_MIN(curb_width, look->thickness / 4), density));
    if (look->line && depth > curb_width)
        color = tb_mix_colors(color, look->line, marking_of(band, bearing, x, y, density));
    return tb_mix_colors(under, color, share_of(depth, density));
}

void tb_draw_road(const tb_ground *ground, int32_t x, int32_t y) {
    Band bands[9];
    const int count = list_bands(ground, x, y, bands);
    const int32_t side = ground->density;
    const float density = (float)side;
    for (int32_t down = 0; count > 0 && down < side; down++) {
        tb_color *row = ground->pixels +
                        ((ptrdiff_t)((y - ground->tiles.y) * side + down) * ground->tiles.width +
                         x - ground->tiles.x) *
                            side;
        for (int32_t across = 0; across < side; across++)
            row[across] = color_at(bands, count, ((float)across + 0.5F) / density - 0.5F,
                                   ((float)down + 0.5F) / density - 0.5F, density, row[across]);
    }
}
