/* The active tool, as a mod declares it, and the actions that a click or drag with it sends. */
#ifndef TILTH_DEMO_TOOL_H
#define TILTH_DEMO_TOOL_H

#include "session/session.h"

/* A cached result of the view tilth:preview. */
typedef struct Preview {
    json_t *request, *result;
    unsigned revision;
    Uint64 valid_until; /* while the game runs, it is reused until then even if out of date */
} Preview;

typedef struct Tool {
    char name[NAME_SIZE]; /* a name, so that it survives a reload; empty for no tool */
    int choice;           /* an index into its "choices" */
    bool dragging;
    bool straight;         /* Shift is held, which limits an area to one row or column */
    SDL_Point first, last; /* the tiles where the drag began and where it is now */
    bool has_just_acted;   /* on `last`, where it would now be refused */
    Preview preview;
} Tool;

void tool_close(Tool *tool);

/* NULL if no tool is active, or the current map does not allow it. */
json_t *tool_declaration(const Tool *tool, const Session *session);

/* NULL for a tool without choices. */
json_t *tool_choice(const Tool *tool, const Session *session);

/* The steps of a drag, which needs an active tool. Its actions form one undo group. */
void tool_press(Tool *tool, Session *session, SDL_Point tile);
void tool_move(Tool *tool, Session *session, SDL_Point tile);
void tool_release(Tool *tool, Session *session);

/* The tiles that a click, or ending the drag, would act on. `hovered` is the tile under the mouse,
 * or NULL. False if there are none. */
bool tool_area(const Tool *tool, const Session *session, const SDL_Point *hovered, SDL_Rect *area);

/* What the tool would do to an area; NULL if that cannot be told without waiting for ticks. Valid
 * until the next call. */
const json_t *tool_preview(Tool *tool, Session *session, SDL_Rect area);

#endif
