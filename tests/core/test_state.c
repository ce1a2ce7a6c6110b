/* Saving, loading and stages. */
#include "check_model.h"
#include "check_records.h"

#include <string.h>

static Rule rule;
static Names names;

static tilth_world *lively_world(const Setup *setup) {
    tilth_world *world = world_with(setup);
    define_names(world, &names);
    generate_rule(&rule, &names, 12, 120, 3, false);
    add_rule(world, "stir", &rule, NULL);
    uint32_t yes = always(&rule);
    store(&rule, yes, apply(&rule, TILTH_OP_RANDOM, yes, number(&rule, 0)), names.planes[0]);
    add_rule(world, "rain", &rule, NULL);
    return world;
}

static void populate(tilth_world *world) {
    uint64_t state = 1;
    OK(tilth_map_remove(world, add_map(world, 1, 1, 1)));
    tilth_map_id map = add_map(world, 70, 20, 50);
    for (int i = 0; i < 70 * 20; i++)
        OK(tilth_tile_set(world, map, i % 70, i / 70, names.planes[PLANES - 1],
                          names.types[LAYERS - 1][random_below(&state, MOST_TYPES)]));
    OK(tilth_map_set_tag(world, map, id_of(world, "wild"), 1));
    OK(tilth_map_set_paused(world, add_map(world, 3, 3, 2), 1));
    OK(tilth_variable_set(world, 0, names.variable, 0.1));
    OK(tilth_blob_set(world, id_of(world, "diary"), "dear", 4));
}

START_TEST(saving_and_loading_midway_equals_an_unbroken_run) {
    tilth_world *unbroken = lively_world(&setups[0]),
                *world = lively_world(&setups[SETUP_COUNT - 1]);
    populate(unbroken);
    const void *bytes;
    size_t size;
    const char *note;
    for (int tick = 0; tick < 3; tick++) {
        uint64_t hash = hash_of(unbroken);
        ck_assert_int_eq(tilth_world_set_note(unbroken, "by the river"), TILTH_OK);
        ck_assert_int_eq(tilth_world_save(unbroken, &bytes, &size), TILTH_OK);
        OK(tilth_save_get_note(world, bytes, size, &note));
        ck_assert_str_eq(note, "by the river");
        OK(tilth_world_load(world, bytes, size));
        ck_assert_uint_eq(hash_of(world), hash);
        run_ticks(world, 1);
        run_ticks(unbroken, 1);
        ck_assert_uint_eq(hash_of(world), hash_of(unbroken));
        ck_assert_uint_ne(hash_of(world), hash);
    }
    OK(tilth_blob_get(world, id_of(world, "diary"), &bytes, &size));
    ck_assert(size == 4 && memcmp(bytes, "dear", 4) == 0);
    ck_assert_uint_eq(add_map(world, 1, 1, 1), 4);
    tilth_world_destroy(world);
    tilth_world_destroy(unbroken);
}
END_TEST

static void define_mod(tilth_world *world) {
    tilth_id biome;
    add_field(world, "magic", false, 0.1F);
    add_type(world, "shrine", TILTH_LAYER_TYPE);
    OK(tilth_define_type_group(world, id_of(world, "shrine"), id_of(world, "holy")));
    OK(tilth_define_layer(world, "biome", id_of(world, "moor"), &biome));
    add_type(world, "moor", biome);
    add_type(world, "fen", biome);
    OK(tilth_define_variable(world, "moon", 1, 3, NULL));
}

START_TEST(what_loses_its_definition_lies_dormant_and_comes_back) {
    tilth_world *world = new_world();
    tilth_id grass = add_type(world, "grass", TILTH_LAYER_TYPE), magic = id_of(world, "magic"),
             shrine = id_of(world, "shrine");
    tilth_id biome = id_of(world, "biome"), moon = id_of(world, "moon");
    restage(world, define_mod);
    tilth_map_id map = add_map(world, 9, 9, 4);
    OK(tilth_tile_set(world, map, 4, 4, magic, 7));
    OK(tilth_map_fill(world, map, TILTH_LAYER_TYPE, &(tilth_rect){0, 0, 2, 1}, shrine));
    OK(tilth_tile_set(world, map, 8, 8, biome, id_of(world, "fen")));
    OK(tilth_variable_set(world, map, moon, 5));
    uint64_t hash = hash_of(world), count;

    restage(world, NULL);
    ck_assert_uint_eq(hash_of(world), hash);
    double value;
    FAILS(tilth_tile_set(world, map, 4, 4, magic, 1), TILTH_ERROR_UNKNOWN, "\"magic\" is dormant");
    FAILS(tilth_variable_set(world, map, moon, 1), TILTH_ERROR_UNKNOWN, "\"moon\" is dormant");
    OK(tilth_variable_get(world, map, moon, &value));
    ck_assert_double_eq(value, 5);
    OK(tilth_map_count(world, map, id_of(world, "holy"), &count));
    ck_assert_uint_eq(count, 0);
    OK(tilth_tile_set(world, map, 0, 0, TILTH_LAYER_TYPE, grass));
    tilth_map_id later = add_map(world, 2, 2, 64);
    run_ticks(world, 2);
    const void *bytes;
    size_t size;
    OK(tilth_world_save(world, &bytes, &size));
    OK(tilth_world_load(world, bytes, size));

    restage(world, define_mod);
    ck_assert_double_eq(tile_of(world, map, 4, 4, magic), 7);
    ck_assert_double_eq(tile_of(world, map, 0, 0, TILTH_LAYER_TYPE), grass);
    ck_assert_double_eq(tile_of(world, map, 1, 0, TILTH_LAYER_TYPE), shrine);
    ck_assert_double_eq(tile_of(world, map, 8, 8, biome), id_of(world, "fen"));
    ck_assert_double_eq(tile_of(world, later, 1, 1, biome), id_of(world, "moor"));
    OK(tilth_variable_get(world, map, moon, &value));
    ck_assert_double_eq(value, 5);
    OK(tilth_variable_get(world, later, moon, &value));
    ck_assert_double_eq(value, 3);
    run_ticks(world, 1);
    ck_assert_double_gt(tile_of(world, map, 3, 4, magic), 0);
    tilth_world_destroy(world);
}
END_TEST

static void define_rule_on_cost(tilth_world *world) {
    tilth_id cost;
    OK(tilth_define_property(world, "cost", TILTH_LAYER_TYPE, 2, &cost));
    OK(tilth_define_type_value(world, add_type(world, "road", TILTH_LAYER_TYPE), cost, 9));
    uint32_t value = push(&rule, (tilth_op){.code = TILTH_OP_PROPERTY,
                                            .a = read_at(&rule, TILTH_LAYER_TYPE, 1, 0),
                                            .name = cost});
    store(&rule, always(&rule), value, add_field(world, "toll", false, 0));
    add_rule(world, "charge", &rule, NULL);
}

START_TEST(a_rule_sees_a_dormant_type_as_having_initial_values) {
    tilth_world *world = world_with(&setups[_i]);
    if (!world)
        return;
    restage(world, define_mod);
    tilth_map_id map = add_map(world, 3, 1, setups[_i].chunk_side);
    OK(tilth_tile_set(world, map, 1, 0, TILTH_LAYER_TYPE, id_of(world, "shrine")));
    restage(world, define_rule_on_cost);
    OK(tilth_tile_set(world, map, 2, 0, TILTH_LAYER_TYPE, id_of(world, "road")));
    run_ticks(world, 1);
    ck_assert_double_eq(tile_of(world, map, 0, 0, id_of(world, "toll")), 2);
    ck_assert_double_eq(tile_of(world, map, 1, 0, id_of(world, "toll")), 9);
    tilth_world_destroy(world);
}
END_TEST

static tilth_status write_diary(tilth_world *world, void *user) {
    (void)user;
    FAILS(tilth_map_set_paused(world, 1, 1), TILTH_ERROR_STATE, "this hook");
    return tilth_blob_set(world, id_of(world, "diary"), "dear", 4);
}

static tilth_status refuse_diary(tilth_world *world, void *size) {
    const void *bytes;
    OK(tilth_blob_get(world, id_of(world, "diary"), &bytes, size));
    return tilth_world_fail(world, TILTH_ERROR_FORMAT, "too old");
}

START_TEST(a_failed_read_hook_brings_the_old_state_back) {
    tilth_world *world = new_world(), *stage;
    add_map(world, 2, 2, 64);
    const void *bytes;
    size_t size, seen = 0;
    OK(tilth_hook_add(world, TILTH_HOOK_WRITE, write_diary, NULL));
    OK(tilth_hook_add(world, TILTH_HOOK_READ, refuse_diary, &seen));
    OK(tilth_world_save(world, &bytes, &size));
    run_ticks(world, 1);
    uint64_t hash = hash_of(world);
    FAILS(tilth_world_load(world, bytes, size), TILTH_ERROR_FORMAT, "too old");
    ck_assert_uint_eq(seen, 4);
    OK(tilth_stage_create(world, 1, &stage));
    FAILS(tilth_stage_copy_state(stage), TILTH_ERROR_FORMAT, "too old");
    tilth_world_destroy(stage);
    ck_assert_uint_eq(hash_of(world), hash);
    run_ticks(world, 1);
    tilth_world_destroy(world);
}
END_TEST

static void define_step(tilth_world *world, const char *name, uint32_t code, float by) {
    const tilth_id level = id_of(world, "level");
    const uint32_t value = apply(&rule, code, read_at(&rule, level, 0, 0), number(&rule, by));
    store(&rule, always(&rule), value, level);
    add_rule(world, name, &rule, NULL);
}

static tilth_status refuse_event(tilth_world *world, const tilth_event *event, void *user) {
    (void)event, (void)user;
    return tilth_world_fail(world, TILTH_ERROR_FAULT, "the old listener ran");
}

static void define_steps(tilth_world *world) {
    add_field(world, "level", false, 0);
    define_step(world, "add", TILTH_OP_ADD, 1);
    define_step(world, "scale", TILTH_OP_MULTIPLY, 10);
    OK(tilth_define_listener(world, TILTH_EVENT_TICK, NULL, refuse_event, NULL));
}

START_TEST(a_copied_rule_can_be_defined_again_in_its_place) {
    tilth_world *world = new_world(), *stage;
    restage(world, define_steps);
    const tilth_map_id map = add_map(world, 1, 1, 1);
    OK(tilth_stage_create(world, 1, &stage));
    OK(tilth_stage_copy_definitions(stage));
    define_step(stage, "add", TILTH_OP_ADD, 2);
    FAILS(tilth_define_rule(stage, "add", NULL, 0, NULL), TILTH_ERROR_ARGUMENT, "already a rule");
    FAILS(tilth_stage_copy_definitions(stage), TILTH_ERROR_ARGUMENT, "already a field");
    OK(tilth_stage_copy_state(stage));
    OK(tilth_stage_commit(stage));
    run_ticks(world, 1);
    ck_assert_double_eq(tile_of(world, map, 0, 0, id_of(world, "level")), 20);
    tilth_world_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, saving_and_loading_midway_equals_an_unbroken_run);
    tcase_add_test(tests, what_loses_its_definition_lies_dormant_and_comes_back);
    tcase_add_loop_test(tests, a_rule_sees_a_dormant_type_as_having_initial_values, 0, SETUP_COUNT);
    tcase_add_test(tests, a_failed_read_hook_brings_the_old_state_back);
    tcase_add_test(tests, a_copied_rule_can_be_defined_again_in_its_place);
}
