#include "ui/title.h"

#include "render/looks.h"
#include "ui/messages.h"

#include <time.h>

enum {
    BANNER_HEIGHT = 150,
    MENU_WIDTH = 170,
    LIST_WIDTH = 270,
    MAX_WIDTH = 1120,
    SPRITE_SIDE = 48,
    VALUE_WIDTH = 130
};

json_t *title_list(const Title *title, const Session *session) {
    return title->page == SAVES_PAGE  ? title->catalog.saves
           : title->page == MODS_PAGE ? title->catalog.mods
                                      : session_declared(session, "scenarios");
}

json_t *title_row(const Title *title, const Session *session) {
    return json_array_get(title_list(title, session), (size_t)title->rows[title->page]);
}

void title_free_sprites(Title *title) {
    while (title->sprite_count > 0)
        sprite_close(&title->sprites[--title->sprite_count]);
    images_close(&title->images);
    json_decref(title->banner_source);
    title->banner_source = NULL;
}

/* The banner shows the mods' own art: the last sprite of each tile type, if that casts a shadow. */
static void load_banner_sprites(Title *title, Session *session) {
    size_t index;
    const json_t *type;
    if (title->banner_source == session->declarations)
        return;
    title_free_sprites(title);
    title->banner_source = json_incref(session->declarations);
    json_array_foreach (session_declared(session, "types"), index, type) {
        const json_t *names = json_object_get(type, "sprite");
        const char *name = json_string_value(json_array_get(names, json_array_size(names) - 1));
        const json_t *sprite = name ? session_find_declared(session, "sprites", name) : NULL;
        if (get_bool(sprite, "shadow") && title->sprite_count < (int)SDL_arraysize(title->sprites))
            sprite_open(&title->sprites[title->sprite_count++], sprite, &title->images, session);
    }
}

static void draw_banner(Title *title, Ui *ui, int left) {
    static const SDL_Color sky = {38, 58, 82, 255}, hills = {48, 92, 84, 255},
                           ground = {74, 157, 95, 255};
    fill_rect(ui->renderer, (SDL_Rect){0, 0, ui->size.x, BANNER_HEIGHT}, sky);
    for (int x = 0; x < ui->size.x; x++) {
        int height = 62 + (int)(16 * SDL_sin(x / 130.0 + 4) + 7 * SDL_sin(x / 47.0));
        fill_rect(ui->renderer, (SDL_Rect){x, BANNER_HEIGHT - height, 1, height}, hills);
    }
    fill_rect(ui->renderer, (SDL_Rect){0, BANNER_HEIGHT - 26, ui->size.x, 26}, ground);
    for (int i = 0; title->sprite_count > 0 && i * SPRITE_SIDE < ui->size.x; i++)
        sprite_draw(&title->sprites[hash_point(i, 7) % (Uint32)title->sprite_count], ui->renderer,
                    (SDL_Point){i * SPRITE_SIDE,
                                BANNER_HEIGHT - SPRITE_SIDE - 4 - (int)(hash_point(i, 1) % 10)},
                    SPRITE_SIDE, (SpriteTransform){0});
    int width = font_draw(ui->heading_font, left + PADDING, 22, theme.text, "Tilth");
    font_draw(ui->font, left + 2 * PADDING + width, 28, theme.faint,
              "tile worlds, with their rules in Lua");
}

static const char *label_of(const json_t *row) {
    return *get_string(row, "label")   ? get_string(row, "label")
           : *get_string(row, "title") ? get_string(row, "title")
                                       : get_string(row, "name");
}

static void layout_list(Layout *layout, const Title *title, const Session *session) {
    enum { SWITCH_WIDTH = 50 };
    bool switches = title->page == MODS_PAGE;
    size_t index;
    const json_t *row;
    json_array_foreach (title_list(title, session), index, row) {
        bool on = get_bool(row, "on");
        if (switches)
            layout_button(layout,
                          (ButtonOptions){on ? "On" : "Off", .active = on, .width = SWITCH_WIDTH,
                                          .dimmed = !on, .centered = true},
                          (Command){TOGGLE_MOD, (int)index});
        layout_button(layout,
                      (ButtonOptions){label_of(row),
                                      .active = (int)index == title->rows[title->page],
                                      .width = layout->width - (switches ? SWITCH_WIDTH + 4 : 0),
                                      .dimmed = switches && !on},
                      (Command){PICK_ROW, (int)index});
    }
    layout_end_row(layout);
    if (index == 0 && title->page == SAVES_PAGE)
        layout_text(layout, theme.faint, "There are no saves yet.");
    else if (index == 0 && !title->catalog.problem[0])
        layout_text(layout, theme.faint, "These mods have no scenario.");
}

static void layout_text_field(Layout *layout, const Title *title, const TextField *field, int width,
                              const char *label, Command command) {
    SDL_Rect box = {layout->x + layout->row_used, layout->y, width, BUTTON_HEIGHT};
    draw_text_field(layout->ui, box, field, title->focus == field);
    add_button(layout->ui, box, (ButtonOptions){.label = label}, command);
    layout->row_used += width + 4;
}

static void layout_scenario(Layout *layout, const Title *title, const json_t *scenario) {
    char text[NAME_SIZE + 64];
    SDL_snprintf(text, sizeof text, "%s, %d by %d tiles", get_string(scenario, "name"),
                 get_int(scenario, "width"), get_int(scenario, "height"));
    layout_text(layout, theme.faint, text);
    layout_text(layout, theme.text, get_string(scenario, "description"));
    layout_separator(layout);
    layout_text(layout, theme.faint, "Seed. The same one gives the same world.");
    layout_text_field(layout, title, &title->seed, 230, "Seed", (Command){EDIT_SEED, 0});
    layout_button(layout, (ButtonOptions){.label = "Random"}, (Command){RANDOMIZE_SEED, 0});
    layout_end_row(layout);
    layout_button(layout, (ButtonOptions){"Start", "Enter", .active = true, .width = 230},
                  (Command){START_GAME, 0});
}

static void layout_save(Layout *layout, const json_t *save) {
    char date[64] = "", text[128];
    time_t when = (time_t)get_number(save, "time");
    const struct tm *parts = localtime(&when);
    if (parts)
        (void)strftime(date, sizeof date, "%Y-%m-%d at %H:%M", parts);
    SDL_snprintf(text, sizeof text, "Saved on %s; %.0f kB", date,
                 SDL_ceil(get_number(save, "size") / 1000));
    layout_text(layout, theme.text, text);
    layout_text(layout, theme.faint, get_string(save, "path"));
    layout_button(layout,
                  (ButtonOptions){"Load", "Enter", .active = true, .width = 160,
                                  .tooltip = "With the mods and settings that it had"},
                  (Command){START_GAME, 0});
    layout_button(
        layout,
        (ButtonOptions){"Load with the mods that are on",
                        .tooltip = "What a missing mod made lies dormant until it is back"},
        (Command){START_GAME, 1});
}

static void layout_setting(Layout *layout, const Title *title, const json_t *setting,
                           int position) {
    char text[TEXT_FIELD_SIZE];
    const char *name = get_string(setting, "name");
    bool changed = json_object_get(title->catalog.settings, name);
    Layout caption = {layout->ui, layout->x + VALUE_WIDTH + PADDING, layout->y + 5,
                      layout->width - VALUE_WIDTH - PADDING, 0};
    setting_text(setting, text, sizeof text);
    if (title->focus == &title->value && SDL_strcmp(title->setting, name) == 0) {
        layout_text_field(layout, title, &title->value, VALUE_WIDTH, name,
                          (Command){NO_COMMAND, 0});
    } else {
        layout_button(
            layout, (ButtonOptions){text, .active = changed, .width = VALUE_WIDTH, .tooltip = name},
            (Command){EDIT_SETTING, position});
    }
    layout_end_row(layout);
    layout_text(&caption, theme.text, get_string(setting, "label"));
    caption.y -= PADDING / 2;
    layout_text(&caption, theme.faint, get_string(setting, "description"));
    if (changed)
        layout_button(&caption, (ButtonOptions){.label = "Reset"},
                      (Command){RESET_SETTING, position});
    layout_end_row(&caption);
    layout->y = SDL_max(layout->y, caption.y + PADDING / 2);
}

static void layout_mod(Layout *layout, const Title *title, const Session *session,
                       const json_t *mod) {
    char text[MESSAGE_SIZE];
    size_t index;
    const json_t *setting;
    SDL_snprintf(text, sizeof text, "%s %s, in %s", get_string(mod, "name"),
                 get_string(mod, "version"), get_string(mod, "folder"));
    layout_text(layout, theme.faint, text);
    layout_text(layout, theme.text, get_string(mod, "description"));
    layout_text(layout, theme.alarm, get_string(mod, "problem"));
    layout_separator(layout);
    if (!get_bool(mod, "on"))
        layout_text(layout, theme.faint, "Switch it on to see any settings that it has.");
    SDL_snprintf(text, sizeof text, "%s:", get_string(mod, "name"));
    json_array_foreach (session_declared(session, "settings"), index, setting)
        if (SDL_strncmp(get_string(setting, "name"), text, SDL_strlen(text)) == 0)
            layout_setting(layout, title, setting, (int)index);
}

static void draw_menu(const Title *title, Ui *ui, SDL_Rect box) {
    static const char *const pages[PAGE_COUNT] = {"New game", "Saves", "Mods"};
    Layout layout = {ui, box.x + PADDING, box.y + PADDING, box.w - 2 * PADDING, 0};
    for (int page = 0; page < PAGE_COUNT; page++)
        layout_button(
            &layout,
            (ButtonOptions){pages[page], .active = (int)title->page == page, .width = layout.width},
            (Command){SHOW_PAGE, page});
    layout_end_row(&layout);
    layout_button(&layout, (ButtonOptions){"Quit", .width = layout.width},
                  (Command){LEAVE, TO_DESKTOP});
}

static void layout_details(Layout *layout, const Title *title, const Session *session) {
    const json_t *row = title_row(title, session);
    if (!row)
        return;
    layout_heading(layout, label_of(row));
    if (title->page == SCENARIOS_PAGE)
        layout_scenario(layout, title, row);
    else if (title->page == SAVES_PAGE)
        layout_save(layout, row);
    else
        layout_mod(layout, title, session, row);
    layout_end_row(layout);
}

void draw_title(Title *title, Ui *ui, Session *session) {
    int width = SDL_min(ui->size.x, MAX_WIDTH),
        last = (int)json_array_size(title_list(title, session)) - 1;
    SDL_Rect room = {(ui->size.x - width) / 2, BANNER_HEIGHT, width,
                     ui->size.y - BANNER_HEIGHT - PADDING};
    load_banner_sprites(title, session);
    draw_banner(title, ui, room.x);
    int taken = PADDING +
                (title->catalog.problem[0] ? draw_error(ui, room, "", title->catalog.problem) : 0);
    room.y += taken;
    room.h -= taken;
    title->rows[title->page] = SDL_max(0, SDL_min(title->rows[title->page], last));
    draw_menu(title, ui, (SDL_Rect){room.x, room.y, MENU_WIDTH, room.h});
    SDL_Rect list = {room.x + MENU_WIDTH, room.y, SDL_min(LIST_WIDTH, width * 3 / 10), room.h},
             details = {list.x + list.w + 2, room.y, room.w - MENU_WIDTH - list.w - 2 - PADDING,
                        room.h};
    fill_rect(ui->renderer, list, theme.panel);
    fill_rect(ui->renderer, details, theme.panel);
    Layout layout = layout_begin_scroll(ui, &title->list, list);
    layout_list(&layout, title, session);
    layout_end_scroll(&layout, &title->list);
    layout = layout_begin_scroll(ui, &title->details, details);
    layout_details(&layout, title, session);
    layout_end_scroll(&layout, &title->details);
}
