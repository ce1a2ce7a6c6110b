#include "ui/status_bar.h"

#include "ui/widgets.h"

#include <inttypes.h>

enum { STATUS_HEIGHT = 40, GROUP_GAP = 14 };

/* Readouts wrap to another line when the window is too narrow. A name is set over its value. */
static void draw_readout(Ui *ui, SDL_Point *at, int right, const char *label, const char *text,
                         const char *tooltip) {
    /* Round the width up, so that a changing number does not shift the rest of the bar. */
    const int width =
        SDL_max(font_width(ui->small_font, label), (font_width(ui->font, text) / 24 + 1) * 24) +
        GROUP_GAP;
    if (at->x > PADDING && at->x + width - GROUP_GAP > right) {
        *at = (SDL_Point){PADDING, at->y + STATUS_HEIGHT};
        fill_rect(ui->renderer, (SDL_Rect){0, at->y, right, STATUS_HEIGHT - 1}, theme.panel);
    }
    font_draw(ui->small_font, at->x, at->y + 2, theme.faint, label);
    font_draw(ui->font, at->x, at->y + STATUS_HEIGHT - font_line_height(ui->font) - 2, theme.text,
              text);
    add_button(ui, (SDL_Rect){at->x, at->y, width, STATUS_HEIGHT},
               (ButtonOptions){label, .tooltip = tooltip}, (Command){NO_COMMAND, 0});
    at->x += width;
}

void draw_status_bar(Ui *ui, Session *session, SDL_Rect *room) {
    const json_t *readouts =
        session_peek(session, "tilth:status", json_pack("{s:i}", "map", (int)session->map));
    char tick[32];
    int x = PADDING, y = (STATUS_HEIGHT - font_line_height(ui->font)) / 2;
    const json_t *scenario = session_scenario(session);
    SDL_snprintf(tick, sizeof tick, "%" PRIu64, session_tick(session));
    fill_rect(ui->renderer, (SDL_Rect){0, 0, room->w, STATUS_HEIGHT - 1}, theme.panel);
    x += font_draw(ui->font, x, y, theme.accent,
                   scenario ? get_string(scenario, "label") : "Tilth") +
         GROUP_GAP;
    SDL_Point at = {x, 0};
    draw_readout(ui, &at, room->w, "Tick", tick, NULL);
    for (size_t i = 0; i < json_array_size(readouts); i++) {
        const json_t *row = json_array_get(readouts, i);
        draw_readout(ui, &at, room->w, get_string(row, "label"), get_string(row, "text"),
                     get_string(row, "description"));
    }
    room->y += STATUS_HEIGHT + at.y;
    room->h -= STATUS_HEIGHT + at.y;
}
