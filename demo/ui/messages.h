/* Temporary text over the rest: errors, notices, tooltips and the progress screen. */
#ifndef TILTH_DEMO_MESSAGES_H
#define TILTH_DEMO_MESSAGES_H

#include "session/session.h"
#include "ui/context.h"

/* Draws a banner at the top of `room`, and returns the height that it takes. */
int draw_error(const Ui *ui, SDL_Rect room, const char *title, const char *text);

/* The session's error and notices. Notices stay clear of `reserved` units on the right. */
void draw_messages(Ui *ui, const Session *session, SDL_Rect viewport, int reserved);

void draw_tooltip(const Ui *ui, SDL_Color color, const char *text);

/* What a tool would cost on an area, or why it is refused, from the result of tool_preview. */
void draw_preview_tooltip(const Ui *ui, const json_t *preview, SDL_Rect area);

/* Draws and presents a whole frame. It does not read the world, so Tilth's progress callback may
 * call it. */
void draw_progress_screen(const Ui *ui, const char *work, double fraction);

#endif
