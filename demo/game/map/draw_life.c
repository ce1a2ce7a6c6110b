/* What moves over the ground: currents, entities that have a look, and particles such as rain. */
#include "draw.h"
#include "map/camera.h"
#include "map/poses.h"
#include "screen/widgets.h"

enum { BATCH = 512, FIGURES_FROM_ZOOM = 3, MOST_PARTICLES = 400, PUFF = 64 };

static const SDL_Point directions[] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                       {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};

static double fraction_of(double value) {
    return value - SDL_floor(value);
}

/* Glints drift downstream, and swell and fade on still water. */
static bool add_glint(const App *app, SDL_Point tile, int flow, SDL_Rect *box) {
    Uint32 bits = hash_of(tile.x, tile.y);
    bool drifts = flow >= 1 && flow <= 8;
    double zoom = app->camera.zoom,
           phase = fraction_of(app->clock * (drifts ? 0.9 : 0.3) + (bits & 0xFF) / 256.0);
    SDL_Point way = drifts ? directions[flow - 1] : (SDL_Point){0, 0};
    SDL_Rect place = box_of_tiles(app, (SDL_Rect){tile.x, tile.y, 1, 1});
    int length = (int)(zoom * 0.45 * (1 - SDL_fabs(2 * phase - 1))),
        thickness = 1 + app->camera.zoom / 24;
    *box = (SDL_Rect){0, 0, way.x || !way.y ? length : thickness,
                      way.x || !way.y ? thickness : length};
    box->x = place.x +
             (int)(zoom * (0.35 + (bits >> 8 & 0xFF) / 850.0 + way.x * (phase - 0.5) * 0.7)) -
             box->w / 2;
    box->y = place.y +
             (int)(zoom * (0.35 + (bits >> 16 & 0xFF) / 850.0 + way.y * (phase - 0.5) * 0.7)) -
             box->h / 2;
    return length > 0 && (drifts || bits >> 24 < 70);
}

bool draw_currents(App *app, SDL_Rect tiles) {
    size_t count = (size_t)tiles.w * (size_t)tiles.h;
    bool shown = app->looks.flow.field && app->camera.zoom >= CLOSE_ZOOM && !current_overlay(app),
         any = false;
    float *flows = shown ? SDL_malloc(3 * count * sizeof *flows) : NULL;
    if (!flows)
        return false;
    float *light = flows + count;
    tilth_id *types = (tilth_id *)(void *)(light + count);
    SDL_Rect boxes[BATCH];
    int batched = 0;
    read_numbers(&app->session, app->looks.flow.field, tiles, flows);
    read_light(&app->looks, &app->session, tiles, light);
    session_read(&app->session, TILTH_LAYER_TYPE, tiles, types);
    SDL_SetRenderDrawBlendMode(app->renderer, SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(app->renderer, 235, 248, 255, 150);
    for (int at = 0; at < (int)count; at++) {
        if (light[at] < 1 || !look_of(&app->looks, types[at])->flows)
            continue;
        any = true;
        batched += add_glint(app, (SDL_Point){tiles.x + at % tiles.w, tiles.y + at / tiles.w},
                             (int)flows[at], &boxes[batched]);
        if (batched == BATCH) {
            SDL_RenderFillRects(app->renderer, boxes, batched);
            batched = 0;
        }
    }
    SDL_RenderFillRects(app->renderer, boxes, batched);
    SDL_free(flows);
    return any;
}

static bool draw_figure(App *app, tilth_entity entity, bool with_posed) {
    const Session *session = &app->session;
    Position position;
    tilth_entity_info info = {0};
    tilth_entity_get_info(session->game.world, entity, &info, sizeof info);
    const Figure *figure = figure_of(&app->looks, info.prototype);
    EntityPose pose;
    if (read_pose(&app->looks, session, entity, &pose) &&
        (pose.opacity <= 0 || (pose.sprite && !with_posed)))
        return false;
    Sprite *sprite = pose.sprite ? pose.sprite : figure ? figure->sprite : NULL;
    if ((!figure && !(sprite && app->camera.zoom >= CLOSE_ZOOM)) ||
        !is_lit(&app->looks, session, (SDL_Point){info.x, info.y}) ||
        !session_locate(session, entity, &position))
        return false;
    int zoom = app->camera.zoom;
    SDL_Point corner = pixel_at(app, position.x, position.y);
    if (sprite && zoom >= CLOSE_ZOOM)
        sprite_draw(sprite_frame(sprite, app->clock), app->renderer, corner, zoom,
                    (Pose){.mirrored = position.dx < 0});
    else
        fill_box(app,
                 (SDL_Rect){corner.x + zoom / 5, corner.y + zoom / 5, zoom - zoom / 5 * 2,
                            zoom - zoom / 5 * 2},
                 figure->sprite ? theme.text : color_of(figure->color));
    return position.dx || position.dy;
}

bool draw_figures(App *app, SDL_Rect tiles, bool with_posed) {
    const Session *session = &app->session;
    const tilth_entity *entities;
    uint32_t count = 0;
    bool moving = false;
    if (app->looks.any_figures && app->camera.zoom >= FIGURES_FROM_ZOOM &&
        (!session->avatar.has_detail || SDL_IntersectRect(&tiles, &session->avatar.detail, &tiles)))
        tilth_entity_find(session->game.world, session->map,
                          &(tilth_rect){tiles.x, tiles.y, tiles.w, tiles.h}, 0, &entities, &count);
    for (uint32_t i = 0; i < count; i++)
        moving |=
            entities[i] != session->avatar.entity && draw_figure(app, entities[i], with_posed);
    return (session->avatar.entity && draw_figure(app, session->avatar.entity, with_posed)) ||
           moving;
}

static SDL_Texture *puff_texture(App *app) {
    Uint32 pixels[PUFF * PUFF];
    if (app->puff)
        return app->puff;
    for (int i = 0; i < PUFF * PUFF; i++) {
        int x = 2 * (i % PUFF) + 1 - PUFF, y = 2 * (i / PUFF) + 1 - PUFF;
        double depth = SDL_max(1 - (double)(x * x + y * y) / (PUFF * PUFF), 0);
        pixels[i] = (Uint32)(80 * depth * depth) << 24 | 0xFFFFFF;
    }
    app->puff = SDL_CreateTexture(app->renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC,
                                  PUFF, PUFF);
    SDL_UpdateTexture(app->puff, NULL, pixels, PUFF * 4);
    SDL_SetTextureBlendMode(app->puff, SDL_BLENDMODE_BLEND);
    return app->puff;
}

/* With no size they are streaks, with a small one flakes, and from a tile on soft puffs. */
static void draw_swarm(App *app, const json_t *swarm) {
    enum { PIXELS = 24 }; /* to a tile, whatever the zoom */
    const SDL_Rect *view = &app->map_box;
    double dx = json_number_value(json_object_get(swarm, "dx")) * PIXELS,
           dy = json_number_value(json_object_get(swarm, "dy")) * PIXELS;
    int size = (int)SDL_ceil(json_number_value(json_object_get(swarm, "size")) * PIXELS);
    int count = (int)(json_number_value(json_object_get(swarm, "amount")) * MOST_PARTICLES /
                      (size < PIXELS ? 1 : 6));
    SDL_Color color = with_alpha(color_from(text_of(swarm, "color"), theme.text), size ? 220 : 130);
    SDL_SetRenderDrawBlendMode(app->renderer, SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(app->renderer, color.r, color.g, color.b, color.a);
    for (int i = 0; i < count; i++) {
        double time = app->clock * (0.75 + hash_of(i, 0) % 128 / 256.0), width = view->w + size,
               height = view->h + size;
        int x = view->x - size +
                (int)(width * fraction_of(hash_of(i, 1) % 4096 / 4096.0 +
                                          (time * dx - app->camera.x * app->camera.zoom) / width));
        int y =
            view->y - size +
            (int)(height * fraction_of(hash_of(i, 2) % 4096 / 4096.0 +
                                       (time * dy - app->camera.y * app->camera.zoom) / height));
        if (size == 0) {
            SDL_RenderDrawLine(app->renderer, x, y, x + (int)SDL_clamp(dx / 40, -40, 40),
                               y + (int)SDL_clamp(dy / 40, -40, 40));
        } else if (size < PIXELS) {
            SDL_RenderFillRect(app->renderer, &(SDL_Rect){x, y, size, size});
        } else {
            SDL_SetTextureColorMod(puff_texture(app), color.r, color.g, color.b);
            SDL_RenderCopy(app->renderer, app->puff, NULL, &(SDL_Rect){x, y, size, size});
        }
    }
}

bool draw_particles(App *app, SDL_Rect tiles) {
    SDL_Point middle = {tiles.x + tiles.w / 2, tiles.y + tiles.h / 2};
    if (app->camera.zoom < CLOSE_ZOOM || current_overlay(app) ||
        !is_lit(&app->looks, &app->session, middle))
        return false;
    json_t *swarms =
        session_view(&app->session, "tilth:particles", session_place(&app->session, middle));
    size_t count = json_array_size(swarms);
    for (size_t i = 0; i < count; i++)
        draw_swarm(app, json_array_get(swarms, i));
    json_decref(swarms);
    return count > 0;
}
