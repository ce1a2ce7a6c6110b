/* The cost of undoing an action, of rewinding, of keeping history, and of hashing. */
#include "measure.h"

#include <stdio.h>

enum { HISTORY = 256 << 20, HELD = 8, SAMPLES = 15 };

static ModWorld start(const char *mod, const char *scenario, uint64_t history) {
    tilth_mods_options options;
    tilth_mods_options_init(&options, sizeof options);
    options.max_history = history;
    ModWorld game = open_game(NULL, &options, mod);
    must(game.world, tilth_mods_add(game.mods, BENCH_FOLDER "/errand"));
    must(game.world, tilth_mods_start(game.mods, scenario, 1));
    for (int tick = 0; tick < 20; tick++)
        must(game.world, tilth_mods_step(game.mods));
    return game;
}

static uint64_t hash_of(const ModWorld *game) {
    uint64_t hash;
    must(game->world, tilth_world_hash(game->world, &hash));
    return hash;
}

static void step(void *game) {
    must(((ModWorld *)game)->world, tilth_mods_step(((ModWorld *)game)->mods));
}

static double time_of(void (*run)(void *), void *context) {
    double begun = seconds_now();
    run(context);
    return seconds_now() - begun;
}

static void refuse(void *game) {
    require(tilth_mods_act(((ModWorld *)game)->mods, "errand:refuse", NULL, NULL) ==
                TILTH_ERROR_REFUSED,
            "no refusal");
}

static void fail(void *game) {
    require(tilth_mods_act(((ModWorld *)game)->mods, "errand:fail", NULL, NULL) ==
                TILTH_ERROR_FAULT,
            "no fault");
}

static void hash(void *game) {
    hash_of(game);
}

static void time_actions(const char *mod, const char *scenario) {
    ModWorld game = start(mod, scenario, 0);
    for (int full = 0; full < 2; full++) {
        double hashing[SAMPLES];
        if (full)
            must(game.world, tilth_mods_act(game.mods, "errand:hoard", NULL, NULL));
        uint64_t before = hash_of(&game);
        Contestant times[] = {{refuse, &game, 0}, {fail, &game, 0}};
        measure(times, 2);
        require(hash_of(&game) == before, "an action was not undone");
        for (int i = 0; i < SAMPLES; i++) {
            step(&game);
            hashing[i] = time_of(hash, &game);
        }
        begin_workload("%s%s", scenario, full ? ", with 200,000 records in storage" : "");
        report("a refused action that wrote ten values, in us", times[0].seconds * 1e6, false, 50);
        report("a failed one, in us", times[1].seconds * 1e6, false, 50);
        if (*mod == 'b')
            report("the hash after one tick, in ms", percentile(hashing, SAMPLES, 0.5) * 1e3, false,
                   1);
        else
            report_time("the hash after one tick", percentile(hashing, SAMPLES, 0.5));
    }
    close_game(game);
}

static void go_back_one(void *context) {
    const ModWorld *game = context;
    tilth_world_info info;
    must(game->world, tilth_world_get_info(game->world, &info, sizeof info));
    must(game->world, tilth_mods_rewind(game->mods, info.tick - 1));
}

static void time_rewinds(void) {
    enum { TICKS = 2000, BACK = 500 };
    static double seconds[BACK];
    ModWorld game = start("city", "errand:small", HISTORY);
    double ticking = 0, sum = 0;
    for (int tick = 0; tick < TICKS; tick++)
        ticking += time_of(step, &game);
    for (int i = 0; i < BACK; i++)
        sum += seconds[i] = time_of(go_back_one, &game);
    begin_workload("A 20x12 town, %d times back one tick from tick %d", BACK, TICKS);
    report_time("a tick", ticking / TICKS);
    report("the median, in ms", percentile(seconds, BACK, 0.5) * 1e3, false, 1);
    report("the mean, in ms", sum / BACK * 1e3, false, 1);
    close_game(game);
}

static void time_held_savepoints(void) {
    ModWorld game = start("city", "city:large_city", 0);
    double plain[SAMPLES], holding[SAMPLES], returning[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        tilth_savepoint points[HELD];
        uint64_t before = hash_of(&game);
        plain[i] = holding[i] = 0;
        for (int tick = 0; tick < HELD; tick++) {
            must(game.world, tilth_savepoint_create(game.world, &points[tick]));
            holding[i] += time_of(step, &game) / HELD;
        }
        double begun = seconds_now();
        must(game.world, tilth_savepoint_restore(game.world, points[0]));
        returning[i] = seconds_now() - begun;
        require(hash_of(&game) == before, "the savepoint was not returned to");
        must(game.world, tilth_savepoint_release(game.world, points[0]));
        for (int tick = 0; tick < HELD; tick++)
            plain[i] += time_of(step, &game) / HELD;
    }
    double tick = percentile(plain, SAMPLES, 0.5);
    begin_workload("city:large_city, with a savepoint for each of the last %d ticks", HELD);
    report_time("a tick with none", tick);
    report_time("a tick with them", percentile(holding, SAMPLES, 0.5));
    report("back to the oldest, in ticks with none", percentile(returning, SAMPLES, 0.5) / tick,
           false, 2);
    close_game(game);
}

enum { TURNS = 30 };

typedef struct HistoryCost {
    double seconds[2]; /* without it, and with it */
    uint64_t held, memory;
} HistoryCost;

/* The baseline is the same game with its observer taken away, which leaves it without history. A
 * median would hide the savepoints, so this takes the mean, in short turns. */
static void time_pair(const char *mod, const char *scenario, int ticks, HistoryCost *cost) {
    ModWorld plays[] = {start(mod, scenario, 0), start(mod, scenario, 0)};
    tilth_world_info info;
    /* History then holds only its first savepoint, which is released here. */
    must(plays[0].world, tilth_mods_start(plays[0].mods, scenario, 1));
    must(plays[1].world, tilth_mods_start(plays[1].mods, scenario, 1));
    tilth_savepoint next;
    must(plays[0].world, tilth_savepoint_create(plays[0].world, &next));
    must(plays[0].world, tilth_savepoint_release(plays[0].world, next - 1));
    must(plays[0].world, tilth_world_observe(plays[0].world, NULL, plays[0].mods));
    must(plays[0].world, tilth_savepoint_release(plays[0].world, next));
    for (int turn = 0; turn < 2 * TURNS; turn++) {
        for (int tick = 0; tick < ticks; tick++) {
            cost->seconds[turn % 2] += time_of(step_world, plays[turn % 2].world);
            must(plays[turn % 2].world,
                 tilth_world_get_info(plays[turn % 2].world, &info, sizeof info));
            require(turn % 2 || info.savepoint_memory == 0, "the baseline has a savepoint");
            cost->held = info.savepoint_memory > cost->held ? info.savepoint_memory : cost->held;
            cost->memory = turn % 2 ? cost->memory : info.memory;
        }
    }
    require(hash_of(&plays[0]) == hash_of(&plays[1]), "history has changed the world");
    close_game(plays[0]);
    close_game(plays[1]);
}

/* Where a world's pages lie in memory moves its ticks by as much as history does, so a small one is
 * made several times. */
static void time_history(const char *mod, const char *scenario, int ticks, int pairs) {
    HistoryCost cost = {0};
    for (int pair = 0; pair < pairs; pair++)
        time_pair(mod, scenario, ticks, &cost);
    begin_workload("%s: the mean tick is %.2f ms, in %.1f MB; history holds up to %.1f MB",
                   scenario, cost.seconds[0] / pairs / TURNS / ticks * 1e3,
                   (double)cost.memory / 1e6, (double)cost.held / 1e6);
    report("what it adds, in percent", 100 * (cost.seconds[1] / cost.seconds[0] - 1), false, 10);
}

void bench_undo(void) {
    time_actions("city", "city:large_city");
    time_actions("biomes", "biomes:world");
    time_rewinds();
    time_held_savepoints();
    time_history("city", "city:large_city", 20, 1);
    time_history(BENCH_FOLDER "/pond", "pond:wide", 100, 7);
}
