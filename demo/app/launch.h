/* The demo's command line, and starting the game that it asks for. */
#ifndef TILTH_DEMO_LAUNCH_H
#define TILTH_DEMO_LAUNCH_H

#include "app/app.h"

/* Called after each frame that the window shows, and after a screenshot. Tests and the web page use
 * it. */
typedef void (*FrameCallback)(App *app);

typedef struct LaunchOptions {
    GameOptions game;
    bool help, paused;
    SDL_Point size; /* of the window */
    const char *screenshot, *overlay, *panel;
    uint64_t ticks, autosave_seconds; /* the second is UINT64_MAX if not given */
    uint64_t zoom, scale;             /* 0 if not given */
    SDL_Point at, selected;           /* -1, -1 if not given */
    FrameCallback on_frame;           /* may be NULL */
} LaunchOptions;

extern const char usage_text[];

/* `values` ends in NULL. Prints the reason and returns false if they are wrong. */
bool parse_launch_options(char **values, LaunchOptions *options);

/* Starts the game, runs the first ticks and sets up the view. Prints the reason if that fails. */
tilth_status launch_game(App *app, const LaunchOptions *options);

#endif
