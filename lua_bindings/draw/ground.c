/* Draws the ground and the fog of a tile. Both are interpolated between the centers of four tiles,
 * so any two soft types meet in a rounded edge. */
#include "draw/drawer.h"

#define FOAM TB_RGB(0xE9F6F7U)
#define EDGE_SHADE TB_RGB(0x14202CU)

/* A quarter of a tile, and the cells that it lies between: its own, the one beside it, the one
 * above or below, and the diagonal one. */
typedef struct Quarter {
    const tb_cell *cells[4];
    tilth_rect box;     /* in pixels */
    tilth_point center; /* of the tile, in half pixels */
} Quarter;

static Quarter quarter_of(const tb_ground *ground, int32_t x, int32_t y, int32_t which) {
    const int32_t east = which % 2, south = which / 2, side = ground->density, half = side / 2;
    const tilth_point corner = {(x - ground->tiles.x) * side, (y - ground->tiles.y) * side};
    return (Quarter){{tb_ground_cell(ground, x, y), tb_ground_cell(ground, x + 2 * east - 1, y),
                      tb_ground_cell(ground, x, y + 2 * south - 1),
                      tb_ground_cell(ground, x + 2 * east - 1, y + 2 * south - 1)},
                     {corner.x + east * half, corner.y + south * half, east ? side - half : half,
                      south ? side - half : half},
                     {2 * corner.x + side - 1, 2 * corner.y + side - 1}};
}

static tb_color *row_of(const tb_ground *ground, int32_t y) {
    return ground->pixels + (ptrdiff_t)y * ground->tiles.width * ground->density;
}

/* A pixel's distance from its tile's center, where 256 is the next tile's center. */
static uint32_t offset_of(int32_t center, int32_t pixel, uint32_t step) {
    return (uint32_t)abs(2 * pixel - center) * step >> 17;
}

/* Where types of ground meet, the one with the greatest bilinear weight gets the pixel. Near the
 * boundary, water gets foam and land gets a shadow. */
static tb_color edge_color(const tb_cell *const cells[4], uint32_t across, uint32_t down,
                           int32_t ripple) {
    const uint32_t weights[4] = {(256 - across) * (256 - down), across * (256 - down),
                                 (256 - across) * down, across * down};
    int32_t best = 0, best_weight = INT32_MIN;
    for (int32_t i = 0; i < 4; i++) {
        int32_t weight = cells[i]->flow ? ripple : 0;
        for (int k = 0; k < 4; k++)
            weight += cells[k]->soft == cells[i]->soft ? (int32_t)weights[k] : 0;
        best = weight > best_weight ? i : best;
        best_weight = TB_MAX(best_weight, weight);
    }
    tb_color color = cells[best]->color;
    uint32_t total = 1;
    for (int i = 0; i < 4; i++) {
        if (cells[i]->soft == cells[best]->soft) {
            total += weights[i];
            color = tb_mix_colors(color, cells[i]->color, weights[i] * 256 / total);
        }
    }
    const uint32_t nearness = (uint32_t)TB_CLAMP((46000 - best_weight) / 64, 0, 200);
    return cells[best]->flow ? tb_mix_colors(color, FOAM, nearness * 3 / 4)
                             : tb_mix_colors(color, EDGE_SHADE, nearness / 4);
}

static void draw_quarter(const tb_ground *ground, Quarter quarter) {
    const tb_cell **cells = quarter.cells;
    const uint32_t step = (128U << 17) / (uint32_t)ground->density;
    const int32_t west = ground->tiles.x * ground->density,
                  north = ground->tiles.y * ground->density;
    bool is_one_type = true, is_one_color = true;
    for (int i = 1; i < 4; i++) {
        cells[i] = cells[0]->soft && cells[i]->soft ? cells[i] : cells[0];
        is_one_type &= cells[i]->soft == cells[0]->soft;
        is_one_color &= cells[i]->color == cells[0]->color;
    }
    for (int32_t y = quarter.box.y; y < quarter.box.y + quarter.box.height; y++) {
        const uint32_t down = offset_of(quarter.center.y, y, step);
        const tb_color own = tb_mix_colors(cells[0]->color, cells[2]->color, down),
                       beside = tb_mix_colors(cells[1]->color, cells[3]->color, down);
        tb_color *row = row_of(ground, y);
        for (int32_t x = quarter.box.x; x < quarter.box.x + quarter.box.width; x++)
            row[x] = !is_one_type
                         ? edge_color(
                               cells, offset_of(quarter.center.x, x, step), down,
                               (int32_t)(tb_scatter((west + x) / 2, (north + y) / 2) % 2400) - 1200)
                     : is_one_color
                         ? own
                         : tb_mix_colors(own, beside, offset_of(quarter.center.x, x, step));
    }
}

static void fill_tile(const tb_ground *ground, int32_t x, int32_t y, tb_color color) {
    const int32_t side = ground->density;
    for (int32_t down = 0; down < side; down++) {
        tb_color *row = row_of(ground, (y - ground->tiles.y) * side + down) +
                        (ptrdiff_t)(x - ground->tiles.x) * side;
        for (int32_t across = 0; across < side; across++)
            row[across] = color;
    }
}

void tb_draw_ground(const tb_ground *ground, int32_t x, int32_t y) {
    const tb_cell *cell = tb_ground_cell(ground, x, y);
    if (ground->density < TB_MIN_SPRITE_ZOOM)
        fill_tile(ground, x, y,
                  tb_mix_colors(TB_FOG, cell->color, cell->light ? cell->light + 1U : 0));
    else if (!cell->soft)
        fill_tile(ground, x, y, cell->color);
    for (int32_t which = 0; ground->density >= TB_MIN_SPRITE_ZOOM && cell->soft && which < 4;
         which++)
        draw_quarter(ground, quarter_of(ground, x, y, which));
}

void tb_draw_fog(const tb_ground *ground, int32_t x, int32_t y) {
    const uint32_t step = (128U << 17) / (uint32_t)ground->density;
    for (int32_t which = 0; which < 4; which++) {
        const Quarter quarter = quarter_of(ground, x, y, which);
        const tb_cell *const *cells = quarter.cells;
        for (int32_t row = quarter.box.y; row < quarter.box.y + quarter.box.height; row++) {
            const uint32_t down = offset_of(quarter.center.y, row, step);
            const uint32_t own = cells[0]->light * (256 - down) + cells[2]->light * down,
                           beside = cells[1]->light * (256 - down) + cells[3]->light * down;
            tb_color *pixels = row_of(ground, row);
            for (int32_t column = quarter.box.x; column < quarter.box.x + quarter.box.width;
                 column++) {
                const uint32_t across = offset_of(quarter.center.x, column, step);
                pixels[column] = (TB_FOG & 0xFFFFFF) |
                                 (255 - ((own * (256 - across) + beside * across) >> 16)) << 24;
            }
        }
    }
}
