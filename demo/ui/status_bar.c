#include "ui/status_bar.h"

#include "ui/widgets.h"

#include <inttypes.h>

enum { STATUS_HEIGHT = 38, GAP = 6, GROUP_GAP = 22 };

/* Readouts wrap to another line when the window is too narrow. */
static void draw_readout(Ui *ui, SDL_Point *at, int right, const char *label, const char *text,
                         const char *tooltip) {
    int indent = font_width(ui->font, label) + GAP, line = font_line_height(ui->font);
    /* Round the width up, so that a changing number does not shift the rest of the bar. */
    int width = indent + (font_width(ui->font, text) / 16 + 2) * 16;
    if (at->x > PADDING && at->x + width > right) {
        *at = (SDL_Point){PADDING, at->y + line + GAP};
        fill_rect(ui->renderer, (SDL_Rect){0, at->y, right, (STATUS_HEIGHT + line) / 2 + 1},
                  theme.panel);
    }
    font_draw(ui->font, at->x, at->y, theme.faint, label);
    font_draw(ui->font, at->x + indent, at->y, theme.text, text);
    add_button(ui, (SDL_Rect){at->x, at->y, width, line},
               (ButtonOptions){label, .tooltip = tooltip}, (Command){NO_COMMAND, 0});
    at->x += width;
}

void draw_status_bar(StatusBar *bar, Ui *ui, Session *session, SDL_Rect *room) {
    if (bar->revision != session->revision) {
        json_decref(bar->readouts);
        bar->readouts =
            session_view(session, "tilth:status", json_pack("{s:i}", "map", (int)session->map));
        bar->revision = session->revision;
    }
    char tick[32];
    int x = PADDING, y = (STATUS_HEIGHT - font_line_height(ui->font)) / 2;
    const json_t *scenario = session_scenario(session);
    SDL_snprintf(tick, sizeof tick, "%" PRIu64, session_tick(session));
    fill_rect(ui->renderer, (SDL_Rect){0, 0, room->w, STATUS_HEIGHT}, theme.panel);
    x += font_draw(ui->font, x, y, theme.accent,
                   scenario ? get_string(scenario, "label") : "Tilth") +
         GROUP_GAP;
    SDL_Point at = {x, y};
    draw_readout(ui, &at, room->w, "Tick", tick, NULL);
    for (size_t i = 0; i < json_array_size(bar->readouts); i++) {
        const json_t *row = json_array_get(bar->readouts, i);
        draw_readout(ui, &at, room->w, get_string(row, "label"), get_string(row, "text"),
                     get_string(row, "description"));
    }
    room->y += STATUS_HEIGHT + at.y - y;
    room->h -= STATUS_HEIGHT + at.y - y;
}
