/* The whole of tilth-demo, as a function that tests can call too. */
#ifndef TILTH_DEMO_PROGRAM_H
#define TILTH_DEMO_PROGRAM_H

#include "app/launch.h"

/* `arguments` ends in NULL, and `observer` may be NULL. Returns the exit status. */
int run_program(char **arguments, FrameCallback on_frame);

#endif
