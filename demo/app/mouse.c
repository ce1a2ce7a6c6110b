/* Clicks, drags and the wheel. */
#include "app/commands.h"
#include "app/input.h"
#include "ui/timeline.h"

/* A press that moves farther than DRAG_THRESHOLD is a drag, not a click. */
enum { WHEEL_STEP = 48, DRAG_THRESHOLD = 5, TOOLTIP_DELAY = SECOND / 3 };

static void move_to(App *app, int x, int y) {
    int width = app->ui.size.x;
    SDL_GetWindowSize(app->ui.window, &width, NULL);
    double units = (double)app->ui.size.x / SDL_max(width, 1);
    const Button *before = hovered_button(&app->ui);
    app->ui.mouse = (SDL_Point){(int)SDL_floor(x * units), (int)SDL_floor(y * units)};
    app->over_button = hovered_button(&app->ui) != NULL;
    if (hovered_button(&app->ui) != before)
        app->tooltip_due = microseconds() + TOOLTIP_DELAY;
}

static bool jump_by_minimap(App *app) {
    SDL_Point tile;
    if (!minimap_tile_at(&app->view.minimap, app->ui.mouse, &tile))
        return false;
    camera_look_at(&app->view.camera, &app->session, tile.x, tile.y, app->view.camera.zoom);
    return true;
}

static void press(App *app) {
    const Button *button = hovered_button(&app->ui);
    SDL_Point tile;
    end_drag(app);
    if (button) {
        app->tooltip_due = UINT64_MAX; /* none until the mouse is on another button */
        run_command(app, button->command);
    } else if (!app->session.begun) {
        return;
    } else if (jump_by_minimap(app)) {
        app->drag = ON_MINIMAP;
    } else if (tool_declaration(&app->tool, &app->session) && hovered_tile(app, &tile)) {
        tool_press(&app->tool, &app->session, tile);
    } else if (SDL_PointInRect(&app->ui.mouse, &app->view.camera.viewport)) {
        app->drag = ON_MAP;
    }
}

static void move(App *app, const SDL_MouseMotionEvent *motion) {
    SDL_Point from = app->ui.mouse;
    move_to(app, motion->x, motion->y);
    SDL_Point delta = {app->ui.mouse.x - from.x, app->ui.mouse.y - from.y};
    app->drag_distance += SDL_abs(delta.x) + SDL_abs(delta.y);
    if (!app->session.begun || from.x < 0 || app->view.camera.zoom == 0)
        return;
    const SDL_Point tile = camera_nearest_tile(&app->view.camera, app->ui.mouse);
    app->tool.has_just_acted &= tile.x == app->tool.last.x && tile.y == app->tool.last.y;
    if (motion->state & (SDL_BUTTON_RMASK | SDL_BUTTON_MMASK) ||
        (app->drag == ON_MAP && app->drag_distance > DRAG_THRESHOLD))
        camera_pan(&app->view.camera, -delta.x, -delta.y);
    else if (app->drag == ON_MINIMAP)
        jump_by_minimap(app);
    else if (app->tool.dragging && tool_declaration(&app->tool, &app->session))
        tool_move(&app->tool, &app->session, tile);
}

static void release(App *app) {
    if (app->tool.dragging && tool_declaration(&app->tool, &app->session)) {
        tool_release(&app->tool, &app->session);
    } else if (app->drag == ON_MAP && app->drag_distance <= DRAG_THRESHOLD) {
        app->has_selection = hovered_tile(app, &app->selected) != NULL;
        if (app->side_panel.tab == GOALS_TAB || app->side_panel.tab == CHARTS_TAB)
            run_command(app, (Command){SHOW_TAB, TILE_TAB});
    } else if (app->drag == ON_TIMELINE) {
        uint64_t tick = timeline_tick(&app->session, app->timeline_track, app->ui.mouse.x);
        if (tick < session_tick(&app->session))
            session_rewind(&app->session, tick);
    }
    end_drag(app);
}

static void turn_wheel(App *app, int steps) {
    bool begun = app->session.begun;
    Scroll *in_game[] = {&app->side_panel.tab_scroll, &app->console.scroll, NULL},
           *on_title[] = {&app->title.list, &app->title.details, NULL};
    for (Scroll **scroll = begun ? in_game : on_title; *scroll; scroll++) {
        if (SDL_PointInRect(&app->ui.mouse, &(*scroll)->box)) {
            (*scroll)->offset -= steps * WHEEL_STEP;
            return;
        }
    }
    if (begun && app->dialog == NO_DIALOG)
        camera_zoom(&app->view.camera, &app->session, steps, app->ui.mouse);
}

void handle_mouse(App *app, const SDL_Event *event) {
    if (event->type == SDL_MOUSEMOTION) {
        move(app, &event->motion);
    } else if (event->type == SDL_MOUSEWHEEL) {
        turn_wheel(app, event->wheel.y);
    } else if (event->button.button == SDL_BUTTON_LEFT) {
        move_to(app, event->button.x, event->button.y);
        (event->type == SDL_MOUSEBUTTONDOWN ? press : release)(app);
    }
}
