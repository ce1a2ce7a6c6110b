/* The flags that choose a game, which `tilth run` and tilth-demo share. */
#ifndef TILTH_CLI_SHARED_FLAGS_H
#define TILTH_CLI_SHARED_FLAGS_H

#include <stdbool.h>
#include <tilth/mods.h>

enum { EXIT_FAULT = 1, EXIT_USAGE = 2 };

/* A command line being parsed. After an error, `failed` is set and the message has been printed. */
typedef struct Arguments {
    const char *program;
    char **next; /* ends in NULL */
    bool failed;
} Arguments;

/* Each consumes the next argument and returns true if it is that flag. A value follows a space or
 * '='. */
bool take_switch(Arguments *arguments, const char *flag, bool *given);
bool take_string(Arguments *arguments, const char *flag, const char **text);
bool take_integer(Arguments *arguments, const char *flag, uint64_t min, uint64_t max,
                  uint64_t *number);

bool take_repeated(Arguments *arguments, const char *flag, const char **list,
                   size_t *count); /* up to MAX_REPEATS */

#ifdef __GNUC__
__attribute__((format(printf, 2, 3)))
#endif
void usage_error(Arguments *arguments, const char *format, ...);

enum { MAX_REPEATS = 1024, DEFAULT_HISTORY = 256 };

typedef struct GameOptions {
    const char *mods[MAX_REPEATS], *settings[MAX_REPEATS], *actions[MAX_REPEATS];
    size_t mod_count, setting_count, action_count;
    const char *scenario, *load, *language;
    uint64_t seed, threads;
    bool gpu;
    uint64_t history, memory; /* in MiB; 0 means no history, or no memory limit */
    const char *pack_folder;
    bool seed_given;
    tilth_progress_fn progress; /* may be NULL; it is passed game_create's `user` */
} GameOptions;

#define GAME_OPTIONS_HELP                                                                          \
    "  --mod DIR         load this mod and its dependencies; may be repeated.\n"                   \
    "                    A .zip or a bundled mod's name will do. With none, the base game loads\n" \
    "  --scenario ID     start this scenario, such as city:half_earth\n"                           \
    "  --load FILE       open a save or a recording instead\n"                                     \
    "  --seed N          the new world's seed (1)\n"                                               \
    "  --set NAME=VALUE  change a setting, such as city:alpha=0.2; may be repeated\n"              \
    "  --act 'NAME JSON' take an action before the first tick; may be repeated\n"                  \
    "  --language CODE   show the mods' text in this language, such as de\n"                       \
    "  --threads N       run rules on this many threads (1); the result is the same\n"             \
    "  --gpu             run rules on an OpenCL device, if one gives the same result\n"            \
    "  --history MIB     memory for rewinding and recording (256); 0 keeps none\n"                 \
    "  --memory MIB      pack sleeping land while the world holds more than this\n"                \
    "  --pack-folder DIR pack it into a scratch file there, and not in memory\n"

/* Consumes one of those flags. Any other argument is a usage error. */
void take_game_option(Arguments *arguments, GameOptions *options);

typedef struct Game {
    tilth_world *world;
    tilth_mods *mods;
} Game;

/* Creates the world and adds its mods, without loading them. Call game_close even if it fails. */
tilth_status game_create(Game *game, const GameOptions *options, tilth_log_fn log, void *user);
tilth_status game_begin(const Game *game, const GameOptions *options);
tilth_status game_take_actions(const Game *game, const GameOptions *options);

/* The oldest map that has not been removed, as views take it; or 1 if there is none. */
tilth_map_id game_main_map(const Game *game);

const char *game_error(const Game *game);
void game_close(Game *game);

#endif
