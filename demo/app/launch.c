#include "app/launch.h"

#include <stdio.h>
#include <stdlib.h>

const char usage_text[] =
    "Usage: tilth-demo [OPTION]...\n"
    "Plays a world in a window, and reloads its mods whenever one of their files is saved.\n"
    "Without --mod, --scenario or --load, it begins at the title screen.\n"
    "--language, --autosave and --scale stand in for the options that it "
    "keeps.\n\n" GAME_OPTIONS_HELP "  --paused          wait before the first tick\n"
    "  --autosave N      save every N seconds (60); 0 never does\n"
    "  --ticks N         run this many ticks before the first picture\n"
    "  --at X,Y          look at this tile\n"
    "  --zoom N          with this many units to a tile\n"
    "  --overlay NAME    and with this overlay, as MOD:NAME\n"
    "  --select X,Y      select this tile, which shows its panels\n"
    "  --panel NAME      open the panel of this full name\n"
    "  --size W,H        the window's size in units (1280,720)\n"
    "  --scale N         pixels to a unit, from 1 to 4; by default the display's\n"
    "  --screenshot FILE write the first picture as a PNG and end; needs no display\n";

static bool take_pair(Arguments *arguments, const char *flag, SDL_Point min, int max,
                      SDL_Point *pair) {
    const char *text;
    char *middle, *end;
    if (!take_string(arguments, flag, &text))
        return false;
    long x = strtol(text, &middle, 10),
         y = strtol(middle + (*middle == ',' || *middle == 'x'), &end, 10);
    if (!arguments->failed && (middle == text || end <= middle + 1 || *end || x < min.x ||
                               y < min.y || x > max || y > max))
        usage_error(arguments, "%s takes two whole numbers from %d,%d to %d,%d, not \"%s\"", flag,
                    min.x, min.y, max, max, text);
    *pair = (SDL_Point){(int)x, (int)y};
    return true;
}

bool parse_launch_options(char **values, LaunchOptions *options) {
    Arguments arguments = {.program = "tilth-demo", .next = values};
    *options = (LaunchOptions){.game.history = DEFAULT_HISTORY,
                               .size = {DEFAULT_WINDOW_WIDTH, DEFAULT_WINDOW_HEIGHT},
                               .autosave_seconds = UINT64_MAX,
                               .at = {-1, -1},
                               .selected = {-1, -1}};
    while (*arguments.next && !arguments.failed)
        if (!take_switch(&arguments, "--help", &options->help) &&
            !take_switch(&arguments, "--paused", &options->paused) &&
            !take_integer(&arguments, "--autosave", 0, UINT32_MAX, &options->autosave_seconds) &&
            !take_integer(&arguments, "--ticks", 0, UINT64_MAX, &options->ticks) &&
            !take_integer(&arguments, "--zoom", 1, MAX_ZOOM, &options->zoom) &&
            !take_integer(&arguments, "--scale", 1, 4, &options->scale) &&
            !take_pair(&arguments, "--at", (SDL_Point){0, 0}, 65535, &options->at) &&
            !take_pair(&arguments, "--size", (SDL_Point){MIN_WINDOW_WIDTH, MIN_WINDOW_HEIGHT}, 4096,
                       &options->size) &&
            !take_pair(&arguments, "--select", (SDL_Point){0, 0}, 65535, &options->selected) &&
            !take_string(&arguments, "--panel", &options->panel) &&
            !take_string(&arguments, "--overlay", &options->overlay) &&
            !take_string(&arguments, "--screenshot", &options->screenshot))
            take_game_option(&arguments, &options->game);
    return !arguments.failed;
}

static tilth_status show_overlay(App *app, const char *wanted) {
    size_t index;
    const json_t *overlay;
    uint32_t pixel;
    json_array_foreach (session_declared(&app->session, "overlays"), index, overlay) {
        const char *name = get_string(overlay, "name"), *colon = SDL_strchr(name, ':');
        if (!app->view.overlay[0] &&
            (SDL_strcmp(name, wanted) == 0 || (colon && SDL_strcmp(colon + 1, wanted) == 0)))
            SDL_strlcpy(app->view.overlay, name, sizeof app->view.overlay);
    }
    /* Paint an empty area, so that the library reports an unknown name with its suggestions. */
    return tilth_mods_paint(app->session.game.mods, 1, &(tilth_rect){0},
                            &(tilth_paint_options){sizeof(tilth_paint_options), 0, wanted}, &pixel,
                            sizeof pixel);
}

static tilth_status open_panels(App *app, const LaunchOptions *options) {
    const Session *session = &app->session;
    size_t index;
    const json_t *panel;
    session_refresh(&app->session);
    app->selected = options->selected;
    app->has_selection = options->selected.x >= 0;
    if (app->selected.x >= session->info.width || app->selected.y >= session->info.height)
        return tilth_world_fail(session->game.world, TILTH_ERROR_ARGUMENT,
                                "the tile to select is off the map");
    json_array_foreach (session_declared(session, "panels"), index, panel)
        if (options->panel && SDL_strcmp(get_string(panel, "name"), options->panel) == 0)
            SDL_strlcpy(app->side_panel.open_panel, options->panel,
                        sizeof app->side_panel.open_panel);
    if (options->panel && !app->side_panel.open_panel[0])
        return tilth_world_fail(session->game.world, TILTH_ERROR_ARGUMENT,
                                "no panel has that full name");
    return TILTH_OK;
}

tilth_status launch_game(App *app, const LaunchOptions *options) {
    Session *session = &app->session;
    tilth_status status = session_create(session, &options->game);
    if (status == TILTH_OK)
        status = session_begin(session, &options->game);
    if (status == TILTH_OK && options->overlay)
        status = show_overlay(app, options->overlay);
    if (status == TILTH_OK)
        status = open_panels(app, options);
    if (status != TILTH_OK) {
        fprintf(stderr, "error: %s\n", game_error(&session->game));
        return status;
    }
    for (uint64_t tick = 0; tick < options->ticks && !session->faulted; tick++) {
        if (options->game.progress)
            options->game.progress(session, "Running", (double)tick / (double)options->ticks);
        session_step(session);
    }
    session->running = !options->paused;
    session_refresh(session);
    SDL_Point at = options->at.x >= 0 ? options->at
                   : session->avatar.entity
                       ? session->avatar.tile
                       : (SDL_Point){session->info.width / 2, session->info.height / 2};
    if (options->zoom || options->at.x >= 0)
        camera_look_at(&app->view.camera, session, at.x + 0.5, at.y + 0.5,
                       options->zoom ? (int)options->zoom : DEFAULT_ZOOM);
    return TILTH_OK;
}
