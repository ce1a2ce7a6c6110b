/* The Lua console, which runs one line at a time as one of the mods. */
#ifndef TILTH_DEMO_CONSOLE_H
#define TILTH_DEMO_CONSOLE_H

#include "session/session.h"
#include "ui/layout.h"

typedef struct Console {
    bool open;
    TextField input;
    char mod[NAME_SIZE]; /* the mod to run as; empty for the last one loaded */
    json_t *history;     /* the lines entered so far, newest first */
    size_t recalled;     /* how many lines back the Up key has gone */
    Scroll scroll;
} Console;

/* Draws it over the top of `box`, if it is open. */
void draw_console(Console *console, Ui *ui, const Session *session, SDL_Rect box);

/* `selected` is the tile that a line sees as `tile`, or NULL. */
void console_handle_key(Console *console, Session *session, const SDL_Point *selected,
                        SDL_Keysym key);

#endif
