/* The mods' tools and panels, in a bar on the left. The active tool's choices and the controls for
 * time and view are in a bar along the bottom. Neither changes its size with the tool. */
#ifndef TILTH_DEMO_TOOLBAR_H
#define TILTH_DEMO_TOOLBAR_H

#include "session/tool.h"
#include "ui/context.h"

/* Each takes its space from `room`. */

/* `open_panel` is the name of the mod's panel that is open, or empty. */
void draw_tools(Ui *ui, Session *session, const Tool *tool, const char *open_panel, SDL_Rect *room);

/* `overlay` is the active overlay's declaration, or NULL. */
void draw_controls(Ui *ui, Session *session, const Tool *tool, const json_t *overlay,
                   SDL_Rect *room);

#endif
