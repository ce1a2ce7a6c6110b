#include "render/camera.h"

enum { MARGIN = 24, MAX_FITTING_ZOOM = 112 };

/* Along one axis. A map that is smaller than the view is centered, and shown once. */
static double place_center(Camera *camera, uint32_t axis, double center, int tiles,
                           double tiles_in_view) {
    if (tiles <= tiles_in_view) {
        camera->wrap &= ~axis;
        return tiles / 2.0;
    }
    return camera->wrap & axis ? center - SDL_floor(center / tiles) * tiles
                               : SDL_clamp(center, tiles_in_view / 2, tiles - tiles_in_view / 2);
}

void camera_update(Camera *camera, const Session *session, SDL_Rect viewport) {
    SDL_Rect bounds = session_map_bounds(session);
    double width = viewport.w - 2 * MARGIN, height = viewport.h - 2 * MARGIN;
    int fitting = (int)SDL_clamp(
        SDL_min(width / SDL_max(bounds.w, 1), height / SDL_max(bounds.h, 1)), 1, MAX_FITTING_ZOOM);
    const SDL_FPoint avatar = session_avatar_place(session);
    if (camera->map != session->map)
        *camera = (Camera){.map = session->map};
    camera->bounds = bounds;
    camera->viewport = viewport;
    if (!camera->manual && session->avatar.entity) {
        camera->x = avatar.x + 0.5;
        camera->y = avatar.y + 0.5;
        camera->zoom = camera->zoom ? camera->zoom : DEFAULT_ZOOM;
    } else if (!camera->manual) {
        camera->x = bounds.w / 2.0;
        camera->y = bounds.h / 2.0;
        camera->zoom = fitting;
    }
    camera->zoom = SDL_clamp(camera->zoom, fitting, MAX_ZOOM);
    camera->wrap = session->info.wrap;
    camera->x = place_center(camera, TILTH_WRAP_X, camera->x, bounds.w, width / camera->zoom);
    camera->y = place_center(camera, TILTH_WRAP_Y, camera->y, bounds.h, height / camera->zoom);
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
    if (camera->zoom == 0)
        return (SDL_Rect){0};
    SDL_Point first = tile_at(camera, box->x, box->y),
              last = tile_at(camera, box->x + box->w, box->y + box->h);
    SDL_Rect visible;
    bool any =
        SDL_IntersectRect(&(SDL_Rect){first.x, first.y, last.x - first.x + 1, last.y - first.y + 1},
                          &camera->bounds, &visible);
    return any ? visible : (SDL_Rect){0};
}

int camera_copies(const Camera *camera, Camera copies[MAX_COPIES]) {
    static const int turns[] = {0, -1, 1};
    int count = 0;
    for (int down = 0; down < (camera->wrap & TILTH_WRAP_Y ? 3 : 1); down++) {
        for (int across = 0; across < (camera->wrap & TILTH_WRAP_X ? 3 : 1); across++) {
            copies[count] = *camera;
            copies[count].x += turns[across] * camera->bounds.w;
            copies[count].y += turns[down] * camera->bounds.h;
            count += camera_visible_tiles(&copies[count]).w > 0;
        }
    }
    return count;
}

SDL_Rect camera_project_tiles(const Camera *camera, SDL_Rect tiles) {
    SDL_Point first = camera_project(camera, tiles.x, tiles.y),
              last = camera_project(camera, tiles.x + tiles.w, tiles.y + tiles.h);
    return (SDL_Rect){first.x, first.y, last.x - first.x, last.y - first.y};
}

SDL_Point camera_nearest_tile(const Camera *camera, SDL_Point point) {
    SDL_Rect visible = camera_visible_tiles(camera);
    SDL_Point tile;
    if (camera_pick(camera, point, &tile))
        return tile;
    return (SDL_Point){SDL_clamp(tile.x, visible.x, visible.x + visible.w - 1),
                       SDL_clamp(tile.y, visible.y, visible.y + visible.h - 1)};
}

bool camera_pick(const Camera *camera, SDL_Point point, SDL_Point *tile) {
    const SDL_Rect *bounds = &camera->bounds;
    *tile = tile_at(camera, point.x, point.y);
    if (!SDL_PointInRect(&point, &camera->viewport))
        return false;
    tile->x = camera->wrap & TILTH_WRAP_X ? (tile->x + bounds->w) % bounds->w : tile->x;
    tile->y = camera->wrap & TILTH_WRAP_Y ? (tile->y + bounds->h) % bounds->h : tile->y;
    return SDL_PointInRect(tile, bounds);
}
