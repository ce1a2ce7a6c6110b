/* Draws ground, roads, sprites row by row, then fog. Ground and fog are interpolated between the
 * centers of four tiles, so any two soft types meet in a rounded edge. */
#include "render/raster.h"

#include "render/color.h"

enum { FOAM = 0xE9F6F7, EDGE_SHADE = 0x14202C };

typedef struct Raster {
    const Cell *cells;
    SDL_Rect area, tiles;
    int zoom, width, height;
    Uint32 *pixels;
} Raster;

/* A quarter of a tile, and the cells that it lies between: its own, the one beside it, the one
 * above or below, and the diagonal one. */
typedef struct Quarter {
    const Cell *cells[4];
    SDL_Rect box;     /* in pixels */
    SDL_Point center; /* of the tile, in half pixels */
} Quarter;

static const Cell *cell_at(const Raster *raster, int x, int y) {
    return &raster->cells[(y - raster->area.y) * raster->area.w + x - raster->area.x];
}

static SDL_Point corner_of(const Raster *raster, int x, int y) {
    return (SDL_Point){(x - raster->tiles.x) * raster->zoom, (y - raster->tiles.y) * raster->zoom};
}

static Quarter quarter_of(const Raster *raster, int x, int y, int which) {
    int east = which % 2, south = which / 2, zoom = raster->zoom, half = zoom / 2;
    SDL_Point corner = corner_of(raster, x, y);
    return (Quarter){{cell_at(raster, x, y), cell_at(raster, x + 2 * east - 1, y),
                      cell_at(raster, x, y + 2 * south - 1),
                      cell_at(raster, x + 2 * east - 1, y + 2 * south - 1)},
                     {corner.x + east * half, corner.y + south * half, east ? zoom - half : half,
                      south ? zoom - half : half},
                     {2 * corner.x + zoom - 1, 2 * corner.y + zoom - 1}};
}

/* A pixel's distance from its tile's center, where 256 is the next tile's center. */
static Uint32 offset_from_center(int center, int pixel, int zoom) {
    return (Uint32)(SDL_abs(2 * pixel - center) * 128 / zoom);
}

/* Where ground types meet, the one with the greatest bilinear weight gets the pixel. Near the
 * boundary, water gets foam and land gets a shadow. */
static Uint32 edge_color(const Cell *const cells[4], Uint32 across, Uint32 down, int ripple) {
    const Uint32 weights[4] = {(256 - across) * (256 - down), across * (256 - down),
                               (256 - across) * down, across * down};
    int best = 0, best_weight = INT32_MIN;
    for (int i = 0; i < 4; i++) {
        int weight = cells[i]->flows ? ripple : 0;
        for (int k = 0; k < 4; k++)
            weight += cells[k]->soft == cells[i]->soft ? (int)weights[k] : 0;
        best = weight > best_weight ? i : best;
        best_weight = SDL_max(best_weight, weight);
    }
    Uint32 color = cells[best]->color, total = 1;
    for (int i = 0; i < 4; i++) {
        if (cells[i]->soft == cells[best]->soft) {
            total += weights[i];
            color = mix_rgb(color, cells[i]->color, weights[i] * 256 / total);
        }
    }
    Uint32 nearness = (Uint32)SDL_clamp((46000 - best_weight) / 64, 0, 200);
    return cells[best]->flows ? mix_rgb(color, FOAM, nearness * 3 / 4)
                              : mix_rgb(color, EDGE_SHADE, nearness / 4);
}

static void draw_ground(const Raster *raster, Quarter quarter) {
    const Cell **cells = quarter.cells;
    bool one_type = true;
    for (int i = 1; i < 4; i++) {
        cells[i] = cells[0]->soft && cells[i]->soft ? cells[i] : cells[0];
        one_type &= cells[i]->soft == cells[0]->soft;
    }
    Uint32 step = (128U << 17) / (Uint32)raster->zoom;
    for (int y = quarter.box.y; y < quarter.box.y + quarter.box.h; y++) {
        Uint32 down = offset_from_center(quarter.center.y, y, raster->zoom),
               *row = raster->pixels + (size_t)y * (size_t)raster->width;
        Uint32 own = mix_rgb(cells[0]->color, cells[2]->color, down),
               beside = mix_rgb(cells[1]->color, cells[3]->color, down);
        for (int x = quarter.box.x; x < quarter.box.x + quarter.box.w; x++) {
            Uint32 across = (Uint32)SDL_abs(2 * x - quarter.center.x) * step >> 17;
            row[x] = one_type ? mix_rgb(own, beside, across)
                              : edge_color(cells, across, down,
                                           (int)(hash_point(x / 2, y / 2) % 2400) - 1200);
        }
    }
}

static void draw_fog(const Raster *raster, Quarter quarter) {
    const Cell **cells = quarter.cells;
    if ((cells[0]->light & cells[1]->light & cells[2]->light & cells[3]->light) == 255)
        return;
    for (int y = quarter.box.y; y < quarter.box.y + quarter.box.h; y++) {
        Uint32 down = offset_from_center(quarter.center.y, y, raster->zoom),
               *row = raster->pixels + (size_t)y * (size_t)raster->width;
        Uint32 own = mix_rgb(cells[0]->light, cells[2]->light, down),
               beside = mix_rgb(cells[1]->light, cells[3]->light, down);
        for (int x = quarter.box.x; x < quarter.box.x + quarter.box.w; x++)
            row[x] = mix_rgb(
                FOG_COLOR, row[x],
                own || beside
                    ? mix_rgb(own, beside, offset_from_center(quarter.center.x, x, raster->zoom)) +
                          1
                    : 0);
    }
}

/* The distance from a point, relative to the tile's center, to the road's center lines. */
static float distance_to_road(unsigned joins, float x, float y) {
    float across = joins >> (x > 0 ? 1 : 3) & 1 ? 0 : x,
          down = joins >> (y > 0 ? 2 : 0) & 1 ? 0 : y;
    return SDL_sqrtf(SDL_min(across * across + y * y, x * x + down * down));
}

static void draw_road_or_dot(const Raster *raster, const Cell *cell, SDL_Point corner) {
    float zoom = (float)raster->zoom, radius = (float)cell->thickness / 200 * zoom;
    Uint32 curb = cell->joins ? mix_rgb(cell->road_color, EDGE_SHADE, 80) : cell->road_color;
    for (int y = 0; y < raster->zoom; y++) {
        Uint32 *row = raster->pixels + (size_t)(corner.y + y) * (size_t)raster->width + corner.x;
        for (int x = 0; x < raster->zoom; x++) {
            float depth = radius - distance_to_road(cell->joins, (float)x + 0.5F - zoom / 2,
                                                    (float)y + 0.5F - zoom / 2);
            if (depth > 0)
                row[x] = mix_rgb(row[x], depth > 1 + zoom / 20 ? cell->road_color : curb,
                                 (Uint32)(SDL_min(depth, 1) * (cell->joins ? 256.0F : 170.0F)));
        }
    }
}

static void draw_bitmap(const Raster *raster, const Bitmap *bitmap, SDL_Point corner) {
    SDL_Rect box = {corner.x + bitmap->box.x, corner.y + bitmap->box.y, bitmap->box.w,
                    bitmap->box.h},
             part;
    if (!SDL_IntersectRect(&box, &(SDL_Rect){0, 0, raster->width, raster->height}, &part))
        return;
    for (int y = part.y; y < part.y + part.h; y++) {
        const Uint32 *from = &bitmap->pixels[(y - box.y) * box.w + part.x - box.x];
        Uint32 *to = &raster->pixels[y * raster->width + part.x];
        for (int x = 0; x < part.w; x++)
            to[x] = mix_rgb(to[x], from[x], (from[x] >> 24) + (from[x] >> 31));
    }
}

static void draw_sprites(const Raster *raster) {
    const SDL_Rect *tiles = &raster->tiles;
    for (int y = tiles->y - 1; y <= tiles->y + tiles->h; y++)
        for (int x = tiles->x - 1; x <= tiles->x + tiles->w; x++)
            for (int i = 0; i < CELL_SPRITES && cell_at(raster, x, y)->sprites[i]; i++)
                draw_bitmap(raster, sprite_bitmap(cell_at(raster, x, y)->sprites[i], raster->zoom),
                            corner_of(raster, x, y));
}

void rasterize_cells(const Cell *cells, SDL_Rect area, SDL_Rect tiles, int zoom, Uint32 *pixels) {
    Raster raster = {cells, area, tiles, zoom, tiles.w * zoom, tiles.h * zoom, pixels};
    for (int at = 0; at < tiles.w * tiles.h; at++) {
        int x = tiles.x + at % tiles.w, y = tiles.y + at / tiles.w;
        const Cell *cell = cell_at(&raster, x, y);
        if (zoom == 1)
            pixels[at] = mix_rgb(FOG_COLOR, cell->color, cell->light ? cell->light + 1U : 0);
        for (int which = 0; zoom > 1 && which < 4; which++)
            draw_ground(&raster, quarter_of(&raster, x, y, which));
        if (cell->thickness)
            draw_road_or_dot(&raster, cell, corner_of(&raster, x, y));
    }
    if (zoom == 1)
        return;
    draw_sprites(&raster);
    for (int at = 0; at < 4 * tiles.w * tiles.h; at++)
        draw_fog(&raster, quarter_of(&raster, tiles.x + at / 4 % tiles.w,
                                     tiles.y + at / 4 / tiles.w, at % 4));
}
