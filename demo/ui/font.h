/* Measures and draws UTF-8 text in the system's fonts. */
#ifndef TILTH_DEMO_FONT_H
#define TILTH_DEMO_FONT_H

#include <SDL.h>

typedef struct Font Font;

/* Call after typefaces_open. `scale` is the renderer's. NULL if out of memory. */
Font *font_open(SDL_Renderer *renderer, int height, float scale);
void font_close(Font *font);

int font_line_height(const Font *font);
int font_width(Font *font, const char *text);

/* Draws one line from its top left corner, and returns its width. */
int font_draw(Font *font, int x, int y, SDL_Color color, const char *text);

/* Truncates text that is too wide, with an ellipsis. */
void font_draw_truncated(Font *font, int x, int y, int width, SDL_Color color, const char *text);

/* Wraps text to a width, and returns its height. */
int font_draw_wrapped(Font *font, int x, int y, int width, SDL_Color color, const char *text);

/* The size that wrapped text would have. */
SDL_Point font_measure(Font *font, int width, const char *text);

#endif
