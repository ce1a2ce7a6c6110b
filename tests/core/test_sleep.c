/* Which chunks run, and which planes take memory. */
#include "check_world.h"

#include <stdio.h>

static Rule rule;

static uint64_t runs_in_next_tick(tilth_world *world) {
    run_ticks(world, 1);
    return info_of(world).chunk_runs;
}

static void add_copy(tilth_world *world, tilth_id from, int dx, int dy, tilth_id to) {
    uint32_t value = read_at(&rule, from, dx, dy);
    store(&rule, always(&rule), value, to);
    add_rule(world, "copy", &rule, NULL);
}

START_TEST(an_edit_wakes_only_its_chunk) {
    tilth_world *world = new_world();
    tilth_id from = add_field(world, "from", false, 0), to = add_field(world, "to", false, 0);
    tilth_id unread = add_field(world, "unread", false, 0);
    add_copy(world, from, 0, 0, to);
    tilth_map_id map = add_map(world, 40, 40, 8);
    ck_assert_uint_eq(runs_in_next_tick(world), 25);
    ck_assert_uint_eq(runs_in_next_tick(world), 0);
    OK(tilth_tile_set(world, map, 9, 9, unread, 1));
    ck_assert_uint_eq(runs_in_next_tick(world), 0);
    OK(tilth_tile_set(world, map, 9, 9, from, 3));
    ck_assert_uint_eq(runs_in_next_tick(world), 1);
    run_ticks(world, 1);
    ck_assert_uint_eq(runs_in_next_tick(world), 0);
    /* What a rule only writes wakes it too, since it would write it again. */
    OK(tilth_tile_set(world, map, 9, 9, to, 5));
    run_ticks(world, 1);
    ck_assert_double_eq(tile_of(world, map, 9, 9, to), 3);
    tilth_world_destroy(world);
}
END_TEST

START_TEST(a_change_travels_into_sleeping_neighbors) {
    int dx = _i % 3 - 1, dy = _i / 3 - 1;
    tilth_world *world = new_world();
    tilth_id field = add_field(world, "dot", false, 0);
    add_copy(world, field, -dx, -dy, field);
    tilth_map_id map = add_map(world, 96, 96, 4);
    run_ticks(world, 1);
    ck_assert_uint_eq(runs_in_next_tick(world), 0);
    OK(tilth_tile_set(world, map, dx < 0 ? 64 : 63, dy < 0 ? 44 : 43, field, 1));
    run_ticks(world, 21);
    ck_assert_double_eq(
        tile_of(world, map, (dx < 0 ? 64 : 63) + 21 * dx, (dy < 0 ? 44 : 43) + 21 * dy, field), 1);
    ck_assert_uint_le(info_of(world).chunk_runs, 16);
    tilth_world_destroy(world);
}
END_TEST

/* Few or many rules, with periods of their own, pass edits among a few fields. */
static uint64_t hash_after_copies(uint32_t seed, bool sleeps) {
    Setup setup = setups[0];
    setup.sleep = sleeps;
    tilth_world *world = world_with(&setup);
    const tilth_id fields[] = {add_field(world, "a", false, 0), add_field(world, "b", false, 0),
                               add_field(world, "c", false, 0)};
    uint64_t random = seed + 1;
    for (uint32_t i = 0; i < 2 + seed; i++) {
        char name[16];
        tilth_rule_options options;
        tilth_rule_options_init(&options, sizeof options);
        options.every = 1 + random_below(&random, 4);
        const int dx = (int)random_below(&random, 3) - 1;
        const uint32_t value = read_at(&rule, fields[random_below(&random, 3)], dx, 0);
        store(&rule, always(&rule), value, fields[random_below(&random, 3)]);
        (void)snprintf(name, sizeof name, "copy%u", i);
        add_rule(world, name, &rule, &options);
    }
    tilth_map_id map = add_map(world, 64, 4, 4);
    uint64_t hashes = 0;
    for (int edit = 1; edit <= 60; edit++) {
        const int x = (int)random_below(&random, 64);
        OK(tilth_tile_set(world, map, x, 0, fields[random_below(&random, 3)], edit));
        run_ticks(world, (int)random_below(&random, 3));
        hashes = 31 * hashes + hash_of(world);
    }
    tilth_world_destroy(world);
    return hashes;
}

START_TEST(every_rule_on_a_field_hears_of_each_change) {
    ck_assert_uint_eq(hash_after_copies((uint32_t)_i, true),
                      hash_after_copies((uint32_t)_i, false));
}
END_TEST

START_TEST(a_variable_wakes_the_maps_that_see_it) {
    tilth_world *world = new_world();
    tilth_id field = add_field(world, "field", false, 0), variable;
    OK(tilth_define_variable(world, "season", _i, 0, &variable));
    add_copy(world, variable, 0, 0, field);
    tilth_map_id first = add_map(world, 16, 16, 8), second = add_map(world, 16, 16, 8);
    run_ticks(world, 1);
    OK(tilth_variable_set(world, _i ? second : 0, variable, 0));
    ck_assert_uint_eq(runs_in_next_tick(world), 0);
    OK(tilth_variable_set(world, _i ? second : 0, variable, 2));
    ck_assert_uint_eq(runs_in_next_tick(world), _i ? 4 : 8);
    ck_assert_double_eq(tile_of(world, first, 15, 15, field), _i ? 0 : 2);
    ck_assert_double_eq(tile_of(world, second, 15, 15, field), 2);
    tilth_world_destroy(world);
}
END_TEST

START_TEST(random_tick_and_emit_keep_awake_only_where_reached) {
    static const uint32_t codes[] = {TILTH_OP_RANDOM, TILTH_OP_TICK, TILTH_OP_EMIT};
    const Setup *setup = &setups[_i / COUNT(codes)];
    tilth_world *world = setup->sleep ? world_with(setup) : NULL;
    if (!world)
        return;
    tilth_id field = add_field(world, "damp", false, 0), event = add_event(world, "drip");
    uint32_t zero = number(&rule, 0);
    /* True for the value that the unused cells of a narrow chunk were left with. */
    uint32_t dry = apply(&rule, TILTH_OP_EQUAL, read_at(&rule, field, 0, 0), zero);
    uint32_t value = push(
        &rule, (tilth_op){.code = codes[_i % COUNT(codes)], .a = dry, .b = zero, .name = event});
    if (rule.ops[value].code != TILTH_OP_EMIT)
        store(&rule, apply(&rule, TILTH_OP_LESS, value, zero), zero, field);
    add_rule(world, "wait", &rule, NULL);
    tilth_map_id map = add_map(world, 70, 3, setup->chunk_side);
    for (int i = 1; i < 70 * 3; i++)
        OK(tilth_tile_set(world, map, i % 70, i / 70, field, 1));
    run_ticks(world, 3);
    ck_assert_uint_eq(runs_in_next_tick(world), 1);
    OK(tilth_tile_set(world, map, 0, 0, field, 1));
    run_ticks(world, 1);
    ck_assert_uint_eq(runs_in_next_tick(world), 0);
    tilth_world_destroy(world);
}
END_TEST

START_TEST(without_sleep_every_chunk_runs) {
    tilth_world *world = world_with(&setups[0]);
    add_field(world, "heat", false, 0.5F);
    add_map(world, 16, 24, 8);
    run_ticks(world, 2);
    ck_assert_uint_eq(runs_in_next_tick(world), 12);
    tilth_world_destroy(world);
}
END_TEST

START_TEST(a_uniform_plane_takes_no_memory_and_gives_it_back) {
    const uint64_t plane_size = sizeof(float) * 64 * 64;
    tilth_world *world = new_world();
    tilth_id field = add_field(world, "level", false, 0);
    uint32_t level = read_at(&rule, field, 0, 0), two = number(&rule, 2);
    store(&rule, apply(&rule, TILTH_OP_LESS, level, two), two, field);
    add_rule(world, "raise", &rule, NULL);
    tilth_map_id map = add_map(world, 1024, 1024, 64);
    run_ticks(world, 2);
    uint64_t resting = info_of(world).memory;
    ck_assert_double_eq(tile_of(world, map, 999, 999, field), 2);
    ck_assert_uint_lt(resting, 256 * plane_size / 10);
    OK(tilth_tile_set(world, map, 70, 70, field, 1));
    ck_assert_uint_ge(info_of(world).memory, resting + plane_size);
    run_ticks(world, 3);
    ck_assert_uint_eq(info_of(world).memory, resting);
    OK(tilth_tile_set(world, map, 70, 70, field, 9));
    OK(tilth_map_fill(world, map, field, NULL, 4));
    ck_assert_uint_eq(info_of(world).memory, resting);
    tilth_world_destroy(world);
}
END_TEST

START_TEST(tags_pause_and_every_choose_where_and_when_a_rule_runs) {
    tilth_world *world = new_world();
    tilth_id field = add_field(world, "count", true, 0);
    tilth_rule_options options;
    tilth_rule_options_init(&options, sizeof options);
    options.every = 3;
    options.with_tag = id_of(world, "outdoors");
    options.without_tag = id_of(world, "frozen");
    uint32_t count = read_at(&rule, field, 0, 0),
             more = apply(&rule, TILTH_OP_ADD, count, number(&rule, 1));
    store(&rule, always(&rule), more, field);
    add_rule(world, "count", &rule, &options);
    for (tilth_map_id map = 1; map <= 4; map++)
        OK(tilth_map_set_tag(world, add_map(world, 2, 2, 64), options.with_tag, map != 2));
    OK(tilth_map_set_tag(world, 3, options.without_tag, 1));
    OK(tilth_map_set_paused(world, 4, 1));
    run_ticks(world, 8);
    for (tilth_map_id map = 1; map <= 4; map++)
        ck_assert_double_eq(tile_of(world, map, 1, 1, field), map == 1 ? 2 : 0);
    OK(tilth_map_set_tag(world, 2, options.with_tag, 1));
    OK(tilth_map_set_tag(world, 3, options.without_tag, 0));
    OK(tilth_map_set_paused(world, 4, 0));
    run_ticks(world, 1);
    for (tilth_map_id map = 1; map <= 4; map++)
        ck_assert_double_eq(tile_of(world, map, 1, 1, field), map == 1 ? 3 : 1);
    tilth_world_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, an_edit_wakes_only_its_chunk);
    tcase_add_loop_test(tests, every_rule_on_a_field_hears_of_each_change, 0, 40);
    tcase_add_loop_test(tests, a_change_travels_into_sleeping_neighbors, 0, 9);
    tcase_add_loop_test(tests, a_variable_wakes_the_maps_that_see_it, 0, 2);
    tcase_add_loop_test(tests, random_tick_and_emit_keep_awake_only_where_reached, 0,
                        3 * SETUP_COUNT);
    tcase_add_test(tests, without_sleep_every_chunk_runs);
    tcase_add_test(tests, a_uniform_plane_takes_no_memory_and_gives_it_back);
    tcase_add_test(tests, tags_pause_and_every_choose_where_and_when_a_rule_runs);
}
