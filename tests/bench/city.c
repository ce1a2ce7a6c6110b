/* The large city with its roads edited as it runs, against one of ten times the people and against
 * the same map with nobody on it. */
#include "measure.h"

#include <stdio.h>
#include <stdlib.h>

enum { WARM_UP = 900, TURNS = 20, TICKS = 50, EDIT_EVERY = 5, STREET_SPACING = 8 };

typedef struct City {
    ModWorld game;
    int side, ticks;
    uint32_t random;
    char last_cut[64];
    double seconds[TURNS * TICKS], vehicles;
} City;

/* Tears up one tile of a street, and mends the one before. */
static void edit_roads(City *city) {
    char place[96];
    (void)snprintf(place, sizeof place, "{%s, \"type\": \"city:road\"}", city->last_cut);
    if (city->last_cut[0])
        must(city->game.world, tilth_mods_act(city->game.mods, "city:build", place, NULL));
    int streets = city->side / STREET_SPACING - 1;
    int x = (int)(next_random(&city->random) * (float)streets) * STREET_SPACING + 4;
    int y = (int)(next_random(&city->random) * (float)(city->side - 1));
    (void)snprintf(city->last_cut, sizeof city->last_cut, "\"x\": %d, \"y\": %d", x, y);
    (void)snprintf(place, sizeof place, "{%s}", city->last_cut);
    must(city->game.world, tilth_mods_act(city->game.mods, "city:rewild", place, NULL));
}

static City *found(int side, const char *move_in) {
    City *city = zeroed(1, sizeof *city);
    char text[16];
    city->side = side;
    city->random = 1;
    (void)snprintf(text, sizeof text, "%d", side);
    city->game = open_game(NULL, NULL, "city");
    must(city->game.world, tilth_mods_set(city->game.mods, "city:large_city_side", text));
    must(city->game.world, tilth_mods_set(city->game.mods, "city:move_in", move_in));
    must(city->game.world, tilth_mods_set(city->game.mods, "city:starting_money", "1000000000"));
    must(city->game.world, tilth_mods_start(city->game.mods, "city:large_city", 1));
    for (int tick = 0; tick < WARM_UP; tick++)
        must(city->game.world, tilth_mods_step(city->game.mods));
    return city;
}

static void take_turn(City *city) {
    const tilth_entity *entities;
    uint32_t count;
    for (int tick = 0; tick < TICKS; tick++) {
        double begun = seconds_now();
        if (tick % EDIT_EVERY == 0)
            edit_roads(city);
        must(city->game.world, tilth_mods_step(city->game.mods));
        city->seconds[city->ticks++] = seconds_now() - begun;
    }
    must(city->game.world,
         tilth_journey_find(city->game.world, 1, NULL, NULL, NULL, &entities, &count));
    city->vehicles += (double)count / TURNS;
}

/* Prints its figures, frees it, and returns its mean tick and 99th percentile. */
static double finish(City *city, double *high) {
    double mean = 0, residents;
    for (int tick = 0; tick < city->ticks; tick++)
        mean += city->seconds[tick] / city->ticks;
    *high = percentile(city->seconds, (size_t)city->ticks, 0.99);
    must(city->game.world,
         tilth_map_sum(city->game.world, 1, id_of(city->game.world, "city:residents"), &residents));
    begin_workload("%dx%d, %.0f residents, %.0f vehicles", city->side, city->side, residents,
                   city->vehicles);
    report_time("mean tick", mean);
    report_time("99th percentile", *high);
    close_game(city->game);
    free(city);
    return mean;
}

void bench_city(void) {
    double high;
    City *cities[3] = {found(500, "1")};
    double peak = peak_megabytes();
    cities[1] = found(500, "0");
    cities[2] = bench_options.quick ? NULL : found(1581, "1");
    for (int turn = 0; turn < 3 * TURNS; turn++)
        if (cities[turn % 3])
            take_turn(cities[turn % 3]);
    finish(cities[1], &high);
    double mean = finish(cities[0], &high);
    report("mean tick, in ms", mean * 1e3, false, 5);
    report("99th percentile, as a multiple of that", high / mean, false, 3);
    report("peak memory of the process, in MB", peak, false, 200);
    if (cities[2])
        report("mean tick, as a multiple", finish(cities[2], &high) / mean, false, 11);
}
