/* The window and the main loop. */
#ifndef TILTH_DEMO_WINDOW_H
#define TILTH_DEMO_WINDOW_H

#include "app/launch.h"

enum { EXIT_NO_DISPLAY = 3 };

/* Returns the exit status. */
int play_in_window(App *app, LaunchOptions *options);

#endif
