#include "choosing.h"
#include "commands.h"
#include "input.h"
#include "map/camera.h"
#include "screen/console.h"
#include "session/saves.h"

enum { NUDGE = 24 };

static void hold(SDL_Point *held, SDL_Point way, bool down) {
    held->x = down && way.x ? way.x : !down && way.x == held->x ? 0 : held->x;
    held->y = down && way.y ? way.y : !down && way.y == held->y ? 0 : held->y;
}

/* The arrows steer the avatar; with Shift, or without one, they pan. */
static void press_arrow(App *app, const SDL_KeyboardEvent *event) {
    SDL_Keycode key = event->keysym.sym;
    SDL_Point way = {(key == SDLK_RIGHT) - (key == SDLK_LEFT),
                     (key == SDLK_DOWN) - (key == SDLK_UP)};
    SDL_Point *steering = &app->steering, before = *steering;
    const char *action = app->session.avatar.steer;
    bool down = event->state == SDL_PRESSED, steers = *action && !(event->keysym.mod & KMOD_SHIFT);
    if (event->repeat || (!way.x && !way.y))
        return;
    if (!down || steers)
        hold(steering, way, down);
    if (!down || !steers)
        hold(&app->panning, way, down);
    if (down && !steers)
        camera_pan(app, way.x * NUDGE, way.y * NUDGE);
    if (!*action || (steering->x == before.x && steering->y == before.y))
        return;
    const char *refusal = session_act(
        &app->session, action, json_pack("{s:i, s:i}", "dx", steering->x, "dy", steering->y));
    if (refusal)
        session_notify(&app->session, "%s", refusal);
    else if (down && !app->session.running)
        session_notify(&app->session, "The game is paused; Space runs it");
    obey(app, (Command){FIT_MAP, 0});
}

static void press_letter(App *app, SDL_Keycode letter, const char *list, Verb verb) {
    const json_t *entries = declared(&app->session, list);
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (letter >= SDLK_a && letter <= SDLK_z &&
            *text_of(json_array_get(entries, i), "key") == letter &&
            session_offers(&app->session, json_array_get(entries, i)))
            obey(app, (Command){verb, (int)i});
}

typedef struct Binding {
    SDL_Keycode key;
    Command command;
} Binding;

/* These type nothing, so they work under the console too. */
static const Binding function_keys[] = {{SDLK_ESCAPE, {SELECT, 0}},
                                        {SDLK_F1, {SHOW_SHEET, HELP_SHEET}},
                                        {SDLK_F2, {RELOAD, 0}},
                                        {SDLK_F3, {SHOW_TAB, CHARTS_TAB}},
                                        {SDLK_F4, {SHOW_TAB, DATA_TAB}},
                                        {SDLK_F5, {SAVE, QUICK_SAVE}},
                                        {SDLK_F6, {SHOW_TAB, TIME_TAB}},
                                        {SDLK_F7, {LOAD, EARLIER_AUTOSAVE}},
                                        {SDLK_F8, {LOAD, AUTOSAVE}},
                                        {SDLK_F9, {LOAD, QUICK_SAVE}},
                                        {SDLK_F10, {SHOW_SHEET, MENU_SHEET}},
                                        {SDLK_F12, {TOGGLE_CONSOLE, 0}},
                                        {SDLK_BACKQUOTE, {TOGGLE_CONSOLE, 0}},
                                        {SDLK_UNKNOWN, {NOTHING, 0}}};

/* Letters are left to the mods. */
static const Binding playing_keys[] = {{SDLK_SPACE, {TOGGLE_RUNNING, 0}},
                                       {SDLK_PERIOD, {STEP, 0}},
                                       {SDLK_RETURN, {STEP, 0}},
                                       {SDLK_MINUS, {CHANGE_SPEED, -1}},
                                       {SDLK_KP_MINUS, {CHANGE_SPEED, -1}},
                                       {SDLK_PLUS, {CHANGE_SPEED, 1}},
                                       {SDLK_EQUALS, {CHANGE_SPEED, 1}},
                                       {SDLK_KP_PLUS, {CHANGE_SPEED, 1}},
                                       {SDLK_HOME, {FIT_MAP, 0}},
                                       {SDLK_PAGEUP, {ZOOM, 1}},
                                       {SDLK_PAGEDOWN, {ZOOM, -1}},
                                       {SDLK_BACKSPACE, {REWIND, 0}},
                                       {SDLK_SLASH, {SHOW_SHEET, HELP_SHEET}},
                                       {SDLK_UNKNOWN, {NOTHING, 0}}};

static bool press_bound(App *app, const Binding *binding, SDL_Keycode key) {
    while (binding->key != SDLK_UNKNOWN && binding->key != key)
        binding++;
    obey(app, binding->command);
    return binding->key != SDLK_UNKNOWN;
}

static void press_in_game(App *app, const SDL_KeyboardEvent *event) {
    SDL_Keysym key = event->keysym;
    if (key.mod & (KMOD_CTRL | KMOD_GUI) && key.sym == SDLK_z)
        obey(app, (Command){UNDO, 0});
    if (key.mod & (KMOD_CTRL | KMOD_GUI) && key.sym == SDLK_r)
        obey(app, (Command){RESTART, 0});
    if (key.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI))
        return;
    press_bound(app, playing_keys, key.sym);
    press_letter(app, key.sym, "tools", PICK_TOOL);
    press_letter(app, key.sym, "panels", TOGGLE_PANEL);
    if (key.sym == SDLK_TAB)
        obey(app, (Command){CYCLE_VIEW, key.mod & KMOD_SHIFT ? -1 : 1});
    if (key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_9)
        obey(app, (Command){PICK_CHOICE, (int)key.scancode - SDL_SCANCODE_1});
    press_arrow(app, event);
}

/* Holding such a key would switch something on and off, or save again and again. */
static bool acts_once(const App *app, SDL_Keycode key) {
    return (key >= SDLK_F1 && key <= SDLK_F12) || key == SDLK_BACKQUOTE ||
           (!app->console.open && (key == SDLK_SPACE || (key >= SDLK_a && key < SDLK_z)));
}

static bool has_latin_letters(void) {
    for (SDL_Keycode letter = SDLK_a; letter <= SDLK_z; letter++)
        if (SDL_GetScancodeFromKey(letter) != SDL_SCANCODE_UNKNOWN)
            return true;
    return false;
}

/* In a layout such as the Cyrillic or the Greek, a key stands for the Latin one in its place. */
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
    bool full = SDL_GetWindowFlags(app->window) & SDL_WINDOW_FULLSCREEN;
    app->shift = key.mod & KMOD_SHIFT;
    if (event->repeat && acts_once(app, key.sym))
        return;
    if (event->state == SDL_RELEASED)
        press_arrow(app, event);
    else if (key.sym == SDLK_F11)
        SDL_SetWindowFullscreen(app->window, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    else if (!app->session.begun)
        press_on_title(app, key);
    else if (!(key.mod & KMOD_ALT) && press_bound(app, function_keys, key.sym))
        return;
    else if (app->sheet == LEAVING_SHEET && key.sym == SDLK_RETURN)
        obey(app, (Command){SAVE_AND_LEAVE, 0});
    else if (app->sheet == NO_SHEET && app->console.open)
        console_press(app, key);
    else if (app->sheet == NO_SHEET)
        press_in_game(app, event);
}

void handle_text(App *app, const char *text) {
    if (!app->session.begun && app->title.focus)
        entry_type(app->title.focus, text);
    else if (app->console.open && app->sheet == NO_SHEET && SDL_strcmp(text, "`") != 0)
        entry_type(&app->console.entry, text);
}
