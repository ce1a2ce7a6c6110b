/* Reads the map in the coordinates of the view. */
#include "draw/drawer.h"

#include "vm/budget.h"

#include <math.h>

enum { ENDLESS = 1 << 29 };

bool tb_is_late(const tilth_drawer *drawer) {
    return drawer->deadline > 0 && tb_seconds_now() > drawer->deadline;
}

tilth_rect tb_land(const tilth_drawer *drawer) {
    const uint32_t wrap = drawer->map.wrap & drawer->seen.wrap;
    const bool across = wrap & TILTH_WRAP_X, down = wrap & TILTH_WRAP_Y;
    return (tilth_rect){across ? -ENDLESS : 0, down ? -ENDLESS : 0,
                        across ? 2 * ENDLESS : drawer->map.width,
                        down ? 2 * ENDLESS : drawer->map.height};
}

tilth_rect tb_tiles_in_view(const tilth_drawer *drawer, const tilth_view *view, int32_t pixels,
                            int32_t tiles) {
    const double zoom = view->zoom;
    const int32_t x = (int32_t)floor(view->x - pixels / zoom),
                  y = (int32_t)floor(view->y - pixels / zoom);
    const tilth_rect shown = {x, y, (int32_t)ceil(view->x + (view->width + pixels) / zoom) - x,
                              (int32_t)ceil(view->y + (view->height + pixels) / zoom) - y};
    return tb_overlap(tb_grown(shown, tiles), tb_land(drawer));
}

static int32_t wrapped(int32_t place, int32_t length) {
    return place - tb_floor_divide(place, length) * length;
}

bool tb_next_piece(const tilth_drawer *drawer, tilth_rect area, tb_piece *piece) {
    const int32_t width = drawer->map.width, height = drawer->map.height;
    area = tb_overlap(area, tb_land(drawer));
    tilth_point at = {piece->at.x + piece->tiles.width, piece->at.y};
    if (piece->tiles.width == 0)
        at = (tilth_point){area.x, area.y};
    else if (at.x >= area.x + area.width)
        at = (tilth_point){area.x, at.y + piece->tiles.height};
    const int32_t x = wrapped(at.x, width), y = wrapped(at.y, height);
    *piece = (tb_piece){{x, y, TB_MIN(area.x + area.width - at.x, width - x),
                         TB_MIN(area.y + area.height - at.y, height - y)},
                        at};
    return at.y < area.y + area.height;
}

/* A member of 0 is the painted color. */
static tilth_status read_area(tilth_drawer *drawer, tilth_id member, bool ground, tilth_rect area,
                              void *cells) {
    const tilth_paint_options options = {sizeof options, ground,
                                         drawer->overlay[0] ? drawer->overlay : NULL};
    memset(cells, 0, 4 * tb_area(area));
    for (tb_piece piece = {0}; tb_next_piece(drawer, area, &piece);) {
        const size_t size = 4 * tb_area(piece.tiles), width = (size_t)piece.tiles.width;
        if (!TB_RESERVE(drawer->piece, size / 4))
            return tilth_world_fail(drawer->world, TILTH_ERROR_MEMORY, NULL);
        TB_TRY(member ? tilth_map_read(drawer->world, drawer->seen.map, member, &piece.tiles,
                                       drawer->piece.items, size)
                      : tilth_mods_paint(drawer->mods, drawer->seen.map, &piece.tiles, &options,
                                         drawer->piece.items, size));
        for (int32_t y = 0; y < piece.tiles.height; y++)
            memcpy((uint32_t *)cells + (ptrdiff_t)(piece.at.y - area.y + y) * area.width +
                       piece.at.x - area.x,
                   drawer->piece.items + (size_t)y * width, 4 * width);
    }
    return TILTH_OK;
}

tilth_status tb_read_types(tilth_drawer *drawer, tilth_id layer, tilth_rect area, tilth_id *types) {
    return read_area(drawer, layer, false, area, types);
}

tilth_status tb_read_colors(tilth_drawer *drawer, bool ground, tilth_rect area, tb_color *colors) {
    return read_area(drawer, 0, ground, area, colors);
}

tilth_status tb_read_numbers(tilth_drawer *drawer, tilth_id member, tilth_rect area,
                             float *numbers) {
    int32_t holds, integer;
    TB_TRY(read_area(drawer, member, false, area, numbers));
    TB_TRY(tilth_member_holds(drawer->world, member, &holds));
    for (size_t i = 0; holds == TILTH_INTEGER && i < tb_area(area); i++) {
        memcpy(&integer, &numbers[i], sizeof integer);
        numbers[i] = (float)integer;
    }
    return TILTH_OK;
}

tilth_status tb_read_light(tilth_drawer *drawer, tilth_rect area, float *light) {
    if (drawer->is_foggy)
        TB_TRY(tb_read_numbers(drawer, drawer->looks.fog, area, light));
    for (size_t i = 0; i < tb_area(area); i++)
        light[i] = drawer->is_foggy ? TB_CLAMP(light[i] / drawer->looks.fog_scale, 0, 1) : 1;
    return TILTH_OK;
}

float tb_number_at(const tilth_drawer *drawer, tilth_id member, int32_t x, int32_t y) {
    double value = 0;
    if (member)
        tilth_tile_get(drawer->world, drawer->seen.map, wrapped(x, drawer->map.width),
                       wrapped(y, drawer->map.height), member, &value);
    return (float)value;
}

uint64_t tb_revision_of(const tilth_drawer *drawer, tilth_rect area) {
    const tb_looks *looks = &drawer->looks;
    uint64_t digest = 0;
    for (tb_piece piece = {0}; tb_next_piece(drawer, area, &piece);) {
        const tilth_rect chunks = tb_squares_of(piece.tiles, (int32_t)drawer->map.chunk_side);
        for (int32_t at = 0; at < chunks.width * chunks.height; at++) {
            for (size_t i = 0; i < looks->drawn.count + (drawer->overlay_field != 0); i++) {
                uint64_t revision = 0;
                tilth_map_revision(drawer->world, drawer->seen.map,
                                   i < looks->drawn.count ? looks->drawn.items[i]
                                                          : drawer->overlay_field,
                                   (uint32_t)(chunks.x + at % chunks.width),
                                   (uint32_t)(chunks.y + at / chunks.width), &revision);
                digest = (digest + revision) * UINT64_C(0x9E3779B97F4A7C15);
            }
        }
    }
    return digest | 1;
}
