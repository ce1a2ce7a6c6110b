/* Draws one frame: the title screen, or the game and its interface. */
#ifndef TILTH_DEMO_FRAME_H
#define TILTH_DEMO_FRAME_H

#include "app/app.h"

/* The caller presents it. */
void draw_frame(App *app);

#endif
