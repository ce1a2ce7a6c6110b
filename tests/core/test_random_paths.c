/* Searches on random maps, edited between queries, against the model in support/check_paths.c. */
#include "check_paths.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KINDS = 6 };

/* From wide ties to none, and from open ground to a maze. Kind 0 is always impassable. */
static const struct {
    float costs[KINDS];
    uint32_t walls; /* in a hundred */
} climates[] = {{{0, 1, 1, 1, 1, 1}, 0},
                {{0, 1, 1, 1, 1, 1}, 20},
                {{0, 1, 1, 2, 2, 3}, 5},
                {{0, 1, 2, 4, 7, 9}, 36},
                {{0, 0.015625F, 0.75F, 1.5F, 3, 40}, 10},
                {{0, 100, 200, 200, 300, 700}, 10}};

static const uint32_t chunk_sides[] = {64, 7, 50, 64, 16};

typedef struct Trial {
    tilth_world *world;
    tilth_map_id map;
    tilth_id kinds[KINDS], members[2]; /* a property and a field that hold the same costs */
    tilth_id stock, shop;
    int climate;
    uint64_t random;
    Land land;
    int *kind_at, *stock_at;
} Trial;

static int below(Trial *trial, int limit) {
    return (int)random_below(&trial->random, (uint32_t)limit);
}

static tilth_point any_tile(Trial *trial) {
    int x = below(trial, trial->land.width);
    return (tilth_point){x, below(trial, trial->land.height)};
}

static void paint(Trial *trial, tilth_rect area, int kind) {
    float cost = climates[trial->climate].costs[kind];
    fill(trial->world, trial->map, TILTH_LAYER_TYPE, area, trial->kinds[kind]);
    fill(trial->world, trial->map, trial->members[1], area, cost);
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            trial->land.costs[y * trial->land.width + x] = cost;
            trial->kind_at[y * trial->land.width + x] = kind;
        }
    }
}

static int any_kind(Trial *trial) {
    return below(trial, 100) < (int)climates[trial->climate].walls ? 0 : 1 + below(trial, 5);
}

/* Seeds from 12 up give maps that wrap. */
static Trial start_trial(int seed, int width, int height) {
    size_t tiles = (size_t)width * (size_t)height;
    tilth_world *world = new_world();
    Trial trial = {.world = world,
                   .climate = seed % COUNT(climates),
                   .random = (uint64_t)seed,
                   .land = {width, height, calloc(tiles, sizeof(float)),
                            (uint32_t)(seed < 12 ? 0 : 1 + seed / 2 % 3)},
                   .kind_at = calloc(tiles, sizeof(int)),
                   .stock_at = calloc(tiles, sizeof(int))};
    OK(tilth_define_property(world, "effort", TILTH_LAYER_TYPE, 0, &trial.members[0]));
    trial.members[1] = add_field(world, "toll", trial.climate == 3, 0);
    trial.stock = add_field(world, "stock", seed % 2, 0);
    trial.shop = id_of(world, "shop");
    for (int kind = 0; kind < KINDS; kind++) {
        char name[16];
        snprintf(name, sizeof name, "kind%d", kind);
        trial.kinds[kind] = add_type(world, name, TILTH_LAYER_TYPE);
        OK(tilth_define_type_value(world, trial.kinds[kind], trial.members[0],
                                   climates[trial.climate].costs[kind]));
        if (kind % 2 == 0)
            OK(tilth_define_type_group(world, trial.kinds[kind], trial.shop));
    }
    tilth_map_options options;
    tilth_map_options_init(&options, sizeof options);
    options.chunk_side = chunk_sides[seed % COUNT(chunk_sides)];
    options.wrap = trial.land.wrap;
    OK(tilth_map_create(world, width, height, &options, &trial.map));
    for (int i = 0; i < width * height; i++)
        paint(&trial, (tilth_rect){i % width, i / width, 1, 1}, any_kind(&trial));
    return trial;
}

static void end_trial(Trial *trial) {
    tilth_world_destroy(trial->world);
    free(trial->land.costs);
    free(trial->kind_at);
    free(trial->stock_at);
}

/* Single tiles, and long lines that make walls and shortcuts. */
static void edit(Trial *trial) {
    tilth_point tile = any_tile(trial);
    int shape = below(trial, 8);
    tilth_rect area = {tile.x, tile.y, 1, 1};
    if (shape == 0)
        area.width += below(trial, trial->land.width - tile.x);
    if (shape == 1)
        area.height += below(trial, trial->land.height - tile.y);
    paint(trial, area, below(trial, KINDS));
    if (below(trial, 60) == 0)
        ck_assert_int_eq(tilth_map_pack(trial->world, trial->map, NULL), TILTH_OK);
}

static tilth_path_options any_options(Trial *trial) {
    tilth_id cost = trial->members[below(trial, 2)];
    tilth_path_options options = path_options(cost, below(trial, 2) ? 4 : 8);
    if (below(trial, 3) == 0)
        options.reach = 1 + (uint32_t)below(trial, 100);
    if (below(trial, 4) == 0)
        options.max_cost = (double)climates[trial->climate].costs[2] * (1 + below(trial, 100));
    return options;
}

START_TEST(a_path_is_the_models_after_any_edit) {
    Trial trial = start_trial(_i,
                              _i % 2    ? 70
                              : _i < 18 ? 131
                                        : 321,
                              _i % 2    ? 66
                              : _i < 18 ? 29
                                        : 12);
    int found = 0;
    for (int round = 0; round < 60; round++) {
        tilth_point from = any_tile(&trial), to = any_tile(&trial);
        tilth_path_options options = any_options(&trial);
        tilth_path path = path_between(trial.world, trial.map, &from, &to, &options);
        require_model_path(&trial.land, &from, &to, NULL, &options, &path);
        found += path.count > 0;
        edit(&trial);
    }
    ck_assert(found > 3 && found < 60);
    end_trial(&trial);
}
END_TEST

START_TEST(the_nearest_tile_is_the_models_after_any_edit) {
    Trial trial = start_trial(_i, 75, 68);
    tilth_world *world = trial.world;
    bool matches[75 * 68];
    int found = 0;
    for (int round = 0; round < 60; round++) {
        tilth_point from = any_tile(&trial), stocked = any_tile(&trial);
        tilth_path_options options = any_options(&trial);
        tilth_id is = below(&trial, 2) ? trial.shop : 0,
                 having = below(&trial, 4) ? trial.stock : 0;
        for (int i = 0; i < COUNT(matches); i++)
            matches[i] = (!is || trial.kind_at[i] % 2 == 0) && (!having || trial.stock_at[i] > 0);
        tilth_path path;
        OK(tilth_path_nearest(world, trial.map, &from, is, having, &options, &path));
        require_model_path(&trial.land, &from, NULL, matches, &options, &path);
        found += path.count > 1;
        int stock = trial.stock_at[stocked.y * 75 + stocked.x] = below(&trial, 4) - 1;
        OK(tilth_tile_set(world, trial.map, stocked.x, stocked.y, trial.stock, stock));
        edit(&trial);
    }
    ck_assert_int_gt(found, 3);
    end_trial(&trial);
}
END_TEST

/* A few costs, as in a town, with a cheaper line now and then that a path may go far to use. */
START_TEST(short_paths_among_streets_are_the_models) {
    enum { WIDTH = 136, HEIGHT = 72 };
    static bool matches[WIDTH * HEIGHT];
    Trial trial = start_trial(2 + _i % 2 * 3 + _i / 2 * 6, WIDTH, HEIGHT);
    tilth_world *world = trial.world;
    paint(&trial, (tilth_rect){0, 0, WIDTH, HEIGHT}, 5);
    for (int x = 3; x < WIDTH; x += 8)
        paint(&trial, (tilth_rect){x, 0, 1, HEIGHT}, 3);
    for (int y = 0; y < HEIGHT; y += 12)
        paint(&trial, (tilth_rect){0, y, WIDTH, 1}, 3);
    paint(&trial, (tilth_rect){64, 0, 1, HEIGHT}, 1);
    memset(matches, 0, sizeof matches);
    for (int round = 0; round < 150; round++) {
        const tilth_point from = any_tile(&trial), stocked = any_tile(&trial);
        const tilth_point to = {abs(from.x - below(&trial, 20)), any_tile(&trial).y};
        tilth_path_options options = any_options(&trial);
        options.moves = 4;
        tilth_path path = path_between(world, trial.map, &from, &to, &options);
        require_model_path(&trial.land, &from, &to, NULL, &options, &path);
        OK(tilth_tile_set(world, trial.map, stocked.x, stocked.y, trial.stock, 1 << round / 8));
        matches[stocked.y * WIDTH + stocked.x] = true;
        OK(tilth_path_nearest(world, trial.map, &from, 0, trial.stock, &options, &path));
        require_model_path(&trial.land, &from, NULL, matches, &options, &path);
        if (round % 4 == 0)
            edit(&trial);
    }
    end_trial(&trial);
}
END_TEST

/* Many long searches of one sort bring in landmarks, which the edits then make stale. */
START_TEST(long_paths_stay_the_models_as_searches_learn_the_map) {
    Trial trial = start_trial(_i, 200, 40);
    tilth_path_options options = path_options(trial.members[_i % 2], _i / COUNT(climates) ? 4 : 8);
    for (int round = 0; round < 400; round++) {
        tilth_point from = any_tile(&trial), to = any_tile(&trial);
        tilth_path path = path_between(trial.world, trial.map, &from, &to, &options);
        if (round % 5 == 0)
            require_model_path(&trial.land, &from, &to, NULL, &options, &path);
        if (round % 2 == 0)
            edit(&trial);
        if (round == 250)
            paint(&trial, (tilth_rect){20, 5, 150, 20}, 1);
    }
    end_trial(&trial);
}
END_TEST

START_TEST(repeated_long_searches_do_less_work) {
    Trial trial = start_trial(2, 200, 200);
    tilth_path_options options = path_options(trial.members[0], 8);
    uint64_t work[4];
    for (int pass = 0; pass < COUNT(work); pass++) {
        uint64_t before = info_of(trial.world).searched;
        for (int i = 0; i < (pass % 3 ? 40 : 1); i++)
            path_between(trial.world, trial.map, AT(20 + i, 30), AT(170, 160 - i), &options);
        work[pass] = info_of(trial.world).searched - before;
    }
    ck_assert_uint_lt(3 * work[3], work[0]);
    end_trial(&trial);
}
END_TEST

/* Costs that almost tie, so that a search settles tiles too soon; or that differ so widely that
 * most keys lie beyond the ring of waves. */
static float any_cost(uint64_t *random, bool is_wide) {
    if (random_below(random, 8) == 0)
        return 0;
    return is_wide ? (float)(1U << random_below(random, 10))
                   : 8 + (float)random_below(random, 64) / 64;
}

/* Fails the allocation at which the count passes 0. */
static void *allocate_or_fail(void *until_failure, void *block, size_t old_size, size_t new_size) {
    (void)old_size;
    if (new_size > 0)
        return (*(long *)until_failure)-- == 0 ? NULL : realloc(block, new_size);
    free(block);
    return NULL;
}

START_TEST(paths_stay_the_models_with_close_or_wide_costs_and_failed_allocations) {
    enum { SIDE = 72 };
    static float costs[SIDE * SIDE];
    const Land land = {SIDE, SIDE, costs, 0};
    uint64_t random = (uint64_t)_i;
    long until_failure = -1, failures = 0;
    tilth_world_options setup;
    tilth_world *world;
    tilth_world_options_init(&setup, sizeof setup);
    setup.allocate = allocate_or_fail;
    setup.user = &until_failure;
    setup.threads = 1;
    ck_assert_int_eq(tilth_world_create(&setup, &world), TILTH_OK);
    tilth_path_options options = path_options(add_field(world, "toll", false, 0), _i % 2 ? 4 : 8);
    tilth_map_id map = add_map(world, SIDE, SIDE, 64);
    for (int i = 0; i < COUNT(costs); i++)
        costs[i] = any_cost(&random, _i / 2 % 2);
    OK(tilth_map_write(world, map, options.cost, NULL, costs, sizeof costs));
    for (int round = 0; round < 100; round++) {
        int at[3];
        for (int i = 0; i < COUNT(at); i++)
            at[i] = (int)random_below(&random, COUNT(costs));
        tilth_point from = {at[0] % SIDE, at[0] / SIDE}, to = {at[1] % SIDE, at[1] / SIDE};
        tilth_path path;
        until_failure = _i >= 4 ? (long)random_below(&random, 12) : -1;
        const tilth_status status = tilth_path_find(world, map, &from, &to, &options, &path);
        until_failure = -1;
        if (status != TILTH_OK) {
            ck_assert(status == TILTH_ERROR_MEMORY && _i >= 4);
            failures++;
            path = path_between(world, map, &from, &to, &options);
        }
        require_model_path(&land, &from, &to, NULL, &options, &path);
        costs[at[2]] = any_cost(&random, _i / 2 % 2);
        OK(tilth_tile_set(world, map, at[2] % SIDE, at[2] / SIDE, options.cost, costs[at[2]]));
    }
    ck_assert(_i < 4 || failures > 3);
    tilth_world_destroy(world);
}
END_TEST

START_TEST(a_path_without_a_cost_sees_land_come_and_go) {
    tilth_world *world = new_world();
    tilth_map_options lazy;
    tilth_map_id map;
    tilth_savepoint savepoint;
    tilth_path_options options = path_options(0, 4);
    tilth_map_options_init(&lazy, sizeof lazy);
    lazy.lazy = 1;
    lazy.chunk_side = 64;
    OK(tilth_map_create(world, 192, 64, &lazy, &map));
    OK(tilth_map_generate(world, map, &(tilth_rect){0, 0, 1, 1}));
    OK(tilth_map_generate(world, map, &(tilth_rect){128, 0, 1, 1}));
    ck_assert_uint_eq(path_between(world, map, AT(60, 5), AT(130, 5), &options).count, 0);
    OK(tilth_savepoint_create(world, &savepoint));
    OK(tilth_map_generate(world, map, &(tilth_rect){64, 0, 1, 1}));
    ck_assert_uint_eq(path_between(world, map, AT(60, 5), AT(130, 5), &options).count, 71);
    OK(tilth_savepoint_restore(world, savepoint));
    ck_assert_uint_eq(path_between(world, map, AT(60, 5), AT(130, 5), &options).count, 0);
    tilth_world_destroy(world);
}
END_TEST

START_TEST(open_ground_is_crossed_without_visiting_every_tie) {
    tilth_world *world = new_world();
    tilth_map_id map = add_map(world, 200, 200, 64);
    tilth_path_options options = path_options(0, _i ? 4 : 8);
    uint64_t count = path_between(world, map, AT(10, 150), AT(190, 60), &options).count;
    ck_assert_uint_le(info_of(world).searched, 2 * count);
    tilth_world_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_path_is_the_models_after_any_edit, 0, 24);
    tcase_add_loop_test(tests, the_nearest_tile_is_the_models_after_any_edit, 0, 24);
    tcase_add_loop_test(tests, short_paths_among_streets_are_the_models, 0, 4);
    tcase_add_loop_test(tests, long_paths_stay_the_models_as_searches_learn_the_map, 0, 14);
    tcase_add_test(tests, repeated_long_searches_do_less_work);
    tcase_add_loop_test(
        tests, paths_stay_the_models_with_close_or_wide_costs_and_failed_allocations, 0, 8);
    tcase_add_test(tests, a_path_without_a_cost_sees_land_come_and_go);
    tcase_add_loop_test(tests, open_ground_is_crossed_without_visiting_every_tie, 0, 2);
}
