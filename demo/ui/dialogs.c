#include "ui/dialogs.h"

#include "session/saves.h"
#include "ui/layout.h"

#include <inttypes.h>

enum { NARROW = 380, WIDE = 860 };

static const char *const keys[][2] = {{"Esc", "Select, or close"},
                                      {"1 to 9", "Pick a tool's choice"},
                                      {"Shift and drag", "Use a tool in a row"},
                                      {"Ctrl+Z", "Undo"},
                                      {"Space", "Run or pause"},
                                      {". or Enter", "Take one tick"},
                                      {"\xE2\x88\x92 and +", "Change speed"},
                                      {"Backspace", "Rewind 20 ticks"},
                                      {"Tab", "Show the next overlay"},
                                      {"Arrows", "Steer, or pan"},
                                      {"Shift and arrows, drag", "Pan"},
                                      {"Wheel, Page Up and Down", "Zoom"},
                                      {"Home", "Bring the view back"},
                                      {"F2", "Reload the mods"},
                                      {"Ctrl+R", "Start again, same seed"},
                                      {"F3, F4, F6", "Charts, data, time"},
                                      {"F5, F9", "Quick save, and load it"},
                                      {"F8, F7", "Load an autosave"},
                                      {"F10", "Menu"},
                                      {"F11", "Fill the screen"},
                                      {"F12 or `", "Lua console"}};

static void layout_declared_keys(Layout *columns, const Session *session, const char *list) {
    size_t index;
    const json_t *entry;
    json_array_foreach (session_declared(session, list), index, entry) {
        char key[] = {(char)SDL_toupper(*get_string(entry, "key")), 0};
        if (*key && session_allows(session, entry))
            layout_pair(&columns[columns[1].y < columns[0].y], get_string(entry, "label"), key,
                        theme.accent);
    }
}

static void layout_help(Layout *layout, const Session *session) {
    int width = (layout->width - 3 * PADDING) / 2;
    layout_heading(layout, "Keys");
    Layout columns[] = {{layout->ui, layout->x, layout->y, width, 0},
                        {layout->ui, layout->x + layout->width - width, layout->y, width, 0}};
    layout_declared_keys(columns, session, "tools");
    layout_declared_keys(columns, session, "panels");
    columns[0].y = columns[1].y = SDL_max(columns[0].y, columns[1].y) + PADDING / 2;
    for (size_t i = 0; i < SDL_arraysize(keys); i++)
        layout_pair(&columns[2 * i / SDL_arraysize(keys)], keys[i][1], keys[i][0], theme.text);
    layout->y = SDL_max(columns[0].y, columns[1].y) + PADDING / 2;
    layout_button(layout, (ButtonOptions){"Close", .key = "Esc"},
                  (Command){SHOW_DIALOG, NO_DIALOG});
}

static void layout_choice(Layout *layout, const char *label, const char *key, CommandType type,
                          int argument) {
    layout_button(layout, (ButtonOptions){label, key, .width = layout->width},
                  (Command){type, argument});
}

static void layout_menu(Layout *layout) {
    layout_heading(layout, "Menu");
    layout->y += PADDING / 2;
    layout_choice(layout, "Go on", "Esc", SHOW_DIALOG, NO_DIALOG);
    layout_choice(layout, "Save to a new file", "", SAVE, NEW_SAVE);
    layout_choice(layout, "Quick save", "F5", SAVE, QUICK_SAVE);
    layout_choice(layout, "Load the quick save", "F9", LOAD, QUICK_SAVE);
    layout_choice(layout, "Load the autosave", "F8", LOAD, AUTOSAVE);
    layout_choice(layout, "Lua console", "F12", TOGGLE_CONSOLE, 0);
    layout_choice(layout, "Title screen", "", LEAVE, TO_TITLE);
    layout_choice(layout, "Quit", "", LEAVE, TO_DESKTOP);
}

static void layout_save_prompt(Layout *layout) {
    layout_heading(layout, "Save first?");
    layout_text(layout, theme.faint, "The game has changed since it was last saved.");
    layout_choice(layout, "Save and leave", "Enter", SAVE_AND_LEAVE, 0);
    layout_choice(layout, "Leave without saving", "", LEAVE_UNSAVED, 0);
    layout_choice(layout, "Stay", "Esc", SHOW_DIALOG, NO_DIALOG);
}

static void layout_ending(Layout *layout, const Session *session) {
    const json_t *ending = session->ending, *row;
    const json_t *next = session_find_declared(session, "scenarios", get_string(session_scenario(session), "next"));
    const bool is_won = get_bool(ending, "won");
    const uint64_t back_to = SDL_max((uint64_t)get_number(ending, "back_to"), session_history(session).first_tick);
    char text[NAME_SIZE];
    size_t index;
    layout_heading(layout, is_won ? "You have won" : "The game is lost");
    layout_text(layout, is_won ? theme.good : theme.alarm, get_string(ending, "text"));
    json_array_foreach (json_object_get(ending, "rows"), index, row)
        layout_pair(layout, get_string(row, "label"), get_string(row, "text"), theme.text);
    SDL_snprintf(text, sizeof text, "%.0f", get_number(ending, "score"));
    if (json_object_get(ending, "score"))
        layout_pair(layout, "Score", text, theme.accent);
    layout->y += PADDING;
    SDL_snprintf(text, sizeof text, "Next: %s", get_string(next, "label"));
    if (is_won && next)
        layout_choice(layout, text, "", START_NEXT, 0);
    SDL_snprintf(text, sizeof text, "Go back to tick %" PRIu64, back_to);
    if (!is_won && json_object_get(ending, "back_to") && back_to < session_tick(session))
        layout_choice(layout, text, "", GO_BACK, 0);
    if (!is_won)
        layout_choice(layout, "Start again", "Ctrl+R", RESTART, 0);
    layout_choice(layout, is_won ? "Play on" : "Look around", "Esc", SHOW_DIALOG, NO_DIALOG);
    layout_choice(layout, "Title screen", "", LEAVE, TO_TITLE);
}

/* Returns its height. */
static int layout_dialog(Ui *ui, const Session *session, Dialog dialog, SDL_Rect box) {
    Layout layout = {ui, box.x + 2 * PADDING, box.y + PADDING, box.w - 4 * PADDING, 0};
    if (dialog == HELP_DIALOG)
        layout_help(&layout, session);
    else if (dialog == MENU_DIALOG)
        layout_menu(&layout);
    else if (dialog == SAVE_PROMPT_DIALOG)
        layout_save_prompt(&layout);
    else
        layout_ending(&layout, session);
    layout_end_row(&layout);
    return layout.y + PADDING - box.y;
}

void draw_dialog(Ui *ui, const Session *session, Dialog dialog) {
    SDL_Rect window = {0, 0, ui->size.x, ui->size.y};
    int width = SDL_min(dialog == HELP_DIALOG ? WIDE : NARROW, window.w);
    SDL_Rect box = {(window.w - width) / 2, window.h, width, 0};
    box.h = layout_dialog(ui, session, dialog, box); /* a first pass, off screen, to measure it */
    box.y = SDL_max((window.h - box.h) / 2, 0);
    ui->button_count = 0;
    fill_rect(ui->renderer, window, with_alpha(theme.backdrop, 150));
    add_button(ui, window, (ButtonOptions){.label = ""}, (Command){SHOW_DIALOG, NO_DIALOG});
    fill_rect(ui->renderer, box, theme.panel);
    outline_rect(ui->renderer, box, 1, theme.hovered);
    add_button(ui, box, (ButtonOptions){.label = ""}, (Command){NO_COMMAND, 0});
    layout_dialog(ui, session, dialog, box);
}
