#include "ui/legend.h"

#include "ui/widgets.h"

enum { GAP = 6, RAMP_WIDTH = 140, RAMP_HEIGHT = 12, HEIGHT = 26 };

static SDL_Color color_at(const json_t *colors, double share) {
    const double position = share * (double)(json_array_size(colors) - 1),
                 part = position - SDL_floor(position);
    const SDL_Color from = parse_color(json_string_value(json_array_get(colors, (size_t)position)),
                                       theme.text),
                    to = parse_color(
                        json_string_value(json_array_get(colors, (size_t)position + 1)), from);
    return (SDL_Color){(Uint8)(from.r + (to.r - from.r) * part),
                       (Uint8)(from.g + (to.g - from.g) * part),
                       (Uint8)(from.b + (to.b - from.b) * part), 255};
}

void draw_legend(Ui *ui, const json_t *overlay, SDL_Rect viewport) {
    char start[NAME_SIZE], end[32];
    SDL_snprintf(start, sizeof start, "%s   %g", get_string(overlay, "label"),
                 get_number(overlay, "min"));
    SDL_snprintf(end, sizeof end, "%g", get_number(overlay, "max"));
    const int left = viewport.x + 3 * GAP + font_width(ui->font, start),
              top = viewport.y + (HEIGHT - font_line_height(ui->font)) / 2;
    fill_rect(ui->renderer,
              (SDL_Rect){viewport.x, viewport.y,
                         left - viewport.x + RAMP_WIDTH + font_width(ui->font, end) + 3 * GAP,
                         HEIGHT},
              theme.panel);
    font_draw(ui->font, viewport.x + 2 * GAP, top, theme.text, start);
    for (int x = 0; x < RAMP_WIDTH; x++)
        fill_rect(ui->renderer,
                  (SDL_Rect){left + x, viewport.y + (HEIGHT - RAMP_HEIGHT) / 2, 1, RAMP_HEIGHT},
                  color_at(json_object_get(overlay, "colors"), (double)x / RAMP_WIDTH));
    font_draw(ui->font, left + RAMP_WIDTH + GAP, top, theme.text, end);
}
