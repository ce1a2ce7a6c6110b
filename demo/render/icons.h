/* Small pictures as textures: the mods' sprites, by their full names, and the demo's own glyphs,
 * such as "pause". */
#ifndef TILTH_DEMO_ICONS_H
#define TILTH_DEMO_ICONS_H

#include "session/session.h"

enum { MAX_ICONS = 192 };

typedef struct Icon {
    char name[NAME_SIZE];
    int side;       /* in pixels: of the icon, or of its tile */
    bool is_fitted; /* to that side */
    SDL_Texture *texture;
    SDL_Rect box; /* in pixels, from the corner of that square */
} Icon;

typedef struct Icons {
    SDL_Renderer *renderer;
    Session *session;
    float scale;
    json_t *source; /* the declarations that they were made from */
    Icon made[MAX_ICONS];
    int next; /* to be replaced */
} Icons;

/* Call once a frame. */
void icons_prepare(Icons *icons, SDL_Renderer *renderer, Session *session, float scale);
void icons_clear(Icons *icons);

/* Fits a picture into a square. The color multiplies its own. While ticks run, a sprite that has
 * not been drawn before is left out. */
void draw_icon(Icons *icons, const char *name, SDL_Rect square, SDL_Color color);

/* The same for a sprite as it stands on a tile. */
void draw_sprite(Icons *icons, const char *name, SDL_Rect tile, SDL_Color color);

/* From pixels of red, green, blue and alpha. NULL on failure. */
SDL_Texture *make_texture(SDL_Renderer *renderer, const void *pixels, int width, int height,
                          int pitch);

#endif
