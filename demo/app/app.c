#include "app/app.h"

#include "app/title_input.h"

void app_close_display(App *app) {
    json_decref(app->title.pictured);
    json_decref(app->side_panel.mod_buttons);
    json_decref(app->console.history);
    tool_close(&app->tool);
    sound_close(&app->sound);
    ui_close(&app->ui);
}

void apply_options(App *app) {
    Ui *ui = &app->ui;
    const bool is_full = option_number(&ui->preferences, FULL_SCREEN_OPTION) > 0;
    int width = 0;
    app->session.autosave_interval =
        (Uint64)(option_number(&ui->preferences, AUTOSAVE_OPTION) * SECOND);
    app->session.next_autosave = microseconds() + app->session.autosave_interval;
    SDL_strlcpy(app->language, get_string(ui->preferences.values, "language"),
                sizeof app->language);
    if (!ui->window)
        return;
    if (is_full != ((SDL_GetWindowFlags(ui->window) & SDL_WINDOW_FULLSCREEN) != 0))
        SDL_SetWindowFullscreen(ui->window, is_full ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    ui_prepare(ui);
    SDL_GetWindowSize(ui->window, &width, NULL);
    SDL_SetWindowMinimumSize(ui->window, MIN_WINDOW_WIDTH * width / ui->size.x,
                             MIN_WINDOW_HEIGHT * width / ui->size.x);
}

void reset_view(App *app) {
    app->tool.name[0] = app->view.overlay[0] = app->side_panel.open_panel[0] = 0;
    app->has_selection = app->console.open = false;
    app->side_panel.tab = TILE_TAB;
    app->side_panel.tab_scroll = (Scroll){0};
    app->dialog = NO_DIALOG;
    app->view.camera = (Camera){0};
    app->steering = app->panning = (SDL_Point){0};
    end_drag(app);
}

void go_to_title(App *app, const char *problem) {
    reset_view(app);
    title_open(&app->title, &app->session, problem);
}

void end_drag(App *app) {
    app->drag = NO_DRAG;
    app->drag_distance = 0;
    app->tool.dragging = false;
}

const SDL_Point *selected_tile(const App *app) {
    return app->has_selection ? &app->selected : NULL;
}

const SDL_Point *hovered_tile(const App *app, SDL_Point *tile) {
    bool on_map = camera_pick(&app->view.camera, app->ui.mouse, tile),
         covered = app->over_button || SDL_PointInRect(&app->ui.mouse, &app->view.minimap.box);
    return on_map && !covered ? tile : NULL;
}
