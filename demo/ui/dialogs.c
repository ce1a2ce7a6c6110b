#include "ui/dialogs.h"

#include "session/saves.h"

enum { NARROW = 440, WIDE = 900 };

static void layout_menu(Layout *layout) {
    static const struct {
        const char *label;
        Command command;
    } entries[] = {
        {"Save to a new file", {SAVE, NEW_SAVE}},    {"Quick save", {SAVE, QUICK_SAVE}},
        {"Load the quick save", {LOAD, QUICK_SAVE}}, {"Load the autosave", {LOAD, AUTOSAVE}},
        {"Options", {SHOW_DIALOG, OPTIONS_DIALOG}},  {"Lua console", {TOGGLE_CONSOLE, 0}},
        {"Title screen", {LEAVE, TO_TITLE}},         {"Quit", {LEAVE, TO_DESKTOP}}};
    layout_heading(layout, "Menu");
    layout->y += PADDING / 2;
    layout_wide_button(layout, "Go on", "Esc", (Command){SHOW_DIALOG, NO_DIALOG});
    for (size_t i = 0; i < SDL_arraysize(entries); i++)
        layout_wide_button(layout, entries[i].label, NULL, entries[i].command);
}

static void layout_save_prompt(Layout *layout) {
    layout_heading(layout, "Save first?");
    layout_text(layout, theme.faint, "The game has changed since it was last saved.");
    layout_wide_button(layout, "Save and leave", "Enter", (Command){SAVE_AND_LEAVE, 0});
    layout_wide_button(layout, "Leave without saving", NULL, (Command){LEAVE_UNSAVED, 0});
    layout_wide_button(layout, "Stay", "Esc", (Command){SHOW_DIALOG, NO_DIALOG});
}

static void layout_overlays(Layout *layout, const Session *session) {
    enum { COLUMNS = 4 };
    const int width = (layout->width + BUTTON_GAP) / COLUMNS - BUTTON_GAP;
    const json_t *overlay;
    size_t index;
    layout_heading(layout, "Overlays");
    layout->y += PADDING / 2;
    layout_button(layout, (ButtonOptions){"None", .width = width}, (Command){PICK_OVERLAY, -1});
    json_array_foreach (session_declared(session, "overlays"), index, overlay) {
        const json_t *colors = json_object_get(overlay, "colors");
        layout_button(layout,
                      (ButtonOptions){get_string(overlay, "label"),
                                      .swatch = json_string_value(
                                          json_array_get(colors, json_array_size(colors) * 2 / 3)),
                                      .width = width},
                      (Command){PICK_OVERLAY, (int)index});
    }
}

/* Returns its height. */
static int layout_dialog(Ui *ui, const Session *session, Dialog dialog, SDL_Rect box) {
    Layout layout = {ui, box.x + 2 * PADDING, box.y + PADDING, box.w - 4 * PADDING, 0};
    if (dialog == HELP_DIALOG)
        layout_keys(&layout);
    else if (dialog == MENU_DIALOG)
        layout_menu(&layout);
    else if (dialog == OPTIONS_DIALOG)
        layout_options(&layout, session);
    else if (dialog == OVERLAYS_DIALOG)
        layout_overlays(&layout, session);
    else if (dialog == SAVE_PROMPT_DIALOG)
        layout_save_prompt(&layout);
    else
        layout_ending(&layout, session);
    layout_end_row(&layout);
    return layout.y + PADDING - box.y;
}

void draw_dialog(Ui *ui, const Session *session, Dialog dialog) {
    SDL_Rect window = {0, 0, ui->size.x, ui->size.y};
    int width =
        SDL_min(dialog == HELP_DIALOG || dialog == OVERLAYS_DIALOG ? WIDE : NARROW, window.w);
    SDL_Rect box = {(window.w - width) / 2, window.h, width, 0};
    box.h = layout_dialog(ui, session, dialog, box); /* a first pass, off screen, to measure it */
    box.y = SDL_max((window.h - box.h) / 2, 0);
    ui->button_count = 0;
    fill_rect(ui->renderer, window, with_alpha(theme.backdrop, 150));
    add_button(ui, window, (ButtonOptions){.label = ""},
               (Command){dialog == ENDING_DIALOG ? NO_COMMAND : SHOW_DIALOG, NO_DIALOG});
    fill_rect(ui->renderer, box, theme.panel);
    outline_rect(ui->renderer, box, 1, theme.hovered);
    add_button(ui, box, (ButtonOptions){.label = ""}, (Command){NO_COMMAND, 0});
    layout_dialog(ui, session, dialog, box);
}
