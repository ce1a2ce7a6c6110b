/* The contents of the side panel's tabs. */
#ifndef TILTH_DEMO_TABS_H
#define TILTH_DEMO_TABS_H

#include "session/tool.h"
#include "ui/layout.h"

/* The tile that the tabs describe: the selected one, or else the one under the mouse. */
typedef struct Inspected {
    const SDL_Point *tile; /* NULL if there is neither */
    bool selected;
} Inspected;

/* `open_panel` names the mod's panel that the player opened, or is empty. The buttons of mods'
 * panels are appended to `mod_buttons`. */
void layout_tile_tab(Layout *layout, Session *session, const Tool *tool, Inspected inspected,
                     const char *open_panel, json_t *mod_buttons);
void layout_goals_tab(Layout *layout, const Session *session);
void layout_charts_tab(Layout *layout, const Session *session);
void layout_data_tab(Layout *layout, Session *session, const SDL_Point *tile);
void layout_time_tab(Layout *layout, const Session *session);

/* The first goal that is not done, if there is one. */
void layout_next_goal(Layout *layout, const Session *session);

#endif
