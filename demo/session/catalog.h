/* What the title screen offers: the installed mods, their settings, and the saves. */
#ifndef TILTH_DEMO_CATALOG_H
#define TILTH_DEMO_CATALOG_H

#include "session/session.h"

typedef struct Catalog {
    const GameOptions *launch_options; /* from the command line */
    json_t *mods;                      /* manifests, plus "folder", "on" and any "problem" */
    json_t *saves;                     /* with "name", "path", "time" and "size"; newest first */
    json_t *settings;                  /* name to text, for those that the player changed */
    char problem[MESSAGE_SIZE];
} Catalog;

/* Every function here that takes a session ends its game. Unless a new game starts, the session is
 * left with the declarations of the enabled mods, or `problem` says why not. */
void catalog_open(Catalog *catalog, Session *session);
void catalog_refresh(Catalog *catalog, Session *session);

/* Enabling a mod enables its dependencies; disabling it disables its dependents. */
void catalog_toggle(Catalog *catalog, Session *session, json_t *mod);

/* NULL restores the default. A value that the mods reject is not kept. */
void catalog_set(Catalog *catalog, Session *session, const char *setting, const char *value);

/* Each starts a game, or else sets `problem`. */
void catalog_start(Catalog *catalog, Session *session, const char *scenario, uint64_t seed);
void catalog_load(Catalog *catalog, Session *session, const char *path, bool with_its_mods);

void catalog_close(Catalog *catalog);

/* A declared setting's value, as it would be typed. */
void setting_text(const json_t *setting, char *text, size_t size);

#endif
