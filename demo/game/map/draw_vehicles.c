/* Whatever is on a journey and has no look of its own, gliding from tile to tile between ticks. */
#include "draw.h"
#include "map/camera.h"
#include "screen/widgets.h"

enum { KINDS = 32, BATCH = 256, OUTLINE_FROM = 6, SPRITES_FROM_ZOOM = 18 };

/* Boxes of one color are drawn together, since a city has thousands in view. */
typedef struct Kind {
    tilth_id vehicle;
    SDL_Color color;
    double size;
    Sprite *sprite; /* NULL when it would be too small */
    int count;
    SDL_Rect boxes[BATCH];
} Kind;

static void flush(const App *app, Kind *kind) {
    SDL_SetRenderDrawBlendMode(app->renderer, SDL_BLENDMODE_NONE);
    SDL_SetRenderDrawColor(app->renderer, kind->color.r, kind->color.g, kind->color.b, 255);
    SDL_RenderFillRects(app->renderer, kind->boxes, kind->count);
    SDL_SetRenderDrawColor(app->renderer, theme.backdrop.r, theme.backdrop.g, theme.backdrop.b,
                           255);
    if (kind->size * app->camera.zoom >= OUTLINE_FROM)
        SDL_RenderDrawRects(app->renderer, kind->boxes, kind->count);
    kind->count = 0;
}

/* Past the last slot, kinds take turns in it. */
static Kind *kind_of(const App *app, Kind *kinds, tilth_id vehicle) {
    Kind *kind = kinds;
    while (kind < kinds + KINDS - 1 && kind->vehicle && kind->vehicle != vehicle)
        kind++;
    if (kind->vehicle == vehicle)
        return kind;
    const json_t *declaration =
        find_declared(app, "vehicles", tilth_name_text(app->session.game.world, vehicle), NULL);
    flush(app, kind);
    kind->vehicle = vehicle;
    kind->color = color_from(text_of(declaration, "color"), theme.faint);
    kind->size = declaration ? json_number_value(json_object_get(declaration, "size")) : 0.3;
    kind->sprite = app->camera.zoom >= SPRITES_FROM_ZOOM
                       ? sprite_named(&app->looks, text_of(declaration, "sprite"))
                       : NULL;
    return kind;
}

/* A small vehicle keeps to the right, so that two can pass. */
static SDL_Rect box_of(const App *app, Position at, double size) {
    double lane = size < 0.5 ? 0.19 : 0, zoom = app->camera.zoom;
    int width = (int)SDL_max(1, size * zoom * (at.dx && !at.dy ? 1.25 : 0.85)),
        height = (int)SDL_max(1, size * zoom * (at.dy && !at.dx ? 1.25 : 0.85));
    SDL_Point middle = pixel_at(app, at.x + 0.5 - at.dy * lane, at.y + 0.5 + at.dx * lane);
    return (SDL_Rect){middle.x - width / 2, middle.y - height / 2, width, height};
}

bool draw_vehicles(const App *app, SDL_Rect tiles) {
    tilth_world *world = app->session.game.world;
    SDL_Point size = map_size(app);
    SDL_IntersectRect(&(SDL_Rect){tiles.x - 1, tiles.y - 1, tiles.w + 2, tiles.h + 2},
                      &(SDL_Rect){0, 0, size.x, size.y}, &tiles);
    const tilth_entity *entities;
    uint32_t count = 0;
    if (tilth_journey_find(world, app->session.map,
                           &(tilth_rect){tiles.x, tiles.y, tiles.w, tiles.h}, NULL, NULL, &entities,
                           &count) != TILTH_OK)
        return false;
    Kind *kinds = count ? SDL_calloc(KINDS, sizeof *kinds) : NULL;
    for (uint32_t i = 0; kinds && i < count; i++) {
        Position at;
        if (!session_locate(&app->session, entities[i], &at) ||
            figure_of(&app->looks, at.prototype))
            continue;
        Kind *kind = kind_of(app, kinds, at.vehicle);
        SDL_Rect box = box_of(app, at, kind->size);
        int zoom = app->camera.zoom;
        if (kind->sprite)
            sprite_draw(sprite_frame(kind->sprite, app->clock), app->renderer,
                        (SDL_Point){box.x + (box.w - zoom) / 2, box.y + (box.h - zoom) / 2}, zoom,
                        (Pose){.degrees = SDL_round(SDL_atan2(at.dy, at.dx) * 180 / M_PI)});
        else
            kind->boxes[kind->count++] = box;
        if (kind->count == BATCH)
            flush(app, kind);
    }
    for (int i = 0; kinds && i < KINDS; i++)
        flush(app, &kinds[i]);
    SDL_free(kinds);
    return count > 0;
}
