#include "ui/console.h"

enum { MAX_HISTORY = 100 };

static size_t mod_index(const Console *console, const Session *session) {
    int position;
    return find_named(session_declared(session, "mods"), console->mod, &position)
               ? (size_t)position
               : json_array_size(session_declared(session, "mods")) - 1;
}

static const char *mod_name(const Session *session, size_t position) {
    return get_string(json_array_get(session_declared(session, "mods"), position), "name");
}

/* The newest line is at the bottom, so the scroll offset is 0 there and negative above. */
static void draw_log(Ui *ui, const json_t *log, Scroll *scroll, SDL_Rect box) {
    const SDL_Color colors[] = {
        [PRINTED] = theme.text, [ENTERED] = theme.faint, [FAILED] = theme.alarm};
    Layout layout = {ui, box.x + PADDING, 0, box.w - 2 * PADDING, 0};
    scroll->box = box;
    SDL_RenderSetClipRect(ui->renderer, &box);
    size_t index = json_array_size(log);
    scroll->offset = SDL_min(scroll->offset, 0);
    layout.y = box.y + box.h - scroll->offset;
    while (index > 0 && layout.y > box.y) {
        const json_t *line = json_array_get(log, --index);
        layout.y -= font_measure(ui->font, layout.width, get_string(line, "text")).y;
        font_draw_wrapped(ui->font, layout.x, layout.y, layout.width, colors[get_int(line, "kind")],
                          get_string(line, "text"));
    }
    if (index == 0 && layout.y > box.y)
        scroll->offset = SDL_min(scroll->offset + layout.y - box.y, 0);
    if (json_array_size(log) == 0)
        font_draw_wrapped(
            ui->font, layout.x, box.y + PADDING, layout.width, theme.faint,
            "Enter an expression or a statement. \"map\" is the map in view, and \"tile\" the "
            "selected tile. Tab picks the mod to run as, and Up brings back a line.");
    SDL_RenderSetClipRect(ui->renderer, NULL);
}

void draw_console(Console *console, Ui *ui, const Session *session, SDL_Rect box) {
    char prompt[NAME_SIZE];
    console->scroll.box = (SDL_Rect){0};
    if (!console->open)
        return;
    box.h = box.h * 2 / 5;
    fill_rect(ui->renderer, box, with_alpha(theme.backdrop, 240));
    add_button(ui, box, (ButtonOptions){.label = "Console"}, (Command){NO_COMMAND, 0});
    draw_log(ui, session->log, &console->scroll,
             (SDL_Rect){box.x, box.y, box.w, box.h - BUTTON_HEIGHT - 4});
    SDL_snprintf(prompt, sizeof prompt, "%s>", mod_name(session, mod_index(console, session)));
    int y = box.y + box.h - BUTTON_HEIGHT,
        indent = 2 * PADDING + font_draw(ui->font, box.x + PADDING, y + 5, theme.accent, prompt);
    draw_text_field(ui, (SDL_Rect){box.x + indent, y, box.w - indent, BUTTON_HEIGHT},
                    &console->input, true);
}

static void run_line(Console *console, Session *session, const SDL_Point *selected) {
    char echo[NAME_SIZE + TEXT_FIELD_SIZE];
    const char *mod = mod_name(session, mod_index(console, session));
    json_t *arguments = selected ? session_tile_json(session, *selected)
                                 : json_pack("{s:i}", "map", (int)session->map);
    json_object_set_new(arguments, "code", json_string(console->input.text));
    json_object_set_new(arguments, "mod", json_string(mod));
    SDL_snprintf(echo, sizeof echo, "%s> %s", mod, console->input.text);
    session_log(session, ENTERED, echo);
    session_evaluate(session, arguments);
    if (!console->history)
        console->history = json_array();
    json_array_insert_new(console->history, 0, json_string(console->input.text));
    json_array_remove(console->history, MAX_HISTORY);
    text_field_set(&console->input, "");
    console->recalled = 0;
    console->scroll.offset = 0;
}

static void recall(Console *console, bool older) {
    if (older ? console->recalled == json_array_size(console->history) : console->recalled == 0)
        return;
    console->recalled = older ? console->recalled + 1 : console->recalled - 1;
    const char *line = json_string_value(json_array_get(console->history, console->recalled - 1));
    text_field_set(&console->input, line ? line : "");
}

void console_handle_key(Console *console, Session *session, const SDL_Point *selected,
                        SDL_Keysym key) {
    size_t mods = json_array_size(session_declared(session, "mods"));
    if ((key.sym == SDLK_RETURN || key.sym == SDLK_KP_ENTER) && console->input.text[0])
        run_line(console, session, selected);
    else if (key.sym == SDLK_UP || key.sym == SDLK_DOWN)
        recall(console, key.sym == SDLK_UP);
    else if (key.sym == SDLK_TAB && mods > 0)
        SDL_strlcpy(console->mod, mod_name(session, (mod_index(console, session) + 1) % mods),
                    sizeof console->mod);
    else
        text_field_handle_key(&console->input, key);
}
