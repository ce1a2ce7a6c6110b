/* The panel beside the map: its tabs, the active tool's choices, and the overlay's legend. */
#ifndef TILTH_DEMO_SIDE_PANEL_H
#define TILTH_DEMO_SIDE_PANEL_H

#include "ui/tabs.h"

enum { SIDE_PANEL_WIDTH = 320 };

typedef enum Tab { TILE_TAB, GOALS_TAB, CHARTS_TAB, DATA_TAB, TIME_TAB, TAB_COUNT } Tab;

typedef struct SidePanel {
    Tab tab;
    Scroll tab_scroll, choice_scroll;
    char open_panel[NAME_SIZE]; /* the name of the mod's panel that the player opened, or empty */
    json_t *mod_buttons;        /* the buttons of mods' panels, as last drawn */
} SidePanel;

/* `overlay` is the active overlay's declaration, or NULL. */
void draw_side_panel(SidePanel *panel, Ui *ui, Session *session, const Tool *tool,
                     const json_t *overlay, Inspected inspected, SDL_Rect box);

#endif
