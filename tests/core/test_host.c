/* Hosts that run out of memory, or that run in an unusual floating-point mode. */
#include "check_records.h"

#include <fenv.h>

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

/* A call that runs out of memory has changed nothing, so making it again must lead to the same. */
#define RETRY(call)                                                                                \
    do {                                                                                           \
        if (ran_out(call))                                                                         \
            OK(call);                                                                              \
    } while (0)

static long retries;

static bool ran_out(tilth_status status) {
    REQUIRE(status == TILTH_OK || status == TILTH_ERROR_MEMORY, "%s", tilth_status_text(status));
    retries += status == TILTH_ERROR_MEMORY;
    return status == TILTH_ERROR_MEMORY;
}

static void define(tilth_world *world, tilth_id *heat, tilth_id *ash) {
    static Rule rule;
    tilth_id cost = 0, spark = 0;
    tilth_field_options options = {.size = sizeof options, .diffusion = 0.2F};
    RETRY(tilth_define_field(world, "heat", &options, heat));
    RETRY(tilth_define_type(world, "ash", TILTH_LAYER_TYPE, ash));
    RETRY(tilth_define_property(world, "cost", TILTH_LAYER_TYPE, 1e-40F, &cost));
    RETRY(tilth_define_type_value(world, *ash, cost, 3));
    RETRY(tilth_define_variable(world, "wind", 0, 1, NULL));
    RETRY(tilth_define_variable(world, "depth", 1, 1, NULL));
    RETRY(tilth_define_event(world, "spark", &spark));
    RETRY(tilth_define_listener(world, TILTH_EVENT_CHANGED, NULL, NULL, NULL));
    rule.count = 0;
    uint32_t west = read_at(&rule, TILTH_LAYER_TYPE, -1, 1), own = read_at(&rule, *heat, 0, 0);
    uint32_t gain = push(&rule, (tilth_op){.code = TILTH_OP_PROPERTY, .a = west, .name = cost});
    gain = apply(&rule, TILTH_OP_DIVIDE, gain, number(&rule, 3));
    uint32_t value = apply(&rule, TILTH_OP_ADD, own, gain);
    store(&rule, always(&rule), value, *heat);
    /* Long enough to be cut into segments. */
    for (int i = 0; i < 90; i++)
        value = apply(&rule, i % 2 ? TILTH_OP_MAX : TILTH_OP_SUBTRACT, value, gain);
    uint32_t hot = apply(&rule, TILTH_OP_LESS, number(&rule, 2), value);
    store(&rule, hot, push(&rule, (tilth_op){.code = TILTH_OP_TYPE, .name = *ash}),
          TILTH_LAYER_TYPE);
    push(&rule, (tilth_op){.code = TILTH_OP_EMIT, .a = hot, .name = spark});
    RETRY(tilth_define_rule(world, "burn", rule.ops, rule.count, NULL));
}

static void define_records(tilth_world *world, tilth_id *pack, tilth_id *items) {
    RETRY(tilth_define_component(world, "pack", pack));
    RETRY(tilth_define_component_field(world, *pack, "label", &TEXT("plain"), 0, NULL));
    RETRY(tilth_define_component_field(world, *pack, "items", &TEXT(""), 1, items));
}

/* The stage's component is then renamed onto the world's, where its field lies dormant. */
static void use_staged_records(tilth_world *world, tilth_id pack) {
    tilth_world *stage = NULL;
    tilth_id sack = 0;
    RETRY(tilth_stage_create(world, 1, &stage));
    RETRY(tilth_define_component(stage, "sack", &sack));
    RETRY(tilth_define_component_field(stage, sack, "cloth", &TEXT("jute"), 0, NULL));
    RETRY(tilth_stage_copy_state(stage));
    OK(tilth_stage_commit(stage));
    RETRY(tilth_component_add(world, 1, sack));
    RETRY(tilth_stage_create(world, 1, &stage));
    RETRY(tilth_define_rename(stage, TILTH_RENAME_COMPONENT, 0, sack, pack));
    RETRY(tilth_stage_copy_state(stage));
    OK(tilth_stage_commit(stage));
}

static void use_records(tilth_world *world, tilth_map_id map, tilth_id pack, tilth_id items) {
    tilth_event spark = {.map = map, .bytes = "soon", .size = 4};
    const tilth_entity *found;
    uint32_t count = 0;
    RETRY(tilth_name_id(world, "spark", &spark.name));
    for (int i = 0; i < 3; i++) {
        RETRY(tilth_entity_create(world, pack, &spark.entity));
        RETRY(tilth_entity_move(world, spark.entity, map, 5 * i, 1));
        RETRY(tilth_component_add(world, spark.entity, pack));
        RETRY(tilth_component_set(world, spark.entity, pack, items, 0, &TEXT("rope")));
        RETRY(tilth_component_set_length(world, spark.entity, pack, items, 3));
        RETRY(tilth_timer_add(world, 1 + (uint64_t)i, &spark, NULL));
    }
    RETRY(tilth_entity_move(world, 1, map, 60, 2));
    RETRY(tilth_entity_find(world, map, NULL, pack, &found, &count));
    REQUIRE(count == 3, "found %u entities", count);
    OK(tilth_entity_remove(world, 2));
}

/* Uses every part of the core that allocates, and gives the final hash. */
static uint64_t play_in(Heap *heap, const char *pack_folder) {
    tilth_world_options options;
    tilth_world_options_init(&options, sizeof options);
    options.allocate = allocate_from_heap;
    options.user = heap;
    options.threads = 2;
    options.memory_budget = 1;
    options.pack_folder = pack_folder;
    tilth_world *world = NULL;
    tilth_id heat = 0, ash = 0, tag = 0, pack = 0, items = 0;
    tilth_map_id map = 0;
    const void *bytes = NULL;
    size_t size = 0;
    uint64_t hash = 0, count;
    RETRY(tilth_world_create(&options, &world));
    define(world, &heat, &ash);
    define_records(world, &pack, &items);
    RETRY(tilth_map_create(world, 70, 3, NULL, &map));
    RETRY(tilth_name_id(world, "wild", &tag));
    RETRY(tilth_map_set_tag(world, map, tag, 1));
    RETRY(tilth_blob_set(world, tag, "notes", 5));
    RETRY(tilth_tile_set(world, map, 63, 1, heat, 50.1));
    RETRY(tilth_map_fill(world, map, TILTH_LAYER_TYPE, &(tilth_rect){5, 2, 62, 1}, ash));
    use_records(world, map, pack, items);
    RETRY(tilth_map_pack(world, map, NULL));
    RETRY(tilth_tile_set(world, map, 62, 1, heat, 7));
    RETRY(tilth_world_save(world, &bytes, &size));
    if (ran_out(tilth_world_step(world))) {
        /* A tick is no transaction, so the way back is the save. */
        OK(tilth_world_load(world, bytes, size));
        run_ticks(world, 1);
    }
    RETRY(tilth_map_count(world, map, ash, &count));
    RETRY(tilth_world_save(world, &bytes, &size));
    RETRY(tilth_world_load(world, bytes, size));
    use_staged_records(world, pack);
    RETRY(tilth_world_hash(world, &hash));
    tilth_world_destroy(world);
    REQUIRE(heap->held == 0, "%.0f bytes are still held", (double)heap->held);
    return hash;
}

static uint64_t play(Heap *heap) {
    return play_in(heap, NULL);
}

START_TEST(any_allocation_can_fail_without_a_leak_or_a_trace) {
    Heap heap = {-1, 0};
    const char *folder = make_folder();
    uint64_t hash = play_in(&heap, folder);
    long requests = -1 - heap.until_failure;
    for (long failing = 0; failing < requests; failing++) {
        heap.until_failure = failing;
        REQUIRE(play_in(&heap, folder) == hash, "failing request %ld changed the result", failing);
    }
    ck_assert_int_gt(retries, requests / 2);
    remove_folder(folder);
}
END_TEST

START_TEST(the_rounding_mode_changes_nothing_and_is_kept) {
    uint64_t hash = play(&(Heap){-1, 0});
    ck_assert_int_eq(fesetround(FE_TOWARDZERO), 0);
    uint64_t other = play(&(Heap){-1, 0});
    int mode = fegetround();
    ck_assert_int_eq(fesetround(FE_TONEAREST), 0);
    ck_assert_int_eq(mode, FE_TOWARDZERO);
    ck_assert_uint_eq(other, hash);
}
END_TEST

#ifdef __SSE2__
START_TEST(flushing_to_zero_changes_nothing_and_is_kept) {
    const unsigned flushing = 0x8040, standard = _mm_getcsr();
    uint64_t hash = play(&(Heap){-1, 0});
    _mm_setcsr(standard | flushing);
    uint64_t other = play(&(Heap){-1, 0});
    unsigned mode = _mm_getcsr();
    _mm_setcsr(standard);
    ck_assert_uint_eq(mode & flushing, flushing);
    ck_assert_uint_eq(other, hash);
}
END_TEST
#endif

void add_tests(TCase *tests) {
    tcase_add_test(tests, any_allocation_can_fail_without_a_leak_or_a_trace);
    tcase_add_test(tests, the_rounding_mode_changes_nothing_and_is_kept);
#ifdef __SSE2__
    tcase_add_test(tests, flushing_to_zero_changes_nothing_and_is_kept);
#endif
}
