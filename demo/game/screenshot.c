/* One frame, drawn with no display. */
#include "draw.h"
#include "outputs.h"
#include "program.h"

#include <stdio.h>

enum { MOST_FRAMES = 2000 };

static const char *draw_and_write(App *app, SDL_Surface *screen, const char *path) {
    app->renderer = screen ? SDL_CreateSoftwareRenderer(screen) : NULL;
    const char *problem = app->renderer ? prepare_screen(app) : SDL_GetError();
    if (problem)
        return problem;
    for (int frame = 0; frame == 0 || (app->unfinished && frame < MOST_FRAMES); frame++) {
        app->minimap.rest_until = 0;
        app->clock = 0;
        app->last_frame = microseconds();
        draw_frame(app);
        SDL_RenderPresent(app->renderer);
    }
    SDL_Surface *packed = SDL_ConvertSurfaceFormat(screen, SDL_PIXELFORMAT_RGB24, 0);
    problem = packed ? write_png(path, packed->pixels, (uint32_t)packed->w, (uint32_t)packed->h, 3,
                                 packed->pitch)
                     : SDL_GetError();
    SDL_FreeSurface(packed);
    return problem;
}

int take_screenshot(App *app, const Request *request) {
    const char *objection = check_output(request->screenshot, PICTURE);
    if (objection) {
        fprintf(stderr, "error: %s\n", objection);
        return EXIT_FAULT;
    }
    tilth_status status = begin_request(app, request);
    if (status != TILTH_OK || app->session.faulted)
        return status == TILTH_ERROR_ARGUMENT ? EXIT_USAGE : EXIT_FAULT;
    int scale = SDL_max((int)app->wanted_scale, 1);
    SDL_Point size = request->size.x ? request->size : (SDL_Point){USUAL_WIDTH, USUAL_HEIGHT};
    SDL_Surface *screen = SDL_CreateRGBSurfaceWithFormat(0, size.x * scale, size.y * scale, 32,
                                                         SDL_PIXELFORMAT_RGB888);
    app->session.held = true;
    const char *problem = draw_and_write(app, screen, request->screenshot);
    if (request->observer && !problem)
        request->observer(app);
    if (problem)
        fprintf(stderr, "error: %s\n", problem);
    close_screen(app);
    SDL_FreeSurface(screen);
    return problem ? EXIT_FAULT : 0;
}
