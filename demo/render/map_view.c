#include "render/map_view.h"

#include "render/layers.h"

enum { MIN_GRID_ZOOM = 10 };

void map_view_close(MapView *view) {
    block_cache_clear(&view->blocks);
    compositor_close(&view->compositor);
    looks_close(&view->looks);
}

const json_t *map_view_overlay(const MapView *view, const Session *session) {
    return session_find_declared(session, "overlays", view->overlay);
}

Scene map_view_prepare(MapView *view, SDL_Renderer *renderer, Session *session) {
    if (looks_update(&view->looks, session)) {
        block_cache_clear(&view->blocks);
        view->minimap.tiles_per_pixel = 0;
        view->compositor.outdated = true;
    }
    return (Scene){renderer,
                   &view->camera,
                   &view->looks,
                   session,
                   map_view_overlay(view, session),
                   .clock = view->clock};
}

static void draw_grid(const Scene *scene, SDL_Rect tiles) {
    SDL_Rect whole = camera_project_tiles(scene->camera, tiles);
    SDL_Color color = with_alpha(theme.backdrop, 45);
    for (int x = tiles.x + 1; x < tiles.x + tiles.w; x++)
        fill_rect(scene->renderer,
                  (SDL_Rect){camera_project_tiles(scene->camera, (SDL_Rect){x, 0, 1, 1}).x, whole.y,
                             1, whole.h},
                  color);
    for (int y = tiles.y + 1; y < tiles.y + tiles.h; y++)
        fill_rect(scene->renderer,
                  (SDL_Rect){whole.x, camera_project_tiles(scene->camera, (SDL_Rect){0, y, 1, 1}).y,
                             whole.w, 1},
                  color);
}

MapStatus map_view_draw(MapView *view, const Scene *scene, bool force_grid, Uint64 deadline) {
    SDL_Rect tiles = camera_visible_tiles(scene->camera);
    const json_t *look = scene_is_detailed(scene) ? map_look(scene->session) : NULL;
    MapStatus status = {.animated = scene->looks->any_animated};
    if (look)
        status.animated = draw_layers(scene, &view->compositor, look, tiles);
    else
        status.incomplete = !block_cache_draw(&view->blocks, scene, deadline);
    status.animated |= draw_currents(scene, tiles);
    if (scene->camera->zoom >= MIN_GRID_ZOOM &&
        (force_grid || (!scene->session->avatar.entity && !look)))
        draw_grid(scene, tiles);
    draw_zones(scene, tiles);
    status.animated |= draw_vehicles(scene, tiles);
    status.animated |= draw_entities(scene, tiles, !look);
    status.animated |= draw_particles(scene, tiles, &view->puff);
    return status;
}
