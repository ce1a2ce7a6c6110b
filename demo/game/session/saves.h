/* The player's saves, in the user's data folder. */
#ifndef TILTH_DEMO_SAVES_H
#define TILTH_DEMO_SAVES_H

#include "session/session.h"

enum { PATH_SIZE = 4096 };

/* A NEW_SAVE takes no other's place. */
typedef enum Slot { QUICK_SAVE, AUTOSAVE, EARLIER_AUTOSAVE, NEW_SAVE } Slot;

/* Of something in the user's data folder. False if there is no such folder. */
bool find_user_path(const char *name, const char *ending, char path[PATH_SIZE]);

/* Each tells the player how it went. */
bool save_game(Session *session, Slot slot);
void load_game(Session *session, Slot slot);

/* Saves if the game has changed, and it is time or the game is ending. */
void autosave(Session *session, bool ending);

/* Whether leaving now would lose something that the player did. */
/* Begins the same scenario with the same seed. What has been played is saved first. */
void restart_game(Session *session);

bool has_unsaved_play(const Session *session);

#endif
