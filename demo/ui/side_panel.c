#include "ui/side_panel.h"

enum { LEGEND_HEIGHT = 14 };

static Uint8 mix(Uint8 from, Uint8 to, double fraction) {
    return (Uint8)(from + (to - from) * fraction);
}

static void draw_legend(Layout *layout, const json_t *overlay) {
    const json_t *colors = json_object_get(overlay, "colors");
    char min[32], max[32];
    layout_text(layout, theme.text, get_string(overlay, "label"));
    for (int x = 0; x < layout->width; x++) {
        double position = (double)x / layout->width * (double)(json_array_size(colors) - 1),
               fraction = position - SDL_floor(position);
        SDL_Color from =
            parse_color(json_string_value(json_array_get(colors, (size_t)position)), theme.text);
        SDL_Color to =
            parse_color(json_string_value(json_array_get(colors, (size_t)position + 1)), from);
        fill_rect(layout->ui->renderer, (SDL_Rect){layout->x + x, layout->y, 1, LEGEND_HEIGHT},
                  (SDL_Color){mix(from.r, to.r, fraction), mix(from.g, to.g, fraction),
                              mix(from.b, to.b, fraction), 255});
    }
    layout->y += LEGEND_HEIGHT + 2;
    SDL_snprintf(min, sizeof min, "%g", get_number(overlay, "min"));
    SDL_snprintf(max, sizeof max, "%g", get_number(overlay, "max"));
    layout_pair(layout, min, max, theme.faint);
}

static void draw_tabs(Ui *ui, Tab current, SDL_Rect box) {
    static const char *const tabs[TAB_COUNT][2] = {
        {"Tile", "What is here, and what can be done"},
        {"Goals", "The goals, and earlier messages"},
        {"Charts", "How the game has gone (F3)"},
        {"Data", "Every field and component of a tile (F4)"},
        {"Time", "The timeline, and what each rule and handler costs (F6)"}};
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

/* Takes its space from the bottom of the box, whichever tab is open. */
static void draw_choices(Ui *ui, Scroll *scroll, const json_t *tool, int chosen, SDL_Rect *box) {
    const json_t *choices = json_object_get(tool, "choices"), *choice;
    size_t index;
    int rows = ((int)json_array_size(choices) + 1) / 2;
    int height =
        rows ? SDL_min(rows * (BUTTON_HEIGHT + BUTTON_GAP) - BUTTON_GAP + 2 * PADDING, box->h / 2)
             : 0;
    box->h -= height;
    Layout layout =
        layout_begin_scroll(ui, scroll, (SDL_Rect){box->x, box->y + box->h, box->w, height});
    fill_rect(ui->renderer, (SDL_Rect){box->x, box->y + box->h, box->w, 1}, theme.hovered);
    layout.x -= PADDING / 2;
    layout.width += PADDING;
    json_array_foreach (choices, index, choice) {
        char key[] = {(char)(index < 9 ? '1' + index : 0), 0};
        layout_button(&layout,
                      (ButtonOptions){get_string(choice, "label"), key,
                                      json_string_value(json_object_get(choice, "color")),
                                      get_string(choice, "description"),
                                      (layout.width - BUTTON_GAP) / 2,
                                      .active = (int)index == chosen},
                      (Command){PICK_CHOICE, (int)index});
    }
    layout.y += BUTTON_HEIGHT;
    layout_end_scroll(&layout, scroll);
}

void draw_side_panel(SidePanel *panel, Ui *ui, Session *session, const Tool *tool,
                     const json_t *overlay, Inspected inspected, SDL_Rect box) {
    int legend = overlay ? 2 * font_line_height(ui->font) + LEGEND_HEIGHT + 2 * PADDING : 0;
    fill_rect(ui->renderer, box, theme.panel);
    draw_tabs(ui, panel->tab, box);
    SDL_Rect rest = {box.x, box.y + BUTTON_HEIGHT, box.w, box.h - BUTTON_HEIGHT - legend};
    draw_choices(ui, &panel->choice_scroll, tool_declaration(tool, session), tool->choice, &rest);
    Layout layout = layout_begin_scroll(ui, &panel->tab_scroll, rest);
    layout_tab(&layout, panel, session, tool, inspected);
    layout_end_scroll(&layout, &panel->tab_scroll);
    layout.y = box.y + box.h - legend + PADDING / 2;
    if (overlay)
        draw_legend(&layout, overlay);
}
