/* The Tile tab: the mods' panels, or the next goal; then the inspected tile, the active tool or the
 * scenario. */
#include "ui/tabs.h"

static void describe_tile(Layout *layout, Session *session, Inspected inspected) {
    SDL_Point tile = *inspected.tile;
    const json_t *about = session_peek(session, "tilth:inspect", session_tile_json(session, tile));
    if (get_bool(about, "unexplored")) {
        layout_heading(layout, "Unexplored");
        return;
    }
    const json_t *rows = json_object_get(about, "rows");
    char coordinates[64];
    SDL_snprintf(coordinates, sizeof coordinates, "%d, %d", tile.x, tile.y);
    font_draw(layout->ui->small_font,
              layout->x + layout->width - font_width(layout->ui->small_font, coordinates),
              layout->y - PADDING / 2, inspected.selected ? theme.accent : theme.faint,
              coordinates);
    layout_heading(layout, get_string(about, "label"));
    layout_text(layout, theme.faint, get_string(about, "description"));
    for (size_t i = 0; i < json_array_size(rows); i++)
        layout_pair(layout, get_string(json_array_get(rows, i), "label"),
                    get_string(json_array_get(rows, i), "text"), theme.text);
}

static void layout_buttons(Layout *layout, const json_t *buttons, json_t *mod_buttons) {
    for (size_t i = 0; i < json_array_size(buttons); i++) {
        json_t *button = json_array_get(buttons, i);
        const char *refusal = get_string(button, "refusal");
        layout_button(
            layout,
            (ButtonOptions){get_string(button, "label"), .dimmed = *refusal, .tooltip = refusal},
            (Command){PRESS_MOD_BUTTON, (int)json_array_size(mod_buttons)});
        json_array_append(mod_buttons, button);
    }
    layout_end_row(layout);
}

/* Returns whether there were any. */
static bool describe_panels(Layout *layout, Session *session, const SDL_Point *selected,
                            const char *open_panel, json_t *mod_buttons) {
    json_t *arguments = selected ? session_tile_json(session, *selected) : json_object(), *panel,
           *row;
    size_t index, row_index;
    json_object_set_new(arguments, "opened", json_string(open_panel));
    const json_t *panels = session_peek(session, "tilth:panels", arguments);
    json_array_foreach (panels, index, panel) {
        layout_heading(layout, get_string(panel, "label"));
        json_array_foreach (json_object_get(panel, "rows"), row_index, row) {
            if (json_object_get(row, "cells"))
                layout_cells(layout, get_string(row, "label"), json_object_get(row, "cells"));
            else if (*get_string(row, "text"))
                layout_pair(layout, get_string(row, "label"), get_string(row, "text"), theme.text);
            else
                layout_text(layout, theme.faint, get_string(row, "label"));
            layout_buttons(layout, json_object_get(row, "buttons"), mod_buttons);
        }
        layout_separator(layout);
    }
    return index > 0;
}

static void describe_scenario(Layout *layout, Session *session) {
    const json_t *scenario = session_scenario(session);
    layout_heading(layout, get_string(scenario, "label"));
    layout_text(layout, theme.text, get_string(scenario, "description"));
    layout_separator(layout);
}

static void describe_tool(Layout *layout, const json_t *tool, const json_t *choice) {
    layout_heading(layout, get_string(choice ? choice : tool, "label"));
    layout_text(layout, theme.text, get_string(choice, "description"));
    layout_text(layout, theme.faint, get_string(tool, "description"));
}

void layout_tile_tab(Layout *layout, Session *session, const Tool *tool, Inspected inspected,
                     const char *open_panel, json_t *mod_buttons) {
    const json_t *declaration = tool_declaration(tool, session);
    bool any_panels = describe_panels(layout, session, inspected.selected ? inspected.tile : NULL,
                                      open_panel, mod_buttons);
    /* Until the player has done something, the scenario's own words stay in view. */
    const bool is_opening = !session->played && !inspected.selected && !declaration;
    if (!any_panels && is_opening)
        describe_scenario(layout, session);
    if (!any_panels && !inspected.selected)
        layout_next_goal(layout, session);
    if (inspected.tile)
        describe_tile(layout, session, inspected);
    else if (declaration)
        describe_tool(layout, declaration, tool_choice(tool, session));
    else if (!any_panels && !is_opening)
        describe_scenario(layout, session);
}
