/* The demo's frames at 1280x720 on the software renderer, scrolling and zooming over the 500x500
 * world while the grown town runs, over the large city, and while each tick takes 100 ms. The
 * baseline is copying one picture of that size. Given a number of minutes, it follows the memory of
 * the first scene for that long. */
#include "measure.h"

#ifdef HAS_DEMO
#include "app/frame.h"

#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 1280, HEIGHT = 720, FRAMES = 1500, ROUNDS = 3, FOUR_TIMES = 4 };

static App app = {.ui.mouse = {400, 300}};

static double time_copy(void) {
    SDL_Texture *picture = SDL_CreateTexture(app.ui.renderer, SDL_PIXELFORMAT_RGB888,
                                             SDL_TEXTUREACCESS_STREAMING, WIDTH, HEIGHT);
    double begun = seconds_now();
    for (int i = 0; i < 100; i++) {
        SDL_RenderCopy(app.ui.renderer, picture, NULL, NULL);
        SDL_RenderPresent(app.ui.renderer);
    }
    SDL_DestroyTexture(picture);
    return (seconds_now() - begun) / 100;
}

/* Circles the town at 600 pixels a second, and every fifth frame turns the wheel by a notch. What
 * is timed is all that the demo's loop does between two pictures, while ticks run on their thread.
 */
static double time_frame(int frame) {
    double begun = seconds_now(), angle = frame / 130.0;
    camera_pan(&app.view.camera, 10 * SDL_cos(angle), 10 * SDL_sin(angle));
    if (frame % 5 == 0 && frame % 300 < 160)
        camera_zoom(&app.view.camera, &app.session, frame % 300 < 80 ? -1 : 1, app.ui.mouse);
    if (frame % 300 == 299)
        camera_look_at(&app.view.camera, &app.session, 250, 250, DEFAULT_ZOOM);
    const Uint64 next_frame = microseconds() + SECOND / 60;
    draw_frame(&app);
    SDL_RenderPresent(app.ui.renderer);
    session_update(&app.session, next_frame);
    json_array_clear(app.session.sounds);
    double seconds = seconds_now() - begun;
    SDL_Delay((Uint32)SDL_max(1000.0 / 60 - seconds * 1000, 0));
    return seconds;
}

static void set_scene(const char *scenario, bool with_town) {
    static GameOptions options;
    options = (GameOptions){.mods = {BENCH_FOLDER "/expedition"},
                            .mod_count = 1,
                            .actions = {"expedition:found_town", "expedition:lift_fog"},
                            .action_count = with_town ? 2 : 0,
                            .scenario = scenario,
                            .history = DEFAULT_HISTORY};
    tilth_status status = session_create(&app.session, &options);
    must(app.session.game.world, status);
    must(app.session.game.world, session_begin(&app.session, &options));
    app.session.speed = FOUR_TIMES;
    session_refresh(&app.session);
    camera_look_at(&app.view.camera, &app.session, 250, 250, DEFAULT_ZOOM);
    draw_frame(&app);
}

/* Returns the 99th percentile, in ms. */
static double run_round(void) {
    static double times[FRAMES];
    double begun = seconds_now();
    uint64_t first = session_tick(&app.session);
    for (int frame = 0; frame < FRAMES; frame++)
        times[frame] = time_frame(frame);
    session_wait(&app.session);
    require(!app.session.error[0], app.session.error);
    double seconds = seconds_now() - begun;
    printf("  %.0f frames and %.1f ticks a second; median frame %.1f ms, longest %.0f ms; "
           "%.0f MB resident, %.0f MB of it history\n",
           FRAMES / seconds, (double)(session_tick(&app.session) - first) / seconds,
           percentile(times, FRAMES, 0.5) * 1e3, percentile(times, FRAMES, 0.9999) * 1e3,
           resident_megabytes(), (double)session_history(&app.session).memory / 1e6);
    (void)fflush(stdout);
    return percentile(times, FRAMES, 0.99) * 1e3;
}

static tilth_status spend_a_tenth(tilth_world *world, void *unused) {
    (void)world;
    (void)unused;
    for (const double end = seconds_now() + 0.1; seconds_now() < end;)
        continue;
    return TILTH_OK;
}

void bench_frames(void) {
    SDL_Surface *screen =
        SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 32, SDL_PIXELFORMAT_RGB888);
    app.ui.renderer = screen ? SDL_CreateSoftwareRenderer(screen) : NULL;
    require(app.ui.renderer != NULL, SDL_GetError());
    require(!ui_prepare(&app.ui), "no font was found");
    set_scene("biomes:world", true);
    begin_workload("The world with the grown town, at 32 ticks a second");
    report_time("copying a picture", time_copy());
    double end = seconds_now() + 60 * bench_options.minutes;
    for (int round = 0; round < ROUNDS || seconds_now() < end; round++)
        report("99th percentile, in ms", run_round(), false, 16);
    if (bench_options.minutes > 0)
        return;
    set_scene("city:large_city", false);
    begin_workload("The large city, asked for the same speed");
    report("99th percentile, in ms", run_round(), false, 16);
    set_scene("biomes:world", true);
    must(app.session.game.world,
         tilth_hook_add(app.session.game.world, TILTH_HOOK_TICK, spend_a_tenth, NULL));
    begin_workload("The world, while each tick takes 100 ms");
    report("99th percentile, in ms", run_round(), false, 16);
}
#else
void bench_frames(void) {
    report_skip("frames", "the demo was not built");
}
#endif
