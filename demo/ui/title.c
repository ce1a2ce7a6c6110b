#include "ui/title.h"

#include "session/saves.h"
#include "ui/messages.h"

#include <png.h>
#include <time.h>

enum {
    BANNER_HEIGHT = 150,
    MENU_WIDTH = 170,
    LIST_WIDTH = 330,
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

/* The banner shows the mods' own art: the sprites of tile types that cast a shadow. */
static void draw_skyline(Ui *ui, const Session *session) {
    const char *names[256];
    const json_t *type, *name;
    size_t index, at, count = 0;
    json_array_foreach (session_declared(session, "types"), index, type)
        json_array_foreach (json_object_get(type, "sprite"), at, name)
            if (at < 3 && count < SDL_arraysize(names) &&
                get_bool(session_find_declared(session, "sprites", json_string_value(name)),
                         "shadow"))
                names[count++] = json_string_value(name);
    for (size_t i = 0; count > 0 && (int)i * SPRITE_SIDE < ui->size.x; i++)
        draw_sprite(&ui->icons, names[i * i * 7 % 1009 % count],
                    (SDL_Rect){(int)i * SPRITE_SIDE,
                               BANNER_HEIGHT - SPRITE_SIDE - 4 - (int)(i * i % 11), SPRITE_SIDE,
                               SPRITE_SIDE},
                    untinted);
}

static void draw_banner(Ui *ui, const Session *session, int left) {
    static const SDL_Color sky = {38, 58, 82, 255}, hills = {48, 92, 84, 255},
                           ground = {74, 157, 95, 255};
    fill_rect(ui->renderer, (SDL_Rect){0, 0, ui->size.x, BANNER_HEIGHT}, sky);
    for (int x = 0; x < ui->size.x; x++) {
        int height = 62 + (int)(16 * SDL_sin(x / 130.0 + 4) + 7 * SDL_sin(x / 47.0));
        fill_rect(ui->renderer, (SDL_Rect){x, BANNER_HEIGHT - height, 1, height}, hills);
    }
    fill_rect(ui->renderer, (SDL_Rect){0, BANNER_HEIGHT - 26, ui->size.x, 26}, ground);
    draw_skyline(ui, session);
    int width = font_draw(ui->heading_font, left + PADDING, 22, theme.text, "Tilth");
    font_draw(ui->font, left + 2 * PADDING + width, 28, theme.faint,
              "tile worlds, with their rules in Lua");
}

static const char *label_of(const json_t *row) {
    return *get_string(row, "label")   ? get_string(row, "label")
           : *get_string(row, "title") ? get_string(row, "title")
                                       : get_string(row, "name");
}

static void date_of(const json_t *save, const char *format, char text[64]) {
    const time_t when = (time_t)get_number(save, "time");
    const struct tm *parts = localtime(&when);
    if (!parts || !strftime(text, 64, format, parts))
        text[0] = 0;
}

static void layout_list(Layout *layout, const Title *title, const Session *session) {
    enum { SWITCH_WIDTH = 50 };
    bool switches = title->page == MODS_PAGE;
    size_t index;
    const json_t *row;
    json_array_foreach (title_list(title, session), index, row) {
        const bool on = get_bool(row, "on"), is_scenario = title->page == SCENARIOS_PAGE;
        const json_t *best =
            is_scenario ? best_score(&layout->ui->preferences, get_string(row, "name")) : NULL;
        char note[64] = "";
        if (title->page == SAVES_PAGE)
            date_of(row, "%Y-%m-%d %H:%M", note);
        else if (json_number_value(best) > 0)
            SDL_snprintf(note, sizeof note, "%.0f", json_number_value(best));
        if (switches)
            layout_button(layout,
                          (ButtonOptions){on ? "On" : "Off", .active = on, .width = SWITCH_WIDTH,
                                          .dimmed = !on, .centered = true},
                          (Command){TOGGLE_MOD, (int)index});
        layout_button(layout,
                      (ButtonOptions){label_of(row), note, .icon = best ? "won" : NULL,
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

static SDL_Texture *read_picture(SDL_Renderer *renderer, const char *save) {
    static Uint8 pixels[PICTURE_WIDTH * PICTURE_HEIGHT][4];
    char path[PATH_SIZE];
    png_image image = {.version = PNG_IMAGE_VERSION};
    picture_path_of(save, path);
    const bool fits = png_image_begin_read_from_file(&image, path) &&
                      image.width == PICTURE_WIDTH && image.height == PICTURE_HEIGHT;
    image.format = PNG_FORMAT_RGBA;
    const bool is_read = fits && png_image_finish_read(&image, NULL, pixels, 0, NULL);
    png_image_free(&image);
    return is_read
               ? make_texture(renderer, pixels, PICTURE_WIDTH, PICTURE_HEIGHT, 4 * PICTURE_WIDTH)
               : NULL;
}

static void layout_picture(Layout *layout, Title *title, json_t *save) {
    const int width = SDL_min(layout->width, (int)PICTURE_WIDTH),
              height = width * PICTURE_HEIGHT / PICTURE_WIDTH;
    if (title->pictured != save) {
        if (title->picture)
            SDL_DestroyTexture(title->picture);
        json_decref(title->pictured);
        title->pictured = json_incref(save);
        title->picture = read_picture(layout->ui->renderer, get_string(save, "path"));
    }
    if (!title->picture)
        return;
    SDL_RenderCopy(layout->ui->renderer, title->picture, NULL,
                   &(SDL_Rect){layout->x, layout->y + BUTTON_GAP, width, height});
    layout->y += height + PADDING;
}

static void layout_save(Layout *layout, Title *title, json_t *save) {
    char date[64], text[128];
    date_of(save, "%Y-%m-%d at %H:%M", date);
    layout_picture(layout, title, save);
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
    layout_button(&layout, (ButtonOptions){"Options", .width = layout.width},
                  (Command){SHOW_DIALOG, OPTIONS_DIALOG});
    layout_button(&layout, (ButtonOptions){"Quit", .width = layout.width},
                  (Command){LEAVE, TO_DESKTOP});
}

static void layout_details(Layout *layout, Title *title, const Session *session) {
    json_t *row = title_row(title, session);
    if (!row)
        return;
    layout_heading(layout, label_of(row));
    if (title->page == SCENARIOS_PAGE)
        layout_scenario(layout, title, row);
    else if (title->page == SAVES_PAGE)
        layout_save(layout, title, row);
    else
        layout_mod(layout, title, session, row);
    layout_end_row(layout);
}

void draw_title(Title *title, Ui *ui, Session *session) {
    int width = SDL_min(ui->size.x, MAX_WIDTH),
        last = (int)json_array_size(title_list(title, session)) - 1;
    SDL_Rect room = {(ui->size.x - width) / 2, BANNER_HEIGHT, width,
                     ui->size.y - BANNER_HEIGHT - PADDING};
    draw_banner(ui, session, room.x);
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
