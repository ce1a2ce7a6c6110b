/* The panel beside the map: its tabs, and the alerts. */
#ifndef TILTH_DEMO_SIDE_PANEL_H
#define TILTH_DEMO_SIDE_PANEL_H

#include "ui/tabs.h"

enum { SIDE_PANEL_WIDTH = 320 };

typedef struct SidePanel {
    Tab tab;
    Scroll tab_scroll;
    char open_panel[NAME_SIZE]; /* the name of the mod's panel that the player opened, or empty */
    json_t *mod_buttons;        /* the buttons of mods' panels, as last drawn */
} SidePanel;

void draw_side_panel(SidePanel *panel, Ui *ui, Session *session, const Tool *tool,
                     Inspected inspected, SDL_Rect box);

#endif
