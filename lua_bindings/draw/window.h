/* A cache of squares of a plane, which keeps those that stay within a rectangle as that moves. */
#ifndef TILTH_DRAW_WINDOW_H
#define TILTH_DRAW_WINDOW_H

#include "draw/pixels.h"

/* Starts zeroed. Each item is NULL, or one allocation. */
typedef struct tb_window {
    int32_t side;    /* of a square, in tiles */
    tilth_rect area; /* in squares */
    void **items;
} tb_window;

/* The squares that some tiles touch. */
static inline tilth_rect tb_squares_of(tilth_rect tiles, int32_t side) {
    const int32_t x = tb_floor_divide(tiles.x, side), y = tb_floor_divide(tiles.y, side);
    return tb_is_empty(tiles)
               ? (tilth_rect){0}
               : (tilth_rect){x, y, tb_floor_divide(tiles.x + tiles.width - 1, side) - x + 1,
                              tb_floor_divide(tiles.y + tiles.height - 1, side) - y + 1};
}

/* NULL outside of it. */
static inline void **tb_window_slot(const tb_window *window, int32_t x, int32_t y) {
    const tilth_rect *area = &window->area;
    return tb_contains(*area, x, y) ? &window->items[(y - area->y) * area->width + x - area->x]
                                    : NULL;
}

static inline void *tb_window_item(const tb_window *window, int32_t x, int32_t y) {
    void **slot = tb_window_slot(window, x, y);
    return slot ? *slot : NULL;
}

/* Covers some tiles. False if memory runs out. */
bool tb_move_window(tb_window *window, tilth_rect tiles, int32_t side);
void tb_clear_window(tb_window *window);

#endif
