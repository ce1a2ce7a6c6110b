/* How the mods say that tiles, entities and vehicles look, by the id of each name. */
#ifndef TILTH_DRAW_LOOKS_H
#define TILTH_DRAW_LOOKS_H

#include "draw/sprites.h"

/* Sprites, of which a field chooses one; or else a tile's place, or an entity's id. */
typedef struct tb_choice {
    tb_sprite **sprites;
    uint32_t count;
    tilth_id field;
    float most;
} tb_choice;

enum { TB_MAX_CHOICES = 5 }; /* a type's sprite, and its details */

typedef struct tb_type_look {
    const json_t *declaration;  /* NULL if the name is no type */
    tb_color color, curb, line; /* the last two are 0 for none */
    float opacity, thickness;
    bool is_soft, flows;
    tilth_id ground; /* the type that it is `over`, or else itself */
    const char *joins;
    tilth_id shade_field;
    tb_color shade_color;
    float shade_from, shade_to;
    uint32_t choice_count;
    tb_choice choices[TB_MAX_CHOICES];
} tb_type_look;

/* Of a prototype, or a vehicle. */
typedef struct tb_entity_look {
    tb_color color; /* 0 for none */
    float size;
    tb_choice choice;
    tilth_id pose; /* a component, or 0 */
} tb_entity_look;

typedef struct tb_look {
    tb_type_look type;
    tb_entity_look prototype, vehicle;
    tb_sprite *sprite;
} tb_look;

typedef struct tb_layer_look {
    tilth_id id;
    const json_t *declaration;
    const char *on; /* a type or group, or "" */
} tb_layer_look;

typedef struct tb_looks {
    json_t *declarations;
    TB_LIST(tb_look) by_id;
    TB_LIST(tb_sprite) sprites;
    TB_LIST(tb_layer_look) layers;
    TB_LIST(tilth_id) drawn; /* the layers and fields that the look of a tile depends on */
    tb_image *images;
    bool has_entities, has_particles;
    tilth_id fog, fog_tag, flow;
    float fog_scale;
} tb_looks;

/* Takes over the declarations. False if memory runs out. */
bool tb_read_looks(tb_looks *looks, tilth_world *world, json_t *declarations);
void tb_free_looks(tb_looks *looks);

/* 0 for an empty name. */
tilth_id tb_id_of(tilth_world *world, const char *name);

/* An unknown name has no look of any kind. */
static inline const tb_look *tb_look_of(const tb_looks *looks, tilth_id id) {
    return &looks->by_id.items[id < looks->by_id.count ? id : 0];
}

bool tb_type_is(const tb_type_look *look, const char *type_or_group);

/* `value` is that of its field, and `scatter` a random number for one without. Of four sprites or
 * more, its lowest bit picks the even or the odd ones. */
tb_sprite *tb_choose(const tb_choice *choice, float value, uint32_t scatter);

/* For one of a tile's choices. Its lowest bit differs from that of the four tiles beside it. */
static inline uint32_t tb_scatter_tile(int32_t x, int32_t y, uint32_t choice) {
    return tb_scatter(x, y) >> 3 * choice << 1 | ((uint32_t)(x + y) & 1);
}

#endif
