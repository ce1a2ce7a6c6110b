#include "app/screenshot.h"

#include "app/frame.h"
#include "outputs.h"

#include <stdio.h>

enum { MAX_FRAMES = 2000 };

static const char *draw_and_write(App *app, SDL_Surface *screen, const char *path) {
    app->ui.renderer = screen ? SDL_CreateSoftwareRenderer(screen) : NULL;
    const char *problem = app->ui.renderer ? ui_prepare(&app->ui) : SDL_GetError();
    if (problem)
        return problem;
    /* The map is drawn a part at a time, so draw until it is complete, with animations held still.
     */
    for (int frame = 0; frame == 0 || (app->ui.needs_redraw && frame < MAX_FRAMES); frame++) {
        app->view.minimap.next_sweep = 0;
        app->view.clock = 0;
        app->last_frame = microseconds();
        draw_frame(app);
        SDL_RenderPresent(app->ui.renderer);
    }
    SDL_Surface *packed = SDL_ConvertSurfaceFormat(screen, SDL_PIXELFORMAT_RGB24, 0);
    problem = packed ? write_png(path, packed->pixels, (uint32_t)packed->w, (uint32_t)packed->h, 3,
                                 packed->pitch)
                     : SDL_GetError();
    SDL_FreeSurface(packed);
    return problem;
}

int take_screenshot(App *app, const LaunchOptions *options) {
    const char *path_error = check_output(options->screenshot, PNG_FILE);
    if (path_error) {
        fprintf(stderr, "error: %s\n", path_error);
        return EXIT_FAULT;
    }
    tilth_status status = launch_game(app, options);
    if (status != TILTH_OK || app->session.faulted)
        return status == TILTH_ERROR_ARGUMENT ? EXIT_USAGE : EXIT_FAULT;
    int scale = SDL_max((int)options->scale, 1);
    SDL_Point size = options->size;
    SDL_Surface *screen = SDL_CreateRGBSurfaceWithFormat(0, size.x * scale, size.y * scale, 32,
                                                         SDL_PIXELFORMAT_RGB888);
    app->session.suspended = true;
    const char *problem = draw_and_write(app, screen, options->screenshot);
    if (options->on_frame && !problem)
        options->on_frame(app);
    if (problem)
        fprintf(stderr, "error: %s\n", problem);
    app_close_display(app);
    SDL_FreeSurface(screen);
    return problem ? EXIT_FAULT : 0;
}
