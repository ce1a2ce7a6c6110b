#include "commands.h"

#include "choosing.h"
#include "map/camera.h"
#include "session/saves.h"

enum { REWIND_STEP = 20 };

static void show_tab(App *app, Tab tab) {
    app->tab = tab;
    app->side.offset = 0;
    session_profile(&app->session, tab == TIME_TAB);
}

/* The plain view comes before the first overlay. */
static void cycle_view(App *app, int step) {
    const json_t *overlays = declared(&app->session, "overlays");
    int position, views = (int)json_array_size(overlays) + 1;
    find_declared(app, "overlays", app->overlay, &position);
    position = (position + 1 + step + views) % views;
    SDL_strlcpy(app->overlay,
                position ? text_of(json_array_get(overlays, (size_t)position - 1), "name") : "",
                sizeof app->overlay);
    app->patches_outdated = true;
}

/* Picking the tool in hand again moves on to its next choice. */
static void pick_tool(App *app, int position) {
    const json_t *tool = json_array_get(declared(&app->session, "tools"), (size_t)position);
    int choices = (int)json_array_size(json_object_get(tool, "choices"));
    app->choice = tool == current_tool(app) && choices > 0 ? (app->choice + 1) % choices : 0;
    app->has_selection = false;
    app->panel[0] = 0;
    app->drag.what = NO_DRAG;
    SDL_strlcpy(app->tool, text_of(tool, "name"), sizeof app->tool);
}

static void toggle_panel(App *app, int position) {
    const char *name =
        text_of(json_array_get(declared(&app->session, "panels"), (size_t)position), "name");
    SDL_strlcpy(app->panel, SDL_strcmp(app->panel, name) == 0 ? "" : name, sizeof app->panel);
    show_tab(app, TILE_TAB);
}

static void press(App *app, const json_t *button) {
    Session *session = &app->session;
    json_t *arguments = json_object();
    json_object_update(arguments, json_object_get(button, "args"));
    session_gesture(session, true);
    const char *refusal = session_act(session, text_of(button, "action"), arguments);
    session_gesture(session, false);
    if (refusal)
        session_notify(session, "%s", refusal);
}

static void go_to(App *app, Place place) {
    app->session.visiting = place.map;
    app->session.revision++;
    session_look(&app->session);
    if (app->session.map != place.map)
        return;
    app->camera = (Camera){place.tile.x + 0.5, place.tile.y + 0.5,
                           SDL_max(app->camera.zoom, USUAL_ZOOM), true, place.map};
    app->selected = place.tile;
    app->has_selection = true;
}

static void leave(App *app) {
    if (app->destination == TO_DESKTOP)
        app->quit = true;
    else
        go_to_title(app, NULL);
}

static void obey_about_files(App *app, Command command) {
    Session *session = &app->session;
    app->sheet = NO_SHEET;
    if (command.verb == SAVE) {
        save_game(session, (Slot)command.amount);
    } else if (command.verb == LOAD) {
        app->has_selection = false;
        load_game(session, (Slot)command.amount);
    } else if (command.verb == RESTART) {
        app->has_selection = false;
        restart_game(session);
    } else if (command.verb == LEAVE) {
        app->destination = (Destination)command.amount;
        if (has_unsaved_play(session))
            app->sheet = LEAVING_SHEET;
        else
            leave(app);
    } else if (command.verb == LEAVE_UNSAVED || save_game(session, NEW_SAVE)) {
        leave(app);
    }
}

static void obey_about_time(App *app, Command command) {
    Session *session = &app->session;
    uint64_t now = session_tick(session);
    if (command.verb == TOGGLE_RUNNING) {
        session->running = !session->running;
    } else if (command.verb == STEP) {
        session->running = false;
        session_step(session);
    } else if (command.verb == CHANGE_SPEED) {
        session->speed = SDL_clamp(session->speed + command.amount, 0, SPEEDS - 1);
    } else if (command.verb == REWIND) {
        session_rewind(session, now - SDL_min(now, (uint64_t)REWIND_STEP));
    } else if (command.verb == SCRUB) {
        app->drag.what = ON_TIMELINE;
    } else {
        session_undo(session);
    }
}

static void obey_in_game(App *app, Command command) {
    Session *session = &app->session;
    const SDL_Rect *view = &app->map_box;
    switch (command.verb) {
    case SELECT:
        app->tool[0] = app->panel[0] = 0;
        app->has_selection = app->console.open = false;
        app->drag.what = NO_DRAG;
        app->sheet = NO_SHEET;
        break;
    case PICK_TOOL:
        pick_tool(app, command.amount);
        break;
    case PICK_CHOICE:
        if ((size_t)command.amount < json_array_size(json_object_get(current_tool(app), "choices")))
            app->choice = command.amount;
        break;
    case CYCLE_VIEW:
        cycle_view(app, command.amount);
        break;
    case FIT_MAP:
        app->camera.moved = false;
        session->visiting = 0;
        session->revision++;
        break;
    case ZOOM:
        camera_zoom(app, command.amount, (SDL_Point){view->x + view->w / 2, view->y + view->h / 2});
        break;
    case RELOAD:
        session_reload(session);
        break;
    case TOGGLE_PANEL:
        toggle_panel(app, command.amount);
        break;
    case TOGGLE_CONSOLE:
        app->console.open = !app->console.open;
        app->sheet = NO_SHEET;
        break;
    case PRESS:
        press(app, json_array_get(app->pressable, (size_t)command.amount));
        break;
    case SHOW_TAB:
        show_tab(app, (int)app->tab == command.amount ? TILE_TAB : (Tab)command.amount);
        break;
    case SHOW_SHEET:
        app->sheet = (int)app->sheet == command.amount ? NO_SHEET : (Sheet)command.amount;
        break;
    case GO_TO_GOAL:
        go_to(app, place_of(json_array_get(session->goals, (size_t)command.amount)));
        break;
    case GO_TO_NOTICE:
        go_to(app, session->notices[command.amount].place);
        break;
    case TOGGLE_RUNNING:
    case STEP:
    case CHANGE_SPEED:
    case REWIND:
    case SCRUB:
    case UNDO:
        obey_about_time(app, command);
        break;
    case SAVE:
    case LOAD:
    case RESTART:
    case LEAVE:
    case SAVE_AND_LEAVE:
    case LEAVE_UNSAVED:
        obey_about_files(app, command);
        break;
    default:
        break;
    }
}

void obey(App *app, Command command) {
    bool had_begun = app->session.begun;
    if (had_begun)
        obey_in_game(app, command);
    else
        obey_on_title(app, command);
    /* Events that are still waiting must not meet the buttons of a screen that has gone. */
    if (had_begun != app->session.begun)
        app->button_count = 0;
}
