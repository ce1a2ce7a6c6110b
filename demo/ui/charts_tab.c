/* The Charts tab: how the values that mods declare as charts have changed over the game. */
#include "ui/tabs.h"

#include <inttypes.h>

enum { CHART_HEIGHT = 74, MAX_POINTS = 260 };

static void format_number(double value, char text[32]) {
    SDL_snprintf(text, 32, SDL_fabs(value) >= 100 || value == SDL_floor(value) ? "%.0f" : "%.1f",
                 value);
}

typedef struct Series {
    double ticks[MAX_POINTS], values[MAX_POINTS], min, max;
    int count;
} Series;

static void read_series(const Session *session, const char *name, Series *series) {
    size_t index;
    const json_t *sample;
    json_array_foreach (session->samples, index, sample) {
        const json_t *value = json_object_get(json_object_get(sample, "values"), name);
        if (!value || series->count == MAX_POINTS)
            continue;
        series->ticks[series->count] = get_number(sample, "tick");
        series->values[series->count++] = json_number_value(value);
        series->min = SDL_min(series->min, json_number_value(value));
        series->max = SDL_max(series->max, json_number_value(value));
    }
}

/* The vertical axis always includes 0. */
static void plot(const Ui *ui, const Series *series, SDL_Rect box, SDL_Color color) {
    SDL_Point points[MAX_POINTS];
    double first = series->ticks[0], span = SDL_max(series->ticks[series->count - 1] - first, 1),
           range = series->max > series->min ? series->max - series->min : 1;
    for (int i = 0; i < series->count; i++) {
        points[i] = (SDL_Point){
            box.x + (int)((series->ticks[i] - first) / span * (box.w - 1)),
            box.y + 3 + (int)((1 - (series->values[i] - series->min) / range) * (box.h - 4))};
        int left = points[SDL_max(i - 1, 0)].x,
            top = (points[SDL_max(i - 1, 0)].y + points[i].y) / 2;
        fill_rect(ui->renderer, (SDL_Rect){left, top, points[i].x - left, box.y + box.h - top},
                  with_alpha(color, 36));
    }
    SDL_SetRenderDrawColor(ui->renderer, color.r, color.g, color.b, 255);
    SDL_RenderDrawLines(ui->renderer, points, series->count);
}

/* Shows the latest value, or the one under the mouse. */
static void layout_chart(Layout *layout, const Session *session, const json_t *chart) {
    Ui *ui = layout->ui;
    Series series = {0};
    char value[32], min[32], max[32], text[96];
    read_series(session, get_string(chart, "name"), &series);
    if (series.count == 0)
        return;
    SDL_Rect box = {layout->x, layout->y + font_line_height(ui->font) + 2, layout->width,
                    CHART_HEIGHT};
    bool hovered = SDL_PointInRect(&ui->mouse, &box);
    int shown = hovered ? (ui->mouse.x - box.x) * series.count / box.w : series.count - 1;
    format_number(series.values[shown], value);
    format_number(series.min, min);
    format_number(series.max, max);
    SDL_snprintf(text, sizeof text, hovered ? "%s at tick %.0f" : "%s", value, series.ticks[shown]);
    add_button(
        ui, (SDL_Rect){layout->x, layout->y, layout->width, box.y - layout->y},
        (ButtonOptions){get_string(chart, "label"), .tooltip = get_string(chart, "description")},
        (Command){NO_COMMAND, 0});
    layout_pair(layout, get_string(chart, "label"), text, theme.text);
    box.y = layout->y;
    fill_rect(ui->renderer, box, theme.backdrop);
    plot(ui, &series, box, parse_color(get_string(chart, "color"), theme.accent));
    SDL_snprintf(text, sizeof text, "%s to %s", min, max);
    fill_rect(ui->renderer,
              (SDL_Rect){box.x, box.y, font_width(ui->small_font, text) + 8,
                         font_line_height(ui->small_font)},
              with_alpha(theme.backdrop, 220));
    font_draw(ui->small_font, box.x + 4, box.y, theme.faint, text);
    if (hovered)
        fill_rect(ui->renderer, (SDL_Rect){ui->mouse.x, box.y, 1, box.h}, theme.faint);
    layout->y += CHART_HEIGHT + PADDING;
}

void layout_charts_tab(Layout *layout, const Session *session) {
    const json_t *charts = session_declared(session, "charts");
    char text[96];
    for (size_t i = 0; i < json_array_size(charts); i++)
        layout_chart(layout, session, json_array_get(charts, i));
    SDL_snprintf(text, sizeof text, "From tick %.0f to tick %" PRIu64,
                 get_number(json_array_get(session->samples, 0), "tick"), session_tick(session));
    layout_text(layout, theme.faint,
                json_array_size(charts) ? text : "These mods declare no charts.");
}
