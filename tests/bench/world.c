/* The wide world: how soon it is ready, a town on the endless map against one on 500x500, a long
 * walk under a memory budget, and noise against stb_perlin. */
#include "measure.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef HAS_DEMO
#ifndef __clang_analyzer__
#define STB_PERLIN_IMPLEMENTATION
#endif
#define STB_PERLIN_IMPLEMENTATION
#include <stb_perlin.h>

enum { WALK = 20000, STRETCH = 40, BUDGET = 32 << 20, NOISE_SIDE = 512 };

static ModWorld start(const char *scenario, uint64_t seed, const tilth_world_options *options) {
    ModWorld game = open_game(options, NULL, BENCH_FOLDER "/expedition");
    must(game.world, tilth_mods_start(game.mods, scenario, seed));
    return game;
}

static void act(const ModWorld *game, const char *action, const char *arguments) {
    must(game->world, tilth_mods_act(game->mods, action, arguments, NULL));
}

static void run_100_ticks(void *context) {
    const ModWorld *game = context;
    for (int i = 0; i < 100; i++)
        must(game->world, tilth_mods_step(game->mods));
}

static void time_making(void) {
    double times[9], city_times[9];
    for (uint64_t seed = 0; seed < 9; seed++) {
        double begun = seconds_now();
        ModWorld game = start("biomes:world", seed + 1, NULL);
        times[seed] = seconds_now() - begun;
        run_100_ticks(&game);
        close_game(game);
        begun = seconds_now();
        close_game(start("city:half_earth", 1, NULL));
        city_times[seed] = seconds_now() - begun;
    }
    begin_workload("The 500x500 world, over nine seeds; loading the mods alone takes %.0f ms",
                   percentile(city_times, 9, 0.5) * 1e3);
    report("ms until it is ready, the median", percentile(times, 9, 0.5) * 1e3, false, 500);
    report("peak memory of the process, in MB", peak_megabytes(), false, 100);
}

static void compare_towns(void) {
    ModWorld games[] = {start("biomes:world", 1, NULL), start("biomes:endless", 1, NULL)};
    Contestant contestants[] = {{run_100_ticks, &games[0], 0}, {run_100_ticks, &games[1], 0}};
    for (int i = 0; i < 2; i++) {
        act(&games[i], "expedition:found_town", NULL);
        for (int warm = 0; warm < 6; warm++)
            run_100_ticks(&games[i]);
    }
    measure(contestants, 2);
    begin_workload("A tick of the grown town: %.3f ms on 500x500, %.3f ms on 65536x65536",
                   contestants[0].seconds * 10, contestants[1].seconds * 10);
    report("the second, as a multiple", contestants[1].seconds / contestants[0].seconds, false,
           1.5);
    close_game(games[0]);
    close_game(games[1]);
}

static int32_t ask(const ModWorld *game, const char *view) {
    const char *text;
    must(game->world, tilth_mods_view(game->mods, view, NULL, &text));
    return (int32_t)strtol(text, NULL, 10);
}

static void walk(void) {
    tilth_world_options options;
    tilth_world_info info;
    tilth_world_options_init(&options, sizeof options);
    options.memory_budget = BUDGET;
    options.pack_folder = P_tmpdir;
    ModWorld game = start("biomes:endless", 1, &options);
    double most = 0, begun = seconds_now();
    int32_t home = ask(&game, "expedition:x"), paved = home;
    for (int32_t way = 1, x = home; way > 0 || x > home; x = ask(&game, "expedition:x")) {
        way = x >= home + WALK ? -1 : way;
        if (way > 0 && x + 2 >= paved) {
            act(&game, "expedition:pave_ahead", "{\"tiles\": 40}");
            paved = x + STRETCH;
        }
        act(&game, "biomes:steer", way > 0 ? "{\"dx\": 1, \"dy\": 0}" : "{\"dx\": -1, \"dy\": 0}");
        must(game.world, tilth_mods_step(game.mods));
        must(game.world, tilth_world_get_info(game.world, &info, sizeof info));
        most = (double)info.memory > most ? (double)info.memory : most;
    }
    uint64_t roads;
    const tilth_rect row = {home + 1, ask(&game, "expedition:y"), paved - home, 1};
    must(game.world,
         tilth_map_count_area(game.world, 1, id_of(game.world, "city:road"), &row, &roads));
    require(roads == (uint64_t)(paved - home), "some of the road is missing");
    begin_workload(
        "%d tiles out and back, paving the way: %.3f ms a tick; %.1f million tiles generated", WALK,
        (seconds_now() - begun) / (double)info.tick * 1e3, (double)info.tiles / 1e6);
    report("most MB that the core held", most / 1e6, false, BUDGET / 1e6);
    report("peak memory of the process, in MB", peak_megabytes(), false, BUDGET / 1e6);
    close_game(game);
}

static void run_stb(void *context) {
    float *values = context;
    for (int y = 0; y < NOISE_SIDE; y++)
        for (int x = 0; x < NOISE_SIDE; x++)
            *values++ = stb_perlin_noise3((float)x * 0.03F, (float)y * 0.03F, 0, 0, 0, 0);
}

static void compare_noise(void) {
    tilth_world *world = create_world(sleepless_options());
    tilth_id field;
    tilth_map_id map;
    must(world, tilth_define_field(world, "height", NULL, &field));
    const tilth_op ops[] = {{.code = TILTH_OP_NUMBER, .value = 0.03F},
                            {.code = TILTH_OP_X},
                            {.code = TILTH_OP_Y},
                            {.code = TILTH_OP_MULTIPLY, .a = 1},
                            {.code = TILTH_OP_MULTIPLY, .a = 2},
                            {.code = TILTH_OP_NOISE, .a = 3, .b = 4},
                            {.code = TILTH_OP_TRUTH, .value = 1},
                            {.code = TILTH_OP_STORE, .name = field, .a = 6, .b = 5}};
    must(world, tilth_define_rule(world, "noise", ops, sizeof ops / sizeof *ops, NULL));
    must(world, tilth_map_create(world, NOISE_SIDE, NOISE_SIDE, NULL, &map));
    float *values = zeroed((size_t)NOISE_SIDE * NOISE_SIDE, sizeof *values);
    Contestant contestants[] = {{step_world, world, 0}, {run_stb, values, 0}};
    measure(contestants, 2);
    begin_workload(
        "Noise on 512x512: Tilth %.2f ms, stb_perlin (which has three dimensions) %.2f ms",
        contestants[0].seconds * 1e3, contestants[1].seconds * 1e3);
    report("speed, as a multiple of stb_perlin's", contestants[1].seconds / contestants[0].seconds,
           true, 4);
    free(values);
    tilth_world_destroy(world);
}

void bench_world(void) {
    walk();
    time_making();
    compare_towns();
    compare_noise();
}
#else
void bench_world(void) {
    report_skip("the wide world", "stb_perlin comes with the demo, which was not built");
}
#endif
