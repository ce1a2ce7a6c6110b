/* Draws traveling entities that have no look of their own, as their vehicles, interpolated between
 * ticks. */
#include "render/scene.h"

enum { MAX_BATCHES = 32, BATCH_SIZE = 256, MIN_OUTLINED_SIZE = 6, MIN_VEHICLE_SPRITE_ZOOM = 18 };

/* The boxes of one kind of vehicle. They are drawn in batches, since a city has thousands in view.
 */
typedef struct Batch {
    tilth_id vehicle;
    SDL_Color color;
    double size;
    Sprite *sprite; /* NULL when zoomed too far out */
    int count;
    SDL_Rect boxes[BATCH_SIZE];
} Batch;

static void flush(const Scene *scene, Batch *batch) {
    SDL_SetRenderDrawBlendMode(scene->renderer, SDL_BLENDMODE_NONE);
    SDL_SetRenderDrawColor(scene->renderer, batch->color.r, batch->color.g, batch->color.b, 255);
    SDL_RenderFillRects(scene->renderer, batch->boxes, batch->count);
    SDL_SetRenderDrawColor(scene->renderer, theme.backdrop.r, theme.backdrop.g, theme.backdrop.b,
                           255);
    if (batch->size * scene->camera->zoom >= MIN_OUTLINED_SIZE)
        SDL_RenderDrawRects(scene->renderer, batch->boxes, batch->count);
    batch->count = 0;
}

/* If there are more kinds than batches, the extra ones share the last batch, which is flushed at
 * each change. */
static Batch *batch_for(const Scene *scene, Batch *batches, tilth_id vehicle) {
    Batch *batch = batches;
    while (batch < batches + MAX_BATCHES - 1 && batch->vehicle && batch->vehicle != vehicle)
        batch++;
    if (batch->vehicle == vehicle)
        return batch;
    const json_t *declaration = session_find_declared(
        scene->session, "vehicles", tilth_name_text(scene->session->game.world, vehicle));
    flush(scene, batch);
    batch->vehicle = vehicle;
    batch->color = parse_color(get_string(declaration, "color"), theme.faint);
    batch->size = declaration ? get_number(declaration, "size") : 0.3;
    batch->sprite = scene->camera->zoom >= MIN_VEHICLE_SPRITE_ZOOM
                        ? find_sprite(scene->looks, get_string(declaration, "sprite"))
                        : NULL;
    return batch;
}

/* A small vehicle keeps to the right, so that two can pass. */
static SDL_Rect box_of(const Scene *scene, EntityPosition at, double size) {
    double lane = size < 0.5 ? 0.19 : 0, zoom = scene->camera->zoom;
    int width = (int)SDL_max(1, size * zoom * (at.dx && !at.dy ? 1.25 : 0.85)),
        height = (int)SDL_max(1, size * zoom * (at.dy && !at.dx ? 1.25 : 0.85));
    SDL_Point middle =
        camera_project(scene->camera, at.x + 0.5 - at.dy * lane, at.y + 0.5 + at.dx * lane);
    return (SDL_Rect){middle.x - width / 2, middle.y - height / 2, width, height};
}

bool draw_vehicles(const Scene *scene, SDL_Rect tiles) {
    tilth_world *world = scene->session->game.world;

    SDL_IntersectRect(&(SDL_Rect){tiles.x - 1, tiles.y - 1, tiles.w + 2, tiles.h + 2},
                      &scene->camera->bounds, &tiles);
    const tilth_entity *entities;
    uint32_t count = 0;
    if (tilth_journey_find(world, scene->session->map,
                           &(tilth_rect){tiles.x, tiles.y, tiles.w, tiles.h}, NULL, NULL, &entities,
                           &count) != TILTH_OK)
        return false;
    Batch *batches = count ? SDL_calloc(MAX_BATCHES, sizeof *batches) : NULL;
    for (uint32_t i = 0; batches && i < count; i++) {
        EntityPosition at;
        if (!session_locate(scene->session, entities[i], &at) ||
            entity_look(scene->looks, at.prototype))
            continue;
        Batch *batch = batch_for(scene, batches, at.vehicle);
        SDL_Rect box = box_of(scene, at, batch->size);
        int zoom = scene->camera->zoom;
        if (batch->sprite)
            sprite_draw(
                sprite_frame(batch->sprite, scene->clock), scene->renderer,
                (SDL_Point){box.x + (box.w - zoom) / 2, box.y + (box.h - zoom) / 2}, zoom,
                (SpriteTransform){.degrees = SDL_round(SDL_atan2(at.dy, at.dx) * 180 / M_PI)});
        else
            batch->boxes[batch->count++] = box;
        if (batch->count == BATCH_SIZE)
            flush(scene, batch);
    }
    for (int i = 0; batches && i < MAX_BATCHES; i++)
        flush(scene, &batches[i]);
    SDL_free(batches);
    return count > 0;
}
