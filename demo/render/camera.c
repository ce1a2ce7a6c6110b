#include "render/camera.h"

enum { MARGIN = 24, MAX_FITTING_ZOOM = 112 };

/* Along one axis. A map that is smaller than the view is centered. */
static double clamp_center(double center, int tiles, double tiles_in_view) {
    return tiles <= tiles_in_view ? tiles / 2.0
                                  : SDL_clamp(center, tiles_in_view / 2, tiles - tiles_in_view / 2);
}

void camera_update(Camera *camera, const Session *session, SDL_Rect viewport) {
    SDL_Rect bounds = session_map_bounds(session);
    double width = viewport.w - 2 * MARGIN, height = viewport.h - 2 * MARGIN;
    int fitting = (int)SDL_clamp(
        SDL_min(width / SDL_max(bounds.w, 1), height / SDL_max(bounds.h, 1)), 1, MAX_FITTING_ZOOM);
    EntityPosition avatar;
    if (camera->map != session->map)
        *camera = (Camera){.map = session->map};
    camera->bounds = bounds;
    camera->viewport = viewport;
    if (!camera->manual && session->avatar.entity &&
        session_locate(session, session->avatar.entity, &avatar)) {
        camera->x = avatar.x + 0.5;
        camera->y = avatar.y + 0.5;
        camera->zoom = camera->zoom ? camera->zoom : DEFAULT_ZOOM;
    } else if (!camera->manual) {
        camera->x = bounds.w / 2.0;
        camera->y = bounds.h / 2.0;
        camera->zoom = fitting;
    }
    camera->zoom = SDL_clamp(camera->zoom, fitting, MAX_ZOOM);
    camera->x = clamp_center(camera->x, bounds.w, width / camera->zoom);
    camera->y = clamp_center(camera->y, bounds.h, height / camera->zoom);
}

void camera_look_at(Camera *camera, const Session *session, double x, double y, int zoom) {
    camera->x = x;
    camera->y = y;
    camera->zoom = zoom;
    camera->manual = true;
    camera->map = session->map;
    camera->bounds = session_map_bounds(session);
}

void camera_pan(Camera *camera, double right, double down) {
    camera->moving_until = microseconds() + SECOND / 4;
    camera->x += right / SDL_max(camera->zoom, 1);
    camera->y += down / SDL_max(camera->zoom, 1);
    camera->manual = true;
}

void camera_zoom(Camera *camera, const Session *session, int steps, SDL_Point around) {
    SDL_Point center = camera_center(camera);
    bool follows = session->avatar.entity && !camera->manual;
    int zoom = (int)SDL_lround(camera->zoom * SDL_pow(1.25, steps));
    camera_pan(camera, around.x - center.x, around.y - center.y);
    camera->zoom = SDL_clamp(zoom == camera->zoom ? zoom + steps : zoom, 1, MAX_ZOOM);
    camera_pan(camera, center.x - around.x, center.y - around.y);
    camera->manual = !follows;
    camera_update(camera, session, camera->viewport);
}

bool camera_is_moving(const Camera *camera) {
    return microseconds() < camera->moving_until;
}

SDL_Point camera_center(const Camera *camera) {
    const SDL_Rect *box = &camera->viewport;
    return (SDL_Point){box->x + box->w / 2, box->y + box->h / 2};
}

SDL_Point camera_project(const Camera *camera, double x, double y) {
    SDL_Point center = camera_center(camera);
    return (SDL_Point){
        center.x + (int)(SDL_lround(x * camera->zoom) - SDL_lround(camera->x * camera->zoom)),
        center.y + (int)(SDL_lround(y * camera->zoom) - SDL_lround(camera->y * camera->zoom))};
}

static SDL_Point tile_at(const Camera *camera, int x, int y) {
    SDL_Point origin = camera_project(camera, 0, 0);
    return (SDL_Point){(int)SDL_floor((double)(x - origin.x) / camera->zoom),
                       (int)SDL_floor((double)(y - origin.y) / camera->zoom)};
}

SDL_Rect camera_visible_tiles(const Camera *camera) {
    const SDL_Rect *box = &camera->viewport;
    SDL_Point first = tile_at(camera, box->x, box->y),
              last = tile_at(camera, box->x + box->w, box->y + box->h);
    SDL_Rect visible;
    bool any =
        SDL_IntersectRect(&(SDL_Rect){first.x, first.y, last.x - first.x + 1, last.y - first.y + 1},
                          &camera->bounds, &visible);
    return any ? visible : (SDL_Rect){0};
}

SDL_Rect camera_project_tiles(const Camera *camera, SDL_Rect tiles) {
    SDL_Point first = camera_project(camera, tiles.x, tiles.y),
              last = camera_project(camera, tiles.x + tiles.w, tiles.y + tiles.h);
    return (SDL_Rect){first.x, first.y, last.x - first.x, last.y - first.y};
}

SDL_Point camera_nearest_tile(const Camera *camera, SDL_Point point) {
    SDL_Rect visible = camera_visible_tiles(camera);
    SDL_Point tile = tile_at(camera, point.x, point.y);
    return (SDL_Point){SDL_clamp(tile.x, visible.x, visible.x + visible.w - 1),
                       SDL_clamp(tile.y, visible.y, visible.y + visible.h - 1)};
}

bool camera_pick(const Camera *camera, SDL_Point point, SDL_Point *tile) {
    SDL_Rect visible = camera_visible_tiles(camera);
    *tile = tile_at(camera, point.x, point.y);
    return SDL_PointInRect(&point, &camera->viewport) && SDL_PointInRect(tile, &visible);
}
