#include "draw/window.h"

void tb_clear_window(tb_window *window) {
    for (size_t i = 0; i < tb_area(window->area); i++)
        free(window->items[i]);
    free((void *)window->items);
    *window = (tb_window){0};
}

bool tb_move_window(tb_window *window, tilth_rect tiles, int32_t side) {
    tb_window moved = {side, tb_squares_of(tiles, side), NULL};
    if (side == window->side && memcmp(&moved.area, &window->area, sizeof moved.area) == 0)
        return true;
    if (!(moved.items = (void **)calloc(tb_area(moved.area) + 1, sizeof *moved.items)))
        return false;
    const tilth_rect kept =
        side == window->side ? tb_overlap(moved.area, window->area) : (tilth_rect){0};
    for (int32_t y = kept.y; y < kept.y + kept.height; y++) {
        for (int32_t x = kept.x; x < kept.x + kept.width; x++) {
            void **from =
                &window->items[(y - window->area.y) * window->area.width + x - window->area.x];
            moved.items[(y - moved.area.y) * moved.area.width + x - moved.area.x] = *from;
            *from = NULL;
        }
    }
    tb_clear_window(window);
    *window = moved;
    return true;
}
