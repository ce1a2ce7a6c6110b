#include "render/cells.h"

enum { MAX_CELLS = MAX_CELLS_SIDE * MAX_CELLS_SIDE, DOT_THICKNESS = 60 };

typedef struct Scratch {
    Cell cells[MAX_CELLS];
    Uint8 colors[MAX_CELLS][4];
    tilth_id types[MAX_CELLS], ground_types[MAX_CELLS];
    float numbers[MAX_CELLS];
} Scratch;

static Scratch scratch;

static Uint8 joins_of(const CellSource *source, SDL_Rect area, int x, int y) {
    static const SDL_Point sides[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    const TileLook *look = tile_look(source->looks, scratch.types[y * area.w + x]);
    Uint8 joins = HAS_ROAD;
    for (int side = 0; side < 4; side++) {
        int neighbor_x = x + sides[side].x, neighbor_y = y + sides[side].y;
        if (neighbor_x < 0 || neighbor_y < 0 || neighbor_x >= area.w || neighbor_y >= area.h)
            continue;
        const TileLook *neighbor =
            tile_look(source->looks, scratch.types[neighbor_y * area.w + neighbor_x]);
        if (neighbor == look || tile_look_matches(neighbor, get_string(look->declaration, "joins")))
            joins |= (Uint8)(1 << side);
    }
    return joins;
}

/* Outside the avatar's area of detail, only the first layer keeps its sprites. */
static void add_layer(const CellSource *source, SDL_Rect area, int layer) {
    const Avatar *avatar = &source->session->avatar;
    const char *on = source->looks->layers_on[layer];
    session_read(source->session, source->looks->layers[layer], area, scratch.types);
    for (int at = 0; at < area.w * area.h; at++) {
        const TileLook *look = tile_look(source->looks, scratch.types[at]);
        SDL_Point tile = {area.x + at % area.w, area.y + at / area.w};
        Cell *cell = &scratch.cells[at];
        if (layer == 0) {
            scratch.ground_types[at] = scratch.types[at];
            const TileLook *ground = tile_look(source->looks, look->ground);
            cell->soft = ground->soft ? look->ground : 0;
            cell->flows = ground->flows;
        }
        if (look->joins) {
            cell->thickness = look->thickness;
            cell->joins = joins_of(source, area, at % area.w, at / area.w);
            cell->road_color = look->color;
        }
        if (look->sprite_count == 0 || cell->light == 0 ||
            (*on && !tile_look_matches(tile_look(source->looks, scratch.ground_types[at]), on)))
            continue;
        if (layer == 0 || !avatar->has_detail || SDL_PointInRect(&tile, &avatar->detail)) {
            cell->sprites[cell->sprites[0] != NULL] =
                tile_sprite(look, source->session, tile, source->clock);
        } else if (!cell->joins) {
            cell->thickness = DOT_THICKNESS;
            cell->road_color = look->color;
        }
    }
}

static void read_into_scratch(const CellSource *source, SDL_Rect area) {
    Session *session = source->session;
    int count = area.w * area.h;
    bool detailed = source->detailed && !source->overlay, any_light = false;
    SDL_memset(scratch.cells, 0, (size_t)count * sizeof(Cell));
    read_light(source->looks, session, area, scratch.numbers);
    for (int at = 0; at < count; at++) {
        scratch.cells[at].light = (Uint8)(255 * scratch.numbers[at]);
        any_light |= scratch.cells[at].light > 0;
    }
    tilth_paint_options options = {sizeof options, detailed, source->overlay};
    if (!any_light || tilth_mods_paint(session->game.mods, session->map,
                                       &(tilth_rect){area.x, area.y, area.w, area.h}, &options,
                                       scratch.colors, sizeof scratch.colors) != TILTH_OK)
        return;
    for (int at = 0; at < count; at++)
        scratch.cells[at].color = (Uint32)(scratch.colors[at][0] << 16 |
                                           scratch.colors[at][1] << 8 | scratch.colors[at][2]);
    for (int layer = 0; detailed && layer < source->looks->layer_count; layer++)
        add_layer(source, area, layer);
}

void read_cells(const CellSource *source, SDL_Rect area, Cell *cells) {
    SDL_Rect part;
    if (!SDL_IntersectRect(
            &area, &(SDL_Rect){0, 0, source->session->info.width, source->session->info.height},
            &part))
        return;
    read_into_scratch(source, part);
    for (int y = area.y - part.y; y < area.y - part.y + area.h; y++) {
        for (int x = area.x - part.x; x < area.x - part.x + area.w; x++, cells++) {
            *cells =
                scratch.cells[SDL_clamp(y, 0, part.h - 1) * part.w + SDL_clamp(x, 0, part.w - 1)];
            if (x < 0 || y < 0 || x >= part.w || y >= part.h)
                cells->sprites[0] = cells->sprites[1] = NULL;
        }
    }
}
