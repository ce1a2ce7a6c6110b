#include "progress.h"

#include "system.h"

#include <stdbool.h>
#include <stdio.h>

enum { BAR = 24 };

static const double initial_delay = 0.5, interval = 0.1;
static double due; /* 0 before the first call */
static bool shown;

void show_progress(void *unused, const char *work, double fraction) {
    static const char full[BAR + 1] = "########################";
    double now = seconds_now();
    (void)unused;
    due = due > 0 ? due : now + initial_delay;
    if (now < due)
        return;
    due = now + interval;
    shown = errors_go_to_terminal();
    if (!shown)
        return;
    (void)fflush(stdout);
    fprintf(stderr, "\r[%-*.*s] %3.0f%% %.44s\033[K", BAR, (int)(fraction * BAR), full,
            100 * fraction, work);
}

void clear_progress(void) {
    if (shown)
        fputs("\r\033[K", stderr);
    shown = false;
}
