/* Draws one frame to a PNG file, with no display. */
#ifndef TILTH_DEMO_SCREENSHOT_H
#define TILTH_DEMO_SCREENSHOT_H

#include "app/launch.h"

/* Returns the exit status. */
int take_screenshot(App *app, const LaunchOptions *options);

#endif
