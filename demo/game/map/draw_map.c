#include "draw.h"
#include "map/camera.h"
#include "screen/widgets.h"

/* Patches get what ticks and panels have left of PATCH_TIME, but always enough for one. */
enum { GRID_FROM_ZOOM = 10, PATCH_TIME = 6000, MINIMAP_TIME = 300 };

static void draw_grid(const App *app, SDL_Rect tiles) {
    SDL_Rect whole = box_of_tiles(app, tiles);
    SDL_Color color = with_alpha(theme.backdrop, 45);
    for (int x = tiles.x + 1; x < tiles.x + tiles.w; x++)
        fill_box(app, (SDL_Rect){box_of_tiles(app, (SDL_Rect){x, 0, 1, 1}).x, whole.y, 1, whole.h},
                 color);
    for (int y = tiles.y + 1; y < tiles.y + tiles.h; y++)
        fill_box(app, (SDL_Rect){whole.x, box_of_tiles(app, (SDL_Rect){0, y, 1, 1}).y, whole.w, 1},
                 color);
}

void draw_map(App *app) {
    SDL_Rect tiles = visible_tiles(app);

    if (SDL_RectEmpty(&tiles)) {
        font_draw(app->font, app->map_box.x + PADDING, app->map_box.y + PADDING, theme.faint,
                  "There is no map: these mods declare no scenario.");
        return;
    }
    SDL_RenderSetClipRect(app->renderer, &app->map_box);
    const json_t *look =
        app->camera.zoom >= CLOSE_ZOOM && !current_overlay(app) ? look_of_map(&app->session) : NULL;
    bool finished = look || patches_draw(app, SDL_max(app->session.last_update,
                                                      app->last_frame - PATCH_TIME / 2) +
                                                  PATCH_TIME);
    bool moving = look ? draw_layers(app, look, tiles) : app->looks.any_frames;
    moving |= draw_currents(app, tiles);
    if (app->camera.zoom >= GRID_FROM_ZOOM &&
        (current_tool(app) || (!app->session.avatar.entity && !look)))
        draw_grid(app, tiles);
    draw_zones(app, tiles);
    moving |= draw_vehicles(app, tiles);
    moving |= draw_figures(app, tiles, !look);
    moving |= draw_particles(app, tiles);
    if (app->has_selection) {
        SDL_Rect box = box_of_tiles(app, (SDL_Rect){app->selected.x, app->selected.y, 1, 1});
        fill_box(app, box, with_alpha(theme.accent, 110));
        frame_box(app, box, 3, theme.accent);
    }
    draw_cursor(app);
    SDL_RenderSetClipRect(app->renderer, NULL);
    finished &= minimap_draw(app, microseconds() + MINIMAP_TIME);
    app->unfinished |= !finished;
    app->gliding |= moving && session_is_moving(&app->session);
}
