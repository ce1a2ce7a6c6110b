/* Prediction and rollback. Nothing here knows of the network.
 *
 * Each player takes a turn for each tick, and runs the tick at once. Where the other's turn has not
 * come, it is predicted to be empty. A tick is *confirmed* once both turns of all earlier ticks are
 * known. A player waits rather than predict past WINDOW ticks, so turn N can carry the hash of tick
 * N - WINDOW, which is confirmed. After the last tick, turns go on until its hash has been sent. */
#ifndef LOCKSTEP_TIMELINE_H
#define LOCKSTEP_TIMELINE_H

#include "game.h"
#include "script.h"

#include <stdbool.h>

/* Turns and ticks are kept at their number modulo RING. Some two windows of them are in use. */
enum { WINDOW = 8, RING = 4 * WINDOW };

typedef struct Turn {
    uint64_t hash; /* 0 in the first WINDOW turns */
    char input[INPUT_SIZE];
} Turn;

typedef struct Tick {
    tilth_savepoint savepoint; /* before the players' inputs, as is the hash */
    uint64_t hash;
    char refusals[2][INPUT_SIZE]; /* of each player's input, or "" */
} Tick;

typedef struct Timeline {
    const Game *game;
    uint32_t player;   /* 0 or 1. In each tick, 0 acts first */
    uint32_t end;      /* the last tick */
    Input divergence;  /* an action that the other player is not told of, or "" */
    uint32_t present;  /* the world's tick */
    uint32_t taken;    /* how many turns this player has taken */
    uint32_t received; /* how many of the other's have come, with no gap */
    uint32_t reported; /* how many ticks have had their refusals printed */
    uint32_t agreed;   /* how many ticks, from 0, have had equal hashes */
    bool differs;      /* whether tick `agreed` has had unequal ones */
    uint32_t rollbacks, ticks_rerun;
    Turn ours[RING], theirs[RING];
    Tick ticks[RING];
} Timeline;

/* Set the first four members, and start the game, before this. */
void timeline_begin(Timeline *timeline);

bool timeline_can_take_turn(const Timeline *timeline);
void timeline_take_turn(Timeline *timeline, const char *input);

/* Takes the other's turns from number `first` on, and passes over those that it has. It rolls back
 * if one was predicted wrongly, and compares hashes. */
void timeline_receive(Timeline *timeline, uint32_t first, const Turn *turns, uint32_t count);

/* Whether hashes have differed, or those of the last tick have agreed. */
bool timeline_is_over(const Timeline *timeline);

/* Returns the world to a confirmed tick whose hashes have not agreed. */
void timeline_return_to(Timeline *timeline, uint32_t tick);

#endif
