/* The bar along the top: the scenario, the tick, and the mods' readouts. */
#ifndef TILTH_DEMO_STATUS_BAR_H
#define TILTH_DEMO_STATUS_BAR_H

#include "ui/context.h"

/* Takes its space from the top of `room`. */
void draw_status_bar(Ui *ui, Session *session, SDL_Rect *room);

#endif
