#include "session/catalog.h"

#include "archives.h"
#include "session/saves.h"
#include "system.h"

#include <stdio.h>
#include <string.h>

static const char save_extension[] = ".tilth";

/* ---- Finding mods and saves --------------------------------------------------------------- */

static bool is_mod(const char *folder) {
    char path[PATH_SIZE];
    const void *bytes;
    size_t size;
    SDL_snprintf(path, sizeof path, "%s/mod.lua", folder);
    return read_any_file(path, &bytes, &size) != TILTH_ERROR_UNKNOWN;
}

/* Of two mods with one name, the first found is offered. */
static void add_mod(Catalog *catalog, const Session *session, const char *folder) {
    const char *text, *name = SDL_strrchr(folder, '/');
    if (!is_mod(folder))
        return;
    json_t *mod = tilth_mods_manifest(session->game.mods, folder, &text) == TILTH_OK
                      ? json_loads(text, 0, NULL)
                      : json_pack("{s:o, s:o}", "name",
                                  json_string_nocheck(name && name[1] ? name + 1 : folder),
                                  "problem", json_string_nocheck(game_error(&session->game)));
    json_object_set_new(mod, "folder", json_string_nocheck(folder));
    if (!find_named(catalog->mods, get_string(mod, "name"), NULL))
        json_array_append(catalog->mods, mod);
    json_decref(mod);
}

static json_t *list_paths(const char *folder) {
    json_t *paths = list_folder(folder), *name;
    size_t index;
    json_array_foreach (paths, index, name) {
        char path[PATH_SIZE];
        SDL_snprintf(path, sizeof path, "%s/%s", folder, json_string_value(name));
        json_string_set_nocheck(name, path);
    }
    return paths;
}

static void find_mods(Catalog *catalog, const Session *session) {
    char folders[3][PATH_SIZE] = {""}, bundled[PATH_SIZE] = "";
    tilth_mods_find_bundled(bundled, sizeof bundled);
    find_user_path("mods", "", folders[0]);
    SDL_snprintf(folders[1], PATH_SIZE, "%s/base_content", bundled);
    SDL_snprintf(folders[2], PATH_SIZE, "%s/mods", bundled);
    catalog->mods = json_array();
    for (size_t i = 0; i < catalog->launch_options->mod_count; i++)
        add_mod(catalog, session, catalog->launch_options->mods[i]);
    for (size_t i = 0; i < SDL_arraysize(folders); i++) {
        json_t *paths = list_paths(folders[i]);
        for (size_t k = 0; k < json_array_size(paths); k++)
            add_mod(catalog, session, json_string_value(json_array_get(paths, k)));
        json_decref(paths);
    }
}

static void add_save(Catalog *catalog, const char *path) {
    const char *name = SDL_strrchr(path, '/') + 1, *dot = SDL_strrchr(name, '.');
    const FileFacts facts = file_facts(path);
    size_t at = 0;
    if (!dot || SDL_strcmp(dot, save_extension) != 0 || facts.kind != REGULAR_FILE)
        return;
    while (get_number(json_array_get(catalog->saves, at), "time") > (double)facts.seconds)
        at++;
    json_array_insert_new(
        catalog->saves, at,
        json_pack("{s:o, s:o, s:I, s:I}", "name", json_stringn_nocheck(name, (size_t)(dot - name)),
                  "path", json_string_nocheck(path), "time", (json_int_t)SDL_max(facts.seconds, 0),
                  "size", (json_int_t)facts.size));
}

static void find_saves(Catalog *catalog) {
    char folder[PATH_SIZE] = "";
    if (find_user_path("", "", folder))
        folder[SDL_strlen(folder) - 1] = 0;
    json_t *paths = list_paths(folder);
    json_decref(catalog->saves);
    catalog->saves = json_array();
    for (size_t i = 0; i < json_array_size(paths); i++)
        add_save(catalog, json_string_value(json_array_get(paths, i)));
    json_decref(paths);
}

/* ---- Enabling ----------------------------------------------------------------------------- */

static void set_enabled(const Catalog *catalog, json_t *mod, bool on) {
    size_t index;
    json_t *other;
    if (!mod || get_bool(mod, "on") == on)
        return;
    json_object_set_new(mod, "on", json_boolean(on));
    json_array_foreach (catalog->mods, index, other) {
        const json_t *dependency = find_named(json_object_get(on ? mod : other, "depends"),
                                              get_string(on ? other : mod, "name"), NULL);
        if (dependency && !get_bool(dependency, "optional"))
            set_enabled(catalog, other, on);
    }
}

static void record_error(Catalog *catalog, const Session *session) {
    SDL_utf8strlcpy(catalog->problem, game_error(&session->game), sizeof catalog->problem);
    fprintf(stderr, "error: %s\n", catalog->problem);
}

static bool is_of_disabled_mod(const Catalog *catalog, const char *setting) {
    char name[NAME_SIZE];
    SDL_snprintf(name, sizeof name, "%.*s", (int)strcspn(setting, ":"), setting);
    const json_t *mod = find_named(catalog->mods, name, NULL);
    return mod && !get_bool(mod, "on");
}

/* Makes a new world for the enabled mods. Returns its options, or NULL on failure. */
static GameOptions *create_world(Catalog *catalog, Session *session, bool with_settings) {
    static GameOptions options;
    size_t index;
    const char *name;
    json_t *entry;
    options = *catalog->launch_options;
    options.mod_count = options.setting_count = options.action_count = 0;
    options.scenario = options.load = NULL;
    options.seed_given = false;
    json_array_foreach (catalog->mods, index, entry)
        if (get_bool(entry, "on") && options.mod_count < MAX_REPEATS)
            options.mods[options.mod_count++] = get_string(entry, "folder");
    catalog->problem[0] = 0;
    if (session_create(session, &options) != TILTH_OK) {
        record_error(catalog, session);
        return NULL;
    }
    json_object_foreach (with_settings ? catalog->settings : NULL, name, entry)
        if (!is_of_disabled_mod(catalog, name))
            tilth_mods_set(session->game.mods, name, json_string_value(entry));
    return &options;
}

static void read_declarations(Catalog *catalog, Session *session) {
    const char *text;
    if (tilth_mods_describe(session->game.mods, &text) == TILTH_OK)
        session->declarations = json_loads(text, JSON_ALLOW_NUL, NULL);
    else
        record_error(catalog, session);
}

void catalog_refresh(Catalog *catalog, Session *session) {
    const GameOptions *options = create_world(catalog, session, true);
    if (options && options->mod_count > 0)
        read_declarations(catalog, session);
    else if (options)
        SDL_strlcpy(catalog->problem, "No mod is on, so there is nothing to play.",
                    sizeof catalog->problem);
}

/* With no --mod flag, the library's default mods (the base game) are enabled. */
static void apply_command_line(Catalog *catalog, Session *session) {
    const GameOptions *launch_options = catalog->launch_options;
    size_t index;
    json_t *mod;
    catalog->settings = json_object();
    for (size_t i = 0; i < launch_options->setting_count; i++) {
        char name[NAME_SIZE];
        const char *equals = SDL_strchr(launch_options->settings[i], '=');
        SDL_snprintf(name, sizeof name, "%.*s", (int)(equals - launch_options->settings[i]),
                     launch_options->settings[i]);
        json_object_set_new_nocheck(catalog->settings, name, json_string_nocheck(equals + 1));
    }
    if (launch_options->mod_count == 0)
        read_declarations(catalog, session);
    json_array_foreach (catalog->mods, index, mod) {
        bool on = find_named(session_declared(session, "mods"), get_string(mod, "name"), NULL);
        for (size_t i = 0; i < launch_options->mod_count; i++)
            on |= SDL_strcmp(launch_options->mods[i], get_string(mod, "folder")) == 0 ||
                  SDL_strcmp(launch_options->mods[i], get_string(mod, "name")) == 0;
        if (on)
            set_enabled(catalog, mod, true);
    }
}

void catalog_open(Catalog *catalog, Session *session) {
    bool described = false;
    if (!catalog->mods && session_create(session, catalog->launch_options) == TILTH_OK) {
        find_mods(catalog, session);
        apply_command_line(catalog, session);
        described = catalog->launch_options->mod_count == 0;
    }
    find_saves(catalog);
    if (!described)
        catalog_refresh(catalog, session);
}

void catalog_toggle(Catalog *catalog, Session *session, json_t *mod) {
    set_enabled(catalog, mod, !get_bool(mod, "on"));
    catalog_refresh(catalog, session);
}

static void refresh_keeping_problem(Catalog *catalog, Session *session) {
    char problem[MESSAGE_SIZE];
    SDL_strlcpy(problem, catalog->problem, sizeof problem);
    catalog_refresh(catalog, session);
    SDL_strlcpy(catalog->problem, problem, sizeof problem);
}

void catalog_set(Catalog *catalog, Session *session, const char *setting, const char *value) {
    json_t *before = json_copy(catalog->settings);
    if (value)
        json_object_set_new_nocheck(catalog->settings, setting, json_string_nocheck(value));
    else
        json_object_del(catalog->settings, setting);
    catalog_refresh(catalog, session);
    if (catalog->problem[0] && value) {
        json_decref(catalog->settings);
        catalog->settings = json_incref(before);
        refresh_keeping_problem(catalog, session);
    }
    json_decref(before);
}

/* ---- Starting ----------------------------------------------------------------------------- */

void catalog_start(Catalog *catalog, Session *session, const char *scenario, uint64_t seed) {
    char name[NAME_SIZE];
    SDL_strlcpy(name, scenario, sizeof name);
    GameOptions *options = create_world(catalog, session, true);
    if (!options)
        return;
    options->scenario = name;
    options->seed = seed;
    options->seed_given = true;
    if (session_begin(session, options) != TILTH_OK) {
        record_error(catalog, session);
        refresh_keeping_problem(catalog, session);
    }
    options->scenario = NULL;
}

/* An unreadable save is ignored here; loading it reports the error. */
static void enable_mods_of_save(Catalog *catalog, const Session *session, const char *path) {
    size_t size, index;
    const char *text;
    void *bytes = SDL_LoadFile(path, &size);
    json_t *mod,
        *note = bytes && tilth_save_get_note(session->game.world, bytes, size, &text) == TILTH_OK
                    ? json_loads(text, 0, NULL)
                    : NULL;
    const json_t *used = json_object_get(note, "mods");
    json_array_foreach (used ? catalog->mods : NULL, index, mod)
        json_object_set_new(mod, "on",
                            json_boolean(json_object_get(used, get_string(mod, "name"))));
    json_decref(note);
    SDL_free(bytes);
}

void catalog_load(Catalog *catalog, Session *session, const char *path, bool with_its_mods) {
    if (with_its_mods)
        enable_mods_of_save(catalog, session, path);
    GameOptions *options = create_world(catalog, session, !with_its_mods);
    if (!options)
        return;
    options->load = path;
    if (session_begin(session, options) != TILTH_OK) {
        record_error(catalog, session);
        refresh_keeping_problem(catalog, session);
        return;
    }
    session->running = false;
    session->played = true;
}

void catalog_close(Catalog *catalog) {
    json_decref(catalog->mods);
    json_decref(catalog->saves);
    json_decref(catalog->settings);
}

void setting_text(const json_t *setting, char *text, size_t size) {
    const json_t *value = json_object_get(setting, "value");
    if (json_is_number(value))
        (void)snprintf(text, size, "%.10g", json_number_value(value));
    else
        SDL_utf8strlcpy(text,
                        json_is_string(value) ? json_string_value(value)
                        : json_is_true(value) ? "true"
                                              : "false",
                        size);
}
