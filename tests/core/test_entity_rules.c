/* Programs for entities, random streams, and the calls that list and copy components. */
#include "check_records.h"

#include <math.h>

static tilth_status define(tilth_world *world, const tilth_instruction *instructions, int count,
                           uint32_t start) {
    tilth_program program;
    tilth_program_init(&program, sizeof program);
    program.instructions = instructions;
    program.count = (uint32_t)count;
    program.start = start;
    program.each = id_of(world, "cart");
    program.max_instructions = 2000;
    return tilth_define_entity_rule(world, "roll", &program, NULL);
}

static tilth_world *carts(Heap *heap) {
    tilth_world_options options;
    tilth_world *world = NULL;
    tilth_world_options_init(&options, sizeof options);
    options.allocate = heap ? allocate_from_heap : NULL;
    options.user = heap;
    ck_assert_int_eq(tilth_world_create(&options, &world), TILTH_OK);
    add_part(world, "cart", "miles", INTEGER(0), false);
    add_part(world, "cart", "mass", NUMBER(1.5), false);
    add_part(world, "bell", "notes", INTEGER(0), true);
    add_field(world, "ruts", true, 0);
    return world;
}

static void place_carts(tilth_world *world, int count) {
    const tilth_map_id map = add_map(world, 40, 3, 8);
    for (int i = 0; i < count; i++)
        OK(tilth_entity_move(world, add_entity(world, "cart"), map, i, i % 3));
}

/* Each cart goes east, notes how many are near in its miles and its tile, and leaves a new entity.
 */
static void define_rolling(tilth_world *world) {
    enum { ONE, ZERO, KIND, SELF, TILE, NEAR, CART, MADE };
    const tilth_id cart = id_of(world, "cart");
    const tilth_instruction code[] = {
        {TILTH_DO_INTEGER, ONE, .integer = 1},
        {TILTH_DO_INTEGER, ZERO, .integer = 0},
        {TILTH_DO_TEXT, KIND, .name = cart},
        {TILTH_DO_SELF, SELF, .a = 0},
        {TILTH_DO_TILE, TILE, .a = SELF},
        {TILTH_DO_OFFSET, TILE, TILE, ONE, .c = ZERO},
        {TILTH_DO_PLACE, 0, SELF, .b = TILE},
        {TILTH_DO_COUNT_ENTITIES, NEAR, TILE, KIND, .c = ONE},
        {TILTH_DO_COMPONENT, CART, SELF, .name = cart},
        {TILTH_DO_SET_FIELD, 0, CART, NEAR, .name = cart, .second = id_of(world, "miles")},
        {TILTH_DO_WRITE, 0, TILE, NEAR, .name = id_of(world, "ruts")},
        {TILTH_DO_RANDOM, NEAR, .name = cart},
        {TILTH_DO_SPAWN, MADE, .a = 0},
        {TILTH_DO_PLACE, 0, MADE, .b = TILE},
        {.code = TILTH_DO_END}};
    OK(define(world, code, COUNT(code), 3));
}

START_TEST(a_hosts_program_runs_for_one_entity_after_another) {
    tilth_world *world = carts(NULL);
    define_rolling(world);
    place_carts(world, 3);
    run_ticks(world, 1);
    for (tilth_entity id = 1; id <= 3; id++)
        ck_assert_int_eq(item_of(world, id, "cart", "miles", 0).integer, id == 2 ? 3 : 2);
    ck_assert_double_eq(tile_of(world, 1, 2, 1, id_of(world, "ruts")), 3);
    ck_assert_uint_eq(count_entities(world, NULL), 6);
    run_ticks(world, 36);
    FAILS(tilth_world_step(world), TILTH_ERROR_FAULT, "(rule \"roll\", tick 38, entity 3)");
    tilth_world_destroy(world);
}
END_TEST

START_TEST(a_tick_that_runs_out_of_memory_can_be_undone_and_run_again) {
    uint64_t wanted = 0;
    for (long request = -1, failed = 1; failed || request == 0; request++) {
        Heap heap = {-1, 0};
        tilth_world *world = carts(&heap);
        tilth_savepoint savepoint;
        define_rolling(world);
        place_carts(world, 30);
        OK(tilth_savepoint_create(world, &savepoint));
        heap.until_failure = request;
        const tilth_status status = tilth_world_step(world);
        failed = request >= 0 && heap.until_failure < 0;
        heap.until_failure = -1;
        if (status != TILTH_OK) {
            ck_assert_int_eq(status, TILTH_ERROR_MEMORY);
            OK(tilth_savepoint_restore(world, savepoint));
            run_ticks(world, 1);
        }
        run_ticks(world, 1);
        wanted = request < 0 ? hash_of(world) : wanted;
        ck_assert_uint_eq(hash_of(world), wanted);
        tilth_world_destroy(world);
        ck_assert_uint_eq(heap.held, 0);
    }
}
END_TEST

START_TEST(a_bad_program_is_refused) {
    tilth_world *world = carts(NULL);
    const tilth_instruction end = {.code = TILTH_DO_END},
                            cases[][3] = {{{.code = 200}, end, end},
                                          {{TILTH_DO_JUMP, .target = 3}, end, end},
                                          {end, {TILTH_DO_IF, .otherwise = 2}, end},
                                          {{TILTH_DO_NIL, .result = 1 << 16}, end, end},
                                          {{TILTH_DO_READ, .name = id_of(world, "cart")}, end, end},
                                          {{TILTH_DO_FIELD, .name = id_of(world, "bell"),
                                            .second = id_of(world, "notes")},
                                           end,
                                           end},
                                          {end, end, {.code = TILTH_DO_NIL}}};
    for (int i = 0; i < COUNT(cases); i++)
        FAILS(define(world, cases[i], 3, 0), TILTH_ERROR_ARGUMENT, "roll");
    tilth_world_destroy(world);
}
END_TEST

/* Whatever passes the check must run or give a fault, and leave a world that can be saved. */
START_TEST(random_programs_are_refused_or_run_safely) {
    uint64_t random = (uint64_t)_i + 1;
    int finished = 0;
    for (int round = 0; round < 400; round++) {
        enum { LENGTH = 14, REGISTERS = 7 };
        tilth_world *world = carts(NULL);
        const tilth_id names[] = {0, id_of(world, "cart"), id_of(world, "ruts"), TILTH_LAYER_TYPE};
        tilth_instruction code[LENGTH] = {
            {TILTH_DO_SELF, .result = 0},         {TILTH_DO_TILE, .result = 1},
            {TILTH_DO_MAP, .result = 2},          {TILTH_DO_INTEGER, 3, .integer = 1},
            {TILTH_DO_TEXT, 4, .name = names[1]}, {TILTH_DO_COMPONENT, 5, .name = names[1]},
            {TILTH_DO_TABLE, .result = 6}};
        const uint32_t count = REGISTERS + 1 + random_below(&random, 2);
        code[count].code = TILTH_DO_END;
        do {
            for (uint32_t i = REGISTERS; i < count; i++) {
                uint32_t *operands[] = {&code[i].result, &code[i].a, &code[i].b, &code[i].c};
                code[i] = (tilth_instruction){
                    .code = 1 + random_below(&random, TILTH_DO_HOLDS),
                    .name = names[random_below(&random, COUNT(names))],
                    .second = random_below(&random, 2) ? id_of(world, "mass") : 0,
                    .integer = random_below(&random, 9)};
                for (int k = 0; k < COUNT(operands); k++)
                    *operands[k] = random_below(&random, REGISTERS);
                code[i].target = random_below(&random, count + 1);
                code[i].otherwise = count;
            }
        } while (define(world, code, (int)count + 1, 0) != TILTH_OK);
        place_carts(world, 3);
        const tilth_status status = tilth_world_step(world);
        REQUIRE(status == TILTH_OK || status == TILTH_ERROR_FAULT, "%s", tilth_world_error(world));
        finished += status == TILTH_OK;
        if (status == TILTH_OK)
            save_and_load(world);
        tilth_world_destroy(world);
    }
    ck_assert_int_gt(finished, 40);
}
END_TEST

static int64_t draw(tilth_world *world, const char *stream) {
    int64_t drawn;
    OK(tilth_random(world, id_of(world, stream), -5, 1000000, &drawn));
    return drawn;
}

START_TEST(streams_are_apart_and_go_back_with_saves_and_savepoints) {
    tilth_world *world = new_world();
    tilth_savepoint savepoint;
    const uint64_t empty = hash_of(world);
    const int64_t first = draw(world, "wind");
    ck_assert_uint_ne(hash_of(world), empty);
    OK(tilth_savepoint_create(world, &savepoint));
    const int64_t second = draw(world, "wind");
    ck_assert(second != first && draw(world, "rain") != first);
    OK(tilth_savepoint_restore(world, savepoint));
    OK(tilth_savepoint_release(world, savepoint));
    save_and_load(world);
    ck_assert_int_eq(draw(world, "wind"), second);
    OK(tilth_random_set_position(world, id_of(world, "wind"), 0));
    ck_assert_uint_eq(hash_of(world), empty);
    tilth_world_destroy(world);
}
END_TEST

START_TEST(a_host_lists_components_and_copies_a_field_of_many_entities) {
    tilth_world *world = carts(NULL);
    const tilth_id cart = id_of(world, "cart"), mass = id_of(world, "mass");
    const tilth_entity some[] = {3, 1};
    tilth_component_field_info info;
    tilth_id component = 0;
    double masses[] = {7, 0.25};
    place_carts(world, 3);
    OK(tilth_component_add(world, 2, id_of(world, "bell")));
    for (tilth_entity id = 0, count = 0; id <= 2; id++, count = 0) {
        OK(tilth_component_next(world, id, &component));
        for (; component; count++)
            OK(tilth_component_next(world, id, &component));
        ck_assert_uint_eq(count, id == 1 ? 1 : 2);
    }
    OK(tilth_component_get_field(world, cart, 1, &info, sizeof info));
    ck_assert(info.name == mass && info.holds == TILTH_NUMBER && !info.list);
    OK(tilth_component_get_field(world, cart, 2, &info, sizeof info));
    ck_assert_uint_eq(info.name, 0);
    OK(tilth_component_write(world, some, 2, cart, mass, masses));
    ck_assert_double_eq(item_of(world, 1, "cart", "mass", 0).number, 0.25);
    FAILS(tilth_component_write(world, some, 2, cart, mass, (double[]){9, NAN}),
          TILTH_ERROR_ARGUMENT, "NaN");
    FAILS(tilth_component_write(world, (tilth_entity[]){3, 4}, 2, cart, mass, (double[]){9, 9}),
          TILTH_ERROR_UNKNOWN, "entity 4");
    OK(tilth_component_read(world, (tilth_entity[]){2, 3}, 2, cart, mass, masses));
    ck_assert(masses[0] == 1.5 && masses[1] == 7);
    tilth_world_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_hosts_program_runs_for_one_entity_after_another);
    tcase_add_test(tests, a_tick_that_runs_out_of_memory_can_be_undone_and_run_again);
    tcase_add_test(tests, a_bad_program_is_refused);
    tcase_add_loop_test(tests, random_programs_are_refused_or_run_safely, 0, 8);
    tcase_add_test(tests, streams_are_apart_and_go_back_with_saves_and_savepoints);
    tcase_add_test(tests, a_host_lists_components_and_copies_a_field_of_many_entities);
}
