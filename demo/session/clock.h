/* Wall-clock time. The demo keeps all times and deadlines in microseconds. */
#ifndef TILTH_DEMO_CLOCK_H
#define TILTH_DEMO_CLOCK_H

#include <SDL.h>

enum { SECOND = 1000000 };

Uint64 microseconds(void);

/* The same clock in seconds, in the form that tilth_world_profile takes. */
double clock_seconds(void *unused);

#endif
