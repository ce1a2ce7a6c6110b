#include "app/commands.h"

#include "app/title_input.h"
#include "session/saves.h"
#include "ui/alerts.h"

enum { REWIND_STEP = 20 };

static void show_tab(App *app, Tab tab) {
    app->side_panel.tab = tab;
    app->side_panel.tab_scroll.offset = 0;
    session_profile(&app->session, tab == TIME_TAB);
}

static void pick_overlay(App *app, int position) {
    const json_t *overlay =
        json_array_get(session_declared(&app->session, "overlays"), (size_t)position);
    SDL_strlcpy(app->view.overlay, get_string(overlay, "name"), sizeof app->view.overlay);
    app->dialog = NO_DIALOG;
}

/* The cycle includes having no overlay, before the first one. */
static void cycle_overlay(App *app, int step) {
    const json_t *overlays = session_declared(&app->session, "overlays");
    int position, count = (int)json_array_size(overlays) + 1;
    find_named(overlays, app->view.overlay, &position);
    pick_overlay(app, (position + 1 + step + count) % count - 1);
}

/* Picking the active tool again steps to its next choice. */
static void pick_tool(App *app, int position) {
    const json_t *tool = json_array_get(session_declared(&app->session, "tools"), (size_t)position);
    int choices = (int)json_array_size(json_object_get(tool, "choices"));
    app->tool.choice = tool == tool_declaration(&app->tool, &app->session) && choices > 0
                           ? (app->tool.choice + 1) % choices
                           : 0;
    app->has_selection = app->tool.has_just_acted = false;
    app->side_panel.open_panel[0] = 0;
    end_drag(app);
    SDL_strlcpy(app->tool.name, get_string(tool, "name"), sizeof app->tool.name);
}

static void toggle_panel(App *app, int position) {
    const char *name = get_string(
        json_array_get(session_declared(&app->session, "panels"), (size_t)position), "name");
    SDL_strlcpy(app->side_panel.open_panel,
                SDL_strcmp(app->side_panel.open_panel, name) == 0 ? "" : name,
                sizeof app->side_panel.open_panel);
    show_tab(app, TILE_TAB);
}

static void press_mod_button(Session *session, const json_t *button) {
    json_t *arguments = json_object();
    json_object_update(arguments, json_object_get(button, "args"));
    session_undo_group(session, true);
    session_act_or_notify(session, get_string(button, "action"), arguments);
    session_undo_group(session, false);
}

static void go_to(App *app, Location location) {
    if (!location.map)
        return;
    session_wait(&app->session);
    app->session.visited_map = location.map;
    app->session.revision++;
    session_refresh(&app->session);
    if (app->session.map != location.map)
        return;
    camera_look_at(&app->view.camera, &app->session, location.tile.x + 0.5, location.tile.y + 0.5,
                   SDL_max(app->view.camera.zoom, DEFAULT_ZOOM));
    app->selected = location.tile;
    app->has_selection = app->is_glancing = true;
    app->glanced_actions = session_history(&app->session).actions;
}

static void leave(App *app) {
    if (app->destination == TO_DESKTOP)
        app->quit = true;
    else
        go_to_title(app, NULL);
}

static void run_file_command(App *app, Command command) {
    Session *session = &app->session;
    app->dialog = NO_DIALOG;
    if (command.type == SAVE) {
        save_game(session, (Slot)command.argument);
    } else if (command.type == LOAD) {
        app->has_selection = false;
        load_game(session, (Slot)command.argument);
    } else if (command.type == RESTART) {
        app->has_selection = false;
        start_game(session, get_string(session->declarations, "scenario"));
    } else if (command.type == START_NEXT) {
        reset_view(app);
        start_game(session, get_string(session_scenario(session), "next"));
        session->running = true;
        session->speed = NORMAL_SPEED;
    } else if (command.type == LEAVE) {
        app->destination = (Destination)command.argument;
        if (has_unsaved_play(session))
            app->dialog = SAVE_PROMPT_DIALOG;
        else
            leave(app);
    } else if (command.type == LEAVE_UNSAVED || save_game(session, NEW_SAVE)) {
        leave(app);
    }
}

static void run_time_command(App *app, Command command) {
    Session *session = &app->session;
    uint64_t now = session_tick(session);
    if (command.type == TOGGLE_RUNNING) {
        session->running = !session->running;
    } else if (command.type == STEP) {
        session->running = false;
        session_step(session);
    } else if (command.type == CHANGE_SPEED) {
        session->speed = SDL_clamp(session->speed + command.argument, 0, SPEED_COUNT - 1);
    } else if (command.type == REWIND) {
        session_rewind(session, now - SDL_min(now, (uint64_t)REWIND_STEP));
    } else if (command.type == GO_BACK) {
        session_rewind(session, (uint64_t)get_number(session->ending, "back_to"));
    } else if (command.type == DRAG_TIMELINE) {
        app->drag = ON_TIMELINE;
    } else {
        session_undo(session);
    }
}

static void run_game_command(App *app, Command command) {
    Session *session = &app->session;
    switch (command.type) {
    case DESELECT:
        app->tool.name[0] = app->side_panel.open_panel[0] = 0;
        app->has_selection = app->console.open = false;
        end_drag(app);
        app->dialog = NO_DIALOG;
        break;
    case PICK_TOOL:
        pick_tool(app, command.argument);
        break;
    case PICK_CHOICE:
        if ((size_t)command.argument < json_array_size(json_object_get(
                                           tool_declaration(&app->tool, &app->session), "choices")))
            app->tool.choice = command.argument;
        break;
    case CYCLE_OVERLAY:
        cycle_overlay(app, command.argument);
        break;
    case PICK_OVERLAY:
        pick_overlay(app, command.argument);
        break;
    case RESET_CAMERA:
        app->has_selection &= !app->is_glancing;
        app->view.camera.manual = app->is_glancing = false;
        session->visited_map = 0;
        session->revision++;
        break;
    case ZOOM:
        camera_zoom(&app->view.camera, &app->session, command.argument,
                    camera_center(&app->view.camera));
        break;
    case RELOAD:
        session_reload(session);
        break;
    case TOGGLE_PANEL:
        toggle_panel(app, command.argument);
        break;
    case TOGGLE_CONSOLE:
        app->console.open = !app->console.open;
        app->dialog = NO_DIALOG;
        break;
    case PRESS_MOD_BUTTON:
        press_mod_button(session,
                         json_array_get(app->side_panel.mod_buttons, (size_t)command.argument));
        break;
    case SHOW_TAB:
        show_tab(app,
                 (int)app->side_panel.tab == command.argument ? TILE_TAB : (Tab)command.argument);
        break;
    case GO_TO_GOAL:
        go_to(app, location_from_json(json_array_get(session->goals, (size_t)command.argument)));
        break;
    case GO_TO_NOTICE:
        go_to(app, session->notices[command.argument].location);
        break;
    case GO_TO_MESSAGE:
        go_to(app, location_from_json(json_array_get(session->messages, (size_t)command.argument)));
        break;
    case GO_TO_ALERT:
        go_to(app, locate_alert(session, json_array_get(session->alerts, (size_t)command.argument),
                                app->has_selection ? app->selected : (SDL_Point){-1, -1}));
        break;
    case TOGGLE_RUNNING:
    case STEP:
    case CHANGE_SPEED:
    case REWIND:
    case GO_BACK:
    case DRAG_TIMELINE:
    case UNDO:
        run_time_command(app, command);
        break;
    case SAVE:
    case LOAD:
    case RESTART:
    case START_NEXT:
    case LEAVE:
    case SAVE_AND_LEAVE:
    case LEAVE_UNSAVED:
        run_file_command(app, command);
        break;
    default:
        break;
    }
}

static void change_option(App *app, Option option, int step) {
    option_step(&app->ui.preferences, &app->session, option, step);
    apply_options(app);
    if (option == LANGUAGE_OPTION && !app->session.begun)
        catalog_refresh(&app->title.catalog, &app->session);
    if (option == VOLUME_OPTION)
        session_cue(&app->session, "message");
}

void run_command(App *app, Command command) {
    bool had_begun = app->session.begun;
    app->ui.keys.awaited = command.type == REBIND && command.argument >= 0
                               ? &app->ui.keys.bindings[command.argument]
                               : NULL;
    if (command.type == SHOW_DIALOG)
        app->dialog = (int)app->dialog == command.argument ? NO_DIALOG : (Dialog)command.argument;
    else if (command.type == RAISE_OPTION || command.type == LOWER_OPTION)
        change_option(app, (Option)command.argument, command.type == RAISE_OPTION ? 1 : -1);
    else if (command.type == REBIND && command.argument < 0)
        preferences_keep(&app->ui.preferences, NULL, "keys", json_object());
    else if (had_begun)
        run_game_command(app, command);
    else
        title_run_command(&app->title, &app->session, command);
    if (!had_begun && command.type == LEAVE)
        app->quit = true;
    /* Queued clicks must not hit the buttons of the screen that has just closed. */
    if (had_begun != app->session.begun)
        app->ui.button_count = 0;
}
