/* Turns SDL's events into commands. */
#ifndef TILTH_DEMO_INPUT_H
#define TILTH_DEMO_INPUT_H

#include "app/app.h"

void handle_key(App *app, const SDL_KeyboardEvent *event);
void handle_text(App *app, const char *text);
void handle_mouse(App *app, const SDL_Event *event);

#endif
