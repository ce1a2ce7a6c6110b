/* tilth-demo from its command line to its exit status. */
#ifndef TILTH_DEMO_PROGRAM_H
#define TILTH_DEMO_PROGRAM_H

#include "app.h"

enum { EXIT_NO_DISPLAY = 3 };
enum { USUAL_WIDTH = 1280, USUAL_HEIGHT = 720, LEAST_WIDTH = 720, LEAST_HEIGHT = 480 };

/* Told of each frame that the window shows, or of the screenshot. */
typedef void (*Observer)(const App *app);

typedef struct Request {
    GameOptions game;
    bool paused;
    SDL_Point size; /* 0x0 for the usual */
    const char *screenshot, *overlay, *panel;
    uint64_t ticks, zoom;
    SDL_Point at, selected; /* -1, -1 for the usual */
    Observer observer;      /* may be NULL */
} Request;

int run_program(char **arguments, Observer observer);

/* Each gives the exit status. */
int play_in_window(App *app, Request *request);
int take_screenshot(App *app, const Request *request);

/* Begins the game that was asked for, and sets the view. Says why if that fails. */
tilth_status begin_request(App *app, const Request *request);

#endif
