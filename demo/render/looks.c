#include "render/looks.h"

#include "render/color.h"

void looks_close(Looks *looks) {
    for (size_t i = 0; i < looks->sprite_count; i++)
        sprite_close(&looks->sprites[i]);
    SDL_free(looks->sprites);
    json_decref(looks->sprite_indexes);
    images_close(&looks->images);
    SDL_free(looks->types);
    SDL_free(looks->prototypes);
    json_decref(looks->declarations);
    *looks = (Looks){0};
}

Sprite *find_sprite(const Looks *looks, const char *name) {
    const json_t *index = name ? json_object_get(looks->sprite_indexes, name) : NULL;
    return index ? &looks->sprites[json_integer_value(index)] : NULL;
}

const json_t *map_look(const Session *session) {
    size_t index;
    const json_t *look;
    json_array_foreach (session_declared(session, "looks"), index, look) {
        int32_t has = 0;
        tilth_map_has_tag(session->game.world, session->map,
                          session_id(session, get_string(look, "maps")), &has);
        if (has)
            return look;
    }
    return NULL;
}

Sprite *tile_sprite(const TileLook *look, const Session *session, SDL_Point tile, double clock) {
    double value = 0;
    int index = (int)(hash_point(tile.x, tile.y) % (Uint32)look->sprite_count);
    if (look->stage_field) {
        tilth_tile_get(session->game.world, session->map, tile.x, tile.y, look->stage_field,
                       &value);
        index = (int)SDL_ceil(SDL_clamp(value / look->stage_max, 0, 1) * (look->sprite_count - 1));
    }
    return sprite_frame(look->sprites[index], clock);
}

bool tile_look_matches(const TileLook *look, const char *type_or_group) {
    const json_t *groups = json_object_get(look->declaration, "groups");
    for (size_t i = 0; i < json_array_size(groups); i++)
        if (SDL_strcmp(json_string_value(json_array_get(groups, i)), type_or_group) == 0)
            return true;
    return SDL_strcmp(get_string(look->declaration, "name"), type_or_group) == 0;
}

static void read_type(Looks *looks, const Session *session, const json_t *type) {
    tilth_id id = session_id(session, get_string(type, "name"));
    const json_t *sprites = json_object_get(type, "sprite"),
                 *stages = json_object_get(type, "stages"), *shade = json_object_get(type, "shade");
    const char *over = get_string(type, "over");
    TileLook *look = &looks->types[id];
    *look = (TileLook){
        .declaration = type,
        .color = parse_rgb(get_string(type, "color")),
        .opacity = *get_string(type, "color") ? (float)get_number_or(type, "opacity", 1) : 0,
        .soft = get_bool(type, "soft"),
        .thickness = (Uint8)(100 * get_number(type, "thickness")),
        .ground = *over ? session_id(session, over) : id,
        .joins = session_id(session, get_string(type, "joins")),
        .shade_field = session_id(session, get_string(shade, "field")),
        .shade_color = parse_rgb(get_string(shade, "color")),
        .shade_from = (float)get_number(shade, "from"),
        .shade_to = (float)get_number_or(shade, "to", 1),
        .stage_field = session_id(session, get_string(stages, "field")),
        .stage_max = (float)get_number(stages, "max")};
    for (size_t i = 0; i < json_array_size(sprites) && i < MAX_VARIANTS; i++)
        look->sprites[look->sprite_count++] =
            find_sprite(looks, json_string_value(json_array_get(sprites, i)));
}

static void read_prototype(Looks *looks, const Session *session, const json_t *prototype) {
    EntityLook *look = &looks->prototypes[session_id(session, get_string(prototype, "name"))];
    look->color = parse_rgb(get_string(prototype, "color"));
    look->sprite = find_sprite(looks, get_string(prototype, "sprite"));
    look->pose = session_id(session, get_string(prototype, "pose"));
    look->shown = look->sprite || *get_string(prototype, "color");
    looks->any_entities |= look->shown || look->pose;
}

static void read_effect(Looks *looks, const Session *session, const json_t *entry) {
    Effect effect = {session_id(session, get_string(entry, "field")),
                     session_id(session, get_string(entry, "maps")),
                     (float)get_number(entry, "scale")};
    if (SDL_strcmp(get_string(entry, "style"), "fog") == 0)
        looks->fog = effect;
    if (SDL_strcmp(get_string(entry, "style"), "flow") != 0)
        return;
    looks->flow = effect;
    for (tilth_id id = 0; id < looks->id_count; id++)
        looks->types[id].flows = looks->types[id].declaration &&
                                 tile_look_matches(&looks->types[id], get_string(entry, "on"));
}

static tilth_id highest_id(const Session *session, const char *list) {
    tilth_id highest = 0;
    for (size_t i = 0; i < json_array_size(session_declared(session, list)); i++) {
        tilth_id id = session_id(
            session, get_string(json_array_get(session_declared(session, list), i), "name"));
        highest = SDL_max(highest, id);
    }
    return highest;
}

bool looks_update(Looks *looks, Session *session) {
    if (looks->declarations == session->declarations)
        return false;
    size_t index;
    json_t *entry;
    tilth_id types = highest_id(session, "types"), prototypes = highest_id(session, "prototypes");
    looks_close(looks);
    looks->declarations = json_incref(session->declarations);
    looks->sprites =
        SDL_calloc(json_array_size(session_declared(session, "sprites")) + 1, sizeof(Sprite));
    looks->types = SDL_calloc(SDL_max(types, prototypes) + 1, sizeof(TileLook));
    looks->prototypes = SDL_calloc(SDL_max(types, prototypes) + 1, sizeof(EntityLook));
    if (!looks->sprites || !looks->types || !looks->prototypes)
        return true;
    looks->id_count = SDL_max(types, prototypes) + 1;
    looks->sprite_indexes = json_object();
    json_array_foreach (session_declared(session, "sprites"), index, entry) {
        sprite_open(&looks->sprites[looks->sprite_count++], entry, &looks->images, session);
        json_object_set_new(looks->sprite_indexes, get_string(entry, "name"),
                            json_integer((json_int_t)index));
        looks->any_animated |= looks->sprites[index].frame_count > 1;
    }
    json_array_foreach (session_declared(session, "types"), index, entry)
        read_type(looks, session, entry);
    json_array_foreach (session_declared(session, "prototypes"), index, entry)
        read_prototype(looks, session, entry);
    json_array_foreach (session_declared(session, "effects"), index, entry)
        read_effect(looks, session, entry);
    json_array_foreach (session_declared(session, "layers"), index, entry) {
        if (index < MAX_LAYERS) {
            looks->layers_on[index] = get_string(entry, "on");
            looks->layers[looks->layer_count++] = session_id(session, get_string(entry, "name"));
        }
    }
    json_array_foreach (session_declared(session, "drawn"), index, entry)
        if (index < MAX_DRAWN)
            looks->drawn[looks->drawn_count++] = session_id(session, json_string_value(entry));
    return true;
}

void looks_watch(Looks *looks, Session *session) {
    enum { INTERVAL = SECOND / 5, BACKOFF_FACTOR = 200 };
    Uint64 now = microseconds();
    if (now < looks->next_watch)
        return;
    for (const Image *image = looks->images; image; image = image->next) {
        if (image_is_outdated(image)) {
            session_notify(session, "The sprite \"%s\" has changed", image->sprite);
            looks_close(looks);
            break;
        }
    }
    looks->next_watch = now + INTERVAL + BACKOFF_FACTOR * (microseconds() - now);
}

const TileLook *tile_look(const Looks *looks, tilth_id type) {
    static const TileLook plain;
    return type < looks->id_count ? &looks->types[type] : &plain;
}

const EntityLook *entity_look(const Looks *looks, tilth_id prototype) {
    return prototype < looks->id_count && looks->prototypes[prototype].shown
               ? &looks->prototypes[prototype]
               : NULL;
}

void read_light(const Looks *looks, const Session *session, SDL_Rect area, float *values) {
    int32_t foggy = looks->fog.field != 0;
    if (foggy && looks->fog.tag)
        tilth_map_has_tag(session->game.world, session->map, looks->fog.tag, &foggy);
    if (foggy)
        session_read_floats(session, looks->fog.field, area, values);
    for (int i = 0; i < area.w * area.h; i++)
        values[i] = foggy ? SDL_clamp(values[i] / looks->fog.scale, 0, 1) : 1;
}

bool is_explored(const Looks *looks, const Session *session, SDL_Point tile) {
    float light;
    read_light(looks, session, (SDL_Rect){tile.x, tile.y, 1, 1}, &light);
    return light > 0;
}

uint64_t area_revision(const Looks *looks, const Session *session, SDL_Rect area, tilth_id also) {
    int side = (int)session->info.chunk_side;
    uint64_t newest = 1;
    for (int row = area.y / side; row * side < area.y + area.h; row++) {
        for (int column = area.x / side; column * side < area.x + area.w; column++) {
            for (int i = also ? -1 : 0; i < looks->drawn_count; i++) {
                uint64_t revision = 0;
                tilth_map_revision(session->game.world, session->map,
                                   i < 0 ? also : looks->drawn[i], (uint32_t)column, (uint32_t)row,
                                   &revision);
                newest = SDL_max(newest, revision);
            }
        }
    }
    return newest;
}
