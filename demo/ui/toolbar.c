#include "ui/toolbar.h"

#include "ui/widgets.h"

enum { GAP = 4, TOOL_SIDE = 38, CONTROL_SIDE = 36, SPEED_WIDTH = 40, GROUP_GAP = 10 };
enum { CHOICE_WIDTH = 76, CHOICE_HEIGHT = 58, CHOICE_ICON = 34, MORE_WIDTH = 24 };
enum {
    CONTROLS_WIDTH = 8 * (CONTROL_SIDE + GAP) + SPEED_WIDTH + 2 * GROUP_GAP,
    BAR_HEIGHT = CHOICE_HEIGHT + 2 * GAP + 2
};

/* What the view tilth:prices says of one choice of a tool, or of a tool without any. */
static const json_t *price_of(Session *session, const json_t *tool, size_t choice) {
    const json_t *prices =
        session_peek(session, "tilth:prices", json_pack("{s:i}", "map", (int)session->map));
    return json_array_get(json_object_get(prices, get_string(tool, "name")), choice);
}

/* NULL if its choices differ in it. */
static const json_t *common_price(Session *session, const json_t *tool) {
    for (size_t i = 1; i < json_array_size(json_object_get(tool, "choices")); i++)
        if (!json_equal(price_of(session, tool, 0), price_of(session, tool, i)))
            return NULL;
    return price_of(session, tool, 0);
}

/* The price, the purpose, and what is in the way. */
static void describe(const json_t *entry, const json_t *price, char text[TOOLTIP_SIZE]) {
    const char *lines[] = {get_string(price, "text"), get_string(entry, "description"),
                           get_string(price, "refusal")};
    text[0] = 0;
    for (size_t i = 0; i < SDL_arraysize(lines); i++) {
        const size_t used = SDL_strlen(text);
        if (*lines[i])
            SDL_snprintf(text + used, TOOLTIP_SIZE - used, "%s%c%s", used ? "\n" : "",
                         SDL_toupper(*lines[i]), lines[i] + 1);
    }
}

/* Tools run from the top down, in as many columns as they need. */
typedef struct Column {
    Ui *ui;
    SDL_Rect *room;
    int y;
} Column;

static void add_to_column(Column *column, ButtonOptions options, Command command) {
    SDL_Rect *room = column->room;
    if (column->y + TOOL_SIDE > room->y + room->h) {
        fill_rect(column->ui->renderer, (SDL_Rect){room->x, room->y, TOOL_SIDE + 2 * GAP, room->h},
                  theme.panel);
        column->y = room->y + GAP;
        room->x += TOOL_SIDE + 2 * GAP;
        room->w -= TOOL_SIDE + 2 * GAP;
    }
    draw_icon_button(column->ui,
                     (SDL_Rect){room->x - TOOL_SIDE - GAP, column->y, TOOL_SIDE, TOOL_SIDE},
                     options, command);
    column->y += TOOL_SIDE + GAP / 2;
}

void draw_tools(Ui *ui, Session *session, const Tool *tool, const char *open_panel,
                SDL_Rect *room) {
    const json_t *current = tool_declaration(tool, session), *entry;
    Column column = {ui, room, room->y + room->h};
    char tooltip[TOOLTIP_SIZE];
    size_t index;
    add_to_column(&column,
                  (ButtonOptions){"Select", "Esc", .icon = "select",
                                  "Click a tile to inspect it, and drag to pan.",
                                  .active = !current},
                  (Command){DESELECT, 0});
    json_array_foreach (session_declared(session, "tools"), index, entry) {
        if (!session_allows(session, entry))
            continue;
        const bool is_near = ui->mouse.x < room->x + TOOL_SIDE + 2 * GAP;
        describe(entry, is_near ? common_price(session, entry) : NULL, tooltip);
        add_to_column(&column,
                      (ButtonOptions){get_string(entry, "label"), NULL, get_string(entry, "color"),
                                      get_string(entry, "icon"), tooltip,
                                      .active = entry == current},
                      (Command){PICK_TOOL, (int)index});
    }
    column.y += GROUP_GAP;
    json_array_foreach (session_declared(session, "panels"), index, entry)
        if (json_object_get(entry, "key") && session_allows(session, entry))
            add_to_column(
                &column,
                (ButtonOptions){get_string(entry, "label"), .icon = get_string(entry, "icon"),
                                get_string(entry, "description"),
                                .active = SDL_strcmp(get_string(entry, "name"), open_panel) == 0},
                (Command){TOGGLE_PANEL, (int)index});
}

static void draw_choice(Ui *ui, SDL_Rect box, const json_t *choice, const json_t *price, int index,
                        bool is_chosen) {
    const char key[] = {(char)(index < 10 ? '0' + (index + 1) % 10 : 0), 0},
               *label = get_string(choice, "label");
    const char *icon = get_string(choice, json_object_get(choice, "icon") ? "icon" : "sprite");
    const bool is_locked = *get_string(price, "refusal");
    const SDL_Rect square = {box.x + (box.w - CHOICE_ICON) / 2, box.y + GAP, CHOICE_ICON,
                             CHOICE_ICON};
    char tooltip[TOOLTIP_SIZE];
    describe(choice, price, tooltip);
    draw_plate(ui, box, (ButtonOptions){label, key, .tooltip = tooltip, .active = is_chosen},
               (Command){PICK_CHOICE, index});
    if (*icon)
        draw_icon(&ui->icons, icon, square, with_alpha(untinted, is_locked ? 70 : 255));
    else if (json_object_get(choice, "color"))
        fill_rect(
            ui->renderer,
            (SDL_Rect){square.x + GAP, square.y + GAP, square.w - 2 * GAP, square.h - 2 * GAP},
            parse_color(get_string(choice, "color"), theme.faint));
    if (is_locked)
        draw_icon(&ui->icons, "locked", (SDL_Rect){box.x + box.w - 18, box.y + 2, 16, 16},
                  theme.faint);
    font_draw(ui->small_font, box.x + GAP, box.y + 1, theme.faint, key);
    font_draw_truncated(
        ui->small_font, box.x + SDL_max(box.w - font_width(ui->small_font, label), 2) / 2,
        square.y + square.h + 1, box.w - 2, is_locked ? theme.faint : theme.text, label);
}

/* Choices that do not fit are on further pages. */
static void draw_choices(Ui *ui, Session *session, const Tool *tool, SDL_Rect box) {
    const json_t *declaration = tool_declaration(tool, session),
                 *choices = json_object_get(declaration, "choices");
    const int count = (int)json_array_size(choices), step = CHOICE_WIDTH + GAP / 2;
    const int page = SDL_max((box.w - (count * step > box.w ? MORE_WIDTH : 0)) / step, 1),
              first = tool->choice / page * page;
    for (int i = first; i < SDL_min(first + page, count); i++)
        draw_choice(ui, (SDL_Rect){box.x + (i - first) * step, box.y, CHOICE_WIDTH, box.h},
                    json_array_get(choices, (size_t)i), price_of(session, declaration, (size_t)i),
                    i, i == tool->choice);
    if (count > page)
        draw_icon_button(ui, (SDL_Rect){box.x + page * step, box.y, MORE_WIDTH, box.h},
                         (ButtonOptions){"More", "", .icon = "after"},
                         (Command){PICK_CHOICE, first + page < count ? first + page : 0});
    if (count > 0)
        return;
    const char *hint = declaration ? get_string(declaration, "description")
                       : session->avatar.steer[0]
                           ? "Click a tile to inspect it, or pick a tool on the left. The arrow "
                             "keys steer, and the wheel zooms."
                           : "Click a tile to inspect it, or pick a tool on the left. Drag to pan, "
                             "and turn the wheel to zoom.";
    const int width = box.w - 2 * PADDING;
    font_draw_wrapped(ui->font, box.x + PADDING,
                      box.y + SDL_max(box.h - font_measure(ui->font, width, hint).y, 0) / 2, width,
                      theme.faint, hint);
}

static void add_control(Ui *ui, SDL_Rect *box, ButtonOptions options, Command command) {
    draw_icon_button(ui, *box, options, command);
    box->x += CONTROL_SIDE + GAP;
}

void draw_controls(Ui *ui, Session *session, const Tool *tool, const json_t *overlay,
                   SDL_Rect *room) {
    const char *speed = session_speed_text(session);
    room->h -= BAR_HEIGHT;
    const int top = room->y + room->h;
    SDL_Rect box = {room->w - CONTROLS_WIDTH, top + (BAR_HEIGHT - CONTROL_SIDE) / 2, CONTROL_SIDE,
                    CONTROL_SIDE};
    fill_rect(ui->renderer, (SDL_Rect){0, top + 1, room->w, BAR_HEIGHT - 1}, theme.panel);
    draw_choices(ui, session, tool,
                 (SDL_Rect){GAP, top + GAP + 1, box.x - GROUP_GAP - GAP, CHOICE_HEIGHT});
    add_control(ui, &box,
                (ButtonOptions){session->running ? "Pause" : "Run",
                                .icon = session->running ? "pause" : "run",
                                .active = !session->running},
                (Command){TOGGLE_RUNNING, 0});
    add_control(ui, &box, (ButtonOptions){"Step", .icon = "step", "Pause, and take one tick."},
                (Command){STEP, 0});
    add_control(ui, &box,
                (ButtonOptions){"Slower", .icon = "slower", .dimmed = session->speed == 0},
                (Command){CHANGE_SPEED, -1});
    font_draw(ui->font, box.x + (SPEED_WIDTH - GAP - font_width(ui->font, speed)) / 2,
              box.y + (box.h - font_line_height(ui->font)) / 2, theme.text, speed);
    box.x += SPEED_WIDTH;
    add_control(
        ui, &box,
        (ButtonOptions){"Faster", .icon = "faster", .dimmed = session->speed == SPEED_COUNT - 1},
        (Command){CHANGE_SPEED, 1});
    box.x += GROUP_GAP;
    add_control(ui, &box,
                (ButtonOptions){"Overlays", key_for(&ui->keys, (Command){CYCLE_OVERLAY, 1}),
                                .icon = "overlay", "Color the map by one number.",
                                .active = overlay},
                (Command){SHOW_DIALOG, OVERLAYS_DIALOG});
    add_control(ui, &box,
                (ButtonOptions){"Undo", .icon = "undo",
                                "Go back to just before the last thing that you did.",
                                .dimmed = session->undo_count == 0},
                (Command){UNDO, 0});
    add_control(ui, &box, (ButtonOptions){"Keys", .icon = "keys"},
                (Command){SHOW_DIALOG, HELP_DIALOG});
    add_control(ui, &box,
                (ButtonOptions){"Menu", .icon = "menu", "Save, load, set options or leave."},
                (Command){SHOW_DIALOG, MENU_DIALOG});
}
