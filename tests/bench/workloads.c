#include "works.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void sow_town(Dense *dense, size_t x, size_t y, uint32_t *random) {
    size_t at = dense_at(dense, x, y);
    dense->types[at] = next_random(random) < 0.5F;
    dense->fields[0][at] = 8 * next_random(random);
    dense->fields[1][at] = 100 * next_random(random);
    dense->fields[2][at] = next_random(random) < 0.1F ? 0.5F : 0;
}

static void sow_soup(Dense *dense, size_t x, size_t y, uint32_t *random) {
    dense->types[dense_at(dense, x, y)] = next_random(random) < 0.3F;
}

static void sow_forest(Dense *dense, size_t x, size_t y, uint32_t *random) {
    float luck = next_random(random);
    dense->types[dense_at(dense, x, y)] = (uint8_t)((luck > 0.5F) + (luck > 0.55F));
}

/* Squares of v, from which a pattern grows that never fades. */
static void sow_chemicals(Dense *dense, size_t x, size_t y, uint32_t *random) {
    bool seeded = x % 32 < 10 && y % 32 < 10;
    dense->fields[0][dense_at(dense, x, y)] = seeded ? 0.5F : 1;
    dense->fields[1][dense_at(dense, x, y)] = (seeded ? 0.25F : 0) + 0.02F * next_random(random);
}

#define TOWN                                                                                       \
    sow_town, {"city:residential", "city:wild"}, {                                                 \
        "city:heat", "city:health", "city:traffic_heat"                                            \
    }
const Work wild_health = {"wild_health", TOWN, false}, heat_tick = {"heat", TOWN, false};
const Work life = {"life", sow_soup, {"works:dead", "works:alive"}, {NULL}, false};
const Work wildfire = {
    "wildfire", sow_forest, {"works:ash", "works:flame", "works:tree"}, {NULL}, true};
const Work gray_scott = {"gray_scott", sow_chemicals, {"city:wild"}, {"works:u", "works:v"}, false};

int work_fields(const Work *work) {
    int count = 0;
    while (work->fields[count])
        count++;
    return count;
}

Dense work_sow(const Work *work, size_t side) {
    Dense dense = dense_create(side);
    uint32_t random = 1;
    for (size_t y = 0; y < side; y++)
        for (size_t x = 0; x < side; x++)
            work->sow(&dense, x, y, &random);
    return dense;
}

static size_t place_of(const Dense *dense, size_t tile) {
    return dense_at(dense, tile % dense->side, tile / dense->side);
}

static void find_types(const Work *work, tilth_world *world, tilth_id *ids) {
    for (int i = 0; work->types[i]; i++)
        ids[i] = id_of(world, work->types[i]);
}

Play work_start(const Work *work, const Dense *dense, tilth_world_options options) {
    const size_t tiles = dense->side * dense->side;
    Play play = open_play(&options, NULL, BENCH_FOLDER "/works");
    tilth_world *world = play.world;
    char side[24];
    (void)snprintf(side, sizeof side, "%zu", dense->side);
    must(world, tilth_mods_set(play.mods, "works:work", work->name));
    must(world, tilth_mods_set(play.mods, "works:side", side));
    must(world, tilth_mods_start(play.mods, NULL, 1));
    tilth_id ids[4], *types = zeroed(tiles, sizeof *types);
    find_types(work, world, ids);
    for (size_t tile = 0; tile < tiles; tile++)
        types[tile] = ids[dense->types[place_of(dense, tile)]];
    must(world, tilth_map_write(world, 1, TILTH_LAYER_TYPE, NULL, types, tiles * sizeof *types));
    free(types);
    float *numbers = zeroed(tiles, sizeof *numbers);
    for (int i = 0; work->fields[i]; i++) {
        for (size_t tile = 0; tile < tiles; tile++)
            numbers[tile] = dense->fields[i][place_of(dense, tile)];
        must(world, tilth_map_write(world, 1, id_of(world, work->fields[i]), NULL, numbers,
                                    tiles * sizeof *numbers));
    }
    free(numbers);
    return play;
}

static void check_types(const Work *work, tilth_world *world, const Dense *dense) {
    const size_t tiles = dense->side * dense->side;
    tilth_id ids[4] = {0}, *types = zeroed(tiles, sizeof *types);
    find_types(work, world, ids);
    must(world, tilth_map_read(world, 1, TILTH_LAYER_TYPE, NULL, types, tiles * sizeof *types));
    for (int i = 0; work->types[i]; i++) {
        double surplus = 0, unlike = 0;
        for (size_t tile = 0; tile < tiles; tile++) {
            int difference = (types[tile] == ids[i]) - (dense->types[place_of(dense, tile)] == i);
            surplus += difference;
            unlike += abs(difference);
        }
        /* Tiles that differ by chance do so either way alike: this allows five deviations. */
        require(work->by_chance ? fabs(surplus) <= 5 * sqrt(unlike) : unlike == 0,
                "a peer has other types");
    }
    free(types);
}

void work_check(const Work *work, Play play, const Dense *dense, float tolerance) {
    const size_t tiles = dense->side * dense->side;
    float *numbers = zeroed(tiles, sizeof *numbers);
    check_types(work, play.world, dense);
    for (int i = 0; work->fields[i]; i++) {
        must(play.world, tilth_map_read(play.world, 1, id_of(play.world, work->fields[i]), NULL,
                                        numbers, tiles * sizeof *numbers));
        for (size_t tile = 0; tile < tiles; tile++)
            require(fabsf(numbers[tile] - dense->fields[i][place_of(dense, tile)]) <= tolerance,
                    "a peer has other numbers");
    }
    free(numbers);
}
