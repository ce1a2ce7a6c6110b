/* What commands and keys do on the title screen. */
#ifndef TILTH_DEMO_TITLE_INPUT_H
#define TILTH_DEMO_TITLE_INPUT_H

#include "ui/title.h"

/* Ends any game. Shows an error message, unless that is NULL. */
void title_open(Title *title, Session *session, const char *problem);

/* Refreshes the screen if a mod's files have changed. Returns the time to call it again. */
Uint64 title_poll(Title *title, Session *session);

void title_run_command(Title *title, Session *session, Command command);
void title_handle_key(Title *title, Session *session, SDL_Keysym key);

#endif
