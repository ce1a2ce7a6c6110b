/* Color conversions. A packed color is 0xRRGGBB. */
#ifndef TILTH_DEMO_COLOR_H
#define TILTH_DEMO_COLOR_H

#include <SDL.h>

/* Parses "#rrggbb". Anything else, NULL included, gives the fallback. */
SDL_Color parse_color(const char *text, SDL_Color fallback);

SDL_Color with_alpha(SDL_Color color, Uint8 alpha);

static inline Uint32 pack_rgb(const Uint8 parts[3]) {
    return (Uint32)parts[0] << 16 | (Uint32)parts[1] << 8 | parts[2];
}

/* Interpolates two packed colors, with a weight from 0 to 256. */
static inline Uint32 mix_rgb(Uint32 from, Uint32 to, Uint32 weight) {
    Uint32 outer = (from & 0xFF00FF) * (256 - weight) + (to & 0xFF00FF) * weight;
    Uint32 green = (from & 0xFF00) * (256 - weight) + (to & 0xFF00) * weight;
    return (outer >> 8 & 0xFF00FF) | (green >> 8 & 0xFF00);
}

#endif
