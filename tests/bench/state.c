/* Saving, loading and reloading a busy world and one ten times its size, and what history adds to
 * a tick. A save is timed against a plain write and sync of as many bytes. */
#include "measure.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct Game {
    ModWorld game;
    char path[64];
    const void *bytes;
    size_t size;
} Game;

static Game start(const char *side, const char *entities, uint64_t history) {
    Game game = {.path = "bench-state-XXXXXX"};
    tilth_mods_options options;
    tilth_mods_options_init(&options, sizeof options);
    options.max_history = history;
    int file = mkstemp(game.path);
    require(file >= 0 && close(file) == 0, "cannot make a file in this folder");
    game.game = open_game(NULL, &options, BENCH_FOLDER "/crowd");
    must(game.game.world, tilth_mods_set(game.game.mods, "crowd:side", side));
    must(game.game.world, tilth_mods_set(game.game.mods, "crowd:entities", entities));
    must(game.game.world, tilth_mods_start(game.game.mods, NULL, 1));
    for (int tick = 0; tick < 50; tick++)
        step_world(game.game.world);
    return game;
}

static void finish(Game *game) {
    close_game(game->game);
    require(remove(game->path) == 0, "cannot remove the save");
}

static void write_plainly(void *context) {
    const Game *game = context;
    FILE *file = fopen(game->path, "wb");
    require(file && fwrite(game->bytes, 1, game->size, file) == game->size && fflush(file) == 0 &&
                fsync(fileno(file)) == 0 && fclose(file) == 0,
            "cannot write a file");
}

static void save(void *context) {
    const Game *game = context;
    must(game->game.world, tilth_world_save_file(game->game.world, game->path));
}

static void load(void *context) {
    const Game *game = context;
    must(game->game.world, tilth_mods_load_file(game->game.mods, game->path));
}

/* Reloading unchanged mods would do nothing. */
static void reload(void *context) {
    const Game *game = context;
    must(game->game.world, tilth_mods_add(game->game.mods, BENCH_FOLDER "/crowd"));
    must(game->game.world, tilth_mods_reload(game->game.mods));
}

static uint64_t hash_of(const Game *game) {
    uint64_t hash;
    must(game->game.world, tilth_world_hash(game->game.world, &hash));
    return hash;
}

static void compare_sizes(void) {
    static const char *const verbs[] = {"save", "load", "reload"};
    Game games[] = {start("500", "100000", 0), start("1581", "1000000", 0)};
    uint64_t hashes[] = {hash_of(&games[0]), hash_of(&games[1])};
    Contestant times[8];
    for (int i = 0; i < 2; i++) {
        must(games[i].game.world,
             tilth_world_save(games[i].game.world, &games[i].bytes, &games[i].size));
        times[4 * i] = (Contestant){save, &games[i], 0};
        times[4 * i + 1] = (Contestant){load, &games[i], 0};
        times[4 * i + 2] = (Contestant){reload, &games[i], 0};
        times[4 * i + 3] = (Contestant){write_plainly, &games[i], 0};
    }
    measure(times, 8);
    begin_workload(
        "500x500 with 100,000 entities: a save has %.1f MB; a plain write of that takes %.1f ms",
        (double)games[0].size / 1e6, times[3].seconds * 1e3);
    for (int verb = 0; verb < 3; verb++) {
        char what[64];
        (void)snprintf(what, sizeof what, "%s, in ms", verbs[verb]);
        report(what, times[verb].seconds * 1e3, false, 250);
        (void)snprintf(what, sizeof what, "%s of ten times that world, as a multiple", verbs[verb]);
        report(what, times[4 + verb].seconds / times[verb].seconds, false, 12);
    }
    for (int i = 0; i < 2; i++) {
        require(hash_of(&games[i]) == hashes[i], "the world has changed");
        finish(&games[i]);
    }
}

/* A median would hide the checkpoints, so this takes the mean, in short turns. */
static void compare_history(void) {
    enum { TURNS = 60, TICKS = 100 };
    Game games[] = {start("500", "100000", 0), start("500", "100000", 256 << 20)};
    double seconds[2] = {0};
    for (int turn = 0; turn < 2 * TURNS; turn++) {
        const Game *game = &games[turn % 2];
        double begun = seconds_now();
        for (int tick = 0; tick < TICKS; tick++)
            must(game->game.world, tilth_mods_step(game->game.mods));
        seconds[turn % 2] += seconds_now() - begun;
    }
    tilth_history_info kept;
    must(games[1].game.world, tilth_mods_get_history(games[1].game.mods, &kept, sizeof kept));
    require(hash_of(&games[0]) == hash_of(&games[1]), "history has changed the world");
    begin_workload(
        "The same world's mean tick: %.0f us; with history %.0f us, %u checkpoints, %.1f MB",
        seconds[0] / TURNS / TICKS * 1e6, seconds[1] / TURNS / TICKS * 1e6, kept.checkpoints,
        (double)kept.memory / 1e6);
    report("what history adds, in percent", 100 * (seconds[1] / seconds[0] - 1), false, 10);
    finish(&games[0]);
    finish(&games[1]);
}

void bench_state(void) {
    compare_sizes();
    compare_history();
}
