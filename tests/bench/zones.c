/* 10,000 ranches on 1,000 unloaded maps, against a tenth of that. */
#include "measure.h"

#include <stdio.h>

static ModWorld start(int hundreds) {
    ModWorld game = open_game(NULL, NULL, BENCH_FOLDER "/holdings");
    must(game.world, tilth_mods_start(game.mods, "holdings:land", 1));
    while (hundreds-- > 0)
        must(game.world, tilth_mods_act(game.mods, "holdings:add", "{\"yards\": 100}", NULL));
    return game;
}

static void pass_month(void *context) {
    const ModWorld *game = context;
    must(game->world, tilth_mods_act(game->mods, "estates:wait", "{\"days\": 30}", NULL));
}

static void look_up_1000(void *context) {
    const ModWorld *game = context;
    const tilth_entity *zones;
    uint32_t count;
    for (int32_t i = 0; i < 1000; i++) {
        must(game->world,
             tilth_zone_find(game->world, 2, &(tilth_rect){1 + i % 31, 1 + i % 8, 1, 1}, 0, &zones,
                             &count));
        require(count > 0, "a zone was not found");
    }
}

static double loaded_maps(const ModWorld *game, tilth_map_id last) {
    double loaded = 0;
    for (tilth_map_id map = 2; map <= last; map++) {
        int32_t packed;
        must(game->world, tilth_map_is_packed(game->world, map, &packed));
        loaded += !packed;
    }
    return loaded;
}

void bench_zones(void) {
    ModWorld games[] = {start(10), {0}};
    pass_month(&games[0]);
    begin_workload("10,000 zones on 1,000 unloaded maps");
    report("peak memory of the process, in MB", peak_megabytes(), false, 100);
    report("maps loaded after a month", loaded_maps(&games[0], 1001), false, 0);
    games[1] = start(1);
    Contestant contestants[] = {{pass_month, &games[0], 0},
                                {pass_month, &games[1], 0},
                                {look_up_1000, &games[0], 0},
                                {look_up_1000, &games[1], 0}};
    measure(contestants, 4);
    begin_workload("A day takes %.2f ms, and with a tenth of the zones %.2f ms",
                   contestants[0].seconds / 30 * 1e3, contestants[1].seconds / 30 * 1e3);
    report("the first, as a multiple", contestants[0].seconds / contestants[1].seconds, false, 12);
    begin_workload("Finding the zones on a tile takes %.0f ns, and %.0f ns",
                   contestants[2].seconds * 1e6, contestants[3].seconds * 1e6);
    report("the first, as a multiple", contestants[2].seconds / contestants[3].seconds, false, 1.2);
    for (int i = 0; i < 2; i++)
        close_game(games[i]);
}
