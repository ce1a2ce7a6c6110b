/* UTF-8 text in the system's fonts. */
#ifndef TILTH_DEMO_FONT_H
#define TILTH_DEMO_FONT_H

#include <SDL.h>

typedef struct Font Font;

/* After typefaces_open. `scale` is the renderer's. NULL without memory. */
Font *font_open(SDL_Renderer *renderer, int height, float scale);
void font_close(Font *font);

int font_line_height(const Font *font);
int font_width(Font *font, const char *text);

/* Draws one line from its top left corner, and gives its width. */
int font_draw(Font *font, int x, int y, SDL_Color color, const char *text);

/* Ends it in an ellipsis if it is too wide. */
void font_draw_cut(Font *font, int x, int y, int width, SDL_Color color, const char *text);

/* Breaks lines to fit a width, and gives their height. */
int font_draw_wrapped(Font *font, int x, int y, int width, SDL_Color color, const char *text);

/* The size that those lines would have. */
SDL_Point font_measure(Font *font, int width, const char *text);

#endif
