#include "ui/widgets.h"

enum { SWATCH = 14, GAP = 6 };

void draw_progress_bar(const Ui *ui, SDL_Rect box, double fraction, SDL_Color color) {
    fill_rect(ui->renderer, box, theme.hovered);
    box.w = (int)(SDL_clamp(fraction, 0, 1) * box.w);
    if (box.w > 0)
        fill_rect(ui->renderer, box, color);
}

static int text_top(const Ui *ui, SDL_Rect box) {
    return box.y + (box.h - font_line_height(ui->font)) / 2;
}

/* Long text scrolls left, so that the cursor stays visible. */
void draw_text_field(const Ui *ui, SDL_Rect box, const TextField *field, bool focused) {
    char before[TEXT_FIELD_SIZE];
    size_t skipped = 0;
    int room = box.w - 2 * GAP, top = text_top(ui, box);
    SDL_strlcpy(before, field->text, field->cursor + 1);
    while (font_width(ui->font, before + skipped) > room || (before[skipped] & 0xC0) == 0x80)
        skipped++;
    int cursor = font_width(ui->font, before + skipped);
    fill_rect(ui->renderer, box, theme.backdrop);
    outline_rect(ui->renderer, box, 1, focused ? theme.accent : theme.hovered);
    if (focused)
        fill_rect(ui->renderer,
                  field->selected
                      ? (SDL_Rect){box.x + GAP, top, cursor, font_line_height(ui->font)}
                      : (SDL_Rect){box.x + GAP + cursor, top, 1, font_line_height(ui->font)},
                  field->selected ? theme.hovered : theme.text);
    font_draw_truncated(ui->font, box.x + GAP, top, room, theme.text, field->text + skipped);
}

static int width_besides_label(const Ui *ui, ButtonOptions options) {
    return 2 * PADDING + (options.swatch || options.icon ? SWATCH + GAP : 0) +
           (options.key && *options.key ? GAP + font_width(ui->font, options.key) : 0);
}

int button_width(const Ui *ui, ButtonOptions options) {
    return options.width ? options.width
                         : font_width(ui->font, options.label) + width_besides_label(ui, options);
}

void add_button(Ui *ui, SDL_Rect box, ButtonOptions options, Command command) {
    SDL_Rect clip;
    SDL_RenderGetClipRect(ui->renderer, &clip);
    if (ui->button_count == MAX_BUTTONS ||
        (SDL_RenderIsClipEnabled(ui->renderer) && !SDL_IntersectRect(&box, &clip, &box)))
        return;
    Button *button = &ui->buttons[ui->button_count++];
    button->box = box;
    button->command = command;
    SDL_utf8strlcpy(button->label, options.label, sizeof button->label);
    SDL_utf8strlcpy(button->tooltip, options.tooltip ? options.tooltip : "",
                    sizeof button->tooltip);
}

static void draw_background(const Ui *ui, SDL_Rect box, bool is_active) {
    fill_rect(ui->renderer, box,
              is_active || SDL_PointInRect(&ui->mouse, &box) ? theme.hovered : theme.button);
    if (is_active)
        fill_rect(ui->renderer, (SDL_Rect){box.x, box.y + box.h - 2, box.w, 2}, theme.accent);
}

void draw_plate(Ui *ui, SDL_Rect box, ButtonOptions options, Command command) {
    const char *key = options.key ? options.key : key_for(&ui->keys, command),
               *more = options.tooltip ? options.tooltip : "";
    char tooltip[TOOLTIP_SIZE];
    SDL_snprintf(tooltip, sizeof tooltip, "%s%s%s%s%s%s", options.label, *key ? " (" : "", key,
                 *key ? ")" : "", *more ? "\n" : "", more);
    options.tooltip = tooltip;
    draw_background(ui, box, options.active);
    add_button(ui, box, options, command);
}

void draw_icon_button(Ui *ui, SDL_Rect box, ButtonOptions options, Command command) {
    const bool is_sprite = options.icon && SDL_strchr(options.icon, ':');
    const int side = SDL_min(box.w, box.h) * (is_sprite ? 3 : 2) / (is_sprite ? 4 : 3);
    const SDL_Rect square = {box.x + (box.w - side) / 2, box.y + (box.h - side) / 2, side, side};
    draw_plate(ui, box, options, command);
    if (options.icon && *options.icon) {
        draw_icon(&ui->icons, options.icon, square,
                  with_alpha(is_sprite ? untinted : theme.text, options.dimmed ? 90 : 255));
        return;
    }
    fill_rect(ui->renderer, (SDL_Rect){square.x, square.y, side, side / 3},
              parse_color(options.swatch, theme.faint));
    font_draw_truncated(ui->small_font,
                        box.x + SDL_max(box.w - font_width(ui->small_font, options.label), 2) / 2,
                        box.y + box.h / 2, box.w - 2, theme.text, options.label);
}

int draw_button(Ui *ui, int x, int y, ButtonOptions options, Command command) {
    options.key = options.key || !options.width || options.centered ? options.key
                                                                    : key_for(&ui->keys, command);
    SDL_Rect box = {x, y, button_width(ui, options), BUTTON_HEIGHT};
    int top = text_top(ui, box),
        room = options.centered ? box.w : box.w - width_besides_label(ui, options);
    int indent = options.centered ? (box.w - font_width(ui->font, options.label)) / 2
                                  : PADDING + (options.swatch || options.icon ? SWATCH + GAP : 0);
    const SDL_Rect square = {x + PADDING, y + (BUTTON_HEIGHT - SWATCH) / 2, SWATCH, SWATCH};
    draw_background(ui, box, options.active);
    if (options.icon)
        draw_icon(&ui->icons, options.icon, square, theme.accent);
    else if (options.swatch)
        fill_rect(ui->renderer, square, parse_color(options.swatch, theme.faint));
    font_draw_truncated(ui->font, x + indent, top, room, options.dimmed ? theme.faint : theme.text,
                        options.label);
    if (options.key)
        font_draw(ui->font, x + box.w - PADDING - font_width(ui->font, options.key), top,
                  theme.faint, options.key);
    add_button(ui, box, options, command);
    return box.w;
}
