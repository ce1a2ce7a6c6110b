/* A world with the city's mod. */
#ifndef LOCKSTEP_GAME_H
#define LOCKSTEP_GAME_H

#include <tilth/mods.h>

typedef struct Game {
    tilth_world *world;
    tilth_mods *mods;
} Game;

/* It is yet to be started or loaded. */
Game game_create(void);
void game_destroy(Game *game);

/* Ends the program with Tilth's sentence, unless the status is TILTH_OK. */
void game_check(const Game *game, tilth_status status);

/* Runs any action, given as the text of an Input. */
tilth_status game_act(const Game *game, const char *input);

/* Runs a player's input, which may be "". Gives NULL, or why it was refused. */
const char *game_play(const Game *game, const char *input);

#endif
