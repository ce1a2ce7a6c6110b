/* The demo in a page: what main.mjs asks of it, and what it is told. */
#include "app/program.h"
#include "session/saves.h"

#include <emscripten.h>

void open_mod(const char *folder);

static App *running;

/* `loads` grows whenever mods have loaded. */
// clang-format off
EM_JS(void, report, (int is_playing, const char *problem, unsigned loads, double tick), {
    Module.onFrame({isPlaying: !!is_playing, problem: UTF8ToString(problem), loads, tick});
})
// clang-format on

static void on_frame(App *app) {
    const Session *session = &app->session;
    running = app;
    report(session->begun, session->begun ? session->error : app->title.catalog.problem,
           session->load_count, (double)session_tick(session));
}

/* Starts a mod's first scenario. Unsaved play goes to a new save first. Call after the first frame.
 */
EMSCRIPTEN_KEEPALIVE void open_mod(const char *folder) {
    static LaunchOptions options;
    static char path[PATH_SIZE];
    Session *session = &running->session;
    if (has_unsaved_play(session) && !save_game(session, NEW_SAVE))
        return;
    SDL_strlcpy(path, folder, sizeof path);
    parse_launch_options((char *[]){"--mod", path, NULL}, &options);
    options.game.language = running->language;
    catalog_close(&running->title.catalog);
    running->title.catalog = (Catalog){.launch_options = &options.game};
    reset_view(running);
    if (launch_game(running, &options) != TILTH_OK)
        go_to_title(running, game_error(&session->game));
}

/* The keyboard is the editor's, unless the canvas has the focus. */
int main(int count, char **values) {
    SDL_SetHint(SDL_HINT_EMSCRIPTEN_KEYBOARD_ELEMENT, "#canvas");
    SDL_SetHint(SDL_HINT_EMSCRIPTEN_ASYNCIFY, "0");
    return run_program(values + (count > 0), on_frame);
}
