#include "session/preferences.h"

#include "archives.h"
#include "outputs.h"
#include "session/saves.h"

#include <stdlib.h>

enum { MAX_STEPS = 6 };

static const struct {
    const char *name, *label;
    const char *at_zero, *unit;
    double usual, most;
    int count;
    double steps[MAX_STEPS];
} options[OPTION_COUNT] = {
    {"scale", "Scale", "Automatic", "\xC3\x97", 0, 4, 6, {0, 1, 1.5, 2, 3, 4}},
    {"full_screen", "Full screen", "Off", NULL, 0, 1, 2, {0, 1}},
    {"language", "Language of the mods", .at_zero = "As written"},
    {"autosave", "Autosave", "Off", " seconds", 60, UINT32_MAX, 5, {0, 30, 60, 300, 900}},
    {"volume", "Volume", "Off", "%", 40, 100, 6, {0, 20, 40, 60, 80, 100}}};

/* Gives NULL for a file that is there and cannot be used, which is then left as it is. */
static json_t *read_file(Preferences *preferences, char path[PATH_SIZE]) {
    const void *bytes = NULL;
    size_t size = 0;
    json_error_t error = {.text = "it is not an object"};
    const tilth_status status = find_user_path("options", ".json", path)
                                    ? read_any_file(path, &bytes, &size)
                                    : TILTH_ERROR_UNKNOWN;
    if (status == TILTH_ERROR_UNKNOWN)
        return json_object();
    const size_t mark = size >= 3 && SDL_memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    json_t *values =
        status == TILTH_OK ? json_loadb((const char *)bytes + mark, size - mark, 0, &error) : NULL;
    if (json_is_object(values))
        return values;
    json_decref(values);
    SDL_snprintf(preferences->problem, sizeof preferences->problem,
                 "No option is kept until %s is mended or removed: %s", path,
                 status == TILTH_OK ? error.text : "it cannot be read");
    return NULL;
}

void preferences_load(Preferences *preferences) {
    char path[PATH_SIZE];
    json_t *values = read_file(preferences, path);
    preferences->values = values ? values : json_object();
}

static void set_in(json_t *values, const char *section, const char *name, json_t *value) {
    if (section && !json_is_object(json_object_get(values, section)))
        json_object_set_new(values, section, json_object());
    json_object_set(section ? json_object_get(values, section) : values, name, value);
}

/* The file is read again, since another window may have changed it. */
void preferences_keep(Preferences *preferences, const char *section, const char *name,
                      json_t *value) {
    char path[PATH_SIZE] = "";
    preferences->problem[0] = 0;
    json_t *kept = read_file(preferences, path);
    set_in(preferences->values, section, name, value);
    set_in(kept, section, name, value);
    char *text = json_dumps(kept, JSON_INDENT(2) | JSON_REAL_PRECISION(12));
    const char *problem = text ? write_output(path, text, SDL_strlen(text)) : NULL;
    if (problem)
        SDL_snprintf(preferences->problem, sizeof preferences->problem, "That is not kept: %s",
                     problem);
    free(text);
    json_decref(kept);
    json_decref(value);
}

double option_number(const Preferences *preferences, Option option) {
    const double value = get_bool(preferences->values, options[option].name)
                             ? 1
                             : get_number_or(preferences->values, options[option].name, -1);
    return value >= 0 && value <= options[option].most ? value : options[option].usual;
}

const char *option_label(Option option) {
    return options[option].label;
}

void option_text(const Preferences *preferences, Option option, char text[NAME_SIZE]) {
    const char *language = get_string(preferences->values, "language");
    const double value = option_number(preferences, option);
    if (option == LANGUAGE_OPTION && *language)
        SDL_utf8strlcpy(text, language, NAME_SIZE);
    else if (value == 0 || !options[option].unit)
        SDL_strlcpy(text, value == 0 ? options[option].at_zero : "On", NAME_SIZE);
    else
        SDL_snprintf(text, NAME_SIZE, "%g%s", value, options[option].unit);
}

/* Objects with a "name". The first is for none. */
static json_t *list_languages(const Session *session) {
    json_t *languages = json_pack("[{s:s}]", "name", ""), *mod, *file;
    size_t index, at;
    json_array_foreach (session_declared(session, "mods"), index, mod) {
        char text[PATH_SIZE];
        SDL_snprintf(text, sizeof text, "%s/locale", get_string(mod, "folder"));
        json_t *files = list_folder(text);
        json_array_foreach (files, at, file) {
            const char *name = json_string_value(file), *dot = SDL_strchr(name, '.');
            SDL_strlcpy(text, name, dot ? (size_t)(dot - name) + 1 : 1);
            if (dot && SDL_strcmp(dot, ".lua") == 0 && !find_named(languages, text, NULL))
                json_array_append_new(languages, json_pack("{s:s}", "name", text));
        }
        json_decref(files);
    }
    return languages;
}

static json_t *step_language(const Preferences *preferences, const Session *session, int step) {
    json_t *languages = list_languages(session);
    int at, count = (int)json_array_size(languages);
    find_named(languages, get_string(preferences->values, "language"), &at);
    json_t *next = json_string(get_string(
        json_array_get(languages, at < 0 ? 0 : (size_t)((at + step + count) % count)), "name"));
    json_decref(languages);
    return next;
}

void option_step(Preferences *preferences, const Session *session, Option option, int step) {
    const double now = option_number(preferences, option), *steps = options[option].steps;
    double next = now;
    for (int i = 0; i < options[option].count; i++)
        if ((steps[i] - now) * step > 0 && (next == now || (steps[i] - next) * step < 0))
            next = steps[i];
    preferences_keep(preferences, NULL, options[option].name,
                     option == LANGUAGE_OPTION      ? step_language(preferences, session, step)
                     : option == FULL_SCREEN_OPTION ? json_boolean(now == 0)
                                                    : json_real(next));
}

const json_t *best_score(const Preferences *preferences, const char *scenario) {
    return json_object_get(json_object_get(preferences->values, "scores"), scenario);
}

void preferences_keep_score(Preferences *preferences, const Session *session) {
    const char *scenario = get_string(session->declarations, "scenario");
    const json_t *best = best_score(preferences, scenario);
    const double score = get_number(session->ending, "score");
    if (get_bool(session->ending, "won") && (!best || score > json_number_value(best)))
        preferences_keep(preferences, "scores", scenario, json_integer((json_int_t)score));
}
