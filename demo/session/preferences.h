/* What the player has chosen and won, which is kept in options.json beside the saves. */
#ifndef TILTH_DEMO_PREFERENCES_H
#define TILTH_DEMO_PREFERENCES_H

#include "session/session.h"

typedef enum Option {
    SCALE_OPTION,
    FULL_SCREEN_OPTION,
    LANGUAGE_OPTION,
    AUTOSAVE_OPTION,
    VOLUME_OPTION,
    OPTION_COUNT
} Option;

typedef struct Preferences {
    /* Each option by its name, "keys" by command, and "scores" by scenario. A flag of the command
     * line is set here alone, and so is not kept. */
    json_t *values;
    char problem[MESSAGE_SIZE]; /* why the file cannot be read or written */
} Preferences;

void preferences_load(Preferences *preferences);

/* Takes over the value, and writes it to the file. `section` may be NULL. */
void preferences_keep(Preferences *preferences, const char *section, const char *name,
                      json_t *value);

/* One that is missing or out of range has its default. */
double option_number(const Preferences *preferences, Option option);
const char *option_label(Option option);
void option_text(const Preferences *preferences, Option option, char text[NAME_SIZE]);

/* Goes to the next value or the one before. The languages are those that the mods have. */
void option_step(Preferences *preferences, const Session *session, Option option, int step);

/* Keeps the score of a game that is won, if it is the best of its scenario. */
void preferences_keep_score(Preferences *preferences, const Session *session);

/* NULL for a scenario that has not been won. */
const json_t *best_score(const Preferences *preferences, const char *scenario);

#endif
