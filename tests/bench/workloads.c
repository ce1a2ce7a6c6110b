#include "workloads.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void fill_town(Dense *dense, size_t x, size_t y, uint32_t *random) {
    size_t at = dense_at(dense, x, y);
    dense->types[at] = next_random(random) < 0.5F;
    dense->fields[0][at] = 8 * next_random(random);
    dense->fields[1][at] = 100 * next_random(random);
    dense->fields[2][at] = next_random(random) < 0.1F ? 0.5F : 0;
}

static void fill_soup(Dense *dense, size_t x, size_t y, uint32_t *random) {
    dense->types[dense_at(dense, x, y)] = next_random(random) < 0.3F;
}

static void fill_forest(Dense *dense, size_t x, size_t y, uint32_t *random) {
    float luck = next_random(random);
    dense->types[dense_at(dense, x, y)] = (uint8_t)((luck > 0.5F) + (luck > 0.55F));
}

/* Squares of v, from which a pattern grows that never fades. */
static void fill_chemicals(Dense *dense, size_t x, size_t y, uint32_t *random) {
    bool seeded = x % 32 < 10 && y % 32 < 10;
    dense->fields[0][dense_at(dense, x, y)] = seeded ? 0.5F : 1;
    dense->fields[1][dense_at(dense, x, y)] = (seeded ? 0.25F : 0) + 0.02F * next_random(random);
}

#define TOWN                                                                                       \
    fill_town, {"city:residential", "city:wild"}, {                                                \
        "city:heat", "city:health", "city:traffic_heat"                                            \
    }
const Workload wild_health = {"wild_health", TOWN, false, false},
               heat_tick = {"heat", TOWN, false, false};
const Workload life = {"life", fill_soup, {"works:dead", "works:alive"}, {NULL}, false, false};
const Workload wildfire = {"wildfire", fill_forest, {"works:ash", "works:flame", "works:tree"},
                           {NULL},     true,        false};
const Workload gray_scott = {"gray_scott",           fill_chemicals, {"city:wild"},
                             {"works:u", "works:v"}, false,          false};

static void fill_even_soup(Dense *dense, size_t x, size_t y, uint32_t *random) {
    dense->types[dense_at(dense, x, y)] = next_random(random) < 0.5F;
}

static void fill_patches(Dense *dense, size_t x, size_t y, uint32_t *random) {
    dense->fields[0][dense_at(dense, x, y)] =
        x % 48 < 26 && y % 48 < 26 ? 0.6F * next_random(random) : 0;
}

#define SOUP fill_even_soup, {"works:dead", "works:alive"}, {NULL}, false, false
const Workload wide_life = {"wide_life", SOUP}, count_near = {"count_near", SOUP},
               count_far = {"count_far", SOUP};
const Workload lenia = {"lenia", fill_patches, {"city:wild"}, {"works:life"}, false, false};

int workload_fields(const Workload *workload) {
    int count = 0;
    while (workload->fields[count])
        count++;
    return count;
}

Dense workload_fill(const Workload *workload, size_t side) {
    Dense dense = dense_create(side);
    uint32_t random = 1;
    for (size_t y = 0; y < side; y++)
        for (size_t x = 0; x < side; x++)
            workload->fill(&dense, x, y, &random);
    return dense;
}

static size_t place_of(const Dense *dense, size_t tile) {
    return dense_at(dense, tile % dense->side, tile / dense->side);
}

static void find_types(const Workload *workload, tilth_world *world, tilth_id *ids) {
    for (int i = 0; workload->types[i]; i++)
        ids[i] = id_of(world, workload->types[i]);
}

ModWorld workload_start(const Workload *workload, const Dense *dense, tilth_world_options options) {
    const size_t tiles = dense->side * dense->side;
    ModWorld game = open_game(&options, NULL, BENCH_FOLDER "/works");
    tilth_world *world = game.world;
    char side[24];
    (void)snprintf(side, sizeof side, "%zu", dense->side);
    must(world, tilth_mods_set(game.mods, "works:work", workload->name));
    must(world, tilth_mods_set(game.mods, "works:side", side));
    must(world, tilth_mods_set(game.mods, "works:wrap", workload->wraps ? "true" : "false"));
    must(world, tilth_mods_start(game.mods, NULL, 1));
    tilth_id ids[4], *types = zeroed(tiles, sizeof *types);
    find_types(workload, world, ids);
    for (size_t tile = 0; tile < tiles; tile++)
        types[tile] = ids[dense->types[place_of(dense, tile)]];
    must(world, tilth_map_write(world, 1, TILTH_LAYER_TYPE, NULL, types, tiles * sizeof *types));
    free(types);
    float *numbers = zeroed(tiles, sizeof *numbers);
    for (int i = 0; workload->fields[i]; i++) {
        for (size_t tile = 0; tile < tiles; tile++)
            numbers[tile] = dense->fields[i][place_of(dense, tile)];
        must(world, tilth_map_write(world, 1, id_of(world, workload->fields[i]), NULL, numbers,
                                    tiles * sizeof *numbers));
    }
    free(numbers);
    return game;
}

static void check_types(const Workload *workload, tilth_world *world, const Dense *dense) {
    const size_t tiles = dense->side * dense->side;
    tilth_id ids[4] = {0}, *types = zeroed(tiles, sizeof *types);
    find_types(workload, world, ids);
    must(world, tilth_map_read(world, 1, TILTH_LAYER_TYPE, NULL, types, tiles * sizeof *types));
    for (int i = 0; workload->types[i]; i++) {
        double surplus = 0, unlike = 0;
        for (size_t tile = 0; tile < tiles; tile++) {
            int difference = (types[tile] == ids[i]) - (dense->types[place_of(dense, tile)] == i);
            surplus += difference;
            unlike += abs(difference);
        }
        /* Random differences are as likely in either direction; allow five standard deviations. */
        require(workload->is_random ? fabs(surplus) <= 5 * sqrt(unlike) : unlike == 0,
                "a peer has other types");
    }
    free(types);
}

void workload_check(const Workload *workload, ModWorld game, const Dense *dense, float tolerance) {
    const size_t tiles = dense->side * dense->side;
    float *numbers = zeroed(tiles, sizeof *numbers);
    check_types(workload, game.world, dense);
    for (int i = 0; workload->fields[i]; i++) {
        must(game.world, tilth_map_read(game.world, 1, id_of(game.world, workload->fields[i]), NULL,
                                        numbers, tiles * sizeof *numbers));
        for (size_t tile = 0; tile < tiles; tile++)
            require(fabsf(numbers[tile] - dense->fields[i][place_of(dense, tile)]) <= tolerance,
                    "a peer has other numbers");
    }
    free(numbers);
}
