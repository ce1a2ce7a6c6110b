#include "app/title_input.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void set_seed(Title *title, uint64_t seed) {
    char text[32];
    SDL_snprintf(text, sizeof text, "%" PRIu64, seed);
    text_field_set(&title->seed, text);
}

void title_open(Title *title, Session *session, const char *problem) {
    char kept[MESSAGE_SIZE]; /* a copy, since the text may belong to the game that is closing */
    SDL_utf8strlcpy(kept, problem ? problem : "", sizeof kept);
    if (!title->seed.text[0])
        set_seed(title, title->catalog.launch_options->seed_given
                            ? title->catalog.launch_options->seed
                            : 1);
    title->page = SCENARIOS_PAGE;
    title->list.offset = 0;
    catalog_open(&title->catalog, session);
    if (problem)
        SDL_strlcpy(title->catalog.problem, kept, sizeof kept);
}

Uint64 title_poll(Title *title, Session *session) {
    int32_t changed = 0;
    if (microseconds() < session->next_poll)
        return session->next_poll;
    if (tilth_mods_changed(session->game.mods, &changed) == TILTH_OK && changed)
        catalog_refresh(&title->catalog, session);
    return session->next_poll = microseconds() + SECOND / 10;
}

static void end_typing(Title *title, Session *session, bool keep) {
    bool edited_setting = title->focus == &title->value && !title->value.selected;
    title->focus = NULL;
    if (edited_setting && keep)
        catalog_set(&title->catalog, session, title->setting, title->value.text);
}

/* A boolean is toggled, a setting with choices steps to the next, and any other opens for typing.
 */
static void edit_setting(Title *title, Session *session, const json_t *setting, bool reset) {
    const json_t *value = json_object_get(setting, "value"),
                 *choices = json_object_get(setting, "choices");
    size_t count = json_array_size(choices), at = 0;
    char text[TEXT_FIELD_SIZE];
    while (at < count && !json_equal(json_array_get(choices, at), value))
        at++;
    json_t *next = json_pack("{s:O}", "value",
                             count                    ? json_array_get(choices, (at + 1) % count)
                             : json_is_boolean(value) ? json_boolean(json_is_false(value))
                                                      : value);
    bool typed = count == 0 && !json_is_boolean(value);
    setting_text(next, text, sizeof text);
    json_decref(next);
    SDL_strlcpy(title->setting, get_string(setting, "name"), sizeof title->setting);
    if (reset || !typed) {
        catalog_set(&title->catalog, session, title->setting, reset ? NULL : text);
        return;
    }
    text_field_set(&title->value, text);
    title->focus = &title->value;
    title->value.selected = true;
}

static void start(Title *title, Session *session, const json_t *scenario) {
    const char *text = title->seed.text;
    errno = 0;
    uint64_t seed = strtoull(text, NULL, 10);
    title->focus = !*text || text[strspn(text, "0123456789")] || errno ? &title->seed : NULL;
    if (title->focus)
        SDL_snprintf(title->catalog.problem, sizeof title->catalog.problem,
                     "A seed is a whole number from 0 to %" PRIu64 ", not \"%s\".", UINT64_MAX,
                     text);
    else
        catalog_start(&title->catalog, session, get_string(scenario, "name"), seed);
}

void title_run_command(Title *title, Session *session, Command command) {
    if (command.type != NO_COMMAND)
        end_typing(title, session, true);
    json_t *row = title_row(title, session);
    switch (command.type) {
    case SHOW_PAGE:
        title->page = (Page)command.argument;
        title->list.offset = title->details.offset = 0;
        break;
    case PICK_ROW:
        title->rows[title->page] = command.argument;
        title->details.offset = 0;
        break;
    case TOGGLE_MOD:
        title->rows[MODS_PAGE] = command.argument;
        title->details.offset = 0;
        catalog_toggle(&title->catalog, session, title_row(title, session));
        break;
    case EDIT_SETTING:
    case RESET_SETTING:
        edit_setting(
            title, session,
            json_array_get(session_declared(session, "settings"), (size_t)command.argument),
            command.type == RESET_SETTING);
        break;
    case EDIT_SEED:
        title->focus = &title->seed;
        title->seed.selected = true;
        break;
    case RANDOMIZE_SEED:
        set_seed(title, microseconds() * 7919 % 1000000);
        break;
    case START_GAME:
        if (row && title->page == SCENARIOS_PAGE)
            start(title, session, row);
        else if (row && title->page == SAVES_PAGE)
            catalog_load(&title->catalog, session, get_string(row, "path"), command.argument == 0);
        break;
    default:
        break;
    }
}

static void move_in_list(Title *title, Session *session, int step) {
    int last = (int)json_array_size(title_list(title, session)) - 1,
        row = SDL_max(0, SDL_min(title->rows[title->page] + step, last));
    int top = row * (BUTTON_HEIGHT + BUTTON_GAP), bottom = top + BUTTON_HEIGHT + 2 * PADDING;
    title_run_command(title, session, (Command){PICK_ROW, row});
    title->list.offset = SDL_max(SDL_min(title->list.offset, top), bottom - title->list.box.h);
}

void title_handle_key(Title *title, Session *session, SDL_Keysym key) {
    bool enter = key.sym == SDLK_RETURN || key.sym == SDLK_KP_ENTER;
    if (key.sym == SDLK_ESCAPE || (enter && title->focus == &title->value))
        end_typing(title, session, enter);
    else if (title->page == MODS_PAGE && !title->focus && (enter || key.sym == SDLK_SPACE))
        title_run_command(title, session, (Command){TOGGLE_MOD, title->rows[MODS_PAGE]});
    else if (enter)
        title_run_command(title, session, (Command){START_GAME, 0});
    else if (key.sym == SDLK_UP || key.sym == SDLK_DOWN)
        move_in_list(title, session, key.sym == SDLK_UP ? -1 : 1);
    else if (key.sym == SDLK_TAB)
        title_run_command(title, session,
                          (Command){SHOW_PAGE, ((int)title->page + 1) % PAGE_COUNT});
    else if (title->focus)
        text_field_handle_key(title->focus, key);
}
