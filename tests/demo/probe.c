/* tilth-demo, which after each frame also writes what is on the screen to the file $TILTH_PROBE, so
 * that a test can read it and find its buttons. */
#include "app/program.h"

#include <inttypes.h>
#include <stdio.h>

static void write_game(const App *app, FILE *file) {
    const Session *session = &app->session;
    SDL_Point origin = camera_project(&app->view.camera, 0, 0);
    size_t index;
    const json_t *entry;
    fprintf(file, "view %d %d %d\n", origin.x, origin.y, app->view.camera.zoom);
    fprintf(file, "tick %" PRIu64 "\nmap %u\n", session_tick(session), session->map);
    const Minimap *minimap = &app->view.minimap;
    const int shrink = SDL_max(minimap->tiles_per_pixel, 1);
    fprintf(file, "minimap %d %d %d\n", minimap->box.x - minimap->corner.x / shrink,
            minimap->box.y - minimap->corner.y / shrink, minimap->tiles_per_pixel);
    fprintf(file, "middle %.0f %.0f\n", app->view.camera.x, app->view.camera.y);
    fprintf(file, "avatar %d %d\n", session->avatar.tile.x, session->avatar.tile.y);
    fprintf(file, "speed %s\nbusy %d\n", session_speed_text(session), session->ticks.are_running);
    if (app->has_selection)
        fprintf(file, "selected %d %d\n", app->selected.x, app->selected.y);
    json_array_foreach (json_object_get(json_object_get(session->views, "tilth:status"), "result"),
                        index, entry)
        fprintf(file, "status %s: %s\n", get_string(entry, "label"), get_string(entry, "text"));
    json_array_foreach (session->goals, index, entry)
        fprintf(file, "goal %s: %s\n", get_string(entry, "label"),
                get_bool(entry, "done") ? "done" : get_string(entry, "text"));
    json_array_foreach (session->alerts, index, entry)
        fprintf(file, "alert %s\n", get_string(entry, "text"));
    json_array_foreach (session->messages, index, entry)
        fprintf(file, "message %s\n", get_string(entry, "text"));
    fprintf(file, "samples %zu\n", json_array_size(session->samples));
    if (session->ending)
        fprintf(file, "ending %s\n", get_string(session->ending, "text"));
    json_array_foreach (session->log, index, entry)
        fprintf(file, "log %s\n", get_string(entry, "text"));
    for (int i = 0; i < MAX_NOTICES && session->notices[i].text[0]; i++)
        fprintf(file, "notice %s\n", session->notices[i].text);
    fprintf(file, "just acted %d\n", app->tool.has_just_acted);
    fprintf(file, "preview %d %s\n", get_int(app->tool.preview.result, "count"),
            get_string(app->tool.preview.result, "text"));
}

static void observe(App *app) {
    static unsigned frame;
    char fresh[4096];
    const char *path = SDL_getenv("TILTH_PROBE");
    SDL_snprintf(fresh, sizeof fresh, "%s.new", path);
    FILE *file = fopen(fresh, "w");
    if (!file)
        return;
    fprintf(file, "frame %u\nmouse %d %d\nsize %d %d\n", ++frame, app->ui.mouse.x, app->ui.mouse.y,
            app->ui.size.x, app->ui.size.y);

    if (app->session.begun)
        write_game(app, file);
    else
        fprintf(file, "title %s\n", app->title.catalog.problem);
    for (const Button *button = app->ui.buttons; button < app->ui.buttons + app->ui.button_count;
         button++) {
        fprintf(file, "button %d %d %s|", button->box.x + button->box.w / 2,
                button->box.y + button->box.h / 2, button->label);
        for (const char *at = button->tooltip; *at; at++)
            fputc(*at == '\n' ? '|' : *at, file);
        fputc('\n', file);
    }
    if (fclose(file) != 0 || rename(fresh, path) != 0)
        perror(path);
}

int main(int count, char **values) {
    return count > 0 && SDL_getenv("TILTH_PROBE") ? run_program(values + 1, observe) : EXIT_USAGE;
}
