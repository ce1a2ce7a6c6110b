#include "draw/looks.h"

#include <math.h>

void tb_free_looks(tb_looks *looks) {
    for (tb_look *look = looks->by_id.items; look && look < looks->by_id.items + looks->by_id.count;
         look++) {
        for (uint32_t i = 0; i < TB_MAX_CHOICES; i++)
            free((void *)look->type.choices[i].sprites);
        free((void *)look->prototype.choice.sprites);
        free((void *)look->vehicle.choice.sprites);
    }
    for (size_t i = 0; i < looks->sprites.count; i++)
        tb_close_sprite(&looks->sprites.items[i]);
    free(looks->by_id.items);
    free(looks->sprites.items);
    free(looks->layers.items);
    free(looks->drawn.items);
    tb_free_images(looks->images);
    json_decref(looks->declarations);
    *looks = (tb_looks){0};
}

tilth_id tb_id_of(tilth_world *world, const char *name) {
    tilth_id id = 0;
    if (name && *name)
        tilth_name_id(world, name, &id);
    return id;
}

bool tb_type_is(const tb_type_look *look, const char *type_or_group) {
    const json_t *groups = json_object_get(look->declaration, "groups");
    for (size_t i = 0; i < json_array_size(groups); i++)
        if (strcmp(json_string_value(json_array_get(groups, i)), type_or_group) == 0)
            return true;
    return look->declaration && strcmp(tb_text_in(look->declaration, "name"), type_or_group) == 0;
}

tb_sprite *tb_choose(const tb_choice *choice, float value, uint32_t scatter) {
    if (choice->count == 0)
        return NULL;
    const float share =
        choice->field && value / choice->most > 0 ? TB_MIN(value / choice->most, 1) : 0;
    const uint32_t half = scatter & 1, rest = scatter >> 1, count = choice->count;
    return choice->sprites[choice->field ? (uint32_t)ceilf(share * (float)(count - 1) - 1e-4F)
                           : count < 4   ? rest % count
                                         : half + 2 * (rest % ((count + 1 - half) / 2))];
}

typedef struct Reader {
    tb_looks *looks;
    tilth_world *world;
    bool has_failed;
} Reader;

/* Valid until the next call. After a failure it is the spare one, of the id 0. */
static tb_look *slot_for(Reader *reader, const json_t *entry) {
    tb_looks *looks = reader->looks;
    const tilth_id id = tb_id_of(reader->world, tb_text_in(entry, "name"));
    if (!id || !TB_RESERVE(looks->by_id, (size_t)id + 1)) {
        reader->has_failed = true;
        return looks->by_id.items;
    }
    for (; looks->by_id.count <= id; looks->by_id.count++)
        looks->by_id.items[looks->by_id.count] = (tb_look){0};
    return &looks->by_id.items[id];
}

/* Its `sprite` is one name, or a list. */
static tb_choice read_choice(Reader *reader, const json_t *entry) {
    const json_t *names = json_object_get(entry, "sprite"),
                 *stages = json_object_get(entry, "stages");
    const size_t count = json_is_string(names) ? 1 : json_array_size(names);
    tb_choice choice = {count ? (tb_sprite **)calloc(count, sizeof(tb_sprite *)) : NULL, 0,
                        tb_id_of(reader->world, tb_text_in(stages, "field")),
                        tb_number_in(stages, "max", 1)};
    reader->has_failed |= count && !choice.sprites;
    for (; choice.sprites && choice.count < count; choice.count++) {
        const char *name =
            json_string_value(json_is_string(names) ? names : json_array_get(names, choice.count));
        choice.sprites[choice.count] =
            tb_look_of(reader->looks, tb_id_of(reader->world, name))->sprite;
    }
    return choice;
}

static void read_type(Reader *reader, const json_t *type) {
    const json_t *shade = json_object_get(type, "shade"),
                 *details = json_object_get(type, "details");
    const char *over = tb_text_in(type, "over");
    tb_type_look *look = &slot_for(reader, type)->type;
    *look =
        (tb_type_look){.declaration = type,
                       .color = tb_color_in(type, "color", TB_RGB(0U)),
                       .curb = tb_color_in(type, "curb", 0),
                       .line = tb_color_in(type, "line", 0),
                       .opacity = *tb_text_in(type, "color") ? tb_number_in(type, "opacity", 1) : 0,
                       .thickness = tb_number_in(type, "thickness", 0),
                       .is_soft = tb_flag_in(type, "soft"),
                       .ground = tb_id_of(reader->world, *over ? over : tb_text_in(type, "name")),
                       .joins = json_string_value(json_object_get(type, "joins")),
                       .shade_field = tb_id_of(reader->world, tb_text_in(shade, "field")),
                       .shade_color = tb_color_in(shade, "color", 0),
                       .shade_from = tb_number_in(shade, "from", 0),
                       .shade_to = tb_number_in(shade, "to", 1)};
    for (size_t i = 0; i <= json_array_size(details) && look->choice_count < TB_MAX_CHOICES; i++) {
        look->choices[look->choice_count] =
            read_choice(reader, i ? json_array_get(details, i - 1) : type);
        look->choice_count += look->choices[look->choice_count].count > 0;
    }
}

static tb_entity_look read_entity(Reader *reader, const json_t *entry) {
    return (tb_entity_look){tb_color_in(entry, "color", 0), tb_number_in(entry, "size", 0.6F),
                            read_choice(reader, entry),
                            tb_id_of(reader->world, tb_text_in(entry, "pose"))};
}

static void read_effect(const Reader *reader, const json_t *effect) {
    tb_looks *looks = reader->looks;
    const char *style = tb_text_in(effect, "style");
    const tilth_id field = tb_id_of(reader->world, tb_text_in(effect, "field"));
    looks->has_particles |= strcmp(style, "particles") == 0;
    if (strcmp(style, "fog") == 0) {
        looks->fog = field;
        looks->fog_tag = tb_id_of(reader->world, tb_text_in(effect, "maps"));
        looks->fog_scale = tb_number_in(effect, "scale", 1);
    } else if (strcmp(style, "flow") == 0) {
        looks->flow = field;
        for (size_t id = 0; id < looks->by_id.count; id++)
            looks->by_id.items[id].type.flows =
                tb_type_is(&looks->by_id.items[id].type, tb_text_in(effect, "on"));
    }
}

bool tb_read_looks(tb_looks *looks, tilth_world *world, json_t *declarations) {
    Reader reader = {looks, world, false};
    const json_t *sprites = json_object_get(declarations, "sprites"),
                 *layers = json_object_get(declarations, "layers"),
                 *drawn = json_object_get(declarations, "drawn"), *entry;
    size_t index;
    *looks = (tb_looks){.declarations = declarations};
    if (!TB_RESERVE(looks->by_id, 1) || !TB_RESERVE(looks->sprites, json_array_size(sprites)) ||
        !TB_RESERVE(looks->layers, json_array_size(layers)) ||
        !TB_RESERVE(looks->drawn, json_array_size(drawn)))
        return false;
    looks->by_id.items[looks->by_id.count++] = (tb_look){0};
    json_array_foreach (sprites, index, entry) {
        tb_sprite *sprite = &looks->sprites.items[looks->sprites.count++];
        reader.has_failed |= !tb_open_sprite(sprite, entry, &looks->images);
        slot_for(&reader, entry)->sprite = sprite;
    }
    json_array_foreach (json_object_get(declarations, "types"), index, entry)
        read_type(&reader, entry);
    json_array_foreach (json_object_get(declarations, "prototypes"), index, entry) {
        const tb_entity_look look = read_entity(&reader, entry);
        slot_for(&reader, entry)->prototype = look;
        looks->has_entities |= look.color || look.choice.count || look.pose;
    }
    json_array_foreach (json_object_get(declarations, "vehicles"), index, entry) {
        const tb_entity_look look = read_entity(&reader, entry);
        slot_for(&reader, entry)->vehicle = look;
    }
    json_array_foreach (json_object_get(declarations, "effects"), index, entry)
        read_effect(&reader, entry);
    json_array_foreach (layers, index, entry)
        looks->layers.items[looks->layers.count++] = (tb_layer_look){
            tb_id_of(world, tb_text_in(entry, "name")), entry, tb_text_in(entry, "on")};
    json_array_foreach (drawn, index, entry)
        looks->drawn.items[looks->drawn.count++] = tb_id_of(world, json_string_value(entry));
    return !reader.has_failed;
}
