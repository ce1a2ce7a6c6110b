#include "render/layers.h"

#include "render/poses.h"

enum { FLIP_DIAGONAL = 2, FLIP_VERTICAL = 4, FLIP_HORIZONTAL = 8, WHITE = 0xFFFFFF };
enum { DEFAULT_REACH = 2, MAX_TILE_REACH = 64, MAX_REPEATS_IN_VIEW = 1 << 16 };

typedef struct PosedEntity {
    Pose pose;
    EntityPosition position;
    tilth_entity entity;
    float order;
} PosedEntity;

/* The state of listing one frame's quads. */
typedef struct Builder {
    const Scene *scene;
    Compositor *compositor;
    const json_t *look;
    SDL_Rect view, tiles; /* the visible tiles; and those whose sprites may reach into them */
    float zoom;           /* pixels per tile */
    SDL_FPoint origin;    /* the pixel of the first visible tile's corner */
    float *numbers;       /* scratch space, one per tile */
    tilth_id *types, *main_types;
    PosedEntity *posed;
    size_t posed_count;
    bool animated;
    /* From the entry of the look's "layers" that is being drawn. */
    SDL_FPoint offset;
    Uint32 tint;
    float opacity;
} Builder;

/* Adds a quad that covers a box given in tiles: flipped first, then rotated about the box's top
 * left corner. */
static void add_quad(Builder *builder, Quad quad, SDL_FRect box, int flips, float degrees) {
    float cos = degrees == 0 ? 1 : SDL_cosf(degrees * (float)M_PI / 180),
          sin = degrees == 0 ? 0 : SDL_sinf(degrees * (float)M_PI / 180);
    SDL_FPoint corner = {builder->origin.x + (box.x + builder->offset.x) * builder->zoom,
                         builder->origin.y + (box.y + builder->offset.y) * builder->zoom},
               edges[] = {{box.w * builder->zoom * cos, box.w * builder->zoom * sin},
                          {-box.h * builder->zoom * sin, box.h * builder->zoom * cos}};
    for (int i = 0; i < 2; i++) {
        if (flips & (i == 0 ? FLIP_HORIZONTAL : FLIP_VERTICAL)) {
            corner = (SDL_FPoint){corner.x + edges[i].x, corner.y + edges[i].y};
            edges[i] = (SDL_FPoint){-edges[i].x, -edges[i].y};
        }
    }
    quad.corner = corner;
    quad.across = edges[flips & FLIP_DIAGONAL ? 1 : 0];
    quad.down = edges[flips & FLIP_DIAGONAL ? 0 : 1];
    quad.opacity *= builder->opacity;
    compositor_add(builder->compositor, &quad);
}

/* Coordinates are relative to the first visible tile, so that floats stay exact on a large map. */
static SDL_FRect box_at(const Builder *builder, double x, double y, SDL_FRect box) {
    return (SDL_FRect){(float)(x - builder->view.x) + box.x, (float)(y - builder->view.y) + box.y,
                       box.w, box.h};
}

static void add_color(Builder *builder, SDL_Point tile, Uint32 color, float opacity) {
    add_quad(builder, (Quad){.width = 1, .height = 1, .tint = color, .opacity = opacity},
             box_at(builder, tile.x, tile.y, (SDL_FRect){0, 0, 1, 1}), 0, 0);
}

/* Also sets *box to the sprite's extent, relative to its tile's corner. */
static Quad quad_of(Builder *builder, Sprite *sprite, SDL_FRect *box) {
    SDL_Rect part;
    Quad quad = {.tint = builder->tint, .opacity = 1};
    builder->animated |= sprite->seconds > 0;
    sprite = sprite_frame(sprite, builder->scene->clock);
    if (sprite->is_plain && sprite_image_rects(sprite, &part, box)) {
        quad.pitch = sprite->image->width;
        quad.pixels = sprite->image->pixels + (ptrdiff_t)part.y * quad.pitch + part.x;
        quad.transparent = sprite->transparent;
    } else {
        int density = pixels_per_tile(builder->scene->renderer, builder->scene->camera->zoom);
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

static void add_tile(Builder *builder, const TileLook *look, SDL_Point tile, int flips) {
    const Scene *scene = builder->scene;
    SDL_FRect box;
    if (look->sprite_count == 0) {
        double value = 0;
        if (look->shade_field)
            tilth_tile_get(scene->session->game.world, scene->session->map, tile.x, tile.y,
                           look->shade_field, &value);
        double fraction = (value - look->shade_from) / (look->shade_to - look->shade_from);
        add_color(builder, tile,
                  mix_rgb(look->color, look->shade_color,
                          fraction > 0 ? (Uint32)(SDL_min(fraction, 1) * 256) : 0),
                  look->opacity);
        return;
    }
    Quad quad = quad_of(builder, tile_sprite(look, scene->session, tile, scene->clock), &box);
    if (flips & FLIP_DIAGONAL)
        box = (SDL_FRect){box.x, box.y + box.h - box.w, box.h, box.w};
    add_quad(builder, quad, box_at(builder, tile.x, tile.y, box), flips, 0);
}

static void add_layer(Builder *builder, const char *name, const char *flips) {
    const Looks *looks = builder->scene->looks;
    const Session *session = builder->scene->session;
    const json_t *layer = find_named(session_declared(session, "layers"), name, NULL);
    const char *order = get_string(builder->look, "order"), *on = get_string(layer, "on");
    bool leftward = SDL_strstr(order, "left"), upward = SDL_strstr(order, "up");
    SDL_Rect area = builder->tiles;
    builder->opacity *= (float)get_number_or(layer, "opacity", 1);
    session_read(session, session_id(session, name), area, builder->types);
    if (*flips)
        session_read_floats(session, session_id(session, flips), area, builder->numbers);
    for (int i = 0; builder->opacity > 0 && i < area.w * area.h; i++) {
        int x = leftward ? area.w - 1 - i % area.w : i % area.w,
            y = upward ? area.h - 1 - i / area.w : i / area.w, at = y * area.w + x;
        const TileLook *look = tile_look(looks, builder->types[at]);
        SDL_Point tile = {area.x + x, area.y + y};
        if (!look->declaration ||
            (*on && !tile_look_matches(tile_look(looks, builder->main_types[at]), on)))
            continue;
        if (look->ground != builder->types[at])
            add_tile(builder, tile_look(looks, look->ground), tile, 0);
        add_tile(builder, look, tile, *flips ? (int)SDL_clamp(builder->numbers[at], 0, 15) : 0);
    }
}

/* An image layer is placed like a sprite on tile 0, 0. `repeats` names the axes along which it is
 * tiled. */
static void add_image(Builder *builder, Sprite *sprite, const char *repeats) {
    SDL_FRect box = {0};
    Quad quad = sprite ? quad_of(builder, sprite, &box) : (Quad){0};
    if (!(box.w > 0 && box.h > 0))
        return;
    box = box_at(builder, 0, 0, box);
    double counts[] = {1, 1};
    if (SDL_strchr(repeats, 'x')) {
        box.x -= SDL_ceilf((box.x + builder->offset.x) / box.w) * box.w;
        counts[0] = SDL_ceil(builder->view.w / (double)box.w) + 1;
    }
    if (SDL_strchr(repeats, 'y')) {
        box.y -= SDL_ceilf((box.y + builder->offset.y) / box.h) * box.h;
        counts[1] = SDL_ceil(builder->view.h / (double)box.h) + 1;
    }
    for (int y = 0; y < counts[1] && counts[0] * counts[1] <= MAX_REPEATS_IN_VIEW; y++)
        for (int x = 0; x < counts[0]; x++)
            add_quad(builder, quad,
                     (SDL_FRect){box.x + (float)x * box.w, box.y + (float)y * box.h, box.w, box.h},
                     0, 0);
}

static int by_order(const void *a, const void *b) {
    const PosedEntity *first = a, *second = b;
    return first->order != second->order ? (first->order > second->order ? 1 : -1)
                                         : (first->entity > second->entity ? 1 : -1);
}

/* Adds the entities of one layer and removes them from the list. A NULL layer means all that
 * remain. */
static void add_entities(Builder *builder, const char *layer, bool by_y) {
    size_t others = 0;
    for (size_t i = 0; i < builder->posed_count; i++) {
        PosedEntity posed = builder->posed[i];
        posed.order = posed.pose.depth + (by_y ? (float)posed.position.y : 0);
        size_t to = layer && SDL_strcmp(posed.pose.layer, layer) != 0 ? others++ : i;
        builder->posed[i] = builder->posed[to];
        builder->posed[to] = posed;
    }
    SDL_qsort(builder->posed + others, builder->posed_count - others, sizeof(PosedEntity),
              by_order);
    for (const PosedEntity *posed = builder->posed + others;
         posed < builder->posed + builder->posed_count; posed++) {
        SDL_FRect box, given = posed->pose.box;
        Quad quad = quad_of(builder, posed->pose.sprite, &box);
        if (given.w <= 0 || given.h <= 0)
            given = (SDL_FRect){given.x + box.x, given.y + box.y, box.w, box.h};
        quad.opacity *= posed->pose.opacity;
        builder->animated |= posed->position.dx || posed->position.dy;
        add_quad(builder, quad, box_at(builder, posed->position.x, posed->position.y, given),
                 posed->pose.flips, posed->pose.degrees);
    }
    builder->posed_count = others;
}

static SDL_Rect around_view(const Builder *builder, int reach) {

    SDL_Rect area = {builder->view.x - reach, builder->view.y - reach, builder->view.w + 2 * reach,
                     builder->view.h + 2 * reach};
    SDL_IntersectRect(&area, &builder->scene->camera->bounds, &area);
    return area;
}

static void gather_entities(Builder *builder, SDL_Rect area) {
    const Session *session = builder->scene->session;
    const tilth_entity *entities;
    uint32_t count = 0;
    tilth_entity_find(session->game.world, session->map,
                      &(tilth_rect){area.x, area.y, area.w, area.h}, 0, &entities, &count);
    builder->posed = SDL_malloc((count + 1) * sizeof(PosedEntity));
    for (uint32_t i = 0; builder->posed && i < count; i++) {
        PosedEntity *posed = &builder->posed[builder->posed_count];
        posed->entity = entities[i];
        builder->posed_count +=
            read_pose(builder->scene->looks, session, entities[i], &posed->pose) &&
            posed->pose.sprite && session_locate(session, entities[i], &posed->position);
    }
}

static void apply_layer_style(Builder *builder, const json_t *entry) {
    const json_t *offset = json_object_get(entry, "offset");
    builder->offset = (SDL_FPoint){(float)json_number_value(json_array_get(offset, 0)),
                                   (float)json_number_value(json_array_get(offset, 1))};
    builder->tint = *get_string(entry, "tint") ? parse_rgb(get_string(entry, "tint")) : WHITE;
    builder->opacity = (float)get_number_or(entry, "opacity", 1);
}

static bool is_listed(const json_t *entries, const char *layer) {
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (SDL_strcmp(get_string(json_array_get(entries, i), "layer"), layer) == 0)
            return true;
    return false;
}

static void add_all(Builder *builder) {
    const Session *session = builder->scene->session;
    const json_t *entries = json_object_get(builder->look, "layers"), *entry;
    size_t index;
    apply_layer_style(builder, NULL);
    add_quad(builder,
             (Quad){.width = 1,
                    .height = 1,
                    .tint = parse_rgb(get_string(builder->look, "background")),
                    .opacity = 1},
             (SDL_FRect){-1, -1, (float)builder->view.w + 2, (float)builder->view.h + 2}, 0, 0);
    session_read(session, TILTH_LAYER_TYPE, builder->tiles, builder->main_types);
    json_array_foreach (entries, index, entry) {
        apply_layer_style(builder, entry);
        if (*get_string(entry, "layer"))
            add_layer(builder, get_string(entry, "layer"), get_string(entry, "flips"));
        else if (*get_string(entry, "sprite"))
            add_image(builder, find_sprite(builder->scene->looks, get_string(entry, "sprite")),
                      get_string(entry, "repeats"));
        else
            add_entities(builder, get_string(entry, "entities"), get_bool(entry, "by_y"));
    }
    json_array_foreach (session_declared(session, "layers"), index, entry) {
        apply_layer_style(builder, NULL);
        if (!is_listed(entries, get_string(entry, "name")))
            add_layer(builder, get_string(entry, "name"), "");
    }
    apply_layer_style(builder, NULL);
    add_entities(builder, NULL, true);
    read_light(builder->scene->looks, session, builder->view, builder->numbers);
    for (int at = 0; at < builder->view.w * builder->view.h; at++)
        if (builder->numbers[at] < 1)
            add_color(builder,
                      (SDL_Point){builder->view.x + at % builder->view.w,
                                  builder->view.y + at / builder->view.w},
                      FOG_COLOR, 1 - builder->numbers[at]);
}

bool draw_layers(const Scene *scene, Compositor *compositor, const json_t *look, SDL_Rect tiles) {
    float scale;
    SDL_RenderGetScale(scene->renderer, &scale, NULL);
    Builder builder = {.scene = scene,
                       .compositor = compositor,
                       .look = look,
                       .view = tiles,
                       .zoom = (float)scene->camera->zoom * scale};
    SDL_Rect whole = camera_project_tiles(scene->camera, tiles), box;
    int reach = (int)get_number_or(look, "reach", DEFAULT_REACH);
    if (!SDL_IntersectRect(&whole, &scene->camera->viewport, &box) ||
        !compositor_begin(compositor, scene->renderer,
                          (SDL_Point){(int)((float)box.w * scale), (int)((float)box.h * scale)}))
        return false;
    builder.origin =
        (SDL_FPoint){(float)(whole.x - box.x) * scale, (float)(whole.y - box.y) * scale};
    builder.tiles = around_view(&builder, SDL_min(reach, MAX_TILE_REACH));
    size_t count = (size_t)builder.tiles.w * (size_t)builder.tiles.h;
    builder.numbers = SDL_malloc(count * sizeof(float));
    builder.types = SDL_malloc(2 * count * sizeof(tilth_id));
    gather_entities(&builder, around_view(&builder, reach));
    if (builder.numbers && builder.types && builder.posed) {
        builder.main_types = builder.types + count;
        add_all(&builder);
        compositor_finish(compositor);
        SDL_RenderCopy(scene->renderer, compositor->texture, NULL, &box);
    }
    SDL_free(builder.numbers);
    SDL_free(builder.types);
    SDL_free(builder.posed);
    return builder.animated;
}
