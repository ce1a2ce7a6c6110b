/* Routes keys to the title screen, the console or the game. */
#include "app/commands.h"
#include "app/input.h"
#include "app/title_input.h"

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

static void press_in_game(App *app, const SDL_KeyboardEvent *event, Command command) {
    const SDL_Keysym key = event->keysym;
    command.argument =
        command.type == CYCLE_OVERLAY && key.mod & KMOD_SHIFT ? -1 : command.argument;
    run_command(app, command);
    if (key.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI))
        return;
    if (key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_0)
        run_command(app, (Command){PICK_CHOICE, (int)key.scancode - SDL_SCANCODE_1});
    press_arrow(app, event);
}

/* Auto-repeat of any other would toggle something back and forth, or save over and over. */
static bool can_repeat(CommandType type) {
    return type == NO_COMMAND || type == STEP || type == CHANGE_SPEED || type == ZOOM ||
           type == REWIND || type == UNDO;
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
    char name[KEY_SIZE];
    key_name(key, name);
    keys_update(&app->ui.keys, &app->session, &app->ui.preferences);
    const Command command = command_for(&app->ui.keys, name);
    /* These also work while text is typed, or a dialog is open. */
    const bool is_global = (key.sym >= SDLK_F1 && key.sym <= SDLK_F12) || key.sym == SDLK_BACKQUOTE;
    const bool is_typing = app->session.begun ? app->console.open : app->title.focus != NULL;
    app->tool.straight = key.mod & KMOD_SHIFT;
    if (event->repeat && (is_global || !is_typing) && !can_repeat(command.type))
        return;
    if (event->state == SDL_RELEASED)
        press_arrow(app, event);
    else if (app->ui.keys.awaited)
        keys_rebind(&app->ui.keys, &app->ui.preferences, key);
    else if (key.sym == SDLK_ESCAPE && (app->session.begun || app->dialog != NO_DIALOG))
        run_command(app, (Command){app->session.begun ? DESELECT : SHOW_DIALOG, NO_DIALOG});
    else if (is_global && (app->session.begun || command.type == RAISE_OPTION))
        run_command(app, command);
    else if (app->dialog == SAVE_PROMPT_DIALOG && key.sym == SDLK_RETURN)
        run_command(app, (Command){SAVE_AND_LEAVE, 0});
    else if (app->dialog == ENDING_DIALOG && command.type == RESTART)
        run_command(app, (Command){RESTART, 0});
    else if (app->dialog == NO_DIALOG && !app->session.begun)
        title_handle_key(&app->title, &app->session, key);
    else if (app->dialog == NO_DIALOG && is_typing)
        console_handle_key(&app->console, &app->session, selected_tile(app), key);
    else if (app->dialog == NO_DIALOG)
        press_in_game(app, event, command);
}

void handle_text(App *app, const char *text) {
    if (!app->session.begun && app->title.focus)
        text_field_insert(app->title.focus, text);
    else if (app->console.open && app->dialog == NO_DIALOG && SDL_strcmp(text, "`") != 0)
        text_field_insert(&app->console.input, text);
}
