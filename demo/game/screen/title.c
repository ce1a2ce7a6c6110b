#include "screen/title.h"

#include "draw.h"
#include "screen/pen.h"

#include <time.h>

enum {
    BANNER = 150,
    MENU_WIDTH = 170,
    LIST_WIDTH = 270,
    MOST_WIDTH = 1120,
    SPRITE_SIDE = 48,
    VALUE_WIDTH = 130
};

json_t *title_list(const App *app) {
    const Title *title = &app->title;
    return title->page == SAVES_PAGE  ? title->catalog.saves
           : title->page == MODS_PAGE ? title->catalog.mods
                                      : declared(&app->session, "scenarios");
}

json_t *title_row(const App *app) {
    return json_array_get(title_list(app), (size_t)app->title.rows[app->title.page]);
}

void title_drop_sprites(Title *title) {
    while (title->sprite_count > 0)
        sprite_close(&title->sprites[--title->sprite_count]);
    images_close(&title->images);
    json_decref(title->pictured);
    title->pictured = NULL;
}

/* Even the banner is the mods': the last picture of each tile type that has any. */
static void gather_sprites(App *app) {
    Title *title = &app->title;
    size_t index;
    const json_t *type;
    if (title->pictured == app->session.declarations)
        return;
    title_drop_sprites(title);
    title->pictured = json_incref(app->session.declarations);
    json_array_foreach (declared(&app->session, "types"), index, type) {
        const json_t *names = json_object_get(type, "sprite");
        const char *name = json_string_value(json_array_get(names, json_array_size(names) - 1));
        const json_t *sprite = name ? find_declared(app, "sprites", name, NULL) : NULL;
        if (flag_of(sprite, "shadow") && title->sprite_count < (int)SDL_arraysize(title->sprites))
            sprite_open(&title->sprites[title->sprite_count++], sprite, &title->images,
                        &app->session);
    }
}

static void draw_banner(App *app, int left) {
    static const SDL_Color sky = {38, 58, 82, 255}, far = {48, 92, 84, 255},
                           ground = {74, 157, 95, 255};
    Title *title = &app->title;
    gather_sprites(app);
    fill_box(app, (SDL_Rect){0, 0, app->size.x, BANNER}, sky);
    for (int x = 0; x < app->size.x; x++) {
        int height = 62 + (int)(16 * SDL_sin(x / 130.0 + 4) + 7 * SDL_sin(x / 47.0));
        fill_box(app, (SDL_Rect){x, BANNER - height, 1, height}, far);
    }
    fill_box(app, (SDL_Rect){0, BANNER - 26, app->size.x, 26}, ground);
    for (int i = 0; title->sprite_count > 0 && i * SPRITE_SIDE < app->size.x; i++)
        sprite_draw(
            &title->sprites[hash_of(i, 7) % (Uint32)title->sprite_count], app->renderer,
            (SDL_Point){i * SPRITE_SIDE, BANNER - SPRITE_SIDE - 4 - (int)(hash_of(i, 1) % 10)},
            SPRITE_SIDE, (Pose){0});
    int width = font_draw(app->large_font, left + PADDING, 22, theme.text, "Tilth");
    font_draw(app->font, left + 2 * PADDING + width, 28, theme.faint,
              "tile worlds, with their rules in Lua");
}

static const char *label_of(const json_t *row) {
    return *text_of(row, "label")   ? text_of(row, "label")
           : *text_of(row, "title") ? text_of(row, "title")
                                    : text_of(row, "name");
}

static void write_list(Pen *pen) {
    enum { SWITCH_WIDTH = 50 };
    const Title *title = &pen->app->title;
    bool switches = title->page == MODS_PAGE;
    size_t index;
    const json_t *row;
    json_array_foreach (title_list(pen->app), index, row) {
        bool on = flag_of(row, "on");
        if (switches)
            write_button(pen,
                         (ButtonLook){on ? "On" : "Off", .lit = on, .width = SWITCH_WIDTH,
                                      .dimmed = !on, .centered = true},
                         (Command){TOGGLE_MOD, (int)index});
        write_button(pen,
                     (ButtonLook){label_of(row), .lit = (int)index == title->rows[title->page],
                                  .width = pen->width - (switches ? SWITCH_WIDTH + 4 : 0),
                                  .dimmed = switches && !on},
                     (Command){PICK_ROW, (int)index});
    }
    end_row(pen);
    if (index == 0 && title->page == SAVES_PAGE)
        write_text(pen, theme.faint, "There are no saves yet.");
    else if (index == 0 && !title->catalog.problem[0])
        write_text(pen, theme.faint, "These mods have no scenario.");
}

static void write_entry(Pen *pen, const Entry *entry, int width, const char *label,
                        Command command) {
    SDL_Rect box = {pen->x + pen->along, pen->y, width, BUTTON_HEIGHT};
    draw_entry(pen->app, box, entry, pen->app->title.focus == entry);
    add_button(pen->app, box, (ButtonLook){.label = label}, command);
    pen->along += width + 4;
}

static void write_scenario(Pen *pen, const json_t *scenario) {
    char text[NAME_SIZE + 64];
    SDL_snprintf(text, sizeof text, "%s, %d by %d tiles", text_of(scenario, "name"),
                 whole_of(scenario, "width"), whole_of(scenario, "height"));
    write_text(pen, theme.faint, text);
    write_text(pen, theme.text, text_of(scenario, "description"));
    write_rule(pen);
    write_text(pen, theme.faint, "Seed. The same one gives the same world.");
    write_entry(pen, &pen->app->title.seed, 230, "Seed", (Command){EDIT_SEED, 0});
    write_button(pen, (ButtonLook){.label = "Random"}, (Command){ROLL_SEED, 0});
    end_row(pen);
    write_button(pen, (ButtonLook){"Start", "Enter", .lit = true, .width = 230},
                 (Command){BEGIN, 0});
}

static void write_save(Pen *pen, const json_t *save) {
    char date[64] = "", text[128];
    time_t when = (time_t)number_of(save, "time");
    const struct tm *parts = localtime(&when);
    if (parts)
        (void)strftime(date, sizeof date, "%Y-%m-%d at %H:%M", parts);
    SDL_snprintf(text, sizeof text, "Saved on %s; %.0f kB", date,
                 SDL_ceil(number_of(save, "size") / 1000));
    write_text(pen, theme.text, text);
    write_text(pen, theme.faint, text_of(save, "path"));
    write_button(pen,
                 (ButtonLook){"Load", "Enter", .lit = true, .width = 160,
                              .tip = "With the mods and settings that it had"},
                 (Command){BEGIN, 0});
    write_button(pen,
                 (ButtonLook){"Load with the mods that are on",
                              .tip = "What a missing mod made lies dormant until it is back"},
                 (Command){BEGIN, 1});
}

static void write_setting(Pen *pen, const json_t *setting, int position) {
    Title *title = &pen->app->title;
    char text[ENTRY_SIZE];
    const char *name = text_of(setting, "name");
    bool changed = json_object_get(title->catalog.settings, name);
    Pen words = {pen->app, pen->x + VALUE_WIDTH + PADDING, pen->y + 5,
                 pen->width - VALUE_WIDTH - PADDING, 0};
    setting_text(setting, text, sizeof text);
    if (title->focus == &title->value && SDL_strcmp(title->setting, name) == 0) {
        write_entry(pen, &title->value, VALUE_WIDTH, name, (Command){NOTHING, 0});
    } else {
        write_button(pen, (ButtonLook){text, .lit = changed, .width = VALUE_WIDTH, .tip = name},
                     (Command){EDIT_SETTING, position});
    }
    end_row(pen);
    write_text(&words, theme.text, text_of(setting, "label"));
    words.y -= PADDING / 2;
    write_text(&words, theme.faint, text_of(setting, "description"));
    if (changed)
        write_button(&words, (ButtonLook){.label = "Reset"}, (Command){RESET_SETTING, position});
    end_row(&words);
    pen->y = SDL_max(pen->y, words.y + PADDING / 2);
}

static void write_mod(Pen *pen, const json_t *mod) {
    char text[MESSAGE_SIZE];
    size_t index;
    const json_t *setting;
    SDL_snprintf(text, sizeof text, "%s %s, in %s", text_of(mod, "name"), text_of(mod, "version"),
                 text_of(mod, "folder"));
    write_text(pen, theme.faint, text);
    write_text(pen, theme.text, text_of(mod, "description"));
    write_text(pen, theme.alarm, text_of(mod, "problem"));
    write_rule(pen);
    if (!flag_of(mod, "on"))
        write_text(pen, theme.faint, "Switch it on to see any settings that it has.");
    SDL_snprintf(text, sizeof text, "%s:", text_of(mod, "name"));
    json_array_foreach (declared(&pen->app->session, "settings"), index, setting)
        if (SDL_strncmp(text_of(setting, "name"), text, SDL_strlen(text)) == 0)
            write_setting(pen, setting, (int)index);
}

static void draw_menu(App *app, SDL_Rect box) {
    static const char *const pages[PAGES] = {"New game", "Saves", "Mods"};
    Pen pen = {app, box.x + PADDING, box.y + PADDING, box.w - 2 * PADDING, 0};
    for (int page = 0; page < PAGES; page++)
        write_button(
            &pen,
            (ButtonLook){pages[page], .lit = (int)app->title.page == page, .width = pen.width},
            (Command){SHOW_PAGE, page});
    end_row(&pen);
    write_button(&pen, (ButtonLook){"Quit", .width = pen.width}, (Command){LEAVE, TO_DESKTOP});
}

void draw_title(App *app) {
    static void (*const writers[PAGES])(Pen *, const json_t *) = {write_scenario, write_save,
                                                                  write_mod};
    Title *title = &app->title;
    int width = SDL_min(app->size.x, MOST_WIDTH), last = (int)json_array_size(title_list(app)) - 1;
    SDL_Rect room = {(app->size.x - width) / 2, BANNER, width, app->size.y - BANNER - PADDING};
    draw_banner(app, room.x);
    int taken = PADDING +
                (title->catalog.problem[0] ? draw_error(app, room, "", title->catalog.problem) : 0);
    room.y += taken;
    room.h -= taken;
    title->rows[title->page] = SDL_max(0, SDL_min(title->rows[title->page], last));
    draw_menu(app, (SDL_Rect){room.x, room.y, MENU_WIDTH, room.h});
    SDL_Rect list = {room.x + MENU_WIDTH, room.y, SDL_min(LIST_WIDTH, width * 3 / 10), room.h},
             details = {list.x + list.w + 2, room.y, room.w - MENU_WIDTH - list.w - 2 - PADDING,
                        room.h};
    fill_box(app, list, theme.panel);
    fill_box(app, details, theme.panel);
    Pen pen = begin_scroll(app, &title->list, list);
    write_list(&pen);
    end_scroll(&pen, &title->list);
    pen = begin_scroll(app, &title->details, details);
    if (title_row(app)) {
        write_heading(&pen, label_of(title_row(app)));
        writers[title->page](&pen, title_row(app));
        end_row(&pen);
    }
    end_scroll(&pen, &title->details);
}
