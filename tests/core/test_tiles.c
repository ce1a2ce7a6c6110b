/* Reading and writing maps from the host, and calls that must be refused. */
#include "check_world.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 131, HEIGHT = 70, TILES = WIDTH * HEIGHT };

typedef struct Farm {
    tilth_id heat, stock, cost, oak, elm, tree, season;
} Farm;

static Farm define_farm(tilth_world *world) {
    Farm farm = {.tree = id_of(world, "tree")};
    farm.heat = add_field(world, "heat", false, 0.1F);
    farm.stock = add_field(world, "stock", true, 0);
    farm.oak = add_type(world, "oak", TILTH_LAYER_TYPE);
    farm.elm = add_type(world, "elm", TILTH_LAYER_TYPE);
    OK(tilth_define_property(world, "cost", TILTH_LAYER_TYPE, 1, &farm.cost));
    OK(tilth_define_type_value(world, farm.oak, farm.cost, 5));
    OK(tilth_define_type_group(world, farm.oak, farm.tree));
    OK(tilth_define_type_group(world, farm.elm, farm.tree));
    OK(tilth_define_variable(world, "season", 0, 0, &farm.season));
    return farm;
}

static tilth_rect random_area(uint64_t *state) {
    uint32_t x = random_below(state, WIDTH), y = random_below(state, HEIGHT);
    uint32_t width = random_below(state, WIDTH - x + 1);
    return (tilth_rect){(int32_t)x, (int32_t)y, (int32_t)width,
                        (int32_t)random_below(state, HEIGHT - y + 1)};
}

static int index_in(tilth_rect area, int i) {
    return (area.y + i / area.width) * WIDTH + area.x + i % area.width;
}

/* Ids are numbers too, so the same edits serve for an integer field and for a layer. */
START_TEST(bulk_edits_match_a_plain_array) {
    static const uint32_t sides[] = {1, 7, 50, 64};
    static tilth_id expected[TILES], buffer[TILES];
    tilth_world *world = new_world();
    Farm farm = define_farm(world);
    tilth_map_id map = add_map(world, WIDTH, HEIGHT, sides[_i / 2]);
    tilth_id member = _i % 2 ? TILTH_LAYER_TYPE : farm.stock, values[] = {0, farm.oak, farm.elm};
    uint64_t state = (uint64_t)_i;
    memset(expected, 0, sizeof expected);
    for (int edit = 0; edit < 60; edit++) {
        tilth_rect area = random_area(&state);
        tilth_id fill = values[random_below(&state, 3)];
        for (int i = 0; i < area.width * area.height; i++)
            expected[index_in(area, i)] = buffer[i] =
                edit % 2 ? fill : values[random_below(&state, 3)];
        OK(edit % 2 ? tilth_map_fill(world, map, member, &area, fill)
                    : tilth_map_write(world, map, member, &area, buffer, sizeof buffer));
        area = random_area(&state);
        OK(tilth_map_read(world, map, member, &area, buffer, sizeof buffer));
        for (int i = 0; i < area.width * area.height; i++)
            REQUIRE(buffer[i] == expected[index_in(area, i)], "edit %d, cell %d", edit, i);
    }
    uint64_t oaks = 0, elms = 0, count;
    for (int i = 0; i < TILES; i++) {
        oaks += expected[i] == farm.oak;
        elms += expected[i] == farm.elm;
        int32_t is_tree;
        OK(tilth_tile_is(world, map, i % WIDTH, i / WIDTH, farm.tree, &is_tree));
        REQUIRE(is_tree == (_i % 2 && expected[i]), "tile %d", i);
    }
    double sum;
    OK(tilth_map_sum(world, map, _i % 2 ? farm.cost : farm.stock, &sum));
    ck_assert_double_eq(sum,
                        (double)(_i % 2 ? TILES + 4 * oaks : oaks * farm.oak + elms * farm.elm));
    OK(tilth_map_count(world, map, farm.tree, &count));
    ck_assert_uint_eq(count, _i % 2 ? oaks + elms : 0);
    tilth_world_destroy(world);
}
END_TEST

START_TEST(totals_follow_each_edit) {
    static const uint32_t sides[] = {3, 7, 50, 64};
    static int stock[TILES];
    static bool is_oak[TILES];
    tilth_world *world = new_world();
    Farm farm = define_farm(world);
    tilth_map_id map = add_map(world, WIDTH, HEIGHT, sides[_i]);
    uint64_t state = (uint64_t)_i, count, oaks = 0;
    double sum, total = 0;
    memset(stock, 0, sizeof stock);
    memset(is_oak, 0, sizeof is_oak);
    for (int edit = 1; edit < 200; edit++) {
        const int x = (int)random_below(&state, WIDTH), y = (int)random_below(&state, HEIGHT);
        OK(tilth_map_fill(world, map, farm.stock, &(tilth_rect){x, y, 1, 1}, edit));
        OK(tilth_map_fill(world, map, TILTH_LAYER_TYPE, &(tilth_rect){x, y, 1, 1}, farm.oak));
        total += edit - stock[y * WIDTH + x];
        oaks += !is_oak[y * WIDTH + x];
        stock[y * WIDTH + x] = edit;
        is_oak[y * WIDTH + x] = true;
        for (uint32_t reads = random_below(&state, 3); reads > 0; reads--) {
            OK(tilth_map_sum(world, map, farm.stock, &sum));
            OK(tilth_map_count(world, map, farm.tree, &count));
            REQUIRE(sum == total && count == oaks, "edit %d", edit);
        }
    }
    tilth_world_destroy(world);
}
END_TEST

START_TEST(an_integer_field_truncates_and_saturates) {
    static const double cases[][2] = {
        {2.9, 2}, {-2.9, -2}, {16777217, 16777217}, {1e300, INT32_MAX}, {-3e9, INT32_MIN}};
    tilth_world *world = new_world();
    Farm farm = define_farm(world);
    tilth_map_id map = add_map(world, 2, 2, 64);
    for (int i = 0; i < COUNT(cases); i++) {
        OK(tilth_tile_set(world, map, 1, 1, farm.stock, cases[i][0]));
        ck_assert_double_eq(tile_of(world, map, 1, 1, farm.stock), cases[i][1]);
    }
    tilth_world_destroy(world);
}
END_TEST

static uint64_t revision_of(tilth_world *world, tilth_id member, uint32_t column) {
    uint64_t revision = 0;
    OK(tilth_map_revision(world, 1, member, column, 0, &revision));
    return revision;
}

START_TEST(revisions_grow_where_something_changed) {
    tilth_world *world = new_world();
    Farm farm = define_farm(world);
    tilth_map_id map = add_map(world, 24, 8, 8);
    uint64_t beside = revision_of(world, farm.heat, 1), distant = revision_of(world, farm.heat, 2);
    uint64_t own = revision_of(world, farm.heat, 0), cost = revision_of(world, farm.cost, 0);
    const void *bytes;
    size_t size;
    OK(tilth_world_save(world, &bytes, &size));
    OK(tilth_tile_set(world, map, 7, 0, farm.heat, 1));
    ck_assert_uint_gt(revision_of(world, farm.heat, 0), own);
    ck_assert_uint_eq(revision_of(world, farm.heat, 1), beside);
    run_ticks(world, 1);
    ck_assert_uint_gt(revision_of(world, farm.heat, 1), beside);
    ck_assert_uint_eq(revision_of(world, farm.heat, 2), distant);
    ck_assert_uint_eq(revision_of(world, farm.cost, 0), cost);
    OK(tilth_tile_set(world, map, 0, 0, TILTH_LAYER_TYPE, farm.oak));
    ck_assert_uint_gt(revision_of(world, farm.cost, 0), cost);
    own = revision_of(world, farm.heat, 0);
    OK(tilth_world_load(world, bytes, size));
    ck_assert_uint_gt(revision_of(world, farm.heat, 0), own);
    tilth_world_destroy(world);
}
END_TEST

START_TEST(bad_edits_are_explained_and_change_nothing) {
    tilth_world *world = new_world();
    Farm farm = define_farm(world);
    tilth_map_id map = add_map(world, 2, 2, 1), removed = add_map(world, 1, 1, 1), made;
    OK(tilth_map_remove(world, removed));
    uint64_t hash = hash_of(world);
    float numbers[] = {1, 2, 3, NAN};
    tilth_id types[] = {farm.oak, farm.oak, farm.oak, farm.tree};
    double value;
    FAILS(tilth_tile_set(world, map, 2, 0, farm.heat, 1), TILTH_ERROR_ARGUMENT, "2, 0 is off");
    FAILS(tilth_tile_set(world, removed, 0, 0, farm.heat, 1), TILTH_ERROR_UNKNOWN, "no map 2");
    FAILS(tilth_tile_set(world, map, 0, 0, farm.tree, 1), TILTH_ERROR_UNKNOWN, "\"tree\"");
    FAILS(tilth_tile_set(world, map, 0, 0, UINT32_MAX, 1), TILTH_ERROR_UNKNOWN, "no field");
    FAILS(tilth_tile_set(world, map, 0, 0, farm.cost, 1), TILTH_ERROR_ARGUMENT, "property");
    FAILS(tilth_tile_set(world, map, 0, 0, farm.heat, 1e38), TILTH_ERROR_ARGUMENT, "\"heat\"");
    FAILS(tilth_tile_set(world, map, 0, 0, farm.stock, NAN), TILTH_ERROR_ARGUMENT, "\"stock\"");
    FAILS(tilth_tile_set(world, map, 0, 0, TILTH_LAYER_TYPE, NAN), TILTH_ERROR_UNKNOWN, "no type");
    FAILS(tilth_map_write(world, map, farm.heat, NULL, numbers, sizeof numbers),
          TILTH_ERROR_ARGUMENT, "NaN");
    FAILS(tilth_map_write(world, map, TILTH_LAYER_TYPE, NULL, types, sizeof types),
          TILTH_ERROR_UNKNOWN, "\"tree\"");
    FAILS(tilth_map_read(world, map, farm.heat, NULL, numbers, 15), TILTH_ERROR_ARGUMENT,
          "needs 16");
    FAILS(tilth_map_write(world, map, farm.heat, NULL, NULL, 16), TILTH_ERROR_ARGUMENT, "buffer");
    FAILS(tilth_map_fill(world, map, farm.heat, &(tilth_rect){1, 1, INT32_MAX, 1}, 1),
          TILTH_ERROR_ARGUMENT, "not within");
    FAILS(tilth_map_sum(world, map, TILTH_LAYER_TYPE, &value), TILTH_ERROR_ARGUMENT, "no sum");
    FAILS(tilth_variable_set(world, 0, farm.season, INFINITY), TILTH_ERROR_ARGUMENT, "\"season\"");
    FAILS(tilth_variable_set(world, map, farm.season, 1), TILTH_ERROR_UNKNOWN, "\"season\"");
    FAILS(tilth_map_create(world, 0, 5, NULL, &made), TILTH_ERROR_ARGUMENT, "map");
    FAILS(tilth_map_create(world, 65537, 1, NULL, &made), TILTH_ERROR_LIMIT, "limit");
    FAILS(tilth_world_emit(world, &(tilth_event){.name = TILTH_EVENT_TICK}), TILTH_ERROR_ARGUMENT,
          "only the core");
    FAILS(tilth_define_field(world, "late", NULL, NULL), TILTH_ERROR_STATE, "sealed");
    ck_assert_uint_eq(hash_of(world), hash);
    ck_assert_uint_eq(add_map(world, 1, 1, 1), removed + 1);
    tilth_world_destroy(world);
}
END_TEST

START_TEST(bad_definitions_are_explained_and_leave_the_name_free) {
    tilth_world *world = new_world();
    Farm farm = define_farm(world);
    const struct {
        tilth_op op;
        const char *words;
    } cases[] = {
        {{.code = 0}, "unknown code"},
        {{.code = UINT32_MAX}, "unknown code"},
        {{.code = TILTH_OP_ABS, .a = 3}, "not an earlier op"},
        {{.code = TILTH_OP_ADD, .a = 1, .b = 0}, "wrong kind"},
        {{.code = TILTH_OP_READ, .name = farm.heat, .dx = 17}, "past the limit of 16"},
        {{.code = TILTH_OP_SUM, .a = 1, .b = 10, .dy = -7}, "past the limit of 16"},
        {{.code = TILTH_OP_SUM, .a = 1, .b = UINT32_MAX, .dx = INT32_MIN}, "past the limit of 16"},
        {{.code = TILTH_OP_SUM, .a = 0, .b = 1, .c = 3}, "unknown shape"},
        {{.code = TILTH_OP_SUM, .a = 1, .b = 1}, "not a field, a property or a test"},
        {{.code = TILTH_OP_READ, .name = farm.oak}, "no field"},
        {{.code = TILTH_OP_EQUAL, .a = 0, .b = 1}, "unlike"},
        {{.code = TILTH_OP_STORE, .b = 1, .name = TILTH_LAYER_TYPE}, "wrong kind"},
        {{.code = TILTH_OP_STORE, .b = 1, .name = farm.heat}, "second time"},
        {{.code = TILTH_OP_EMIT, .name = TILTH_EVENT_CHANGED}, "no event"},
    };
    tilth_op ops[4] = {{.code = TILTH_OP_TRUTH},
                       {.code = TILTH_OP_X},
                       {.code = TILTH_OP_STORE, .b = 1, .name = farm.heat}};
    for (int i = 0; i < COUNT(cases); i++) {
        ops[3] = cases[i].op;
        FAILS(tilth_define_rule(world, "rule", ops, 4, NULL), TILTH_ERROR_ARGUMENT, cases[i].words);
    }
    tilth_field_options options = {.size = sizeof options, .diffusion = 65};
    FAILS(tilth_define_field(world, "gas", &options, NULL), TILTH_ERROR_ARGUMENT, "0 to 64");
    FAILS(tilth_define_field(world, "gas", &(tilth_field_options){0}, NULL), TILTH_ERROR_ARGUMENT,
          "_init");
    FAILS(tilth_define_field(world, "cost", NULL, NULL), TILTH_ERROR_ARGUMENT, "already");
    FAILS(tilth_define_type(world, "yew", farm.heat, NULL), TILTH_ERROR_UNKNOWN, "\"heat\"");
    OK(tilth_define_rule(world, "rule", ops, 3, NULL));
    OK(tilth_define_field(world, "gas", NULL, NULL));
    tilth_world_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, totals_follow_each_edit, 0, 4);
    tcase_add_loop_test(tests, bulk_edits_match_a_plain_array, 0, 8);
    tcase_add_test(tests, an_integer_field_truncates_and_saturates);
    tcase_add_test(tests, revisions_grow_where_something_changed);
    tcase_add_test(tests, bad_edits_are_explained_and_change_nothing);
    tcase_add_test(tests, bad_definitions_are_explained_and_leave_the_name_free);
}
