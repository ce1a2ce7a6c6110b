/* A map whose blueprint has a look: its layers, entities and pictures, in that look's order. */
#include "draw.h"
#include "map/camera.h"
#include "map/poses.h"
#include "screen/widgets.h"

enum { FLIP_DIAGONAL = 2, FLIP_VERTICAL = 4, FLIP_HORIZONTAL = 8, WHITE = 0xFFFFFF };
enum { USUAL_REACH = 2, MAX_TILE_REACH = 64, MAX_REPEATS_IN_VIEW = 1 << 16 };

typedef struct Posed {
    EntityPose pose;
    Position position;
    tilth_entity entity;
    float order;
} Posed;

typedef struct Scene {
    App *app;
    const json_t *look;
    SDL_Rect view, tiles; /* that can be seen; and whose pictures can */
    float zoom;           /* pixels to a tile */
    SDL_FPoint origin;    /* the pixel of the view's corner */
    float *numbers;       /* room for a value of each tile */
    tilth_id *types, *main_types;
    Posed *posed;
    size_t posed_count;
    bool moving;
    /* Of the step that is being drawn. */
    SDL_FPoint offset;
    Uint32 tint;
    float opacity;
} Scene;

/* Lays a quad on a box in tiles, flipped, and then turned about the box's first corner. */
static void add_quad(Scene *scene, Quad quad, SDL_FRect box, int flips, float degrees) {
    float cos = degrees == 0 ? 1 : SDL_cosf(degrees * (float)M_PI / 180),
          sin = degrees == 0 ? 0 : SDL_sinf(degrees * (float)M_PI / 180);
    SDL_FPoint corner = {scene->origin.x + (box.x + scene->offset.x) * scene->zoom,
                         scene->origin.y + (box.y + scene->offset.y) * scene->zoom},
               ways[] = {{box.w * scene->zoom * cos, box.w * scene->zoom * sin},
                         {-box.h * scene->zoom * sin, box.h * scene->zoom * cos}};
    for (int i = 0; i < 2; i++) {
        if (flips & (i == 0 ? FLIP_HORIZONTAL : FLIP_VERTICAL)) {
            corner = (SDL_FPoint){corner.x + ways[i].x, corner.y + ways[i].y};
            ways[i] = (SDL_FPoint){-ways[i].x, -ways[i].y};
        }
    }
    quad.corner = corner;
    quad.across = ways[flips & FLIP_DIAGONAL ? 1 : 0];
    quad.down = ways[flips & FLIP_DIAGONAL ? 0 : 1];
    quad.opacity *= scene->opacity;
    collage_add(&scene->app->collage, &quad);
}

/* Places are counted from the view's corner, where floats are still exact on a large map. */
static SDL_FRect box_at(const Scene *scene, double x, double y, SDL_FRect box) {
    return (SDL_FRect){(float)(x - scene->view.x) + box.x, (float)(y - scene->view.y) + box.y,
                       box.w, box.h};
}

static void add_color(Scene *scene, SDL_Point tile, Uint32 color, float opacity) {
    add_quad(scene, (Quad){.width = 1, .height = 1, .tint = color, .opacity = opacity},
             box_at(scene, tile.x, tile.y, (SDL_FRect){0, 0, 1, 1}), 0, 0);
}

/* Also gives where it lies, from its tile's corner. */
static Quad quad_of(Scene *scene, Sprite *sprite, SDL_FRect *box) {
    SDL_Rect part;
    Quad quad = {.tint = scene->tint, .opacity = 1};
    scene->moving |= sprite->seconds > 0;
    sprite = sprite_frame(sprite, scene->app->clock);
    if (sprite->is_plain && sprite_place(sprite, &part, box)) {
        quad.pitch = sprite->image->width;
        quad.pixels = sprite->image->pixels + (ptrdiff_t)part.y * quad.pitch + part.x;
        quad.transparent = sprite->transparent;
    } else {
        int density = density_of(scene->app->renderer, scene->app->camera.zoom);
        const Bitmap *bitmap = sprite_bitmap(sprite, density);
        float unit = 1 / (float)density;
        part = bitmap->box;
        *box = (SDL_FRect){(float)part.x * unit, (float)part.y * unit, (float)part.w * unit,
                           (float)part.h * unit};
        quad.pixels = bitmap->pixels;
        quad.pitch = part.w;
        quad.opacity = part.w > 0 ? 1 : 0;
    }
    quad.width = part.w;
    quad.height = part.h;
    return quad;
}

static void add_tile(Scene *scene, const Look *look, SDL_Point tile, int flips) {
    App *app = scene->app;
    SDL_FRect box;
    if (look->sprite_count == 0) {
        double value = 0;
        if (look->shade_field)
            tilth_tile_get(app->session.game.world, app->session.map, tile.x, tile.y,
                           look->shade_field, &value);
        double share = (value - look->shade_from) / (look->shade_to - look->shade_from);
        add_color(scene, tile,
                  mix_rgb(look->color, look->shade_color,
                          share > 0 ? (Uint32)(SDL_min(share, 1) * 256) : 0),
                  look->opacity);
        return;
    }
    Quad quad = quad_of(scene, sprite_on(look, &app->session, tile, app->clock), &box);
    if (flips & FLIP_DIAGONAL)
        box = (SDL_FRect){box.x, box.y + box.h - box.w, box.h, box.w};
    add_quad(scene, quad, box_at(scene, tile.x, tile.y, box), flips, 0);
}

static void add_layer(Scene *scene, const char *name, const char *flips) {
    const Looks *looks = &scene->app->looks;
    const Session *session = &scene->app->session;
    const json_t *layer = find_named(declared(session, "layers"), name, NULL);
    const char *order = text_of(scene->look, "order"), *on = text_of(layer, "on");
    bool leftward = SDL_strstr(order, "left"), upward = SDL_strstr(order, "up");
    SDL_Rect area = scene->tiles;
    scene->opacity *= (float)number_or(layer, "opacity", 1);
    session_read(session, session_id(session, name), area, scene->types);
    if (*flips)
        read_numbers(session, session_id(session, flips), area, scene->numbers);
    for (int i = 0; scene->opacity > 0 && i < area.w * area.h; i++) {
        int x = leftward ? area.w - 1 - i % area.w : i % area.w,
            y = upward ? area.h - 1 - i / area.w : i / area.w, at = y * area.w + x;
        const Look *look = look_of(looks, scene->types[at]);
        SDL_Point tile = {area.x + x, area.y + y};
        if (!look->declaration || (*on && !look_is(look_of(looks, scene->main_types[at]), on)))
            continue;
        if (look->ground != scene->types[at])
            add_tile(scene, look_of(looks, look->ground), tile, 0);
        add_tile(scene, look, tile, *flips ? (int)SDL_clamp(scene->numbers[at], 0, 15) : 0);
    }
}

/* A picture stands as on the map's first tile. */
static void add_picture(Scene *scene, Sprite *sprite, const char *repeats) {
    SDL_FRect box = {0};
    Quad quad = sprite ? quad_of(scene, sprite, &box) : (Quad){0};
    if (!(box.w > 0 && box.h > 0))
        return;
    box = box_at(scene, 0, 0, box);
    double counts[] = {1, 1};
    if (SDL_strchr(repeats, 'x')) {
        box.x -= SDL_ceilf((box.x + scene->offset.x) / box.w) * box.w;
        counts[0] = SDL_ceil(scene->view.w / (double)box.w) + 1;
    }
    if (SDL_strchr(repeats, 'y')) {
        box.y -= SDL_ceilf((box.y + scene->offset.y) / box.h) * box.h;
        counts[1] = SDL_ceil(scene->view.h / (double)box.h) + 1;
    }
    for (int y = 0; y < counts[1] && counts[0] * counts[1] <= MAX_REPEATS_IN_VIEW; y++)
        for (int x = 0; x < counts[0]; x++)
            add_quad(scene, quad,
                     (SDL_FRect){box.x + (float)x * box.w, box.y + (float)y * box.h, box.w, box.h},
                     0, 0);
}

static int by_order(const void *a, const void *b) {
    const Posed *first = a, *second = b;
    return first->order != second->order ? (first->order > second->order ? 1 : -1)
                                         : (first->entity > second->entity ? 1 : -1);
}

/* Takes those of a layer off the list as it draws them. With no layer, all that are left. */
static void add_entities(Scene *scene, const char *layer, bool by_y) {
    size_t others = 0;
    for (size_t i = 0; i < scene->posed_count; i++) {
        Posed one = scene->posed[i];
        one.order = one.pose.depth + (by_y ? (float)one.position.y : 0);
        size_t to = layer && SDL_strcmp(one.pose.layer, layer) != 0 ? others++ : i;
        scene->posed[i] = scene->posed[to];
        scene->posed[to] = one;
    }
    SDL_qsort(scene->posed + others, scene->posed_count - others, sizeof(Posed), by_order);
    for (const Posed *one = scene->posed + others; one < scene->posed + scene->posed_count; one++) {
        SDL_FRect box, given = one->pose.box;
        Quad quad = quad_of(scene, one->pose.sprite, &box);
        if (given.w <= 0 || given.h <= 0)
            given = (SDL_FRect){given.x + box.x, given.y + box.y, box.w, box.h};
        quad.opacity *= one->pose.opacity;
        scene->moving |= one->position.dx || one->position.dy;
        add_quad(scene, quad, box_at(scene, one->position.x, one->position.y, given),
                 one->pose.flips, one->pose.degrees);
    }
    scene->posed_count = others;
}

static SDL_Rect around_view(const Scene *scene, int reach) {
    SDL_Point size = map_size(scene->app);
    SDL_Rect area = {scene->view.x - reach, scene->view.y - reach, scene->view.w + 2 * reach,
                     scene->view.h + 2 * reach};
    SDL_IntersectRect(&area, &(SDL_Rect){0, 0, size.x, size.y}, &area);
    return area;
}

static void gather_entities(Scene *scene, SDL_Rect area) {
    const Session *session = &scene->app->session;
    const tilth_entity *entities;
    uint32_t count = 0;
    tilth_entity_find(session->game.world, session->map,
                      &(tilth_rect){area.x, area.y, area.w, area.h}, 0, &entities, &count);
    scene->posed = SDL_malloc((count + 1) * sizeof(Posed));
    for (uint32_t i = 0; scene->posed && i < count; i++) {
        Posed *one = &scene->posed[scene->posed_count];
        one->entity = entities[i];
        scene->posed_count += read_pose(&scene->app->looks, session, entities[i], &one->pose) &&
                              one->pose.sprite &&
                              session_locate(session, entities[i], &one->position);
    }
}

static void begin_step(Scene *scene, const json_t *step) {
    const json_t *offset = json_object_get(step, "offset");
    scene->offset = (SDL_FPoint){(float)json_number_value(json_array_get(offset, 0)),
                                 (float)json_number_value(json_array_get(offset, 1))};
    scene->tint = *text_of(step, "tint") ? rgb_from(text_of(step, "tint")) : WHITE;
    scene->opacity = (float)number_or(step, "opacity", 1);
}

static bool is_listed(const json_t *steps, const char *layer) {
    for (size_t i = 0; i < json_array_size(steps); i++)
        if (SDL_strcmp(text_of(json_array_get(steps, i), "layer"), layer) == 0)
            return true;
    return false;
}

static void add_all(Scene *scene) {
    const Session *session = &scene->app->session;
    const json_t *steps = json_object_get(scene->look, "layers"), *step;
    size_t index;
    begin_step(scene, NULL);
    add_quad(scene,
             (Quad){.width = 1,
                    .height = 1,
                    .tint = rgb_from(text_of(scene->look, "background")),
                    .opacity = 1},
             (SDL_FRect){-1, -1, (float)scene->view.w + 2, (float)scene->view.h + 2}, 0, 0);
    session_read(session, TILTH_LAYER_TYPE, scene->tiles, scene->main_types);
    json_array_foreach (steps, index, step) {
        begin_step(scene, step);
        if (*text_of(step, "layer"))
            add_layer(scene, text_of(step, "layer"), text_of(step, "flips"));
        else if (*text_of(step, "sprite"))
            add_picture(scene, sprite_named(&scene->app->looks, text_of(step, "sprite")),
                        text_of(step, "repeats"));
        else
            add_entities(scene, text_of(step, "entities"), flag_of(step, "by_y"));
    }
    json_array_foreach (declared(session, "layers"), index, step) {
        begin_step(scene, NULL);
        if (!is_listed(steps, text_of(step, "name")))
            add_layer(scene, text_of(step, "name"), "");
    }
    begin_step(scene, NULL);
    add_entities(scene, NULL, true);
    read_light(&scene->app->looks, session, scene->view, scene->numbers);
    for (int at = 0; at < scene->view.w * scene->view.h; at++)
        if (scene->numbers[at] < 1)
            add_color(
                scene,
                (SDL_Point){scene->view.x + at % scene->view.w, scene->view.y + at / scene->view.w},
                FOG_COLOR, 1 - scene->numbers[at]);
}

bool draw_layers(App *app, const json_t *look, SDL_Rect tiles) {
    Scene scene = {
        .app = app, .look = look, .view = tiles, .zoom = (float)app->camera.zoom * app->scale};
    SDL_Rect whole = box_of_tiles(app, tiles), box;
    int reach = (int)number_or(look, "reach", USUAL_REACH);
    if (!SDL_IntersectRect(&whole, &app->map_box, &box) ||
        !collage_begin(
            &app->collage, app->renderer,
            (SDL_Point){(int)((float)box.w * app->scale), (int)((float)box.h * app->scale)}))
        return false;
    scene.origin =
        (SDL_FPoint){(float)(whole.x - box.x) * app->scale, (float)(whole.y - box.y) * app->scale};
    scene.tiles = around_view(&scene, SDL_min(reach, MAX_TILE_REACH));
    size_t count = (size_t)scene.tiles.w * (size_t)scene.tiles.h;
    scene.numbers = SDL_malloc(count * sizeof(float));
    scene.types = SDL_malloc(2 * count * sizeof(tilth_id));
    gather_entities(&scene, around_view(&scene, reach));
    if (scene.numbers && scene.types && scene.posed) {
        scene.main_types = scene.types + count;
        add_all(&scene);
        collage_finish(&app->collage);
        SDL_RenderCopy(app->renderer, app->collage.texture, NULL, &box);
    }
    SDL_free(scene.numbers);
    SDL_free(scene.types);
    SDL_free(scene.posed);
    return scene.moving;
}
