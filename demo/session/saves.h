/* The player's saves, in the user's data folder. */
#ifndef TILTH_DEMO_SAVES_H
#define TILTH_DEMO_SAVES_H

#include "session/session.h"

enum { PATH_SIZE = 4096 };

/* NEW_SAVE is a new numbered file each time; the others are overwritten. */
typedef enum Slot { QUICK_SAVE, AUTOSAVE, EARLIER_AUTOSAVE, NEW_SAVE } Slot;

/* The path of NAME + EXTENSION in the user's data folder. False if there is no such folder. */
bool find_user_path(const char *name, const char *extension, char path[PATH_SIZE]);

/* A save has a small picture beside it. */
enum { PICTURE_WIDTH = 384, PICTURE_HEIGHT = 216 };
void picture_path_of(const char *save, char path[PATH_SIZE]);

/* Each posts a notice of its outcome. */
bool save_game(Session *session, Slot slot);
void load_game(Session *session, Slot slot);

/* Saves if there is unsaved play, and either the interval has passed or `exiting` is set. */
void autosave(Session *session, bool exiting);

/* Starts a scenario with the same seed. Unsaved play goes to a new save first. */
void start_game(Session *session, const char *scenario);

/* Whether leaving now would lose something that the player did. */
bool has_unsaved_play(const Session *session);

#endif
