/* Symmetric shadowcasting.
 *
 * Each quarter around a tile is scanned in rows, and a tile that blocks shades the slopes of its
 * own width there. An open tile is *reached* if its center is lit, and one that blocks if any of it
 * is. Two tiles see each other if either reaches the other; between open ones, that is always
 * mutual. */
#ifndef TILTH_ADDONS_SIGHT_SHADOWS_H
#define TILTH_ADDONS_SIGHT_SHADOWS_H

#include "grid/blocks.h"

/* The part of a rectangle that lies on a map, which is in several pieces where that wraps. To
 * iterate, pass a zeroed one to tl_next_piece. */
typedef struct tl_piece {
    tilth_rect area; /* on the map */
    tilth_point at;  /* the same corner, as the rectangle has it */
} tl_piece;

bool tl_next_piece(const tl_map *map, tilth_rect whole, tl_piece *piece);

/* A copy of what blocks sight in a rectangle, which may hang over the map's edge. It starts zeroed,
 * and its memory is kept from one use to the next. */
typedef struct tl_view {
    const tl_map *map;
    tilth_rect area;
    int32_t radius;
    TL_ARRAY(uint8_t) marks, seen; /* in rows of the area's width, and then 8 more */
} tl_view;

/* No tile is farther than this from another, along a row or column. */
static inline int32_t tl_useful_radius(const tl_map *map, float radius) {
    return TL_MIN((int32_t)radius, (int32_t)TL_MAX(map->width, map->height));
}

static inline tilth_rect tl_rect_around(tilth_rect area, int32_t margin) {
    return (tilth_rect){area.x - margin, area.y - margin, area.width + 2 * margin,
                        area.height + 2 * margin};
}

/* For looking that far from any tile of `eyes`. False if memory runs out. */
bool tl_view_read(tl_view *view, const tl_map *map, const tl_sampler *blocks, tilth_rect eyes,
                  int32_t radius);
void tl_view_free(tl_context *context, tl_view *view);

static inline ptrdiff_t tl_view_cell(const tl_view *view, int32_t x, int32_t y) {
    return (ptrdiff_t)(y - view->area.y) * view->area.width + x - view->area.x;
}

/* Sets `seen` for the tiles of `wanted` that are within the radius of an eye along both axes. Gives
 * those, with each tile of the map at most once. Land that is not there may be marked too. */
tilth_rect tl_look(tl_view *view, tilth_point eye, tilth_rect wanted);

bool tl_sees(const tl_map *map, const tl_sampler *blocks, tilth_point a, tilth_point b);

#endif
