/* The colors of the interface, and of the marks that are drawn on the map. */
#ifndef TILTH_DEMO_THEME_H
#define TILTH_DEMO_THEME_H

#include <SDL.h>

typedef struct Theme {
    SDL_Color backdrop, panel, button, hovered, text, faint, accent, good, link, alarm, alarm_panel;
} Theme;

extern const Theme theme;

enum { PADDING = 12 }; /* the usual space around things, in window units */

#endif
