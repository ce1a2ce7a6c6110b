/* The bar along the bottom: the mods' tools and panels, then the controls for time and view. */
#ifndef TILTH_DEMO_TOOLBAR_H
#define TILTH_DEMO_TOOLBAR_H

#include "session/session.h"
#include "ui/context.h"

/* What the toolbar shows as active. */
typedef struct ToolbarState {
    const json_t *tool, *overlay; /* declarations, or NULL */
    const char *panel;            /* the open panel's name, or empty */
} ToolbarState;

/* Takes its space from the bottom of `room`. */
void draw_toolbar(Ui *ui, const Session *session, ToolbarState active, SDL_Rect *room);

#endif
