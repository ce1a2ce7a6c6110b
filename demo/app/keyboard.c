/* Key bindings, and the routing of keys to the title screen, the console or the game. */
#include "app/commands.h"
#include "app/input.h"
#include "app/title_input.h"
#include "session/saves.h"

enum { NUDGE = 24 }; /* window units that even the shortest tap of an arrow key pans */

/* A press sets its axis. A release clears it, unless the opposite key has taken over. */
static void track_direction(SDL_Point *current, SDL_Point direction, bool down) {
    current->x = down && direction.x                  ? direction.x
                 : !down && direction.x == current->x ? 0
                                                      : current->x;
    current->y = down && direction.y                  ? direction.y
                 : !down && direction.y == current->y ? 0
                                                      : current->y;
}

/* The arrows steer the avatar; with Shift, or without one, they pan. */
static void press_arrow(App *app, const SDL_KeyboardEvent *event) {
    SDL_Keycode key = event->keysym.sym;
    SDL_Point direction = {(key == SDLK_RIGHT) - (key == SDLK_LEFT),
                           (key == SDLK_DOWN) - (key == SDLK_UP)};
    SDL_Point *steering = &app->steering, before = *steering;
    const char *action = app->session.avatar.steer;
    bool down = event->state == SDL_PRESSED, steers = *action && !(event->keysym.mod & KMOD_SHIFT);
    if (event->repeat || (!direction.x && !direction.y))
        return;
    if (!down || steers)
        track_direction(steering, direction, down);
    if (!down || !steers)
        track_direction(&app->panning, direction, down);
    if (down && !steers)
        camera_pan(&app->view.camera, direction.x * NUDGE, direction.y * NUDGE);
    if (!*action || (steering->x == before.x && steering->y == before.y))
        return;
    json_t *arguments = json_pack("{s:i, s:i}", "dx", steering->x, "dy", steering->y);
    if (session_act_or_notify(&app->session, action, arguments) && down && !app->session.running)
        session_notify(&app->session, "The game is paused; Space runs it");
    run_command(app, (Command){RESET_CAMERA, 0});
}

static void run_mod_binding(App *app, SDL_Keycode letter, const char *list, CommandType type) {
    const json_t *entries = session_declared(&app->session, list);
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (letter >= SDLK_a && letter <= SDLK_z &&
            *get_string(json_array_get(entries, i), "key") == letter &&
            session_allows(&app->session, json_array_get(entries, i)))
            run_command(app, (Command){type, (int)i});
}

typedef struct Binding {
    SDL_Keycode key;
    Command command;
} Binding;

/* These also work while the console or a dialog is open. */
static const Binding function_keys[] = {{SDLK_ESCAPE, {DESELECT, 0}},
                                        {SDLK_F1, {SHOW_DIALOG, HELP_DIALOG}},
                                        {SDLK_F2, {RELOAD, 0}},
                                        {SDLK_F3, {SHOW_TAB, CHARTS_TAB}},
                                        {SDLK_F4, {SHOW_TAB, DATA_TAB}},
                                        {SDLK_F5, {SAVE, QUICK_SAVE}},
                                        {SDLK_F6, {SHOW_TAB, TIME_TAB}},
                                        {SDLK_F7, {LOAD, EARLIER_AUTOSAVE}},
                                        {SDLK_F8, {LOAD, AUTOSAVE}},
                                        {SDLK_F9, {LOAD, QUICK_SAVE}},
                                        {SDLK_F10, {SHOW_DIALOG, MENU_DIALOG}},
                                        {SDLK_F12, {TOGGLE_CONSOLE, 0}},
                                        {SDLK_BACKQUOTE, {TOGGLE_CONSOLE, 0}},
                                        {SDLK_UNKNOWN, {NO_COMMAND, 0}}};

/* Letters are left to the mods. */
static const Binding game_keys[] = {{SDLK_SPACE, {TOGGLE_RUNNING, 0}},
                                    {SDLK_PERIOD, {STEP, 0}},
                                    {SDLK_RETURN, {STEP, 0}},
                                    {SDLK_MINUS, {CHANGE_SPEED, -1}},
                                    {SDLK_KP_MINUS, {CHANGE_SPEED, -1}},
                                    {SDLK_PLUS, {CHANGE_SPEED, 1}},
                                    {SDLK_EQUALS, {CHANGE_SPEED, 1}},
                                    {SDLK_KP_PLUS, {CHANGE_SPEED, 1}},
                                    {SDLK_HOME, {RESET_CAMERA, 0}},
                                    {SDLK_PAGEUP, {ZOOM, 1}},
                                    {SDLK_PAGEDOWN, {ZOOM, -1}},
                                    {SDLK_BACKSPACE, {REWIND, 0}},
                                    {SDLK_SLASH, {SHOW_DIALOG, HELP_DIALOG}},
                                    {SDLK_UNKNOWN, {NO_COMMAND, 0}}};

static bool run_binding(App *app, const Binding *binding, SDL_Keycode key) {
    while (binding->key != SDLK_UNKNOWN && binding->key != key)
        binding++;
    run_command(app, binding->command);
    return binding->key != SDLK_UNKNOWN;
}

static void press_in_game(App *app, const SDL_KeyboardEvent *event) {
    SDL_Keysym key = event->keysym;
    if (key.mod & (KMOD_CTRL | KMOD_GUI) && key.sym == SDLK_z)
        run_command(app, (Command){UNDO, 0});
    if (key.mod & (KMOD_CTRL | KMOD_GUI) && key.sym == SDLK_r)
        run_command(app, (Command){RESTART, 0});
    if (key.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI))
        return;
    run_binding(app, game_keys, key.sym);
    run_mod_binding(app, key.sym, "tools", PICK_TOOL);
    run_mod_binding(app, key.sym, "panels", TOGGLE_PANEL);
    if (key.sym == SDLK_TAB)
        run_command(app, (Command){CYCLE_OVERLAY, key.mod & KMOD_SHIFT ? -1 : 1});
    if (key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_9)
        run_command(app, (Command){PICK_CHOICE, (int)key.scancode - SDL_SCANCODE_1});
    press_arrow(app, event);
}

/* Auto-repeat of these keys would toggle something back and forth, or save over and over. */
static bool ignores_repeat(const App *app, SDL_Keycode key) {
    return (key >= SDLK_F1 && key <= SDLK_F12) || key == SDLK_BACKQUOTE ||
           (!app->console.open && (key == SDLK_SPACE || (key >= SDLK_a && key < SDLK_z)));
}

static bool has_latin_letters(void) {
    for (SDL_Keycode letter = SDLK_a; letter <= SDLK_z; letter++)
        if (SDL_GetScancodeFromKey(letter) != SDL_SCANCODE_UNKNOWN)
            return true;
    return false;
}

/* In a layout with no Latin letters, such as Cyrillic or Greek, a key acts as the one in the same
 * position on a US keyboard. */
static SDL_Keycode latin_key(SDL_Keysym key) {
    bool is_letter = key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z;
    SDL_Keycode latin = is_letter ? SDLK_a + (SDL_Keycode)(key.scancode - SDL_SCANCODE_A)
                        : key.scancode == SDL_SCANCODE_GRAVE  ? SDLK_BACKQUOTE
                        : key.scancode == SDL_SCANCODE_PERIOD ? SDLK_PERIOD
                                                              : key.sym;
    return latin == key.sym || has_latin_letters() ? key.sym : latin;
}

void handle_key(App *app, const SDL_KeyboardEvent *given) {
    SDL_KeyboardEvent copy = *given, *event = &copy;
    copy.keysym.sym = latin_key(given->keysym);
    SDL_Keysym key = event->keysym;
    bool full = SDL_GetWindowFlags(app->ui.window) & SDL_WINDOW_FULLSCREEN;
    app->tool.straight = key.mod & KMOD_SHIFT;
    if (event->repeat && ignores_repeat(app, key.sym))
        return;
    if (event->state == SDL_RELEASED)
        press_arrow(app, event);
    else if (key.sym == SDLK_F11)
        SDL_SetWindowFullscreen(app->ui.window, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    else if (!app->session.begun)
        title_handle_key(&app->title, &app->session, key);
    else if (!(key.mod & KMOD_ALT) && run_binding(app, function_keys, key.sym))
        return;
    else if (app->dialog == SAVE_PROMPT_DIALOG && key.sym == SDLK_RETURN)
        run_command(app, (Command){SAVE_AND_LEAVE, 0});
    else if (app->dialog == NO_DIALOG && app->console.open)
        console_handle_key(&app->console, &app->session, selected_tile(app), key);
    else if (app->dialog == NO_DIALOG)
        press_in_game(app, event);
}

void handle_text(App *app, const char *text) {
    if (!app->session.begun && app->title.focus)
        text_field_insert(app->title.focus, text);
    else if (app->console.open && app->dialog == NO_DIALOG && SDL_strcmp(text, "`") != 0)
        text_field_insert(&app->console.input, text);
}
