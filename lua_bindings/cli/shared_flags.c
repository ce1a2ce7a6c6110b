#include "shared_flags.h"

#include "archives.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void usage_error(Arguments *arguments, const char *format, ...) {
    va_list values;
    va_start(values, format);
    fprintf(stderr, "%s: ", arguments->program);
    vfprintf(stderr, format, values);
    fprintf(stderr, "\nTry \"%s --help\".\n", arguments->program);
    va_end(values);
    arguments->failed = true;
}

bool take_switch(Arguments *arguments, const char *flag, bool *given) {
    if (strcmp(*arguments->next, flag) != 0)
        return false;
    arguments->next++;
    *given = true;
    return true;
}

bool take_string(Arguments *arguments, const char *flag, const char **text) {
    const char *given = *arguments->next;
    size_t length = strlen(flag);
    if (strncmp(given, flag, length) != 0 || (given[length] && given[length] != '='))
        return false;
    arguments->next++;
    if (given[length])
        *text = given + length + 1;
    else
        *text =
            *arguments->next && strncmp(*arguments->next, "--", 2) != 0 ? *arguments->next++ : "";
    if (!**text)
        usage_error(arguments, "%s needs a value", flag);
    return true;
}

bool take_integer(Arguments *arguments, const char *flag, uint64_t min, uint64_t max,
                  uint64_t *number) {
    const char *text;
    if (!take_string(arguments, flag, &text))
        return false;
    errno = 0;
    *number = strtoull(text, NULL, 10);
    if (!arguments->failed &&
        (text[strspn(text, "0123456789")] || errno || *number < min || *number > max))
        usage_error(arguments,
                    "%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not \"%s\"", flag,
                    min, max, text);
    return true;
}

bool take_repeated(Arguments *arguments, const char *flag, const char **list, size_t *count) {
    const char *text;
    if (!take_string(arguments, flag, &text))
        return false;
    if (*count < MAX_REPEATS)
        list[(*count)++] = text;
    else
        usage_error(arguments, "%s is given more than %d times", flag, MAX_REPEATS);
    return true;
}

void take_game_option(Arguments *arguments, GameOptions *options) {
    if (take_repeated(arguments, "--set", options->settings, &options->setting_count)) {
        const char *setting = options->settings[options->setting_count - 1];
        if (!arguments->failed && (!strchr(setting, '=') || *setting == '='))
            usage_error(arguments, "--set takes NAME=VALUE, not \"%s\"", setting);
    } else if (take_integer(arguments, "--seed", 0, UINT64_MAX, &options->seed)) {
        options->seed_given = true;
    } else if (!take_repeated(arguments, "--mod", options->mods, &options->mod_count) &&
               !take_repeated(arguments, "--act", options->actions, &options->action_count) &&
               !take_switch(arguments, "--gpu", &options->gpu) &&
               !take_string(arguments, "--scenario", &options->scenario) &&
               !take_string(arguments, "--language", &options->language) &&
               !take_string(arguments, "--load", &options->load) &&
               !take_string(arguments, "--pack-folder", &options->pack_folder) &&
               !take_integer(arguments, "--history", 0, 1 << 24, &options->history) &&
               !take_integer(arguments, "--memory", 1, 1 << 24, &options->memory) &&
               !take_integer(arguments, "--threads", 1, 256, &options->threads)) {
        usage_error(arguments, "unknown %s \"%s\"",
                    **arguments->next == '-' ? "option" : "argument", *arguments->next);
    }
    if (!arguments->failed && options->load && options->scenario)
        usage_error(arguments, "give --scenario or --load, not both");
}

static tilth_status apply_setting(const Game *game, const char *setting) {
    char name[256];
    const char *equals = strchr(setting, '=');
    (void)snprintf(name, sizeof name, "%.*s", (int)(equals - setting), setting);
    return tilth_mods_set(game->mods, name, equals + 1);
}

tilth_status game_create(Game *game, const GameOptions *options, tilth_log_fn log, void *user) {
    tilth_world_options world;
    tilth_world_options_init(&world, sizeof world);
    world.threads = options->threads ? (uint32_t)options->threads : 1;
    world.memory_budget = options->memory << 20;
    world.pack_folder = options->pack_folder;
    world.gpu = options->gpu;
    world.log = log;
    world.user = user;
    tilth_mods_options mods;
    tilth_mods_options_init(&mods, sizeof mods);
    mods.max_history = options->history << 20;
    mods.progress = options->progress;
    mods.read_file = read_archived_file;
    mods.language = options->language;
    mods.user = user;
    tilth_status status = tilth_world_create(&world, &game->world);
    if (status == TILTH_OK)
        status = tilth_mods_create(game->world, &mods, &game->mods);
    for (size_t i = 0; i < options->mod_count && status == TILTH_OK; i++)
        status = tilth_mods_add(game->mods, options->mods[i]);
    for (size_t i = 0; i < options->setting_count && status == TILTH_OK; i++)
        status = apply_setting(game, options->settings[i]);
    return status;
}

tilth_status game_begin(const Game *game, const GameOptions *options) {
    if (!options->load)
        return tilth_mods_start(game->mods, options->scenario,
                                options->seed_given ? options->seed : 1);
    tilth_world_info info;
    tilth_status status = tilth_mods_load_file(game->mods, options->load);
    if (status == TILTH_OK && options->seed_given &&
        tilth_world_get_info(game->world, &info, sizeof info) == TILTH_OK &&
        info.seed != options->seed) {
        static const char warning[] = "--seed is ignored, since a save has its own";
        tilth_world_log(game->world, TILTH_LOG_WARNING, warning, sizeof warning - 1);
    }
    return status;
}

tilth_status game_take_actions(const Game *game, const GameOptions *options) {
    tilth_status status = TILTH_OK;
    for (size_t i = 0; i < options->action_count && status == TILTH_OK; i++) {
        char name[256];
        const char *text = options->actions[i];
        size_t length = strcspn(text, " {");
        (void)snprintf(name, sizeof name, "%.*s", (int)length, text);
        status = tilth_mods_act(game->mods, name, text[length] ? text + length : NULL, NULL);
    }
    return status;
}

tilth_map_id game_main_map(const Game *game) {
    tilth_world_info world = {0};
    tilth_map_info info;
    tilth_world_get_info(game->world, &world, sizeof world);
    for (tilth_map_id map = 1; map <= world.last_map; map++)
        if (tilth_map_get_info(game->world, map, &info, sizeof info) == TILTH_OK)
            return map;
    return 1;
}

const char *game_error(const Game *game) {
    return game->world ? tilth_world_error(game->world) : "the world cannot be made";
}

void game_close(Game *game) {
    tilth_mods_destroy(game->mods);
    tilth_world_destroy(game->world);
}
