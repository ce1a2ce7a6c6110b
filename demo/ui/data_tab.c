/* The Data tab, for modders: every layer, field and component at a tile. */
#include "ui/tabs.h"

void layout_data_tab(Layout *layout, Session *session, const SDL_Point *tile) {
    char heading[64];
    size_t index, at;
    const json_t *section, *row;
    if (!tile) {
        layout_text(layout, theme.faint,
                    "Point at a tile, or click one, to see all that the world holds about it.");
        return;
    }
    const json_t *sections = session_peek(session, "tilth:data", session_tile_json(session, *tile));
    SDL_snprintf(heading, sizeof heading, "Tile %d, %d of map %u", tile->x, tile->y, session->map);
    layout_text(layout, theme.text, heading);
    json_array_foreach (sections, index, section) {
        layout_separator(layout);
        layout_text(layout, theme.accent, get_string(section, "label"));
        json_array_foreach (json_object_get(section, "rows"), at, row)
            layout_pair(layout, get_string(row, "name"), get_string(row, "text"), theme.text);
    }
}
