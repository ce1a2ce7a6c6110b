#include "app/window.h"

#include "app/commands.h"
#include "app/frame.h"
#include "app/input.h"
#include "app/title_input.h"
#include "session/saves.h"
#include "ui/messages.h"

#include <inttypes.h>
#include <stddef.h>
#include <stdio.h>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#endif

enum { FRAME_TIME = SECOND / 60, PROGRESS_DELAY = SECOND * 2 / 5, PROGRESS_INTERVAL = SECOND / 15 };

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

/* Returns an error message, or NULL. */
static const char *open_window(App *app, SDL_Point size) {
    SDL_Rect screen;
    app->ui.window =
        SDL_CreateWindow("Tilth", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    app->ui.renderer = app->ui.window ? SDL_CreateRenderer(app->ui.window, -1, 0) : NULL;
    const char *problem = app->ui.renderer ? ui_prepare(&app->ui) : SDL_GetError();
    if (problem)
        return problem;
    /* On systems that size windows in pixels, enlarge it by the scale. */
    double growth = (double)size.x / app->ui.size.x;
    SDL_Point wanted = {(int)(size.x * SDL_max(growth, 1)), (int)(size.y * SDL_max(growth, 1))};
    if (SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(app->ui.window), &screen) != 0)
        screen = (SDL_Rect){0, 0, wanted.x, wanted.y};
    wanted = (SDL_Point){SDL_min(wanted.x, screen.w), SDL_min(wanted.y, screen.h)};
    if (wanted.x != size.x || wanted.y != size.y) {
        SDL_SetWindowSize(app->ui.window, wanted.x, wanted.y);
        SDL_SetWindowPosition(app->ui.window, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
    }
    apply_options(app);
    return NULL;
}

/* Tilth's progress callback. Short operations show no bar. Events are pumped but not handled, so
 * that the desktop does not think that the window has hung. */
static void show_progress(void *session, const char *work, double fraction) {
    App *app = (App *)(void *)((char *)session - offsetof(App, session));
    Uint64 now = microseconds();
    if (app->session.ticks.are_running || now < app->work_begun + PROGRESS_DELAY ||
        now < app->work_shown + PROGRESS_INTERVAL)
        return;
    SDL_PumpEvents();
    ui_prepare(&app->ui);
    draw_progress_screen(&app->ui, work, fraction);
    app->work_shown = microseconds();
}

/* The window's title gives the tool, overlay and state, for task bars and screen readers. */
static void update_title(const App *app) {
    const Session *session = &app->session;
    const json_t *tool = tool_declaration(&app->tool, &app->session),
                 *overlay = map_view_overlay(&app->view, &app->session);
    char title[512] = "Tilth", state[48] = "running";
    if (!session->running)
        SDL_snprintf(state, sizeof state, "paused at tick %" PRIu64, session_tick(session));
    if (session->begun)
        SDL_snprintf(title, sizeof title, "Tilth - %s - %s - %s%s",
                     tool ? get_string(tool, "label") : "Select",
                     overlay ? get_string(overlay, "label") : "Plain", state,
                     session->error[0] ? " - error in a mod" : "");
    if (SDL_strcmp(title, SDL_GetWindowTitle(app->ui.window)) != 0)
        SDL_SetWindowTitle(app->ui.window, title);
}

/* Autosaves and quits. If autosave is off, the first signal opens the save prompt and a second
 * quits without saving. */
static void end_on_signal(App *app) {
    autosave(&app->session, true);
    run_command(app, app->dialog == SAVE_PROMPT_DIALOG && app->destination == TO_DESKTOP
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
        run_command(app, (Command){LEAVE, TO_DESKTOP});
    else if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_LEAVE)
        app->ui.mouse = (SDL_Point){-1, -1};
}

/* Returns the time at which to call it again. */
static Uint64 update(App *app, Uint64 next_frame) {
    Session *session = &app->session;
    app->work_begun = microseconds();
    if (app->tooltip_due && app->work_begun >= app->tooltip_due) {
        app->tooltip_due = 0;
        app->ui.needs_redraw = true;
    }
    if (!session->begun)
        return title_poll(&app->title, &app->session);
    session->suspended = app->dialog != NO_DIALOG || app->drag == ON_TIMELINE;
    if (app->dialog != SAVE_PROMPT_DIALOG)
        autosave(session, false);
    return session_update(session, next_frame);
}

typedef struct Loop {
    App *app;
    FrameCallback on_frame;
    Uint64 next_frame;
    unsigned drawn_revision;
    bool is_stale;
} Loop;

/* Draws only when something has changed. Returns the time at which to call it again. */
static Uint64 draw_and_update(Loop *loop) {
    App *app = loop->app;
    if (loop->is_stale && microseconds() >= loop->next_frame) {
        loop->next_frame = microseconds() + FRAME_TIME;
        loop->drawn_revision = app->session.revision;
        draw_frame(app);
        SDL_RenderPresent(app->ui.renderer);
        update_title(app);
        play_sounds(&app->sound, &app->session, camera_visible_tiles(&app->view.camera),
                    option_number(&app->ui.preferences, VOLUME_OPTION) / 100);
        if (loop->on_frame)
            loop->on_frame(app);
        loop->is_stale = app->animating;
    }
    const Uint64 wake = update(app, loop->next_frame);
    loop->is_stale |= loop->drawn_revision != app->session.revision || app->ui.needs_redraw;
    return loop->is_stale ? SDL_min(wake, loop->next_frame) : wake;
}

/* Waits for the first until some time. A frame is drawn after each click, so that the next click is
 * tested against up-to-date buttons. */
static void handle_events(Loop *loop, Uint64 until) {
    App *app = loop->app;
    const Uint64 now = microseconds();
    SDL_Event event;
    for (int got =
             SDL_WaitEventTimeout(&event, until > now ? (int)((until - now + 999) / 1000) : 0);
         got; got = SDL_PollEvent(&event)) {
        bool had_begun = app->session.begun;
        app->work_begun = microseconds();
        handle_event(app, &event);
        loop->is_stale = true;
        if (event.type == SDL_MOUSEBUTTONUP || had_begun != app->session.begun) {
            loop->next_frame = 0;
            break;
        }
    }
}

#ifdef __EMSCRIPTEN__

/* The browser calls this for each frame. A page cannot be quit. */
static void take_turn(void *user) {
    Loop *loop = user;
    loop->next_frame = 0;
    handle_events(loop, 0);
    if (loop->app->quit)
        go_to_title(loop->app, NULL);
    loop->app->quit = false;
    draw_and_update(loop);
}

static void run_loop(Loop *loop) {
    emscripten_set_main_loop_arg(take_turn, loop, 0, true);
}

#else

static void run_loop(Loop *loop) {
    while (!loop->app->quit)
        handle_events(loop, draw_and_update(loop));
}

#endif

static int play(App *app, LaunchOptions *options) {
    const GameOptions *game = &options->game;
    const char *problem = open_window(app, options->size);
    if (problem) {
        fprintf(stderr, "error: %s\n", problem);
        return EXIT_FAULT;
    }
    options->game.progress = show_progress;
    app->title.catalog.launch_options = game;
    app->work_begun = microseconds();
    bool skips_title = game->mod_count > 0 || game->scenario || game->load;
    tilth_status status = skips_title ? launch_game(app, options) : TILTH_OK;
    if (status == TILTH_ERROR_ARGUMENT)
        return EXIT_USAGE;
    if (!app->session.begun)
        go_to_title(app, skips_title ? game_error(&app->session.game) : NULL);
    static Loop loop;
    loop = (Loop){app, options->on_frame, .is_stale = true};
    run_loop(&loop);
    session_wait(&app->session);
    return 0;
}

int play_in_window(App *app, LaunchOptions *options) {
    if (!open_display()) {
        fputs("tilth-demo: there is no display to open a window on; \"tilth run\" and --screenshot "
              "work without one\n",
              stderr);
        return EXIT_NO_DISPLAY;
    }
    int status = play(app, options);
    app_close_display(app);
    if (app->ui.window)
        SDL_DestroyWindow(app->ui.window);
    return status;
}
