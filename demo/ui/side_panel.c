#include "ui/side_panel.h"

#include "ui/alerts.h"

static void draw_tabs(Ui *ui, Tab current, SDL_Rect box) {
    static const char *const tabs[TAB_COUNT][2] = {
        {"Tile", "What is here, and what can be done"},
        {"Goals", "The goals, and earlier messages"},
        {"Charts", "How the game has gone"},
        {"Data", "Every field and component of a tile"},
        {"Time", "The timeline, and what each rule and handler costs"}};
    for (int tab = 0; tab < TAB_COUNT; tab++)
        draw_button(ui, box.x + tab * SIDE_PANEL_WIDTH / TAB_COUNT, box.y,
                    (ButtonOptions){tabs[tab][0], .active = (int)current == tab,
                                    .width = SIDE_PANEL_WIDTH / TAB_COUNT - 1, .centered = true,
                                    .tooltip = tabs[tab][1]},
                    (Command){SHOW_TAB, tab});
}

static void layout_tab(Layout *layout, SidePanel *panel, Session *session, const Tool *tool,
                       Inspected inspected) {
    switch (panel->tab) {
    case GOALS_TAB:
        layout_goals_tab(layout, session);
        break;
    case CHARTS_TAB:
        layout_charts_tab(layout, session);
        break;
    case DATA_TAB:
        layout_data_tab(layout, session, inspected.tile);
        break;
    case TIME_TAB:
        layout_time_tab(layout, session);
        break;
    default:
        json_decref(panel->mod_buttons);
        panel->mod_buttons = json_array();
        layout_tile_tab(layout, session, tool, inspected, panel->open_panel, panel->mod_buttons);
    }
}

void draw_side_panel(SidePanel *panel, Ui *ui, Session *session, const Tool *tool,
                     Inspected inspected, SDL_Rect box) {
    fill_rect(ui->renderer, box, theme.panel);
    draw_tabs(ui, panel->tab, box);
    SDL_Rect rest = {box.x, box.y + BUTTON_HEIGHT, box.w, box.h - BUTTON_HEIGHT};
    if (panel->tab < DATA_TAB)
        draw_alerts(ui, session, &rest);
    Layout layout = layout_begin_scroll(ui, &panel->tab_scroll, rest);
    layout_tab(&layout, panel, session, tool, inspected);
    layout_end_scroll(&layout, &panel->tab_scroll);
}
