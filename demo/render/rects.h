/* Draws rectangles, blended if the color is translucent. */
#ifndef TILTH_DEMO_RECTS_H
#define TILTH_DEMO_RECTS_H

#include <SDL.h>

void fill_rect(SDL_Renderer *renderer, SDL_Rect box, SDL_Color color);

/* The outline lies inside the box. */
void outline_rect(SDL_Renderer *renderer, SDL_Rect box, int thickness, SDL_Color color);

#endif
