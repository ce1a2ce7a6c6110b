#include "ui/keys.h"

#include "session/saves.h"

/* `also` works as well, unless it has been given to something else. */
static const struct {
    const char *name, *label, *key, *also;
    Command command;
} own[] = {{"run", "Run or pause", "Space", "", {TOGGLE_RUNNING, 0}},
           {"step", "Take one tick", ".", "Return", {STEP, 0}},
           {"slower", "Slower", "-", "Keypad -", {CHANGE_SPEED, -1}},
           {"faster", "Faster", "+", "Keypad +", {CHANGE_SPEED, 1}},
           {"undo", "Undo", "Ctrl+Z", "", {UNDO, 0}},
           {"rewind", "Rewind 20 ticks", "Backspace", "", {REWIND, 0}},
           {"overlay", "Next overlay", "Tab", "", {CYCLE_OVERLAY, 1}},
           {"zoom_in", "Zoom in", "PageUp", "", {ZOOM, 1}},
           {"zoom_out", "Zoom out", "PageDown", "", {ZOOM, -1}},
           {"home", "Bring the view back", "Home", "", {RESET_CAMERA, 0}},
           {"restart", "Start again", "Ctrl+R", "", {RESTART, 0}},
           {"keys", "Keys", "F1", "/", {SHOW_DIALOG, HELP_DIALOG}},
           {"reload", "Reload the mods", "F2", "", {RELOAD, 0}},
           {"charts", "Charts", "F3", "", {SHOW_TAB, CHARTS_TAB}},
           {"data", "Data", "F4", "", {SHOW_TAB, DATA_TAB}},
           {"save", "Quick save", "F5", "", {SAVE, QUICK_SAVE}},
           {"time", "Time", "F6", "", {SHOW_TAB, TIME_TAB}},
           {"load_earlier", "Load the earlier autosave", "F7", "", {LOAD, EARLIER_AUTOSAVE}},
           {"load_autosave", "Load the autosave", "F8", "", {LOAD, AUTOSAVE}},
           {"load", "Load the quick save", "F9", "", {LOAD, QUICK_SAVE}},
           {"menu", "Menu", "F10", "", {SHOW_DIALOG, MENU_DIALOG}},
           {"full_screen", "Full screen", "F11", "", {RAISE_OPTION, FULL_SCREEN_OPTION}},
           {"console", "Lua console", "F12", "`", {TOGGLE_CONSOLE, 0}}};

static void add(Keys *keys, const Preferences *preferences, const char *name, const char *label,
                const char *key, Command command) {
    const char *chosen =
        json_string_value(json_object_get(json_object_get(preferences->values, "keys"), name));
    if (keys->count == MAX_BINDINGS)
        return;
    Binding *binding = &keys->bindings[keys->count++];
    SDL_strlcpy(binding->name, name, sizeof binding->name);
    SDL_utf8strlcpy(binding->label, label, sizeof binding->label);
    SDL_utf8strlcpy(binding->key, chosen ? chosen : key, sizeof binding->key);
    binding->command = command;
}

static void add_declared(Keys *keys, const Session *session, const Preferences *preferences,
                         const char *list, CommandType type) {
    const json_t *entry;
    size_t index;
    json_array_foreach (session->begun ? session_declared(session, list) : NULL, index, entry) {
        const char key[] = {(char)SDL_toupper(*get_string(entry, "key")), 0};
        if (session_allows(session, entry) && (type == PICK_TOOL || json_object_get(entry, "key")))
            add(keys, preferences, get_string(entry, "name"), get_string(entry, "label"), key,
                (Command){type, (int)index});
    }
}

void keys_update(Keys *keys, const Session *session, const Preferences *preferences) {
    keys->count = 0;
    for (size_t i = 0; i < SDL_arraysize(own); i++)
        add(keys, preferences, own[i].name, own[i].label, own[i].key, own[i].command);
    add_declared(keys, session, preferences, "tools", PICK_TOOL);
    add_declared(keys, session, preferences, "panels", TOGGLE_PANEL);
}

/* On many keyboards the plus sign is a shifted equals sign. */
void key_name(SDL_Keysym key, char name[KEY_SIZE]) {
    SDL_snprintf(name, KEY_SIZE, "%s%s%s", key.mod & (KMOD_CTRL | KMOD_GUI) ? "Ctrl+" : "",
                 key.mod & KMOD_LALT ? "Alt+" : "",
                 SDL_GetKeyName(key.sym == SDLK_EQUALS ? SDLK_PLUS : key.sym));
}

const char *key_for(const Keys *keys, Command command) {
    for (const Binding *binding = keys->bindings; binding < keys->bindings + keys->count; binding++)
        if (binding->command.type == command.type && binding->command.argument == command.argument)
            return binding->key;
    return "";
}

Command command_for(const Keys *keys, const char *key) {
    for (int i = 0; *key && i < keys->count; i++)
        if (SDL_strcmp(keys->bindings[i].key, key) == 0)
            return keys->bindings[i].command;
    for (size_t i = 0; *key && i < SDL_arraysize(own); i++)
        if (SDL_strcmp(own[i].also, key) == 0)
            return own[i].command;
    return (Command){NO_COMMAND, 0};
}

void keys_rebind(Keys *keys, Preferences *preferences, SDL_Keysym key) {
    const SDL_Scancode code = key.scancode;
    char name[KEY_SIZE];
    key_name(key, name);
    if ((code >= SDL_SCANCODE_1 && code <= SDL_SCANCODE_0) ||
        (code >= SDL_SCANCODE_RIGHT && code <= SDL_SCANCODE_UP) ||
        (code >= SDL_SCANCODE_LCTRL && code <= SDL_SCANCODE_RGUI) || !*SDL_GetKeyName(key.sym))
        return;
    for (const Binding *other = keys->bindings;
         key.sym != SDLK_ESCAPE && other < keys->bindings + keys->count; other++)
        if (other == keys->awaited || SDL_strcmp(other->key, name) == 0)
            preferences_keep(preferences, "keys", other->name,
                             json_string(other == keys->awaited ? name : keys->awaited->key));
    keys->awaited = NULL;
}
