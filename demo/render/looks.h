/* How the mods say that tiles and entities look, parsed from their declarations and indexed by id.
 */
#ifndef TILTH_DEMO_LOOKS_H
#define TILTH_DEMO_LOOKS_H

#include "render/sprites.h"

enum { MAX_VARIANTS = 16, MAX_LAYERS = 256, MAX_DRAWN = 256 };
enum { FOG_COLOR = 0x161B26 };
enum { MIN_SPRITE_ZOOM = 7 }; /* below this zoom, tiles and entities are flat colors */

/* How a tile type looks. */
typedef struct TileLook {
    const json_t *declaration;
    Uint32 color;
    float opacity; /* of the color; 0 if the type has none */
    bool soft, flows;
    Uint8 thickness; /* in hundredths of a tile */
    tilth_id ground; /* the type drawn beneath it (`over`), or else itself */
    tilth_id joins;  /* the group that it connects to, as a road does */
    tilth_id shade_field;
    Uint32 shade_color;
    float shade_from, shade_to;
    tilth_id stage_field;
    float stage_max;
    int sprite_count;
    Sprite *sprites[MAX_VARIANTS];
} TileLook;

/* How the entities of a prototype look. */
typedef struct EntityLook {
    bool shown;
    Uint32 color;
    Sprite *sprite;
    tilth_id pose; /* the component that poses its sprite, or 0 */
} EntityLook;

typedef struct Effect {
    tilth_id field, tag; /* field is 0 if no mod declares the effect */
    float scale;
} Effect;

typedef struct Looks {
    json_t *declarations; /* what these were parsed from */
    Sprite *sprites;
    size_t sprite_count;
    json_t *sprite_indexes; /* by name */
    Image *images;
    bool any_animated;
    TileLook *types;        /* by id */
    EntityLook *prototypes; /* by id */
    tilth_id id_count;
    bool any_entities;
    tilth_id drawn[MAX_DRAWN]; /* the layers and fields that affect how tiles look */
    tilth_id layers[MAX_LAYERS];
    const char *layers_on[MAX_LAYERS]; /* the type or group that each shows on, or "" */
    int layer_count, drawn_count;
    Effect fog, flow;
    Uint64 next_watch;
} Looks;

/* Parses the declarations again if they have changed, and returns whether they had. */
bool looks_update(Looks *looks, Session *session);
/* Polls the sprites' image files. If one has changed, the next looks_update reloads everything. */
void looks_watch(Looks *looks, Session *session);
void looks_close(Looks *looks);

const TileLook *tile_look(const Looks *looks, tilth_id type);
const EntityLook *entity_look(const Looks *looks, tilth_id prototype);
Sprite *find_sprite(const Looks *looks, const char *name); /* or NULL */

/* The `look` of the current map's blueprint, or NULL. */
const json_t *map_look(const Session *session);

/* The sprite for a tile: chosen by its stage field, or else by a hash of its position. The look
 * must have at least one. */
Sprite *tile_sprite(const TileLook *look, const Session *session, SDL_Point tile, double clock);

bool tile_look_matches(const TileLook *look, const char *type_or_group);

/* Reads how visible each tile is, from 0 (hidden by fog) to 1. */
void read_light(const Looks *looks, const Session *session, SDL_Rect area, float *values);
bool is_explored(const Looks *looks, const Session *session, SDL_Point tile);

/* A number that grows whenever the area's appearance may have changed. `also` is one more field to
 * watch, or 0. */
uint64_t area_revision(const Looks *looks, const Session *session, SDL_Rect area, tilth_id also);

/* A fixed pseudorandom number for each pair of integers. */
static inline Uint32 hash_point(int x, int y) {
    Uint32 bits = (Uint32)x * 0x9E3779B1U ^ (Uint32)y * 0x85EBCA77U;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    return bits ^ bits >> 13;
}

#endif
