#include "render/color.h"

SDL_Color parse_color(const char *text, SDL_Color fallback) {
    if (!text || *text != '#')
        return fallback;
    const unsigned long rgb = SDL_strtoul(text + 1, NULL, 16);
    return (SDL_Color){(Uint8)(rgb >> 16), (Uint8)(rgb >> 8), (Uint8)rgb, 255};
}

SDL_Color with_alpha(SDL_Color color, Uint8 alpha) {
    color.a = alpha;
    return color;
}
