/* The bar along the top: the scenario, the tick, and the mods' readouts. */
#ifndef TILTH_DEMO_STATUS_BAR_H
#define TILTH_DEMO_STATUS_BAR_H

#include "session/session.h"
#include "ui/context.h"

typedef struct StatusBar {
    json_t *readouts;  /* the cached result of the view tilth:status */
    unsigned revision; /* of the session, when it was cached */
} StatusBar;

/* Takes its space from the top of `room`. */
void draw_status_bar(StatusBar *bar, Ui *ui, Session *session, SDL_Rect *room);

#endif
