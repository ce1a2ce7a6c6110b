/* Keeps the ground in view as bitmaps for one zoom, and redraws the tiles whose cells change. */
#include "draw/drawer.h"

enum { MAX_SIDE = TB_SQUARE + 2 * TB_GROUND_REACH };

typedef struct Block {
    tilth_rect tiles;
    uint64_t checked; /* the drawer's serial when it was last compared with the cells */
    uint64_t serial;  /* of its pixels */
    bool has_fog, is_dark;
    tb_color *ground, *fog; /* in the same allocation, after the cells */
    tb_cell cells[];        /* that it shows, with their margin */
} Block;

/* The serial of the newest square that some tiles need; 0 if one has not been read. */
static uint64_t newest_of(const tilth_drawer *drawer, tilth_rect tiles) {
    const tilth_rect squares = tb_squares_of(tb_overlap(tiles, tb_land(drawer)), TB_SQUARE);
    uint64_t newest = 0;
    for (int32_t at = 0; at < squares.width * squares.height; at++) {
        const tb_square *square = tb_window_item(&drawer->squares, squares.x + at % squares.width,
                                                 squares.y + at / squares.width);
        if (!square)
            return 0;
        newest = TB_MAX(newest, square->serial);
    }
    return newest;
}

/* Beyond the map, the ground of its edge goes on. */
static void gather(const tilth_drawer *drawer, tilth_rect area, tb_cell *cells) {
    const tilth_rect land = tb_land(drawer);
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++, cells++) {
            const tb_cell *cell = tb_cell_at(drawer, TB_CLAMP(x, land.x, land.x + land.width - 1),
                                             TB_CLAMP(y, land.y, land.y + land.height - 1));
            *cells = cell ? *cell : (tb_cell){0};
            cells->sprite_count = 0;
            if (!tb_contains(land, x, y))
                cells->road = cells->joins = 0;
        }
    }
}

static Block *create_block(const tilth_drawer *drawer, tilth_rect tiles) {
    const size_t cells = tb_area(tb_grown(tiles, TB_GROUND_REACH)),
                 pixels = tb_area(tiles) * (size_t)drawer->density * (size_t)drawer->density;
    const bool can_fog = drawer->is_foggy && drawer->density >= TB_MIN_SPRITE_ZOOM;
    Block *block = malloc(sizeof *block + cells * sizeof(tb_cell) +
                          (can_fog ? 2 : 1) * pixels * sizeof(tb_color));
    if (block) {
        *block = (Block){tiles, .ground = (tb_color *)(void *)(block->cells + cells)};
        block->fog = can_fog ? block->ground + pixels : NULL;
    }
    return block;
}

static void redraw(tilth_drawer *drawer, Block *block) {
    tb_cell cells[MAX_SIDE * MAX_SIDE] = {0};
    bool is_stale[MAX_SIDE + 2 * TB_GROUND_REACH][MAX_SIDE + 2 * TB_GROUND_REACH] = {0},
                                                                 has_changed = false;
    const tilth_rect area = tb_grown(block->tiles, TB_GROUND_REACH);
    const bool is_new = block->checked == 0, is_flat = drawer->density < TB_MIN_SPRITE_ZOOM;
    gather(drawer, area, cells);
    block->has_fog = false;
    block->is_dark = true;
    for (int32_t at = 0; at < area.width * area.height; at++) {
        block->has_fog |= block->fog && cells[at].light < 255;
        block->is_dark &= cells[at].light == 0;
        if (is_new || memcmp(&cells[at], &block->cells[at], sizeof *cells) == 0)
            continue;
        const int32_t reach = is_flat                                     ? 0
                              : cells[at].joins != block->cells[at].joins ? TB_GROUND_REACH
                                                                          : 1;
        for (int32_t dy = -reach; dy <= reach; dy++)
            memset(&is_stale[at / area.width + TB_GROUND_REACH + dy]
                            [at % area.width + TB_GROUND_REACH - reach],
                   true, 2 * (size_t)reach + 1);
    }
    memcpy(block->cells, cells, tb_area(area) * sizeof *cells);
    const tb_ground ground = {&drawer->looks, cells, block->tiles, drawer->density, block->ground},
                    fog = {&drawer->looks, cells, block->tiles, drawer->density, block->fog};
    for (int32_t at = 0; !block->is_dark && at < block->tiles.width * block->tiles.height; at++) {
        const int32_t x = at % block->tiles.width, y = at / block->tiles.width;
        if (!is_new && !is_stale[y + 2 * TB_GROUND_REACH][x + 2 * TB_GROUND_REACH])
            continue;
        has_changed = true;
        tb_draw_ground(&ground, block->tiles.x + x, block->tiles.y + y);
        if (!is_flat)
            tb_draw_road(&ground, block->tiles.x + x, block->tiles.y + y);
        if (block->has_fog)
            tb_draw_fog(&fog, block->tiles.x + x, block->tiles.y + y);
    }
    block->serial = has_changed ? ++drawer->serial : block->serial;
    block->checked = drawer->serial;
}

/* One whose ground or fog was passed over has to be drawn whole when that is next needed. */
static void update(tilth_drawer *drawer, Block *block) {
    const bool was_dark = block->is_dark, had_fog = block->has_fog, is_new = block->checked == 0;
    redraw(drawer, block);
    if (!is_new && ((was_dark && !block->is_dark) || (!had_fog && block->has_fog))) {
        block->checked = 0;
        redraw(drawer, block);
    }
}

bool tb_update_blocks(tilth_drawer *drawer, const tilth_view *view) {
    const int32_t side = tb_block_side(view);
    if (drawer->density != tb_density(view) && drawer->old_density == 0) {
        drawer->old_blocks = drawer->blocks;
        drawer->old_density = drawer->density;
        drawer->blocks = (tb_window){0};
    } else if (drawer->density != tb_density(view)) {
        tb_clear_window(&drawer->blocks);
    }
    drawer->density = tb_density(view);
    if (!tb_move_window(&drawer->blocks, tb_tiles_in_view(drawer, view, 0, side), side))
        return false;
    const tilth_rect shown = tb_squares_of(tb_tiles_in_view(drawer, view, 0, 0), side);
    const size_t count = tb_area(shown), first = drawer->next_block;
    size_t done = 0;
    bool is_whole = true;
    /* Those that are missing come first. The others take turns. */
    for (size_t turn = 0; count > 0 && turn < 2 * count; turn++) {
        const int32_t at = (int32_t)((first + turn) % count), x = shown.x + at % shown.width,
                      y = shown.y + at / shown.width;
        const tilth_rect tiles =
            tb_overlap((tilth_rect){x * side, y * side, side, side}, tb_land(drawer));
        void **slot = tb_window_slot(&drawer->blocks, x, y);
        const Block *block = slot ? *slot : NULL;
        if (!slot || (turn < count) != (block == NULL))
            continue;
        const uint64_t newest = newest_of(drawer, tb_grown(tiles, TB_GROUND_REACH));
        if (block && newest <= block->checked)
            continue;
        if (newest == 0 || (done++ > 0 && tb_is_late(drawer))) {
            drawer->is_partial = true;
            is_whole &= block != NULL;
            continue;
        }
        if (!block && !(*slot = create_block(drawer, tiles)))
            return false;
        update(drawer, *slot);
        drawer->next_block = (size_t)at + 1;
    }
    if (is_whole) {
        tb_clear_window(&drawer->old_blocks);
        drawer->old_density = 0;
    }
    return true;
}

static bool add_window(tilth_drawer *drawer, const tilth_view *view, const tb_window *window,
                       int32_t density, bool of_fog) {
    for (size_t i = 0; i < tb_area(window->area); i++) {
        const Block *block = window->items[i];
        if (!block || (of_fog && !block->has_fog))
            continue;
        const tilth_rect *tiles = &block->tiles;
        const tb_bitmap bitmap = {of_fog ? block->fog : block->ground,
                                  block->serial,
                                  tiles->width * density,
                                  tiles->height * density,
                                  tiles->width * density,
                                  .is_opaque = !of_fog};
        if (!(block->is_dark && of_fog) &&
            !tb_add_box(drawer, view, block->is_dark ? (tb_bitmap){0} : bitmap,
                        tb_project(view, tiles->x, tiles->y, tiles->width, tiles->height),
                        block->is_dark ? TB_FOG : TB_WHITE, 1))
            return false;
    }
    return true;
}

bool tb_add_blocks(tilth_drawer *drawer, const tilth_view *view, bool of_fog) {
    return add_window(drawer, view, &drawer->old_blocks, drawer->old_density, of_fog) &&
           add_window(drawer, view, &drawer->blocks, drawer->density, of_fog);
}
