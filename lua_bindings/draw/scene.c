/* Lists the quads of a frame, from the bottom up. Vehicles come after what lies flat and before
 * what stands, so they pass behind buildings and never over a roof. */
#include "draw/drawer.h"

enum { MIN_GRID_ZOOM = 10 };

/* Under an overlay, so that the color of the ground shows through. */
static const float overlaid_opacity = 0.62F;

/* What stands is the first sprite of a tile that casts a shadow, and all after it. */
static bool add_cell(tilth_drawer *drawer, const tilth_view *view, tilth_point tile,
                     const tb_cell *cell, tb_sprite *const *sprites, bool is_standing) {
    tb_figure figure = {
        .tile = tile, .tint = TB_WHITE, .opacity = drawer->overlay[0] ? overlaid_opacity : 1};
    bool has_stood = false;
    if (!is_standing && cell->flow && cell->light == 255 && !cell->road &&
        !tb_add_glint(drawer, view, tile, cell->flow))
        return false;
    for (uint8_t i = 0; i < cell->sprite_count; i++) {
        figure.sprite = sprites[i];
        has_stood |= sprites[i]->has_shadow;
        if (has_stood == is_standing && !tb_draw_figure(drawer, view, &figure))
            return false;
    }
    return true;
}

static bool add_cells(tilth_drawer *drawer, const tilth_view *view, bool is_standing) {
    const tilth_rect tiles = view->zoom >= TB_MIN_SPRITE_ZOOM && !drawer->map_look
                                 ? tb_tiles_in_view(drawer, view, 0, 1)
                                 : (tilth_rect){0};
    for (int32_t y = tiles.y; y < tiles.y + tiles.height; y++) {
        for (int32_t x = tiles.x, end; x < tiles.x + tiles.width; x = end) {
            const tb_square *square = tb_window_item(
                &drawer->squares, tb_floor_divide(x, TB_SQUARE), tb_floor_divide(y, TB_SQUARE));
            end = TB_MIN((x | (TB_SQUARE - 1)) + 1, tiles.x + tiles.width);
            for (; square && square->has_sprites && x < end; x++) {
                const int32_t at = (y & (TB_SQUARE - 1)) * TB_SQUARE + (x & (TB_SQUARE - 1));
                if (!add_cell(drawer, view, (tilth_point){x, y}, &square->cells[at],
                              square->sprites[at], is_standing))
                    return false;
            }
        }
    }
    return true;
}

static bool add_grid(tilth_drawer *drawer, const tilth_view *view) {
    const tilth_rect tiles = view->grid && view->zoom >= MIN_GRID_ZOOM
                                 ? tb_tiles_in_view(drawer, view, 0, 0)
                                 : (tilth_rect){0};
    const tb_box all = tb_project(view, tiles.x, tiles.y, tiles.width, tiles.height);
    for (int32_t i = 1; i < tiles.width + tiles.height; i++) {
        const tb_box corner = tb_project(view, tiles.x + i, tiles.y + i - tiles.width, 0, 0);
        const tb_box line = i < tiles.width ? (tb_box){corner.x, all.y, 1, all.height}
                                            : (tb_box){all.x, corner.y, all.width, 1};
        if (i != tiles.width && !tb_add_box(drawer, view, (tb_bitmap){0}, line, TB_FOG, 0.16F))
            return false;
    }
    return true;
}

static bool add_figures(tilth_drawer *drawer, const tilth_view *view, size_t first, size_t end) {
    for (size_t i = first; i < end; i++)
        if (!tb_draw_figure(drawer, view, &drawer->figures.items[i]))
            return false;
    return true;
}

/* The background lies under all where the ground may have holes. With a look it goes over the rim
 * too, since pictures reach past the map. */
static bool add_background(tilth_drawer *drawer, const tilth_view *view, bool is_rim) {
    const tilth_rect tiles = tb_tiles_in_view(drawer, view, 0, 0);
    const tb_box land = tb_project(view, tiles.x, tiles.y, tiles.width, tiles.height);
    const float width = (float)view->width, height = (float)view->height,
                east = land.x + land.width, south = land.y + land.height;
    const tb_box parts[] = {{0, 0, width, land.y},
                            {0, south, width, height - south},
                            {0, land.y, land.x, land.height},
                            {east, land.y, width - east, land.height},
                            {0, 0, width, height}};
    const bool has_holes = tb_is_empty(tiles) || drawer->is_partial || drawer->map_look;
    for (int i = has_holes && !is_rim ? 4 : 0; i < (has_holes && !is_rim ? 5 : 4); i++)
        if (parts[i].width > 0 && parts[i].height > 0 &&
            !tb_add_box(drawer, view, (tb_bitmap){0}, parts[i], TB_RGB(view->background), 1))
            return false;
    return true;
}

bool tb_make_scene(tilth_drawer *drawer, const tilth_view *view) {
    const bool has_cells = drawer->map.width > 0 && !drawer->map_look;
    drawer->quads.count = 0;
    drawer->is_partial = drawer->is_animated = drawer->has_rasterized = false;
    const bool is_made =
        (!has_cells || tb_update_blocks(drawer, view)) && add_background(drawer, view, false) &&
        (!has_cells || (tb_add_blocks(drawer, view, false) && add_grid(drawer, view))) &&
        add_cells(drawer, view, false) && add_figures(drawer, view, 0, drawer->low_figures) &&
        add_cells(drawer, view, true) &&
        (has_cells || (add_background(drawer, view, true) && add_grid(drawer, view))) &&
        add_figures(drawer, view, drawer->low_figures, drawer->figures.count) &&
        (!has_cells || tb_add_blocks(drawer, view, true)) && tb_add_particles(drawer, view);
    drawer->is_partial |= has_cells && drawer->unchecked > 0;
    return is_made;
}
