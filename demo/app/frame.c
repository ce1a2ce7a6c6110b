#include "app/frame.h"

#include "render/cursor.h"
#include "ui/alerts.h"
#include "ui/legend.h"
#include "ui/messages.h"
#include "ui/status_bar.h"
#include "ui/timeline.h"
#include "ui/toolbar.h"

enum { PAN_SPEED = 800 }; /* window units per second */

/* In microseconds of a frame. Ticks that are about to end are worth a wait, since the next cannot
 * begin until these have been shown. */
enum { MINIMAP_BUDGET = 300, MAX_WAIT = 3000 };

/* `seconds` have passed since the last frame. */
static void update_game(App *app, double seconds) {
    Session *session = &app->session;
    app->view.clock += session_is_ticking(session) ? seconds : 0;
    session_collect(session, session->ticks.expected_end < app->last_frame + MAX_WAIT &&
                                     session->ticks.expected_end + MAX_WAIT > app->last_frame
                                 ? MAX_WAIT / 1000
                                 : 0);
    session->tick_fraction = session_tick_fraction(session);
    session_refresh(session);
    if (session->just_ended) {
        preferences_keep_score(&app->ui.preferences, session);
        session->running &= get_bool(session->ending, "won");
    }
    if (session->just_ended || (app->dialog == ENDING_DIALOG && !session->ending))
        app->dialog = session->ending ? ENDING_DIALOG : NO_DIALOG;
    session->just_ended = false;
    /* After a look at some place, the view comes back once the avatar is sent on its way. */
    if (app->is_glancing && app->glanced_actions != session_history(session).actions &&
        (session->avatar.step.x || session->avatar.step.y))
        app->is_glancing = app->view.camera.manual = app->has_selection = false;
    /* A tile that was selected on another map means nothing on this one. */
    app->has_selection &= app->view.camera.map == session->map || app->view.camera.map == 0;
    SDL_Rect bounds = session_map_bounds(session);
    app->has_selection = app->has_selection && SDL_PointInRect(&app->selected, &bounds);
    if (app->panning.x || app->panning.y) {
        camera_pan(&app->view.camera, app->panning.x * PAN_SPEED * seconds,
                   app->panning.y * PAN_SPEED * seconds);
        app->animating = true;
    }
}

/* Draws the bars and the side panel, and gives the rest of the window to the camera. */
static void draw_panels(App *app) {
    Ui *ui = &app->ui;
    Session *session = &app->session;
    SDL_Rect room = {0, 0, ui->size.x, ui->size.y};
    draw_status_bar(ui, session, &room);
    draw_controls(ui, session, &app->tool, map_view_overlay(&app->view, session), &room);
    if (app->side_panel.tab == TIME_TAB)
        app->timeline_track = draw_timeline(ui, session, app->drag == ON_TIMELINE, &room);
    draw_tools(ui, session, &app->tool, app->side_panel.open_panel, &room);
    room.w -= SIDE_PANEL_WIDTH;
    camera_update(&app->view.camera, session, room);

    SDL_Point hovered;
    const SDL_Point *tile = app->has_selection ? &app->selected : hovered_tile(app, &hovered);
    draw_side_panel(&app->side_panel, ui, session, &app->tool,
                    (Inspected){tile, app->has_selection},
                    (SDL_Rect){room.x + room.w, room.y, SIDE_PANEL_WIDTH, room.h});
}

static bool cursor_area(const App *app, SDL_Rect *area) {
    SDL_Point tile;
    return tool_area(&app->tool, &app->session, hovered_tile(app, &tile), area);
}

static void draw_map(App *app, const Scene *scene) {
    Ui *ui = &app->ui;
    SDL_Rect viewport = scene->camera->viewport, tiles = camera_visible_tiles(scene->camera), area;
    if (SDL_RectEmpty(&tiles)) {
        font_draw(ui->font, viewport.x + PADDING, viewport.y + PADDING, theme.faint,
                  "There is no map: no scenario made one, or all were removed.");
        return;
    }
    const MapStatus status =
        map_view_draw(&app->view, scene, tool_declaration(&app->tool, &app->session));
    SDL_RenderSetClipRect(ui->renderer, &viewport);
    Camera copies[MAX_COPIES];
    for (int i = 0, count = camera_copies(scene->camera, copies); i < count; i++) {
        Scene copy = *scene;
        copy.camera = &copies[i];
        draw_marks(ui, &copy);
        draw_signs(ui, &copy);
        if (app->has_selection)
            draw_selection(&copy, app->selected);
        if (app->drag == NO_DRAG && cursor_area(app, &area))
            draw_cursor(&copy, &app->tool, area);
    }
    SDL_RenderSetClipRect(ui->renderer, NULL);
    ui->needs_redraw |= !minimap_draw(&app->view.minimap, scene, microseconds() + MINIMAP_BUDGET) ||
                        status.incomplete;
    app->animating |= status.animated && session_is_ticking(&app->session);
}

/* While the camera has left the avatar. */
static void draw_way_back(App *app, SDL_Rect viewport) {
    enum { WIDTH = 240 };
    if (app->session.visited_map || (app->session.avatar.entity && app->view.camera.manual))
        draw_button(&app->ui, viewport.x + viewport.w - WIDTH - PADDING, viewport.y + PADDING,
                    (ButtonOptions){"Bring the view back", .width = WIDTH},
                    (Command){RESET_CAMERA, 0});
}

static void draw_game(App *app) {
    Ui *ui = &app->ui;
    Session *session = &app->session;
    const Scene scene = {ui->renderer, &ui->icons, &app->view.camera, session};
    const json_t *overlay = map_view_overlay(&app->view, session);
    SDL_Rect area;
    draw_panels(app);
    draw_map(app, &scene);
    if (overlay)
        draw_legend(ui, overlay, scene.camera->viewport);
    draw_way_back(app, scene.camera->viewport);
    draw_alarm(ui, session, scene.camera->viewport);
    draw_messages(ui, session, scene.camera->viewport, app->view.minimap.box.w);
    draw_console(&app->console, ui, session, scene.camera->viewport);
    if (tool_declaration(&app->tool, session) && !app->tool.has_just_acted &&
        cursor_area(app, &area) && ui->mouse.x >= 0)
        draw_preview_tooltip(ui, tool_preview(&app->tool, session, area), area);
}

void draw_frame(App *app) {
    Ui *ui = &app->ui;
    Uint64 now = microseconds();
    double seconds = (double)SDL_min(now - app->last_frame, (Uint64)SECOND / 20) / SECOND;
    ui_prepare(ui);
    app->last_frame = now;
    ui->button_count = 0;
    app->animating = ui->needs_redraw = false;
    fill_rect(ui->renderer, (SDL_Rect){0, 0, ui->size.x, ui->size.y}, theme.backdrop);
    if (app->session.begun)
        update_game(app, seconds);
    icons_prepare(&ui->icons, ui->renderer, &app->session, ui->scale);
    keys_update(&ui->keys, &app->session, &ui->preferences);
    const SDL_Point mouse = ui->mouse;
    if (app->dialog != NO_DIALOG) /* nothing behind a dialog reacts to the mouse */
        ui->mouse = (SDL_Point){-1, -1};
    if (app->session.begun)
        draw_game(app);
    else
        draw_title(&app->title, ui, &app->session);
    ui->mouse = mouse;
    if (app->dialog != NO_DIALOG)
        draw_dialog(ui, &app->session, app->dialog);
    /* If a button has appeared or gone under the mouse, the map's cursor was drawn wrongly. */
    const Button *button = hovered_button(ui);
    ui->needs_redraw |= app->over_button != (button != NULL);
    app->over_button = button != NULL;
    if (button && button->tooltip[0] && app->tooltip_due == 0 && app->drag == NO_DRAG &&
        !app->tool.dragging)
        draw_tooltip(ui, theme.text, button->tooltip);
}
