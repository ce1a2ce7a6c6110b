/* Animated effects: glints on flowing water, and particles such as rain, snow and smog. */
#include "render/scene.h"

enum { BATCH_SIZE = 512, MAX_PARTICLES = 400, PUFF_SIZE = 64 };

static const SDL_Point directions[] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                       {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};

static double fractional_part(double value) {
    return value - SDL_floor(value);
}

/* Computes a tile's glint, and returns whether it shows now. On a current it drifts downstream; on
 * still water it grows and shrinks in place. */
static bool glint_box(const Scene *scene, SDL_Point tile, int flow, SDL_Rect *box) {
    Uint32 bits = hash_point(tile.x, tile.y);
    bool drifts = flow >= 1 && flow <= 8;
    double zoom = scene->camera->zoom,
           phase = fractional_part(scene->clock * (drifts ? 0.9 : 0.3) + (bits & 0xFF) / 256.0);
    SDL_Point direction = drifts ? directions[flow - 1] : (SDL_Point){0, 0};
    SDL_Rect tile_box = camera_project_tiles(scene->camera, (SDL_Rect){tile.x, tile.y, 1, 1});
    int length = (int)(zoom * 0.45 * (1 - SDL_fabs(2 * phase - 1))),
        thickness = 1 + scene->camera->zoom / 24;
    *box = (SDL_Rect){0, 0, direction.x || !direction.y ? length : thickness,
                      direction.x || !direction.y ? thickness : length};
    box->x = tile_box.x +
             (int)(zoom * (0.35 + (bits >> 8 & 0xFF) / 850.0 + direction.x * (phase - 0.5) * 0.7)) -
             box->w / 2;
    box->y =
        tile_box.y +
        (int)(zoom * (0.35 + (bits >> 16 & 0xFF) / 850.0 + direction.y * (phase - 0.5) * 0.7)) -
        box->h / 2;
    return length > 0 && (drifts || bits >> 24 < 70);
}

bool draw_currents(const Scene *scene, SDL_Rect tiles) {
    size_t count = (size_t)tiles.w * (size_t)tiles.h;
    bool shown = scene->looks->flow.field && scene_is_detailed(scene), any = false;
    float *flows = shown ? SDL_malloc(3 * count * sizeof *flows) : NULL;
    if (!flows)
        return false;
    float *light = flows + count;
    tilth_id *types = (tilth_id *)(void *)(light + count);
    SDL_Rect boxes[BATCH_SIZE];
    int batched = 0;
    session_read_floats(scene->session, scene->looks->flow.field, tiles, flows);
    read_light(scene->looks, scene->session, tiles, light);
    session_read(scene->session, TILTH_LAYER_TYPE, tiles, types);
    SDL_SetRenderDrawBlendMode(scene->renderer, SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(scene->renderer, 235, 248, 255, 150);
    for (int at = 0; at < (int)count; at++) {
        if (light[at] < 1 || !tile_look(scene->looks, types[at])->flows)
            continue;
        any = true;
        batched += glint_box(scene, (SDL_Point){tiles.x + at % tiles.w, tiles.y + at / tiles.w},
                             (int)flows[at], &boxes[batched]);
        if (batched == BATCH_SIZE) {
            SDL_RenderFillRects(scene->renderer, boxes, batched);
            batched = 0;
        }
    }
    SDL_RenderFillRects(scene->renderer, boxes, batched);
    SDL_free(flows);
    return any;
}

static SDL_Texture *puff_texture(SDL_Renderer *renderer, SDL_Texture **puff) {
    Uint32 pixels[PUFF_SIZE * PUFF_SIZE];
    if (*puff)
        return *puff;
    for (int i = 0; i < PUFF_SIZE * PUFF_SIZE; i++) {
        int x = 2 * (i % PUFF_SIZE) + 1 - PUFF_SIZE, y = 2 * (i / PUFF_SIZE) + 1 - PUFF_SIZE;
        double depth = SDL_max(1 - (double)(x * x + y * y) / (PUFF_SIZE * PUFF_SIZE), 0);
        pixels[i] = (Uint32)(80 * depth * depth) << 24 | 0xFFFFFF;
    }
    *puff = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC,
                              PUFF_SIZE, PUFF_SIZE);
    SDL_UpdateTexture(*puff, NULL, pixels, PUFF_SIZE * 4);
    SDL_SetTextureBlendMode(*puff, SDL_BLENDMODE_BLEND);
    return *puff;
}

/* Particles of size 0 are streaks, those smaller than a tile are squares, and larger ones are soft
 * puffs. */
static void draw_emitter(const Scene *scene, const json_t *emitter, SDL_Texture **puff) {
    enum { PIXELS = 24 }; /* per tile: particles do not scale with the zoom */
    const SDL_Rect *view = &scene->camera->viewport;
    double dx = get_number(emitter, "dx") * PIXELS, dy = get_number(emitter, "dy") * PIXELS;
    int size = (int)SDL_ceil(get_number(emitter, "size") * PIXELS);
    int count = (int)(get_number(emitter, "amount") * MAX_PARTICLES / (size < PIXELS ? 1 : 6));
    SDL_Color color =
        with_alpha(parse_color(get_string(emitter, "color"), theme.text), size ? 220 : 130);
    SDL_SetRenderDrawBlendMode(scene->renderer, SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(scene->renderer, color.r, color.g, color.b, color.a);
    for (int i = 0; i < count; i++) {
        double time = scene->clock * (0.75 + hash_point(i, 0) % 128 / 256.0),
               width = view->w + size, height = view->h + size;
        int x = view->x - size +
                (int)(width * fractional_part(hash_point(i, 1) % 4096 / 4096.0 +
                                              (time * dx - scene->camera->x * scene->camera->zoom) /
                                                  width));
        int y = view->y - size +
                (int)(height * fractional_part(
                                   hash_point(i, 2) % 4096 / 4096.0 +
                                   (time * dy - scene->camera->y * scene->camera->zoom) / height));
        if (size == 0) {
            SDL_RenderDrawLine(scene->renderer, x, y, x + (int)SDL_clamp(dx / 40, -40, 40),
                               y + (int)SDL_clamp(dy / 40, -40, 40));
        } else if (size < PIXELS) {
            SDL_RenderFillRect(scene->renderer, &(SDL_Rect){x, y, size, size});
        } else {
            SDL_SetTextureColorMod(puff_texture(scene->renderer, puff), color.r, color.g, color.b);
            SDL_RenderCopy(scene->renderer, *puff, NULL, &(SDL_Rect){x, y, size, size});
        }
    }
}

bool draw_particles(const Scene *scene, SDL_Rect tiles, SDL_Texture **puff) {
    SDL_Point middle = {tiles.x + tiles.w / 2, tiles.y + tiles.h / 2};
    if (!scene_is_detailed(scene) || !is_explored(scene->looks, scene->session, middle))
        return false;
    json_t *emitters =
        session_view(scene->session, "tilth:particles", session_tile_json(scene->session, middle));
    size_t count = json_array_size(emitters);
    for (size_t i = 0; i < count; i++)
        draw_emitter(scene, json_array_get(emitters, i), puff);
    json_decref(emitters);
    return count > 0;
}
