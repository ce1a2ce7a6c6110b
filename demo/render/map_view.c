#include "render/map_view.h"

/* How far the camera may go while a slow tick runs, in window units. */
enum { MARGIN = 160 };

/* In seconds of a frame. */
static const double looking_budget = 0.0015, drawing_budget = 0.0025;

const json_t *map_view_overlay(const MapView *view, const Session *session) {
    return session_find_declared(session, "overlays", view->overlay);
}

static tilth_view view_of(const MapView *view, const Session *session, int density) {
    const Camera *camera = &view->camera;
    const SDL_Point origin = camera_project(camera, 0, 0);
    tilth_view result;
    tilth_view_init(&result, sizeof result);
    result.map = session->map;
    result.x = (double)(camera->viewport.x - origin.x) / camera->zoom;
    result.y = (double)(camera->viewport.y - origin.y) / camera->zoom;
    result.width = camera->viewport.w * density;
    result.height = camera->viewport.h * density;
    result.zoom = camera->zoom * density;
    result.wrap = camera->wrap;
    result.overlay = map_view_overlay(view, session) ? view->overlay : NULL;
    result.seconds = view->clock;
    result.between = session->tick_fraction;
    result.detail = session->avatar.detail;
    result.background =
        pack_rgb((const Uint8[]){theme.backdrop.r, theme.backdrop.g, theme.backdrop.b});
    result.margin = session_is_ticking(session) ? MARGIN * density : 0;
    return result;
}

/* The texture has the window's order of colors, which the software renderer copies fastest. */
static void show(MapView *view, SDL_Renderer *renderer, const tilth_picture *picture) {
    SDL_Rect part = {picture->changed.x, picture->changed.y, picture->changed.width,
                     picture->changed.height};
    SDL_Point size = {0};
    void *pixels;
    int pitch;
    if (view->texture)
        SDL_QueryTexture(view->texture, NULL, NULL, &size.x, &size.y);
    if (size.x != picture->width || size.y != picture->height) {
        if (view->texture)
            SDL_DestroyTexture(view->texture);
        view->texture =
            SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                              picture->width, picture->height);
        part = (SDL_Rect){0, 0, picture->width, picture->height};
    }
    if (part.w > 0 && SDL_LockTexture(view->texture, &part, &pixels, &pitch) == 0) {
        SDL_ConvertPixels(part.w, part.h, SDL_PIXELFORMAT_RGBA32,
                          picture->pixels + 4 * ((ptrdiff_t)part.y * picture->width + part.x),
                          4 * picture->width, SDL_PIXELFORMAT_RGB888, pixels, pitch);
        SDL_UnlockTexture(view->texture);
    }
    SDL_RenderCopy(renderer, view->texture, NULL, &view->camera.viewport);
}

MapStatus map_view_draw(MapView *view, const Scene *scene, bool has_grid) {
    Session *session = scene->session;
    tilth_view own = session->last_view =
        view_of(view, session, (int)SDL_ceilf(scene->icons->scale));
    tilth_picture picture = {0};
    own.grid = has_grid;
    own.budget = looking_budget;
    if (!session->ticks.are_running && tilth_drawer_look(session->drawer, &own) != TILTH_OK &&
        !session->error[0])
        session_show_error(session, "A mod could not describe the map. Save a fix to mend it.");
    own.budget = drawing_budget;
    if (tilth_drawer_pixels(session->drawer, &own, &picture, sizeof picture) == TILTH_OK)
        show(view, scene->renderer, &picture);
    return (MapStatus){picture.is_partial, picture.is_animated};
}
