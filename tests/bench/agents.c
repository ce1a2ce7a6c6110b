/* Agent models with default settings, beside C, Mesa and stock Lua. */
#include "agents_in_c.h"
#include "measure.h"

#include <lauxlib.h>
#include <lualib.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Model {
    const char *mod, *scenario, *component;
    int ticks;
    Outcome (*in_c)(uint64_t seed, int ticks);
} Model;

static const Model schelling = {"schelling", "schelling:town", "schelling:mood", 20,
                                schelling_in_c},
                   wolves = {"wolves", "wolves:pasture", "wolves:life", 100, wolves_in_c},
                   herding = {BENCH_FOLDER "/herding", "wolves:pasture", "wolves:life", 100, NULL};

static void observe(const Model *model, tilth_world *world, double figures[2]) {
    const tilth_entity *all;
    uint32_t count;
    uint64_t herd;
    for (int i = 0; model != &schelling && i < 2; i++) {
        must(world, tilth_tile_count_entities(world, 1, 0, 0,
                                              id_of(world, i ? "wolves:wolf" : "wolves:sheep"), 100,
                                              &herd));
        figures[i] = (double)herd;
    }
    if (model != &schelling)
        return;
    must(world, tilth_entity_find(world, 1, NULL, 0, &all, &count));
    int64_t *happy = zeroed(count, sizeof *happy);
    must(world, tilth_component_read(world, all, count, id_of(world, model->component),
                                     id_of(world, "happy"), happy));
    for (uint32_t i = 0; i < count; i++)
        figures[0] += (double)happy[i] / count;
    free(happy);
}

static Outcome in_tilth(const Model *model, uint64_t seed, int ticks) {
    ModWorld game = open_game(NULL, NULL, model->mod);
    Outcome outcome = {0};
    must(game.world, tilth_mods_start(game.mods, model->scenario, seed));
    const tilth_id component = id_of(game.world, model->component);
    const double start = seconds_now();
    for (int tick = 0; tick < ticks; tick++) {
        uint64_t count;
        must(game.world, tilth_entity_count(game.world, component, &count));
        outcome.steps += (double)count;
        must(game.world, tilth_mods_step(game.mods));
    }
    outcome.seconds = seconds_now() - start;
    observe(model, game.world, outcome.figures);
    close_game(game);
    return outcome;
}

/* Seconds for an agent's step, or 0 if it cannot be run. */
static double in_mesa(const Model *model, int ticks) {
    double answers[2];
    return ask_python("agents_in_mesa.py", model->mod, ticks, answers) ? answers[0] / answers[1]
                                                                       : 0;
}

enum { MOST_SEEDS = 40 };

/* Their means must lie within four standard errors of each other. */
static void check_agreement(Outcome outcomes[2][MOST_SEEDS], int seeds, int figure,
                            const char *what) {
    double means[2] = {0}, variance = 0;
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < seeds; i++)
            means[side] += outcomes[side][i].figures[figure] / seeds;
        for (int i = 0; i < seeds; i++)
            variance +=
                pow(outcomes[side][i].figures[figure] - means[side], 2) / (seeds - 1) / seeds;
    }
    report_figure(what, means[0]);
    report_figure("  the same in C", means[1]);
    require(fabs(means[0] - means[1]) <= 4 * sqrt(variance) + 1e-3, "the C has other results");
}

static double median_step(const Outcome *outcomes, int count) {
    double each[MOST_SEEDS];
    for (int i = 0; i < count; i++)
        each[i] = outcomes[i].seconds / outcomes[i].steps;
    return percentile(each, (size_t)count, 0.5);
}

static void compare(const Model *model) {
    const int seeds = bench_options.quick ? 8 : MOST_SEEDS,
              ticks = bench_options.quick ? model->ticks / 5 : model->ticks;
    Outcome outcomes[2][MOST_SEEDS];
    for (int i = 0; i < seeds; i++) {
        outcomes[0][i] = in_tilth(model, (uint64_t)i + 1, ticks);
        outcomes[1][i] = model->in_c(((uint64_t)i + 1) * UINT64_C(0x9E3779B97F4A7C15), ticks);
    }
    const double own = median_step(outcomes[0], seeds), in_c = median_step(outcomes[1], seeds);
    const double mesa = in_mesa(model, bench_options.quick ? 1 : ticks);
    begin_workload("%s, %d ticks, %d seeds", model->mod, ticks, seeds);
    check_agreement(outcomes, seeds, 0, model == &schelling ? "the share that is happy" : "sheep");
    if (model == &wolves)
        check_agreement(outcomes, seeds, 1, "wolves");
    report_figure("Tilth, ns for an agent's step", own * 1e9);
    report_figure("C", in_c * 1e9);
    report("time, as a multiple of C's", own / in_c, false, 5);
    if (mesa > 0)
        report_figure("Mesa's time, as a multiple of Tilth's", mesa / own);
    else
        report_skip("Mesa", "no Python with it is named by TILTH_PYTHON");
}

static Outcome in_stock_lua(int ticks) {
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    require(luaL_loadfile(L, BENCH_FOLDER "/wolves_in_lua.lua") == LUA_OK &&
                lua_pcall(L, 0, 1, 0) == LUA_OK,
            "the model in Lua does not load");
    lua_pushinteger(L, ticks);
    const double start = seconds_now();
    require(lua_pcall(L, 1, 1, 0) == LUA_OK, "the model in Lua failed");
    const Outcome outcome = {seconds_now() - start, lua_tonumber(L, -1), {0}};
    lua_close(L);
    return outcome;
}

static void compare_handlers(void) {
    const int rounds = bench_options.quick ? 1 : 5, ticks = bench_options.quick ? 5 : herding.ticks;
    Outcome outcomes[2][MOST_SEEDS];
    for (int i = 0; i < rounds; i++) {
        outcomes[0][i] = in_tilth(&herding, (uint64_t)i + 1, ticks);
        outcomes[1][i] = in_stock_lua(ticks);
    }
    const double own = median_step(outcomes[0], rounds), stock = median_step(outcomes[1], rounds);
    begin_workload("wolves as ordinary handlers, %d ticks", ticks);
    report_figure("Tilth, ns for an agent's step", own * 1e9);
    report_figure("on stock Lua tables", stock * 1e9);
    report("time, as a multiple of stock Lua's", own / stock, false, 1.5);
}

static double read_clock(void *unused) {
    (void)unused;
    return seconds_now();
}

/* Gives the seconds of the ants' pass for each ant, and the most bytes that the core held. */
static double run_ants(int count, double *bytes) {
    const int ticks = bench_options.quick ? 2 : 30;
    ModWorld game = open_game(NULL, NULL, BENCH_FOLDER "/swarm");
    tilth_timing timing = {0};
    tilth_world_info info;
    char text[16];
    (void)snprintf(text, sizeof text, "%d", count);
    must(game.world, tilth_mods_set(game.mods, "swarm:count", text));
    must(game.world, tilth_mods_set(game.mods, "swarm:side", bench_options.quick ? "128" : "2048"));
    must(game.world, tilth_mods_start(game.mods, "swarm:plain", 1));
    *bytes = 0;
    for (int tick = -ticks / 3; tick < ticks; tick++) {
        if (tick == 0)
            must(game.world, tilth_world_profile(game.world, read_clock, NULL));
        must(game.world, tilth_mods_step(game.mods));
        must(game.world, tilth_world_get_info(game.world, &info, sizeof info));
        *bytes = fmax(*bytes, (double)info.memory);
    }
    for (uint32_t i = 0; timing.name != id_of(game.world, "ants:forage"); i++)
        must(game.world, tilth_world_get_timing(game.world, i, &timing, sizeof timing));
    close_game(game);
    return timing.seconds / ticks / count;
}

static void compare_ants(void) {
    const int few = bench_options.quick ? 100 : 10000, many = 100 * few;
    double bytes[2];
    const double first = run_ants(few, &bytes[0]), second = run_ants(many, &bytes[1]);
    begin_workload("%d and %d ants on one map", few, many);
    report_figure("ns for the step of one of few", first * 1e9);
    report_figure("of one of many", second * 1e9);
    report("that, as a multiple of the first", second / first, false, 3);
    report("bytes for each further ant, with history", (bytes[1] - bytes[0]) / (many - few), false,
           100);
}

void bench_agents(void) {
    if (strstr(schelling.mod, bench_options.only))
        compare(&schelling);
    if (strstr(wolves.mod, bench_options.only))
        compare(&wolves);
    if (strstr("handlers", bench_options.only))
        compare_handlers();
    if (strstr("ants", bench_options.only))
        compare_ants();
}
