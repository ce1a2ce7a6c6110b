#include "render/cells.h"

enum { MAX_CELLS = MAX_CELLS_SIDE * MAX_CELLS_SIDE, DOT_THICKNESS = 60 };

typedef struct Scratch {
    Cell cells[MAX_CELLS];
    Uint8 colors[MAX_CELLS][4];
    tilth_id types[MAX_CELLS], ground_types[MAX_CELLS];
    float numbers[MAX_CELLS];
} Scratch;

static Scratch scratch;

/* Of a tile just outside the area: the type of one across a side that wraps, or else 0. */
static tilth_id type_across(const CellSource *source, int layer, SDL_Point tile) {
    MapPiece pieces[MAX_PIECES];
    tilth_id type = 0;
    if (source->session->info.wrap &&
        map_pieces(source->session, (SDL_Rect){tile.x, tile.y, 1, 1}, pieces))
        session_read(source->session, source->looks->layers[layer], pieces[0].tiles, &type);
    return type;
}

static Uint8 joins_of(const CellSource *source, SDL_Rect area, int layer, int x, int y) {
    static const SDL_Point sides[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    const TileLook *look = tile_look(source->looks, scratch.types[y * area.w + x]);
    Uint8 joins = HAS_ROAD;
    for (int side = 0; side < 4; side++) {
        int neighbor_x = x + sides[side].x, neighbor_y = y + sides[side].y;
        bool is_inside =
            neighbor_x >= 0 && neighbor_y >= 0 && neighbor_x < area.w && neighbor_y < area.h;
        tilth_id type =
            is_inside
                ? scratch.types[neighbor_y * area.w + neighbor_x]
                : type_across(source, layer, (SDL_Point){area.x + neighbor_x, area.y + neighbor_y});
        if (!is_inside && !type)
            continue;
        const TileLook *neighbor = tile_look(source->looks, type);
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
            cell->joins = joins_of(source, area, layer, at % area.w, at / area.w);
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

int map_pieces(const Session *session, SDL_Rect area, MapPiece pieces[MAX_PIECES]) {
    static const int turns[] = {0, -1, 1};
    const tilth_map_info *map = &session->info;
    int count = 0;
    for (int down = 0; down < (map->wrap & TILTH_WRAP_Y ? 3 : 1); down++) {
        for (int across = 0; across < (map->wrap & TILTH_WRAP_X ? 3 : 1); across++) {
            const SDL_Rect moved = {area.x + turns[across] * map->width,
                                    area.y + turns[down] * map->height, area.w, area.h};
            SDL_Rect part;
            if (SDL_IntersectRect(&moved, &(SDL_Rect){0, 0, map->width, map->height}, &part))
                pieces[count++] = (MapPiece){part, {part.x - moved.x, part.y - moved.y}};
        }
    }
    return count;
}

static void read_piece(const CellSource *source, SDL_Rect area, MapPiece piece, Cell *cells) {
    const uint32_t wrap = source->session->info.wrap;
    const SDL_Rect part = piece.tiles;
    read_into_scratch(source, part);
    for (int y = -piece.at.y; y < area.h - piece.at.y; y++) {
        for (int x = -piece.at.x; x < area.w - piece.at.x; x++, cells++) {
            const uint32_t beyond = (x < 0 || x >= part.w ? TILTH_WRAP_X : 0U) |
                                    (y < 0 || y >= part.h ? TILTH_WRAP_Y : 0U);
            if (beyond & wrap)
                continue;
            *cells =
                scratch.cells[SDL_clamp(y, 0, part.h - 1) * part.w + SDL_clamp(x, 0, part.w - 1)];
            if (beyond)
                cells->sprites[0] = cells->sprites[1] = NULL;
        }
    }
}

void read_cells(const CellSource *source, SDL_Rect area, Cell *cells) {
    MapPiece pieces[MAX_PIECES];
    for (int i = 0, count = map_pieces(source->session, area, pieces); i < count; i++)
        read_piece(source, area, pieces[i], cells);
}
