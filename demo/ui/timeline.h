/* A slider over the ticks in history, for rewinding. */
#ifndef TILTH_DEMO_TIMELINE_H
#define TILTH_DEMO_TIMELINE_H

#include "session/session.h"
#include "ui/context.h"

/* Takes its space from the bottom of `room`. Returns the slider's track. */
SDL_Rect draw_timeline(Ui *ui, const Session *session, bool dragging, SDL_Rect *room);

/* The tick at a horizontal position on the track. */
uint64_t timeline_tick(const Session *session, SDL_Rect track, int x);

#endif
