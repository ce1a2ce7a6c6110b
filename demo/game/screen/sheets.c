/* What covers the game and makes it wait: help, the menu, and questions. */
#include "draw.h"
#include "screen/pen.h"
#include "session/saves.h"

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

static void write_declared_keys(Pen *columns, const char *list) {
    const Session *session = &columns->app->session;
    size_t index;
    const json_t *entry;
    json_array_foreach (declared(session, list), index, entry) {
        char key[] = {(char)SDL_toupper(*text_of(entry, "key")), 0};
        if (*key && session_offers(session, entry))
            write_pair(&columns[columns[1].y < columns[0].y], text_of(entry, "label"), key,
                       theme.accent);
    }
}

static void write_help(Pen *pen) {
    int width = (pen->width - 3 * PADDING) / 2;
    write_heading(pen, "Keys");
    Pen columns[] = {{pen->app, pen->x, pen->y, width, 0},
                     {pen->app, pen->x + pen->width - width, pen->y, width, 0}};
    write_declared_keys(columns, "tools");
    write_declared_keys(columns, "panels");
    columns[0].y = columns[1].y = SDL_max(columns[0].y, columns[1].y) + PADDING / 2;
    for (size_t i = 0; i < SDL_arraysize(keys); i++)
        write_pair(&columns[2 * i / SDL_arraysize(keys)], keys[i][1], keys[i][0], theme.text);
    pen->y = SDL_max(columns[0].y, columns[1].y) + PADDING / 2;
    write_button(pen, (ButtonLook){"Close", .key = "Esc"}, (Command){SHOW_SHEET, NO_SHEET});
}

static void write_choice(Pen *pen, const char *label, const char *key, Verb verb, int amount) {
    write_button(pen, (ButtonLook){label, key, .width = pen->width}, (Command){verb, amount});
}

static void write_menu(Pen *pen) {
    write_heading(pen, "Menu");
    pen->y += PADDING / 2;
    write_choice(pen, "Go on", "Esc", SHOW_SHEET, NO_SHEET);
    write_choice(pen, "Save to a new file", "", SAVE, NEW_SAVE);
    write_choice(pen, "Quick save", "F5", SAVE, QUICK_SAVE);
    write_choice(pen, "Load the quick save", "F9", LOAD, QUICK_SAVE);
    write_choice(pen, "Load the autosave", "F8", LOAD, AUTOSAVE);
    write_choice(pen, "Lua console", "F12", TOGGLE_CONSOLE, 0);
    write_choice(pen, "Title screen", "", LEAVE, TO_TITLE);
    write_choice(pen, "Quit", "", LEAVE, TO_DESKTOP);
}

static void write_question(Pen *pen) {
    write_heading(pen, "Save first?");
    write_text(pen, theme.faint, "The game has changed since it was last saved.");
    write_choice(pen, "Save and leave", "Enter", SAVE_AND_LEAVE, 0);
    write_choice(pen, "Leave without saving", "", LEAVE_UNSAVED, 0);
    write_choice(pen, "Stay", "Esc", SHOW_SHEET, NO_SHEET);
}

static void write_victory(Pen *pen) {
    char text[96];
    SDL_snprintf(text, sizeof text, "You have reached every goal, in %" PRIu64 " ticks.",
                 session_tick(&pen->app->session));
    write_heading(pen, "You have won");
    write_text(pen, theme.good, text);
    write_choice(pen, "Play on", "Esc", SHOW_SHEET, NO_SHEET);
    write_choice(pen, "Title screen", "", LEAVE, TO_TITLE);
}

/* Gives its height. */
static int write_sheet(App *app, SDL_Rect box) {
    static void (*const writers[])(Pen *) = {[HELP_SHEET] = write_help,
                                             [MENU_SHEET] = write_menu,
                                             [LEAVING_SHEET] = write_question,
                                             [VICTORY_SHEET] = write_victory};
    Pen pen = {app, box.x + 2 * PADDING, box.y + PADDING, box.w - 4 * PADDING, 0};
    writers[app->sheet](&pen);
    end_row(&pen);
    return pen.y + PADDING - box.y;
}

void draw_sheet(App *app) {
    SDL_Rect window = {0, 0, app->size.x, app->size.y};
    int width = SDL_min(app->sheet == HELP_SHEET ? WIDE : NARROW, window.w);
    SDL_Rect box = {(window.w - width) / 2, window.h, width, 0};
    box.h = write_sheet(app, box); /* below the window, to measure it */
    box.y = SDL_max((window.h - box.h) / 2, 0);
    app->button_count = 0;
    fill_box(app, window, with_alpha(theme.backdrop, 150));
    add_button(app, window, (ButtonLook){.label = ""}, (Command){SHOW_SHEET, NO_SHEET});
    fill_box(app, box, theme.panel);
    frame_box(app, box, 1, theme.hovered);
    add_button(app, box, (ButtonLook){.label = ""}, (Command){NOTHING, 0});
    write_sheet(app, box);
}
