#include "ui/toolbar.h"

#include "ui/dialogs.h"
#include "ui/widgets.h"

enum { GAP = 6, GROUP_GAP = 22 };

/* Buttons flow from left to right, in as many rows as they need. */
typedef struct Toolbar {
    Ui *ui;
    const Session *session;
    ToolbarState active;
    int x, y, width;
    bool measuring; /* lay out without drawing, to find the height */
} Toolbar;

static void new_row(Toolbar *bar) {
    bar->x = PADDING;
    bar->y += BUTTON_HEIGHT + GAP;
}

static void add(Toolbar *bar, ButtonOptions options, CommandType type, int argument) {
    int width = button_width(bar->ui, options);
    if (bar->x > PADDING && bar->x + width > bar->width - PADDING)
        new_row(bar);
    if (!bar->measuring)
        draw_button(bar->ui, bar->x, bar->y, options, (Command){type, argument});
    bar->x += width + GAP;
}

static void add_tools(Toolbar *bar) {
    const json_t *current = bar->active.tool, *tools = session_declared(bar->session, "tools");
    add(bar,
        (ButtonOptions){"Select", "Esc", .active = !current,
                        .tooltip = "Click a tile to inspect it, and drag to pan."},
        DESELECT, 0);
    for (size_t i = 0; i < json_array_size(tools); i++) {
        const json_t *tool = json_array_get(tools, i);
        char key[] = {(char)SDL_toupper(*get_string(tool, "key")), 0};
        if (session_allows(bar->session, tool))
            add(bar,
                (ButtonOptions){get_string(tool, "label"), key, .active = tool == current,
                                .tooltip = get_string(tool, "description")},
                PICK_TOOL, (int)i);
    }
    const json_t *panels = session_declared(bar->session, "panels");
    bar->x += GROUP_GAP;
    for (size_t i = 0; i < json_array_size(panels); i++) {
        const json_t *panel = json_array_get(panels, i);
        char key[] = {(char)SDL_toupper(*get_string(panel, "key")), 0};
        bool open = SDL_strcmp(get_string(panel, "name"), bar->active.panel) == 0;
        if (json_object_get(panel, "key") && session_allows(bar->session, panel))
            add(bar,
                (ButtonOptions){get_string(panel, "label"), key, .active = open,
                                .tooltip = get_string(panel, "description")},
                TOGGLE_PANEL, (int)i);
    }
}

static void add_controls(Toolbar *bar) {
    const Session *session = bar->session;
    const json_t *overlay = bar->active.overlay;
    char view[NAME_SIZE];
    SDL_snprintf(view, sizeof view, "View: %s", overlay ? get_string(overlay, "label") : "Plain");
    add(bar,
        (ButtonOptions){session->running ? "Pause" : "Run", "Space", .active = !session->running,
                        .width = 134},
        TOGGLE_RUNNING, 0);
    add(bar, (ButtonOptions){"Step", .key = ".", .tooltip = "Pause, and take one tick."}, STEP, 0);
    add(bar, (ButtonOptions){"Slower", .key = "\xE2\x88\x92"}, CHANGE_SPEED, -1);
    add(bar, (ButtonOptions){"Faster", .key = "+"}, CHANGE_SPEED, 1);
    if (!bar->measuring)
        font_draw(bar->ui->font, bar->x + GAP, bar->y + GAP, theme.faint,
                  session_speed_text(session));
    bar->x += 110 + GROUP_GAP;
    add(bar,
        (ButtonOptions){view, "Tab", .active = overlay, .width = 230,
                        .tooltip = "Color the map by the next overlay."},
        CYCLE_OVERLAY, 1);
    bar->x += GROUP_GAP;
    add(bar,
        (ButtonOptions){"Undo", "Ctrl+Z", .dimmed = session->undo_count == 0,
                        .tooltip = "Go back to just before the last thing that you did."},
        UNDO, 0);
    add(bar, (ButtonOptions){"Help", .key = "F1"}, SHOW_DIALOG, HELP_DIALOG);
    add(bar, (ButtonOptions){"Menu", "F10", .tooltip = "Save, load or leave."}, SHOW_DIALOG,
        MENU_DIALOG);
}

static void lay_out(Toolbar *bar) {
    add_tools(bar);
    new_row(bar);
    add_controls(bar);
    new_row(bar);
}

void draw_toolbar(Ui *ui, const Session *session, ToolbarState active, SDL_Rect *room) {
    Toolbar bar = {ui, session, active, PADDING, 0, room->w, true};
    lay_out(&bar);
    int height = bar.y + 2 * GAP + 2;
    room->h -= height;
    fill_rect(ui->renderer, (SDL_Rect){0, room->y + room->h, room->w, height}, theme.panel);
    bar = (Toolbar){ui, session, active, PADDING, room->y + room->h + GAP + 4, room->w, false};
    lay_out(&bar);
}
