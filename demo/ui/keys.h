/* Which key runs which command: the demo's own, and those of the mods' tools and panels. The player
 * can change each. A key is named as "B", "F5" or "Ctrl+Z". */
#ifndef TILTH_DEMO_KEYS_H
#define TILTH_DEMO_KEYS_H

#include "session/preferences.h"
#include "ui/command.h"

enum { MAX_BINDINGS = 96, KEY_SIZE = 32 };

typedef struct Binding {
    char name[NAME_SIZE], label[64], key[KEY_SIZE];
    Command command;
} Binding;

typedef struct Keys {
    Binding bindings[MAX_BINDINGS];
    int count;
    const Binding *awaited; /* the one that takes the next key; or NULL */
} Keys;

/* Lists those that apply on the current map. */
void keys_update(Keys *keys, const Session *session, const Preferences *preferences);

void key_name(SDL_Keysym key, char name[KEY_SIZE]);

/* Empty if it has none. */
const char *key_for(const Keys *keys, Command command);

/* NO_COMMAND if it has none. */
Command command_for(const Keys *keys, const char *key);

/* Gives a key to the awaited binding, and that one's to any that had it. A key with a fixed use,
 * such as an arrow, leaves it waiting. */
void keys_rebind(Keys *keys, Preferences *preferences, SDL_Keysym key);

#endif
