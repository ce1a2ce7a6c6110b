#include "ui/messages.h"

#include "ui/widgets.h"

enum { GAP = 6, MAX_WIDTH = 900, TOOLTIP_WIDTH = 340, SHOWN_NOTICES = 4, BAR_WIDTH = 420 };

int draw_error(const Ui *ui, SDL_Rect room, const char *title, const char *text) {
    int width = SDL_min(room.w - 4 * PADDING, MAX_WIDTH);
    int top = *title ? font_measure(ui->font, width, title).y + GAP : 0;
    SDL_Rect box = {room.x + (room.w - width) / 2 - PADDING, room.y + PADDING, width + 2 * PADDING,
                    top + font_measure(ui->font, width, text).y + 2 * PADDING};
    fill_rect(ui->renderer, box, theme.alarm_panel);
    outline_rect(ui->renderer, box, 1, theme.alarm);
    font_draw_wrapped(ui->font, box.x + PADDING, box.y + PADDING, width, theme.alarm, title);
    font_draw_wrapped(ui->font, box.x + PADDING, box.y + PADDING + top, width, theme.text, text);
    return box.h + PADDING;
}

void draw_messages(Ui *ui, const Session *session, SDL_Rect viewport, int reserved) {
    if (session->error[0])
        draw_error(ui, viewport, session->error_title, session->error);
    int max_width = SDL_min(viewport.w - 5 * PADDING - reserved, MAX_WIDTH),
        y = viewport.y + viewport.h - GAP;
    /* Notices stack upward from the bottom left. Only one with a location is clickable. */
    for (int i = 0; i < SHOWN_NOTICES; i++) {
        const Notice *notice = &session->notices[i];
        if (!notice->expires)
            continue;
        SDL_Point size = font_measure(ui->font, max_width, notice->text);
        y -= size.y + PADDING + GAP;
        SDL_Rect box = {viewport.x + PADDING, y, size.x + 2 * PADDING, size.y + PADDING};
        fill_rect(ui->renderer, box, theme.panel);
        fill_rect(ui->renderer, (SDL_Rect){box.x, box.y, 3, box.h},
                  notice->location.map ? theme.link : theme.faint);
        font_draw_wrapped(ui->font, box.x + PADDING, box.y + PADDING / 2, max_width,
                          notice->location.map ? theme.link : theme.text, notice->text);
        if (notice->location.map)
            add_button(ui, box, (ButtonOptions){notice->text, .tooltip = "Go there"},
                       (Command){GO_TO_NOTICE, i});
    }
}

void draw_tooltip(const Ui *ui, SDL_Color color, const char *message) {
    char text[TOOLTIP_SIZE];
    SDL_utf8strlcpy(text, message, sizeof text);
    text[0] = (char)SDL_toupper(text[0]);
    SDL_Point size = font_measure(ui->font, TOOLTIP_WIDTH, text);
    SDL_Rect box = {ui->mouse.x + 16, ui->mouse.y + 20, size.x + 2 * GAP + 2, size.y + 2 * GAP};
    box.x = SDL_max(0, SDL_min(box.x, ui->size.x - box.w));
    box.y = box.y + box.h > ui->size.y ? ui->mouse.y - box.h - 20 : box.y;
    fill_rect(ui->renderer, box, theme.backdrop);
    outline_rect(ui->renderer, box, 1, theme.hovered);
    font_draw_wrapped(ui->font, box.x + GAP + 1, box.y + GAP, TOOLTIP_WIDTH, color, text);
}

void draw_preview_tooltip(const Ui *ui, const json_t *preview, SDL_Rect area) {
    const char *cost = get_string(preview, "text"), *refusal = get_string(preview, "refusal");
    char size[64] = "", text[TOOLTIP_SIZE];
    if (!preview)
        return;
    if (get_int(preview, "count") < area.w * area.h)
        SDL_snprintf(size, sizeof size, "%d of %d tiles%s", get_int(preview, "count"),
                     area.w * area.h, *cost ? ": " : "");
    else if (area.w * area.h > 1)
        SDL_snprintf(size, sizeof size, "%d by %d tiles%s", area.w, area.h, *cost ? ": " : "");
    SDL_snprintf(text, sizeof text, "%s%s%s%s", size, cost, *refusal ? "\nNot the others: " : "",
                 refusal);
    if (get_int(preview, "count") == 0 && *refusal)
        draw_tooltip(ui, theme.alarm, refusal);
    else if (*text)
        draw_tooltip(ui, theme.text, text);
}

void draw_progress_screen(const Ui *ui, const char *work, double fraction) {
    SDL_Rect bar = {(ui->size.x - BAR_WIDTH) / 2, ui->size.y / 2, BAR_WIDTH, 8};
    SDL_RenderSetClipRect(ui->renderer, NULL);
    fill_rect(ui->renderer, (SDL_Rect){0, 0, ui->size.x, ui->size.y}, theme.backdrop);
    font_draw(ui->font, bar.x, bar.y - font_line_height(ui->font) - GAP, theme.text, work);
    draw_progress_bar(ui, bar, fraction, theme.accent);
    SDL_RenderPresent(ui->renderer);
}
