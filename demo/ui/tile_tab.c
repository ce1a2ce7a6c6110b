/* The Tile tab: the mods' panels, or the next goal and the alerts; then the inspected tile, the active tool or the
 * scenario. */
#include "ui/alerts.h"
#include "ui/tabs.h"

static void describe_tile(Layout *layout, Session *session, Inspected inspected) {
    SDL_Point tile = *inspected.tile;
    if (!inspected.explored) {
        layout_heading(layout, "Unexplored");
        return;
    }
    json_t *about = session_view(session, "tilth:inspect", session_tile_json(session, tile));
    const json_t *rows = json_object_get(about, "rows");
    char coordinates[64];
    SDL_snprintf(coordinates, sizeof coordinates, "%s %d, %d",
                 inspected.selected ? "Selected:" : "Tile", tile.x, tile.y);
    layout_heading(layout, get_string(about, "label"));
    layout_text(layout, inspected.selected ? theme.accent : theme.faint, coordinates);
    layout_text(layout, theme.faint, get_string(about, "description"));

    for (size_t i = 0; i < json_array_size(rows); i++)
        layout_pair(layout, get_string(json_array_get(rows, i), "label"),
                    get_string(json_array_get(rows, i), "text"), theme.text);
    json_decref(about);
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
    json_t *panels = session_view(session, "tilth:panels", arguments);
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
    json_decref(panels);
    return index > 0;
}

static void describe_scenario(Layout *layout, Session *session) {
    const json_t *scenario = session_scenario(session);
    layout_heading(layout, get_string(scenario, "label"));
    layout_text(layout, theme.text, get_string(scenario, "description"));
    layout_text(layout, theme.faint,
                "Click a tile to inspect it, or pick a tool below. Drag to pan, and turn the wheel "
                "to zoom.");
    if (session->avatar.steer[0])
        layout_text(layout, theme.faint, "The arrow keys steer.");
}

static void describe_tool(Layout *layout, const json_t *tool, const json_t *choice) {
    layout_heading(layout, get_string(tool, "label"));
    layout_text(layout, theme.faint, get_string(tool, "description"));
    layout_text(layout, theme.text, get_string(choice, "description"));
}

void layout_tile_tab(Layout *layout, Session *session, const Tool *tool, Inspected inspected,
                     const char *open_panel, json_t *mod_buttons) {
    const json_t *declaration = tool_declaration(tool, session);
    bool any_panels = describe_panels(layout, session, inspected.selected ? inspected.tile : NULL,
                                      open_panel, mod_buttons);
    if (!any_panels) {
        layout_next_goal(layout, session);
        layout_alerts(layout, session);
    }
    if (inspected.tile)
        describe_tile(layout, session, inspected);
    else if (declaration)
        describe_tool(layout, declaration, tool_choice(tool, session));
    else if (!any_panels)
        describe_scenario(layout, session);
}
