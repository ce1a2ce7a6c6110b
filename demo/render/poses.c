#include "render/poses.h"

typedef struct Source {
    const Session *session;
    tilth_entity entity;
    tilth_id component;
} Source;

static bool read_field(const Source *source, const char *name, tilth_value *value) {
    return tilth_component_get(source->session->game.world, source->entity, source->component,
                               session_id(source->session, name), 0, value) == TILTH_OK;
}

static float number_in(const Source *source, const char *name, float fallback) {
    tilth_value value;
    if (!read_field(source, name, &value) || value.holds == TILTH_TEXT)
        return fallback;
    return (float)SDL_clamp(value.holds == TILTH_NUMBER ? value.number : (double)value.integer,
                            -1e6, 1e6);
}

static const char *text_in(const Source *source, const char *name) {
    tilth_value value;
    return read_field(source, name, &value) && value.holds == TILTH_TEXT ? value.text : "";
}

bool read_pose(const Looks *looks, const Session *session, tilth_entity entity, Pose *pose) {
    tilth_world *world = session->game.world;
    tilth_entity_info info = {0};
    int32_t has = 0;
    tilth_entity_get_info(world, entity, &info, sizeof info);
    const EntityLook *look =
        info.prototype < looks->id_count ? &looks->prototypes[info.prototype] : NULL;
    *pose = (Pose){.opacity = 1};
    if (!look || !look->pose || tilth_component_has(world, entity, look->pose, &has) || !has)
        return false;
    /* A sprite name without a prefix belongs to the mod that defines the component. */
    char name[NAME_SIZE];
    const Source source = {session, entity, look->pose};
    const char *sprite = text_in(&source, "sprite"), *mod = tilth_name_text(world, look->pose);
    SDL_snprintf(name, sizeof name, "%.*s%s",
                 SDL_strchr(sprite, ':') ? 0 : (int)(SDL_strchr(mod, ':') - mod + 1), mod, sprite);
    *pose = (Pose){.sprite = *sprite ? find_sprite(looks, name) : look->sprite,
                   .box = {number_in(&source, "x", 0), number_in(&source, "y", 0),
                           number_in(&source, "width", 0), number_in(&source, "height", 0)},
                   .degrees = number_in(&source, "degrees", 0),
                   .opacity = number_in(&source, "opacity", 1),
                   .depth = number_in(&source, "depth", 0),
                   .flips = (int)number_in(&source, "flips", 0)};
    SDL_strlcpy(pose->layer, text_in(&source, "layer"), sizeof pose->layer);
    return true;
}
