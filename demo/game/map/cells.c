#include "map/cells.h"

enum { MAX_CELLS = MAX_CELLS_SIDE * MAX_CELLS_SIDE, DOT = 60 };

typedef struct Scratch {
    Cell cells[MAX_CELLS];
    Uint8 colors[MAX_CELLS][4];
    tilth_id types[MAX_CELLS], first_types[MAX_CELLS];
    float numbers[MAX_CELLS];
} Scratch;

static Scratch scratch;

static Uint8 joins_of(const Viewing *viewing, SDL_Rect area, int x, int y) {
    static const SDL_Point sides[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    const Look *look = look_of(viewing->looks, scratch.types[y * area.w + x]);
    Uint8 joins = HAS_ROAD;
    for (int side = 0; side < 4; side++) {
        int near_x = x + sides[side].x, near_y = y + sides[side].y;
        if (near_x < 0 || near_y < 0 || near_x >= area.w || near_y >= area.h)
            continue;
        const Look *near = look_of(viewing->looks, scratch.types[near_y * area.w + near_x]);
        if (near == look || look_is(near, text_of(look->declaration, "joins")))
            joins |= (Uint8)(1 << side);
    }
    return joins;
}

/* Outside the avatar's area of detail, only the first layer keeps its sprites. */
static void add_layer(const Viewing *viewing, SDL_Rect area, int layer) {
    const Avatar *avatar = &viewing->session->avatar;
    const char *on = viewing->looks->layers_on[layer];
    session_read(viewing->session, viewing->looks->layers[layer], area, scratch.types);
    for (int at = 0; at < area.w * area.h; at++) {
        const Look *look = look_of(viewing->looks, scratch.types[at]);
        SDL_Point tile = {area.x + at % area.w, area.y + at / area.w};
        Cell *cell = &scratch.cells[at];
        if (layer == 0) {
            scratch.first_types[at] = scratch.types[at];
            const Look *ground = look_of(viewing->looks, look->ground);
            cell->soft = ground->soft ? look->ground : 0;
            cell->flows = ground->flows;
        }
        if (look->joins) {
            cell->thickness = look->thickness;
            cell->joins = joins_of(viewing, area, at % area.w, at / area.w);
            cell->mark = look->color;
        }
        if (look->sprite_count == 0 || cell->light == 0 ||
            (*on && !look_is(look_of(viewing->looks, scratch.first_types[at]), on)))
            continue;
        if (layer == 0 || !avatar->has_detail || SDL_PointInRect(&tile, &avatar->detail)) {
            cell->sprites[cell->sprites[0] != NULL] =
                sprite_on(look, viewing->session, tile, viewing->clock);
        } else if (!cell->joins) {
            cell->thickness = DOT;
            cell->mark = look->color;
        }
    }
}

static void gather_on_map(const Viewing *viewing, SDL_Rect area) {
    Session *session = viewing->session;
    int count = area.w * area.h;
    bool close = viewing->close && !viewing->overlay, any_light = false;
    SDL_memset(scratch.cells, 0, (size_t)count * sizeof(Cell));
    read_light(viewing->looks, session, area, scratch.numbers);
    for (int at = 0; at < count; at++) {
        scratch.cells[at].light = (Uint8)(255 * scratch.numbers[at]);
        any_light |= scratch.cells[at].light > 0;
    }
    tilth_paint_options options = {sizeof options, close, viewing->overlay};
    if (!any_light || tilth_mods_paint(session->game.mods, session->map,
                                       &(tilth_rect){area.x, area.y, area.w, area.h}, &options,
                                       scratch.colors, sizeof scratch.colors) != TILTH_OK)
        return;
    for (int at = 0; at < count; at++)
        scratch.cells[at].color = (Uint32)(scratch.colors[at][0] << 16 |
                                           scratch.colors[at][1] << 8 | scratch.colors[at][2]);
    for (int layer = 0; close && layer < viewing->looks->layer_count; layer++)
        add_layer(viewing, area, layer);
}

void gather_cells(const Viewing *viewing, SDL_Rect area, Cell *cells) {
    SDL_Rect part;
    if (!SDL_IntersectRect(
            &area, &(SDL_Rect){0, 0, viewing->session->info.width, viewing->session->info.height},
            &part))
        return;
    gather_on_map(viewing, part);
    for (int y = area.y - part.y; y < area.y - part.y + area.h; y++) {
        for (int x = area.x - part.x; x < area.x - part.x + area.w; x++, cells++) {
            *cells =
                scratch.cells[SDL_clamp(y, 0, part.h - 1) * part.w + SDL_clamp(x, 0, part.w - 1)];
            if (x < 0 || y < 0 || x >= part.w || y >= part.h)
                cells->sprites[0] = cells->sprites[1] = NULL;
        }
    }
}
