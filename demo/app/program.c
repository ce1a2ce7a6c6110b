#include "app/program.h"

#include "app/screenshot.h"
#include "app/window.h"
#include "system.h"

#include <stdio.h>

/* A screenshot is the same for every user. */
static void take_options(App *app, LaunchOptions *options) {
    Preferences *preferences = &app->ui.preferences;
    if (options->screenshot)
        preferences->values = json_object();
    else
        preferences_load(preferences);
    if (preferences->problem[0])
        fprintf(stderr, "warning: %s\n", preferences->problem);
    if (options->scale)
        json_object_set_new(preferences->values, "scale", json_integer((json_int_t)options->scale));
    if (options->autosave_seconds != UINT64_MAX)
        json_object_set_new(preferences->values, "autosave",
                            json_integer((json_int_t)options->autosave_seconds));
    if (options->game.language)
        json_object_set_new(preferences->values, "language",
                            json_string_nocheck(options->game.language));
    options->game.language = app->language;
    apply_options(app);
}

int run_program(char **arguments, FrameCallback on_frame) {
    static App app = {.ui.mouse = {-1, -1}};
    static LaunchOptions options;
    prepare_program(arguments);
    SDL_SetMainReady();
    if (!parse_launch_options(arguments, &options))
        return EXIT_USAGE;
    if (options.help)
        return fputs(usage_text, stdout) < 0;
    options.on_frame = on_frame;
    take_options(&app, &options);
    int status =
        options.screenshot ? take_screenshot(&app, &options) : play_in_window(&app, &options);
    catalog_close(&app.title.catalog);
    session_close(&app.session);
    json_decref(app.ui.preferences.values);
    SDL_Quit();
    return status;
}
