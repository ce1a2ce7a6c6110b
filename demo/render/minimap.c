#include "render/minimap.h"

enum { SQUARE_SIDE = 50, MIN_MAP_SIDE = 80, SWEEP_INTERVAL = 250000, FOG_COLOR = 0x161B26 };

/* Chooses the scale and corner, and starts over if they changed. A lazy map grows, so for one they
 * change only in large steps. */
static void fit_to_map(Minimap *minimap, const Session *session) {
    tilth_rect extent = session->info.generated;
    int side = SDL_max(extent.width, extent.height),
        tiles_per_pixel = (side + MINIMAP_SIDE - 1) / MINIMAP_SIDE;
    SDL_Point corner = {(extent.width / tiles_per_pixel - MINIMAP_SIDE) / 2 * tiles_per_pixel,
                        (extent.height / tiles_per_pixel - MINIMAP_SIDE) / 2 * tiles_per_pixel};
    if (session->info.lazy) {
        for (tiles_per_pixel = 2; tiles_per_pixel * (MINIMAP_SIDE - 32) < side;)
            tiles_per_pixel *= 2;
        corner = (SDL_Point){
            (extent.x + extent.width / 2) / (16 * tiles_per_pixel) * 16 * tiles_per_pixel -
                MINIMAP_SIDE / 2 * tiles_per_pixel,
            (extent.y + extent.height / 2) / (16 * tiles_per_pixel) * 16 * tiles_per_pixel -
                MINIMAP_SIDE / 2 * tiles_per_pixel};
    }
    if (session->load_count == minimap->load_count && tiles_per_pixel == minimap->tiles_per_pixel &&
        corner.x == minimap->corner.x && corner.y == minimap->corner.y &&
        session->map == minimap->map)
        return;
    *minimap = (Minimap){.texture = minimap->texture,
                         .corner = corner,
                         .tiles_per_pixel = tiles_per_pixel,
                         .map = session->map,
                         .load_count = session->load_count,
                         .sweep_revision = session->revision - 1};
    for (int i = 0; i < MINIMAP_SIDE * MINIMAP_SIDE; i++)
        minimap->pixels[i] = FOG_COLOR;
}

/* The field that tells how far the current map's tiles are explored, or 0. */
static tilth_id find_fog(Session *session) {
    const json_t *effect, *fog = NULL;
    size_t index;
    int32_t is_foggy = 1;
    json_array_foreach (session_declared(session, "effects"), index, effect)
        fog = SDL_strcmp(get_string(effect, "style"), "fog") == 0 ? effect : fog;
    if (*get_string(fog, "maps"))
        tilth_map_has_tag(session->game.world, session->map,
                          session_id(session, get_string(fog, "maps")), &is_foggy);
    return is_foggy ? session_id(session, get_string(fog, "field")) : 0;
}

static uint64_t newest_revision(Session *session, SDL_Rect area) {
    const int side = (int)session->info.chunk_side;
    const json_t *name;
    size_t index;
    uint64_t newest = 1;
    json_array_foreach (session_declared(session, "drawn"), index, name) {
        const tilth_id member = session_id(session, json_string_value(name));
        for (int row = area.y / side; row * side < area.y + area.h; row++) {
            for (int column = area.x / side; column * side < area.x + area.w; column++) {
                uint64_t revision = 0;
                tilth_map_revision(session->game.world, session->map, member, (uint32_t)column,
                                   (uint32_t)row, &revision);
                newest = SDL_max(newest, revision);
            }
        }
    }
    return newest;
}

/* Each pixel is the mean color of its explored tiles. */
static void paint_square(Minimap *minimap, Session *session, SDL_Rect area) {
    Uint8 colors[SQUARE_SIDE * SQUARE_SIDE][4] = {0};
    int32_t light[SQUARE_SIDE * SQUARE_SIDE] = {0}; /* a float's bits are above 0 if it is */
    const tilth_rect tiles = {area.x, area.y, area.w, area.h};
    const tilth_id fog = find_fog(session);
    int tiles_per_pixel = minimap->tiles_per_pixel, west = area.x - minimap->corner.x,
        north = area.y - minimap->corner.y;
    if (fog)
        tilth_map_read(session->game.world, session->map, fog, &tiles, light,
                       (size_t)area.w * (size_t)area.h * 4);
    tilth_mods_paint(session->game.mods, session->map, &tiles, NULL, colors,
                     (size_t)area.w * (size_t)area.h * 4);
    for (int row = north / tiles_per_pixel; row * tiles_per_pixel < north + area.h; row++) {
        for (int column = west / tiles_per_pixel; column * tiles_per_pixel < west + area.w;
             column++) {
            Uint32 color = 0, count = 0;
            for (int y = SDL_max(row * tiles_per_pixel - north, 0);
                 y < SDL_min((row + 1) * tiles_per_pixel - north, area.h); y++)
                for (int x = SDL_max(column * tiles_per_pixel - west, 0);
                     x < SDL_min((column + 1) * tiles_per_pixel - west, area.w); x++)
                    if ((!fog || light[y * area.w + x] > 0) && count < 16)
                        color = mix_rgb(color, pack_rgb(colors[y * area.w + x]), 256 / ++count);
            if (count)
                minimap->pixels[row * MINIMAP_SIDE + column] = color;
        }
    }
}

/* Repaints squares whose revision is above the highest of the sweep before last, which catches
 * those that changed just after a sweep passed them. */
static bool sweep(Minimap *minimap, Session *session, Uint64 deadline) {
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
        uint64_t revision = generated ? newest_revision(session, area) : 0;
        minimap->revisions[0] = SDL_max(minimap->revisions[0], revision);
        if (revision > minimap->revisions[2])
            paint_square(minimap, session, area);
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

static void draw_dot(const Minimap *minimap, SDL_Renderer *renderer, SDL_Point tile,
                     SDL_Color color) {
    const SDL_Rect *all = &minimap->box, at = box_on(minimap, (SDL_Rect){tile.x, tile.y, 1, 1});
    const SDL_Rect box = {SDL_clamp(at.x - 3, all->x, all->x + all->w - 7),
                          SDL_clamp(at.y - 3, all->y, all->y + all->h - 7), 7, 7};
    fill_rect(renderer, box, color);
    outline_rect(renderer, box, 1, theme.backdrop);
}

bool minimap_draw(Minimap *minimap, const Scene *scene, Uint64 deadline) {
    const Session *session = scene->session;
    const SDL_Rect *view = &scene->camera->viewport;
    const SDL_Rect seen = camera_visible_tiles(scene->camera);
    const bool is_all_seen =
        seen.w >= (int)session->info.width && seen.h >= (int)session->info.height;
    minimap->box = (SDL_Rect){0};
    if (is_all_seen || SDL_max(session->info.width, session->info.height) < MIN_MAP_SIDE ||
        session->info.tiles == 0 || view->w < 2 * (MINIMAP_SIDE + 4 * PADDING))
        return true;
    fit_to_map(minimap, session);
    bool current = session->ticks.are_running || sweep(minimap, scene->session, deadline);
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
    outline_rect(scene->renderer, box_on(minimap, seen), 1, theme.text);
    for (size_t i = 0; i < json_array_size(session->goals); i++)
        if (location_from_json(json_array_get(session->goals, i)).map == session->map)
            draw_dot(minimap, scene->renderer,
                     location_from_json(json_array_get(session->goals, i)).tile, theme.accent);
    if (session->avatar.entity)
        draw_dot(minimap, scene->renderer, session->avatar.tile, theme.alarm);
    SDL_RenderSetClipRect(scene->renderer, NULL);
    return current;
}

bool minimap_tile_at(const Minimap *minimap, SDL_Point point, SDL_Point *tile) {
    *tile = (SDL_Point){minimap->corner.x + (point.x - minimap->box.x) * minimap->tiles_per_pixel,
                        minimap->corner.y + (point.y - minimap->box.y) * minimap->tiles_per_pixel};
    return SDL_PointInRect(&point, &minimap->box);
}
