#include "app/program.h"

#include "app/screenshot.h"
#include "app/window.h"

#include <stdio.h>

int run_program(char **arguments, FrameCallback on_frame) {
    static App app = {.ui.mouse = {-1, -1}};
    static LaunchOptions options;
    if (!parse_launch_options(arguments, &options))
        return EXIT_USAGE;
    if (options.help)
        return fputs(usage_text, stdout) < 0;
    options.on_frame = on_frame;
    app.session.autosave_interval = options.autosave_seconds * SECOND;
    app.ui.wanted_scale = (float)options.scale;
    int status =
        options.screenshot ? take_screenshot(&app, &options) : play_in_window(&app, &options);
    catalog_close(&app.title.catalog);
    session_close(&app.session);
    SDL_Quit();
    return status;
}
