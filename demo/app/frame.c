#include "app/frame.h"

#include "render/cursor.h"
#include "ui/alerts.h"
#include "ui/messages.h"
#include "ui/timeline.h"
#include "ui/toolbar.h"

enum { PAN_SPEED = 800 }; /* window units per second */

/* Microseconds per frame. Ticks and panels count against the blocks' budget. */
enum { BLOCK_BUDGET = 6000, MINIMAP_BUDGET = 300 };

/* `seconds` have passed since the last frame. */
static void update_game(App *app, double seconds) {
    Session *session = &app->session;
    app->view.clock += session_is_ticking(session) ? seconds : 0;
    session->tick_fraction = session_tick_fraction(session);
    session_refresh(session);
    if (session->just_ended || (app->dialog == ENDING_DIALOG && !session->ending))
        app->dialog = session->ending ? ENDING_DIALOG : NO_DIALOG;
    session->just_ended = false;
    /* After a look at some place, the view comes back once the avatar is sent on its way. */
    EntityPosition avatar;
    if (app->is_glancing && app->glanced_actions != session_history(session).actions &&
        session_locate(session, session->avatar.entity, &avatar) && (avatar.dx || avatar.dy))
        app->is_glancing = app->view.camera.manual = false;
    SDL_Rect bounds = session_map_bounds(session);
    app->has_selection = app->has_selection && SDL_PointInRect(&app->selected, &bounds);
    if (app->panning.x || app->panning.y) {
        camera_pan(&app->view.camera, app->panning.x * PAN_SPEED * seconds,
                   app->panning.y * PAN_SPEED * seconds);
        app->animating = true;
    }
}

/* Draws the bars and the side panel, and gives the rest of the window to the camera. */
static void draw_panels(App *app, const Scene *scene) {
    Ui *ui = &app->ui;
    Session *session = &app->session;
    SDL_Rect room = {0, 0, ui->size.x, ui->size.y};
    draw_status_bar(&app->status_bar, ui, session, &room);
    ToolbarState active = {tool_declaration(&app->tool, session), scene->overlay,
                           app->side_panel.open_panel};
    draw_toolbar(ui, session, active, &room);
    if (app->side_panel.tab == TIME_TAB)
        app->timeline_track = draw_timeline(ui, session, app->drag == ON_TIMELINE, &room);
    room.w -= SIDE_PANEL_WIDTH;
    camera_update(&app->view.camera, session, room);

    SDL_Point hovered;
    const SDL_Point *tile = app->has_selection ? &app->selected : hovered_tile(app, &hovered);
    Inspected inspected = {tile, app->has_selection,
                           tile && is_explored(scene->looks, session, *tile)};
    draw_side_panel(&app->side_panel, ui, session, &app->tool, scene->overlay, inspected,
                    (SDL_Rect){room.x + room.w, room.y + 1, SIDE_PANEL_WIDTH, room.h - 2});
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
                  "There is no map: these mods declare no scenario.");
        return;
    }
    Uint64 deadline =
        SDL_max(app->session.last_update, app->last_frame - BLOCK_BUDGET / 2) + BLOCK_BUDGET;
    bool has_tool = tool_declaration(&app->tool, &app->session);
    SDL_RenderSetClipRect(ui->renderer, &viewport);
    Camera copies[MAX_COPIES];
    MapStatus status = {0};
    for (int i = 0, count = camera_copies(scene->camera, copies); i < count; i++) {
        Scene copy = *scene;
        copy.camera = &copies[i];
        copy.is_repeat = i > 0;
        MapStatus own = map_view_draw(&app->view, &copy, has_tool, deadline);
        status.animated |= own.animated;
        status.incomplete |= own.incomplete;
        draw_marks(ui, &copy);
        draw_signs(ui, &copy);
        if (app->has_selection)
            draw_selection(&copy, app->selected);
        if (app->drag == NO_DRAG && cursor_area(app, &area))
            draw_cursor(&copy, &app->tool, area);
    }
    SDL_RenderSetClipRect(ui->renderer, NULL);
    status.incomplete |= !minimap_draw(&app->view.minimap, scene, microseconds() + MINIMAP_BUDGET);
    ui->needs_redraw |= status.incomplete;
    app->animating |= status.animated && session_is_ticking(&app->session);
}

static void draw_game(App *app) {
    Ui *ui = &app->ui;
    Session *session = &app->session;
    Scene scene = map_view_prepare(&app->view, ui->renderer, session);
    SDL_Point mouse = ui->mouse;
    SDL_Rect area;
    if (app->dialog != NO_DIALOG) /* nothing behind a dialog reacts to the mouse */
        ui->mouse = (SDL_Point){-1, -1};
    draw_panels(app, &scene);
    draw_map(app, &scene);
    draw_alarm(ui, session, scene.camera->viewport);
    draw_messages(ui, session, scene.camera->viewport, app->view.minimap.box.w);
    draw_console(&app->console, ui, session, scene.camera->viewport);
    if (tool_declaration(&app->tool, session) && cursor_area(app, &area) && ui->mouse.x >= 0)
        draw_preview_tooltip(ui, tool_preview(&app->tool, session, area), area);
    ui->mouse = mouse;
    if (app->dialog != NO_DIALOG)
        draw_dialog(ui, session, app->dialog);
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
    if (app->session.begun) {
        update_game(app, seconds);
        draw_game(app);
    } else {
        draw_title(&app->title, ui, &app->session);
    }
    /* If a button has appeared or gone under the mouse, the map's cursor was drawn wrongly. */
    const Button *button = hovered_button(ui);
    ui->needs_redraw |= app->over_button != (button != NULL);
    app->over_button = button != NULL;
    if (button && button->tooltip[0] && app->tooltip_due == 0 && app->drag == NO_DRAG &&
        !app->tool.dragging)
        draw_tooltip(ui, theme.text, button->tooltip);
}
