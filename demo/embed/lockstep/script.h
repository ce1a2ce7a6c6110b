/* A player's inputs. They stand in for the mouse, so that a game can be played again. */
#ifndef LOCKSTEP_SCRIPT_H
#define LOCKSTEP_SCRIPT_H

#include <stdint.h>
#include <stdio.h>

enum { INPUT_SIZE = 256 };

typedef struct Input {
    uint32_t tick;         /* the world's tick when the action is taken */
    char text[INPUT_SIZE]; /* an action, a space, and its arguments as JSON */
} Input;

typedef struct Script {
    Input *inputs; /* by tick, with at most one for each; the caller frees them */
    size_t count, next;
} Script;

/* Reads a line such as: 12 city:build {"type": "residential", "x": 4, "y": 4} */
Input script_parse(const char *line);

/* Reads such lines, whose ticks must rise and stay below `ticks`. */
Script script_read(FILE *file, uint32_t ticks);

/* The input at a tick, or "" for none. Ask for each tick once, in order. */
const char *script_take(Script *script, uint32_t tick);

#endif
