#include "render/color.h"

Uint32 parse_rgb(const char *text) {
    return text && text[0] == '#' ? (Uint32)SDL_strtoul(text + 1, NULL, 16) : 0;
}

SDL_Color unpack_rgb(Uint32 rgb) {
    return (SDL_Color){(Uint8)(rgb >> 16), (Uint8)(rgb >> 8), (Uint8)rgb, 255};
}

SDL_Color parse_color(const char *text, SDL_Color fallback) {
    return text && text[0] == '#' ? unpack_rgb(parse_rgb(text)) : fallback;
}

SDL_Color with_alpha(SDL_Color color, Uint8 alpha) {
    color.a = alpha;
    return color;
}
