/* The dialogs for the options and the keys. */
#include "ui/dialogs.h"

enum { VALUE_WIDTH = 130, COLUMNS = 3 };

static const char *const fixed_keys[][2] = {{"Select, or close", "Esc"},
                                            {"A tool's choices", "1 to 0"},
                                            {"Drag in a row", "Shift"},
                                            {"Steer, or pan", "Arrows"},
                                            {"Pan", "Shift+Arrows"}};

static void layout_binding(Layout *column, int index) {
    Ui *ui = column->ui;
    const Binding *binding = &ui->keys.bindings[index];
    const bool is_awaited = binding == ui->keys.awaited;
    const SDL_Rect box = {column->x - BUTTON_GAP, column->y, column->width + 2 * BUTTON_GAP,
                          font_line_height(ui->font)};
    const char *key = is_awaited ? "Press a key" : binding->key;
    const int width = font_width(ui->font, key);
    if (is_awaited || SDL_PointInRect(&ui->mouse, &box))
        fill_rect(ui->renderer, box, theme.hovered);
    font_draw_truncated(ui->font, column->x, box.y, column->width - width - PADDING, theme.text,
                        binding->label);
    font_draw(ui->font, column->x + column->width - width, box.y, theme.accent, key);
    add_button(ui, box, (ButtonOptions){binding->label, .tooltip = ""}, (Command){REBIND, index});
    column->y += box.h + 2;
}

void layout_keys(Layout *layout) {
    Ui *ui = layout->ui;
    const int count = ui->keys.count + (int)SDL_arraysize(fixed_keys),
              rows = (count + COLUMNS - 1) / COLUMNS;
    const int step = (layout->width + 2 * PADDING) / COLUMNS;
    layout_heading(layout, "Keys");
    layout_text(layout, theme.faint,
                "Click one to change it. If the new key is taken, the two are exchanged.");
    Layout column = *layout;
    for (int i = 0, top = layout->y; i < count; i++) {
        if (i % rows == 0)
            column = (Layout){ui, layout->x + i / rows * step, top, step - 2 * PADDING, 0};
        if (i < ui->keys.count)
            layout_binding(&column, i);
        else
            layout_pair(&column, fixed_keys[i - ui->keys.count][0],
                        fixed_keys[i - ui->keys.count][1], theme.faint);
        layout->y = SDL_max(layout->y, column.y + PADDING / 2);
    }
    layout_text(layout, theme.alarm, ui->preferences.problem);
    layout_button(layout, (ButtonOptions){"Close", .key = "Esc"},
                  (Command){SHOW_DIALOG, NO_DIALOG});
    layout_button(layout, (ButtonOptions){.label = "Reset all"}, (Command){REBIND, -1});
}

static void layout_option(Layout *layout, Option option) {
    Ui *ui = layout->ui;
    const int right = layout->x + layout->width - BUTTON_HEIGHT, left = right - VALUE_WIDTH;
    const int top = layout->y + (BUTTON_HEIGHT - font_line_height(ui->font)) / 2;
    char text[NAME_SIZE], label[NAME_SIZE];
    option_text(&ui->preferences, option, text);
    if (option == SCALE_OPTION && option_number(&ui->preferences, option) > 0 &&
        (float)option_number(&ui->preferences, option) != ui->scale)
        SDL_snprintf(text + SDL_strlen(text), sizeof text - SDL_strlen(text), " (%g\xC3\x97 fits)",
                     (double)ui->scale);
    font_draw(ui->font, layout->x, top, theme.faint, option_label(option));
    font_draw(ui->font, left + (VALUE_WIDTH - font_width(ui->font, text)) / 2, top, theme.text,
              text);
    for (int is_up = 0; is_up < 2; is_up++) {
        SDL_snprintf(label, sizeof label, "%s: %s", option_label(option),
                     is_up ? "next" : "previous");
        draw_icon_button(ui,
                         (SDL_Rect){is_up ? right : left - BUTTON_HEIGHT, layout->y, BUTTON_HEIGHT,
                                    BUTTON_HEIGHT},
                         (ButtonOptions){label, .icon = is_up ? "after" : "before"},
                         (Command){is_up ? RAISE_OPTION : LOWER_OPTION, (int)option});
    }
    layout->y += BUTTON_HEIGHT + BUTTON_GAP;
}

void layout_options(Layout *layout, const Session *session) {
    layout_heading(layout, "Options");
    layout->y += PADDING / 2;
    for (int option = 0; option < OPTION_COUNT; option++)
        layout_option(layout, (Option)option);
    layout_text(layout, theme.faint,
                session->begun
                    ? "A language applies from the next game that is opened on the title screen."
                    : "");
    layout_text(layout, theme.alarm, layout->ui->preferences.problem);
    layout->y += PADDING / 2;
    layout_wide_button(layout, "Keys", NULL, (Command){SHOW_DIALOG, HELP_DIALOG});
    layout_wide_button(layout, "Close", "Esc", (Command){SHOW_DIALOG, NO_DIALOG});
}
