#include "session/clock.h"

double clock_seconds(void *unused) {
    (void)unused;
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

Uint64 microseconds(void) {
    return (Uint64)(clock_seconds(NULL) * SECOND);
}
