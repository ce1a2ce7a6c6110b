/* What the mods declare about drawing, by the ids that the world gives. */
#ifndef TILTH_DEMO_LOOKS_H
#define TILTH_DEMO_LOOKS_H

#include "map/sprites.h"

enum { MAX_VARIANTS = 16, MAX_LAYERS = 256, MAX_DRAWN = 256 };

/* Of a tile type. */
typedef struct Look {
    const json_t *declaration;
    Uint32 color;
    float opacity; /* of that; 0 if it has none */
    bool soft, flows;
    Uint8 thickness; /* in hundredths of a tile */
    tilth_id ground; /* the type that it is over, or else itself */
    tilth_id joins;  /* a group */
    tilth_id shade_field;
    Uint32 shade_color;
    float shade_from, shade_to;
    tilth_id stage_field;
    float stage_max;
    int sprite_count;
    Sprite *sprites[MAX_VARIANTS];
} Look;

/* Of a prototype. */
typedef struct Figure {
    bool shown;
    Uint32 color;
    Sprite *sprite;
    tilth_id pose; /* the component that places its picture, or 0 */
} Figure;

typedef struct Effect {
    tilth_id field, tag; /* no field if there is no such effect */
    float scale;
} Effect;

typedef struct Looks {
    json_t *declarations; /* that these were read from */
    Sprite *sprites;
    size_t sprite_count;
    json_t *sprite_indexes; /* by name */
    Image *images;
    bool any_frames;
    Look *types;     /* by id */
    Figure *figures; /* by id */
    tilth_id id_count;
    bool any_figures;
    tilth_id layers[MAX_LAYERS], drawn[MAX_DRAWN];
    const char *layers_on[MAX_LAYERS]; /* the type or group that each shows on, or "" */
    int layer_count, drawn_count;
    Effect fog, flow;
    Uint64 next_watch;
} Looks;

/* Gives whether they have changed. */
bool looks_update(Looks *looks, Session *session);
/* Has the next update read them afresh if the file of a sprite has changed. */
void looks_watch(Looks *looks, Session *session);
void looks_close(Looks *looks);

const Look *look_of(const Looks *looks, tilth_id type);
const Figure *figure_of(const Looks *looks, tilth_id prototype);
Sprite *sprite_named(const Looks *looks, const char *name); /* or NULL */

/* That of the map in view, if its blueprint has one. */
const json_t *look_of_map(const Session *session);

/* The one that a tile shows, by its place or by its stage. The look must have some. */
Sprite *sprite_on(const Look *look, const Session *session, SDL_Point tile, double clock);

bool look_is(const Look *look, const char *type_or_group);

/* Reads a field or property of the map in view as floats. A failure gives zeros. */
void read_numbers(const Session *session, tilth_id member, SDL_Rect area, float *values);

/* From 0 where the fog hides all, to 1. */
void read_light(const Looks *looks, const Session *session, SDL_Rect area, float *values);
bool is_lit(const Looks *looks, const Session *session, SDL_Point tile);

/* Grows whenever the look of an area may have changed; `also` is a further member, or 0. */
uint64_t revision_of(const Looks *looks, const Session *session, SDL_Rect area, tilth_id also);

/* The same number for a tile every time. */
static inline Uint32 hash_of(int x, int y) {
    Uint32 bits = (Uint32)x * 0x9E3779B1U ^ (Uint32)y * 0x85EBCA77U;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    return bits ^ bits >> 13;
}

#endif
