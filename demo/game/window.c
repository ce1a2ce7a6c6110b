/* The window and its loop. */
#include "choosing.h"
#include "commands.h"
#include "draw.h"
#include "input.h"
#include "program.h"
#include "session/saves.h"

#include <inttypes.h>
#include <stddef.h>
#include <stdio.h>

enum { FRAME_TIME = SECOND / 60, LONG_WORK = SECOND * 2 / 5, PROGRESS_TIME = SECOND / 15 };

/* With no display SDL falls back to a driver that draws nowhere. */
static bool open_display(void) {
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
#ifdef __linux__
    /* Without this folder there is no Wayland, whose library would print an error of its own. */
    if (!SDL_getenv("XDG_RUNTIME_DIR") && !SDL_getenv("WAYLAND_DISPLAY"))
        SDL_SetHint("SDL_VIDEODRIVER", "x11,KMSDRM");
#endif
    const char *driver = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : NULL;
    return driver && SDL_strcmp(driver, "offscreen") != 0 && SDL_strcmp(driver, "dummy") != 0;
}

/* Gives what went wrong, or NULL. */
static const char *open_window(App *app, SDL_Point size) {
    SDL_Rect screen;
    size = size.x ? size : (SDL_Point){USUAL_WIDTH, USUAL_HEIGHT};
    app->window = SDL_CreateWindow("Tilth", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x,
                                   size.y, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    app->renderer = app->window ? SDL_CreateRenderer(app->window, -1, 0) : NULL;
    const char *problem = app->renderer ? prepare_screen(app) : SDL_GetError();
    if (problem)
        return problem;
    /* Where the window is measured in pixels, it has to grow with the scale. */
    double growth = (double)size.x / app->size.x;
    SDL_Point wanted = {(int)(size.x * SDL_max(growth, 1)), (int)(size.y * SDL_max(growth, 1))};
    if (SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(app->window), &screen) != 0)
        screen = (SDL_Rect){0, 0, wanted.x, wanted.y};
    wanted = (SDL_Point){SDL_min(wanted.x, screen.w), SDL_min(wanted.y, screen.h)};
    SDL_SetWindowMinimumSize(app->window, SDL_min((int)(LEAST_WIDTH * growth), wanted.x),
                             SDL_min((int)(LEAST_HEIGHT * growth), wanted.y));
    if (wanted.x != size.x || wanted.y != size.y) {
        SDL_SetWindowSize(app->window, wanted.x, wanted.y);
        SDL_SetWindowPosition(app->window, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
    }
    return NULL;
}

/* Short work is over before a bar would help. Events wait, but the desktop gets its answers. */
static void show_progress(void *session, const char *work, double share) {
    App *app = (App *)(void *)((char *)session - offsetof(App, session));
    Uint64 now = microseconds();
    if (now < app->work_begun + LONG_WORK || now < app->work_shown + PROGRESS_TIME)
        return;
    SDL_PumpEvents();
    prepare_screen(app);
    draw_progress(app, work, share);
    app->work_shown = microseconds();
}

/* The title says what a glance at the window would, for task bars and screen readers. */
static void update_title(const App *app) {
    const Session *session = &app->session;
    const json_t *tool = current_tool(app), *overlay = current_overlay(app);
    char title[512] = "Tilth", state[48] = "running";
    if (!session->running)
        SDL_snprintf(state, sizeof state, "paused at tick %" PRIu64, session_tick(session));
    if (session->begun)
        SDL_snprintf(title, sizeof title, "Tilth - %s - %s - %s%s",
                     tool ? text_of(tool, "label") : "Select",
                     overlay ? text_of(overlay, "label") : "Plain", state,
                     session->error[0] ? " - error in a mod" : "");
    if (SDL_strcmp(title, SDL_GetWindowTitle(app->window)) != 0)
        SDL_SetWindowTitle(app->window, title);
}

/* A signal cannot wait for an answer, so the autosave gives one. Failing that it takes two. */
static void end_on_signal(App *app) {
    autosave(&app->session, true);
    obey(app, app->sheet == LEAVING_SHEET && app->destination == TO_DESKTOP
                  ? (Command){LEAVE_UNSAVED, 0}
                  : (Command){LEAVE, TO_DESKTOP});
}

static void handle_event(App *app, const SDL_Event *event) {
    if (event->type == SDL_QUIT)
        end_on_signal(app);
    else if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP)
        handle_key(app, &event->key);
    else if (event->type == SDL_TEXTINPUT)
        handle_text(app, event->text.text);
    else if (event->type >= SDL_MOUSEMOTION && event->type <= SDL_MOUSEWHEEL)
        handle_mouse(app, event);
    else if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_CLOSE)
        obey(app, (Command){LEAVE, TO_DESKTOP});
    else if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_LEAVE)
        app->mouse = (SDL_Point){-1, -1};
}

/* Gives the time of its next work. */
static Uint64 update(App *app) {
    Session *session = &app->session;
    app->work_begun = microseconds();
    if (app->tip_due && app->work_begun >= app->tip_due) {
        app->tip_due = 0;
        app->unfinished = true;
    }
    if (!session->begun)
        return watch_title(app);
    session->held = app->sheet != NO_SHEET || app->drag.what == ON_TIMELINE;
    looks_watch(&app->looks, session);
    if (app->sheet != LEAVING_SHEET)
        autosave(session, false);
    return session_update(session);
}

/* Draws only when something has changed, and sleeps until there is more to do. Each click
 * meets the screen that the one before it left. */
static void loop(App *app, Observer observer) {
    Uint64 next_frame = 0;
    bool stale = true;
    while (!app->quit) {
        unsigned revision = app->session.revision;
        Uint64 wake = update(app);
        stale |= revision != app->session.revision || app->unfinished;
        if (stale && microseconds() >= next_frame) {
            next_frame = microseconds() + FRAME_TIME;
            revision = app->session.revision;
            draw_frame(app);
            SDL_RenderPresent(app->renderer);
            update_title(app);
            if (observer)
                observer(app);
            stale = revision != app->session.revision || app->unfinished || app->gliding;
        }
        Uint64 until = stale ? SDL_min(wake, next_frame) : wake, now = microseconds();
        SDL_Event event;
        for (int got =
                 SDL_WaitEventTimeout(&event, until > now ? (int)((until - now + 999) / 1000) : 0);
             got; got = SDL_PollEvent(&event)) {
            bool had_begun = app->session.begun;
            app->work_begun = microseconds();
            handle_event(app, &event);
            stale = true;
            if (event.type == SDL_MOUSEBUTTONUP || had_begun != app->session.begun) {
                next_frame = 0;
                break;
            }
        }
    }
}

static int play(App *app, Request *request) {
    const GameOptions *game = &request->game;
    const char *problem = open_window(app, request->size);
    if (problem) {
        fprintf(stderr, "error: %s\n", problem);
        return EXIT_FAULT;
    }
    request->game.progress = show_progress;
    app->title.catalog.given = game;
    app->work_begun = microseconds();
    bool chosen = game->mod_count > 0 || game->scenario || game->load;
    tilth_status status = chosen ? begin_request(app, request) : TILTH_OK;
    if (status == TILTH_ERROR_ARGUMENT)
        return EXIT_USAGE;
    if (!app->session.begun)
        go_to_title(app, chosen ? game_error(&app->session.game) : NULL);
    loop(app, request->observer);
    return 0;
}

int play_in_window(App *app, Request *request) {
    if (!open_display()) {
        fputs("tilth-demo: there is no display to open a window on; \"tilth run\" and --screenshot "
              "work without one\n",
              stderr);
        return EXIT_NO_DISPLAY;
    }
    int status = play(app, request);
    close_screen(app);
    if (app->window)
        SDL_DestroyWindow(app->window);
    return status;
}
