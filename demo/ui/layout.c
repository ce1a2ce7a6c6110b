#include "ui/layout.h"

enum { MAX_COLUMN = 72 };

Layout layout_begin_scroll(Ui *ui, Scroll *scroll, SDL_Rect box) {
    scroll->box = box;
    scroll->offset = SDL_max(scroll->offset, 0);
    SDL_RenderSetClipRect(ui->renderer, &box);
    return (Layout){ui, box.x + PADDING, box.y + PADDING - scroll->offset, box.w - 2 * PADDING, 0};
}

void layout_end_scroll(Layout *layout, Scroll *scroll) {
    SDL_Rect box = scroll->box;
    int below = layout->y + PADDING - box.y - box.h,
        offset = SDL_max(0, scroll->offset + SDL_min(below, 0));
    layout->ui->needs_redraw |= offset != scroll->offset;
    scroll->offset = offset;
    if (below > 0 || offset > 0) {
        int whole = box.h + offset + SDL_max(below, 0);
        fill_rect(
            layout->ui->renderer,
            (SDL_Rect){box.x + box.w - 5, box.y + box.h * offset / whole, 3, box.h * box.h / whole},
            theme.faint);
    }
    SDL_RenderSetClipRect(layout->ui->renderer, NULL);
}

void layout_heading(Layout *layout, const char *text) {
    layout->y += font_draw_wrapped(layout->ui->heading_font, layout->x, layout->y, layout->width,
                                   theme.text, text);
}

void layout_text(Layout *layout, SDL_Color color, const char *text) {
    if (*text)
        layout->y +=
            font_draw_wrapped(layout->ui->font, layout->x, layout->y, layout->width, color, text) +
            PADDING / 2;
}

void layout_pair(Layout *layout, const char *left, const char *right, SDL_Color right_color) {
    Font *font = layout->ui->font;
    int width = font_width(font, right);
    int height = font_draw_wrapped(font, layout->x, layout->y, layout->width, theme.faint, left);
    if (*right && font_width(font, left) + width + PADDING > layout->width) {
        layout->y += height;
        height = 0;
    }
    int other = font_draw_wrapped(font, layout->x + SDL_max(0, layout->width - width), layout->y,
                                  layout->width, right_color, right);
    layout->y += SDL_max(height, other) + 2;
}

void layout_cells(Layout *layout, const char *label, const json_t *cells) {
    Font *font = layout->ui->font;
    const int count = (int)json_array_size(cells),
              column = SDL_min(layout->width / (count + 1), MAX_COLUMN);
    const int first = layout->x + layout->width - count * column;
    for (int i = 0; i < count; i++) {
        const char *text = json_string_value(json_array_get(cells, (size_t)i));
        const int width = SDL_min(font_width(font, text), column);
        font_draw_truncated(font, first + (i + 1) * column - width, layout->y, width, theme.text,
                            text);
    }
    const int height =
        font_draw_wrapped(font, layout->x, layout->y, first - layout->x, theme.faint, label);
    layout->y += SDL_max(height, font_line_height(font)) + 2;
}

void layout_separator(Layout *layout) {
    layout->y += PADDING / 2;
    fill_rect(layout->ui->renderer, (SDL_Rect){layout->x, layout->y, layout->width, 1},
              theme.hovered);
    layout->y += PADDING;
}

void layout_progress_bar(Layout *layout, double fraction, SDL_Color color) {
    draw_progress_bar(layout->ui, (SDL_Rect){layout->x, layout->y, layout->width, 4}, fraction,
                      color);
    layout->y += 4 + PADDING / 2;
}

void layout_button(Layout *layout, ButtonOptions options, Command command) {
    if (layout->row_used > 0 &&
        layout->row_used + button_width(layout->ui, options) > layout->width) {
        layout->row_used = 0;
        layout->y += BUTTON_HEIGHT + BUTTON_GAP;
    }
    layout->row_used +=
        draw_button(layout->ui, layout->x + layout->row_used, layout->y, options, command) +
        BUTTON_GAP;
}

void layout_wide_button(Layout *layout, const char *label, const char *key, Command command) {
    layout_button(layout, (ButtonOptions){label, key, .width = layout->width}, command);
}

void layout_end_row(Layout *layout) {
    layout->y += layout->row_used > 0 ? BUTTON_HEIGHT + PADDING : 0;
    layout->row_used = 0;
}
