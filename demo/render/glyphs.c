#include "render/glyphs.h"

#include <stb_truetype.h>
#include <stdlib.h>

enum { UNITS = 24, MAX_CORNERS = 48 };

/* Polygons on a square of UNITS, as x and y of each corner. A semicolon ends each. */
static const char *const glyphs[][2] = {
    {"select", "6 2 19 13 13 14 16 21 13 22 10 15 6 19;"},
    {"run", "7 4 20 12 7 20;"},
    {"pause", "6 4 10 4 10 20 6 20; 14 4 18 4 18 20 14 20;"},
    {"step", "5 5 15 12 5 19; 16 5 19 5 19 19 16 19;"},
    {"slower", "12 6 12 18 3 12; 21 6 21 18 12 12;"},
    {"faster", "3 6 12 12 3 18; 12 6 21 12 12 18;"},
    {"before", "15 6 15 18 7 12;"},
    {"after", "9 6 17 12 9 18;"},
    {"overlay", "12 3 22 9 12 15 2 9; 4 13 12 18 20 13 22 15 12 21 2 15;"},
    {"undo",
     "2 9 9 3 9 7 15 7 19 9 21 13 19 18 15 20 8 20 8 17 14 17 17 16 18 13 17 11 14 10 9 10 9 15;"},
    {"keys",
     "9 5 15 5 15 11 9 11; 2 12 8 12 8 18 2 18; 9 12 15 12 15 18 9 18; 16 12 22 12 22 18 16 18;"},
    {"menu", "4 5 20 5 20 8 4 8; 4 11 20 11 20 14 4 14; 4 17 20 17 20 20 4 20;"},
    {"locked",
     "5 11 19 11 19 21 5 21; 7 11 7 6 10 3 14 3 17 6 17 11 15 11 15 7 13 5 11 5 9 7 9 11;"},
    {"won", "12 2 15 9 22 9 17 14 19 22 12 17 5 22 7 14 2 9 9 9;"}};

static int read_corners(const char *text, stbtt_vertex corners[MAX_CORNERS]) {
    int count = 0;
    for (int first = 0; *text; count++) {
        if (*text == ';') {
            corners[count] =
                (stbtt_vertex){corners[first].x, corners[first].y, .type = STBTT_vline};
            first = count + 1;
            text++;
            continue;
        }
        char *end;
        const long x = strtol(text, &end, 10), y = strtol(end, &end, 10);
        corners[count] =
            (stbtt_vertex){(short)x, (short)y, .type = count == first ? STBTT_vmove : STBTT_vline};
        text = end;
    }
    return count;
}

Uint8 *rasterize_glyph(const char *name, int side) {
    const size_t area = (size_t)side * (size_t)side;
    stbtt_vertex corners[MAX_CORNERS];
    size_t which = 0;
    while (which < SDL_arraysize(glyphs) && SDL_strcmp(glyphs[which][0], name) != 0)
        which++;
    Uint8 *pixels = which < SDL_arraysize(glyphs) ? SDL_calloc(area, 4) : NULL;
    if (!pixels)
        return NULL;
    stbtt_Rasterize(&(stbtt__bitmap){side, side, side, pixels}, 1, corners,
                    read_corners(glyphs[which][1], corners), (float)side / UNITS,
                    (float)side / UNITS, 0, 0, 0, 0, 0, NULL);
    for (size_t at = area; at-- > 0;)
        SDL_memcpy(pixels + 4 * at, ((const Uint8[]){255, 255, 255, pixels[at]}), 4);
    return pixels;
}
