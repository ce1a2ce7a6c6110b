#include "render/minimap.h"

#include "render/cells.h"

enum { SQUARE_SIDE = 50, MIN_MAP_SIDE = 80, SWEEP_INTERVAL = 250000 };

/* Chooses the scale and corner, and starts over if they changed. A lazy map grows, so for one they
 * change only in large steps. */
static void fit_to_map(Minimap *minimap, const Session *session) {
    tilth_rect extent = session->info.generated;
    int side = SDL_max(extent.width, extent.height),
        tiles_per_pixel = (side + MINIMAP_SIDE - 1) / MINIMAP_SIDE;
    SDL_Point corner = {0, 0};
    if (session->info.lazy) {
        for (tiles_per_pixel = 2; tiles_per_pixel * (MINIMAP_SIDE - 32) < side;)
            tiles_per_pixel *= 2;
        corner = (SDL_Point){
            (extent.x + extent.width / 2) / (16 * tiles_per_pixel) * 16 * tiles_per_pixel -
                MINIMAP_SIDE / 2 * tiles_per_pixel,
            (extent.y + extent.height / 2) / (16 * tiles_per_pixel) * 16 * tiles_per_pixel -
                MINIMAP_SIDE / 2 * tiles_per_pixel};
    }
    if (tiles_per_pixel == minimap->tiles_per_pixel && corner.x == minimap->corner.x &&
        corner.y == minimap->corner.y && session->map == minimap->map)
        return;
    *minimap = (Minimap){.texture = minimap->texture,
                         .corner = corner,
                         .tiles_per_pixel = tiles_per_pixel,
                         .map = session->map,
                         .sweep_revision = session->revision - 1};
    for (int i = 0; i < MINIMAP_SIDE * MINIMAP_SIDE; i++)
        minimap->pixels[i] = FOG_COLOR;
}

/* Each pixel is the mean color of its explored tiles. */
static void paint_square(Minimap *minimap, const Scene *scene, SDL_Rect area) {
    static Cell cells[SQUARE_SIDE * SQUARE_SIDE];
    int tiles_per_pixel = minimap->tiles_per_pixel, west = area.x - minimap->corner.x,
        north = area.y - minimap->corner.y;
    read_cells(&(CellSource){.looks = scene->looks, .session = scene->session}, area, cells);
    for (int row = north / tiles_per_pixel; row * tiles_per_pixel < north + area.h; row++) {
        for (int column = west / tiles_per_pixel; column * tiles_per_pixel < west + area.w;
             column++) {
            Uint32 color = 0, count = 0;
            for (int y = SDL_max(row * tiles_per_pixel - north, 0);
                 y < SDL_min((row + 1) * tiles_per_pixel - north, area.h); y++)
                for (int x = SDL_max(column * tiles_per_pixel - west, 0);
                     x < SDL_min((column + 1) * tiles_per_pixel - west, area.w); x++)
                    if (cells[y * area.w + x].light && count < 16)
                        color = mix_rgb(color, cells[y * area.w + x].color, 256 / ++count);
            if (count)
                minimap->pixels[row * MINIMAP_SIDE + column] = color;
        }
    }
}

/* Repaints squares whose revision is above the highest of the sweep before last, which catches
 * those that changed just after a sweep passed them. */
static bool sweep(Minimap *minimap, const Scene *scene, Uint64 deadline) {
    const Session *session = scene->session;
    tilth_rect extent = session->info.generated;
    int columns = (extent.width + SQUARE_SIDE - 1) / SQUARE_SIDE,
        count = columns * ((extent.height + SQUARE_SIDE - 1) / SQUARE_SIDE);
    if (minimap->next_square == 0 &&
        (minimap->sweep_revision == session->revision || microseconds() < minimap->next_sweep))
        return minimap->sweep_revision == session->revision;
    minimap->sweep_revision =
        minimap->next_square == 0 ? session->revision : minimap->sweep_revision;
    do {
        int x = minimap->next_square % columns * SQUARE_SIDE,
            y = minimap->next_square / columns * SQUARE_SIDE;
        SDL_Rect area = {extent.x + x, extent.y + y, SDL_min(SQUARE_SIDE, extent.width - x),
                         SDL_min(SQUARE_SIDE, extent.height - y)};
        int32_t generated = 0;
        tilth_tile_is_generated(session->game.world, session->map, area.x, area.y, &generated);
        uint64_t revision = generated ? area_revision(scene->looks, session, area, 0) : 0;
        minimap->revisions[0] = SDL_max(minimap->revisions[0], revision);
        if (revision > minimap->revisions[2])
            paint_square(minimap, scene, area);
    } while (++minimap->next_square < count && microseconds() < deadline);
    if (minimap->next_square >= count) {
        SDL_memmove(minimap->revisions + 1, minimap->revisions, 2 * sizeof *minimap->revisions);
        minimap->next_square = 0;
        minimap->next_sweep = microseconds() + SWEEP_INTERVAL;
    }
    return false;
}

static SDL_Rect box_on(const Minimap *minimap, SDL_Rect tiles) {
    return (SDL_Rect){minimap->box.x + (tiles.x - minimap->corner.x) / minimap->tiles_per_pixel,
                      minimap->box.y + (tiles.y - minimap->corner.y) / minimap->tiles_per_pixel,
                      SDL_max(tiles.w / minimap->tiles_per_pixel, 3),
                      SDL_max(tiles.h / minimap->tiles_per_pixel, 3)};
}

bool minimap_draw(Minimap *minimap, const Scene *scene, Uint64 deadline) {
    const Session *session = scene->session;
    const SDL_Rect *view = &scene->camera->viewport;
    minimap->box = (SDL_Rect){0};
    if (SDL_max(session->info.width, session->info.height) < MIN_MAP_SIDE ||
        session->info.tiles == 0)
        return true;
    fit_to_map(minimap, session);
    bool current = sweep(minimap, scene, deadline);
    if (!minimap->texture)
        minimap->texture =
            SDL_CreateTexture(scene->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                              MINIMAP_SIDE, MINIMAP_SIDE);
    SDL_Rect box = minimap->box =
        (SDL_Rect){view->x + view->w - MINIMAP_SIDE - PADDING,
                   view->y + view->h - MINIMAP_SIDE - PADDING, MINIMAP_SIDE, MINIMAP_SIDE};
    SDL_UpdateTexture(minimap->texture, NULL, minimap->pixels, MINIMAP_SIDE * 4);
    fill_rect(scene->renderer, (SDL_Rect){box.x - 2, box.y - 2, box.w + 4, box.h + 4},
              theme.hovered);
    SDL_RenderCopy(scene->renderer, minimap->texture, NULL, &box);
    SDL_RenderSetClipRect(scene->renderer, &box);
    outline_rect(scene->renderer, box_on(minimap, camera_visible_tiles(scene->camera)), 1,
                 theme.text);
    if (session->avatar.entity)
        fill_rect(
            scene->renderer,
            box_on(minimap, (SDL_Rect){session->avatar.tile.x - minimap->tiles_per_pixel,
                                       session->avatar.tile.y - minimap->tiles_per_pixel, 1, 1}),
            theme.alarm);
    SDL_RenderSetClipRect(scene->renderer, NULL);
    return current;
}

bool minimap_tile_at(const Minimap *minimap, SDL_Point point, SDL_Point *tile) {
    *tile = (SDL_Point){minimap->corner.x + (point.x - minimap->box.x) * minimap->tiles_per_pixel,
                        minimap->corner.y + (point.y - minimap->box.y) * minimap->tiles_per_pixel};
    return SDL_PointInRect(&point, &minimap->box);
}
