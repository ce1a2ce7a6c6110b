/* Events that are due at a later tick. */
#include "check_records.h"

#include <string.h>

enum { MOST = 2000, FAULTY = 99999 };

typedef struct Ring {
    uint64_t tick, data;
    char text[8];
} Ring;

static Ring rings[MOST];
static int ring_count;

static tilth_status note_ring(tilth_world *world, const tilth_event *event, void *user) {
    (void)user;
    REQUIRE(ring_count < MOST && event->size < 8 && !event->bytes == !event->size, "a bad ring");
    Ring *ring = &rings[ring_count++];
    *ring = (Ring){info_of(world).tick, event->data, ""};
    if (event->bytes)
        memcpy(ring->text, event->bytes, (size_t)event->size);
    return event->data == FAULTY ? tilth_world_fail(world, TILTH_ERROR_FAULT, "cracked") : TILTH_OK;
}

static void require_rings(const Ring *wanted, int count) {
    ck_assert_int_eq(ring_count, count);
    for (int i = 0; i < count; i++) {
        ck_assert_uint_eq(rings[i].tick, wanted[i].tick);
        ck_assert_uint_eq(rings[i].data, wanted[i].data);
        ck_assert_str_eq(rings[i].text, wanted[i].text);
    }
}

static void define_bell(tilth_world *world) {
    OK(tilth_define_listener(world, add_event(world, "bell"), NULL, note_ring, NULL));
}

static tilth_world *world_with_bell(uint32_t max_events) {
    tilth_world_options options;
    tilth_world_options_init(&options, sizeof options);
    options.max_events = max_events;
    tilth_world *world = NULL;
    ck_assert_int_eq(tilth_world_create(&options, &world), TILTH_OK);
    restage(world, define_bell);
    ring_count = 0;
    return world;
}

static uint64_t ring_at(tilth_world *world, uint64_t tick, uint64_t data) {
    return add_timer(world, tick, (tilth_event){.name = id_of(world, "bell"), .data = data});
}

START_TEST(timers_fire_once_on_their_tick_in_the_order_set_through_saves) {
    tilth_world *world = world_with_bell(MOST);
    uint64_t due[MOST + 1] = {0}, random = (uint64_t)_i; /* by id; 0 once gone */
    uint32_t last = 0;
    for (uint64_t tick = 1; tick <= 60; tick++) {
        for (int i = 0; i < 40 && tick <= 40; i++) {
            due[++last] = tick + random_below(&random, 20);
            REQUIRE(ring_at(world, due[last], last) == last, "an id was skipped or reused");
        }
        for (int i = 0; i < (tick % 8 ? 10 : 3000); i++) {
            uint32_t id = 1 + random_below(&random, last);
            REQUIRE(tilth_timer_remove(world, id) == (due[id] ? TILTH_OK : TILTH_ERROR_UNKNOWN),
                    "removing timer %u", id);
            due[id] = 0;
        }
        if (_i && random_below(&random, 4) == 0)
            save_and_load(world);
        int matched = ring_count = 0;
        run_ticks(world, 1);
        for (uint32_t id = 1; id <= last; id++) {
            if (due[id] != tick)
                continue;
            REQUIRE(matched < ring_count && rings[matched++].data == id, "timer %u is late", id);
            due[id] = 0;
        }
        ck_assert_int_eq(ring_count, matched);
    }
    tilth_world_destroy(world);
}
END_TEST

START_TEST(distant_timers_fire_on_their_tick_after_a_return_to_a_savepoint) {
    enum { COUNT_SET = 500, LAST = 900 };
    tilth_world *world = world_with_bell(MOST);
    tilth_savepoint savepoint;
    uint64_t random = 1;
    for (int i = 0; i < COUNT_SET; i++) {
        const uint64_t tick = 2 + random_below(&random, LAST - 1);
        ring_at(world, tick, tick);
    }
    run_ticks(world, 1);
    OK(tilth_savepoint_create(world, &savepoint));
    for (int round = 0; round < 3; round++) {
        run_ticks(world, 300 * round + 40);
        ring_at(world, LAST - 1, 0);
        OK(tilth_savepoint_restore(world, savepoint));
    }
    ring_count = 0;
    ring_at(world, 20, 20);
    run_ticks(world, LAST);
    ck_assert_int_eq(ring_count, COUNT_SET + 1);
    for (int i = 0; i < ring_count; i++)
        ck_assert_uint_eq(rings[i].tick, rings[i].data);
    tilth_world_destroy(world);
}
END_TEST

/* The timers of each burst fire, or are canceled before the wheel reaches them. */
START_TEST(bursts_of_timers_leave_no_memory_behind) {
    tilth_world *world = world_with_bell(MOST);
    uint64_t memory = 0;
    for (uint64_t burst = 1; burst <= 300; burst++) {
        uint64_t last = 0;
        for (int i = 0; i < MOST; i++)
            last = ring_at(world, burst, 0);
        for (uint64_t i = 0; _i && i < MOST; i++)
            REQUIRE(tilth_timer_remove(world, last - i) == TILTH_OK, "a timer is missing");
        ring_count = 0;
        run_ticks(world, !_i);
        memory = burst == 10 ? info_of(world).memory : memory;
    }
    ck_assert_uint_le(info_of(world).memory, 2 * memory);
    tilth_world_destroy(world);
}
END_TEST

START_TEST(a_timer_carries_a_copy_of_its_bytes_during_delivery_only) {
    tilth_world *world = world_with_bell(MOST);
    char text[] = "dong";
    add_timer(world, 1, (tilth_event){.name = id_of(world, "bell"), .bytes = text, .size = 4});
    ring_at(world, 1, 0);
    text[1] = 'i';
    save_and_load(world);
    run_ticks(world, 1);
    ck_assert_int_eq(ring_count, 2);
    ck_assert_str_eq(rings[0].text, "dong");
    const tilth_event *events;
    uint32_t count;
    OK(tilth_world_events(world, &events, &count));
    ck_assert(count == 2 && !events[0].bytes && events[0].size == 0);
    tilth_world_destroy(world);
}
END_TEST

START_TEST(a_timer_is_dropped_with_its_entity_or_map) {
    tilth_world *world = world_with_bell(MOST);
    tilth_id bell = id_of(world, "bell");
    for (uint64_t i = 1; i <= 2; i++) {
        add_timer(world, 2,
                  (tilth_event){.name = bell, .entity = add_entity(world, NULL), .data = i});
        add_timer(world, 2,
                  (tilth_event){.name = bell, .map = add_map(world, 9, 9, 4), .x = 8, .data = i});
    }
    OK(tilth_entity_remove(world, 1));
    OK(tilth_map_remove(world, 1));
    save_and_load(world);
    run_ticks(world, 2);
    ck_assert(ring_count == 2 && rings[0].data == 2 && rings[1].data == 2);
    FAILS(tilth_timer_remove(world, 1), TILTH_ERROR_UNKNOWN, "not waiting");
    tilth_world_destroy(world);
}
END_TEST

START_TEST(a_dormant_timer_waits_for_its_event) {
    tilth_world *world = world_with_bell(MOST);
    ring_at(world, 3, 1);
    ring_at(world, 2, 2);
    ring_at(world, 8, 3);
    restage(world, NULL);
    run_ticks(world, 5);
    save_and_load(world);
    run_ticks(world, 1);
    ck_assert_int_eq(ring_count, 0);
    restage(world, define_bell);
    run_ticks(world, 4);
    const Ring wanted[] = {{7, 2, ""}, {7, 1, ""}, {8, 3, ""}};
    require_rings(wanted, COUNT(wanted));
    tilth_world_destroy(world);
}
END_TEST

START_TEST(timers_behind_a_fault_fire_in_the_next_tick) {
    tilth_world *world = world_with_bell(MOST);
    ring_at(world, 2, 3);
    ring_at(world, 1, 1);
    add_timer(world, 1,
              (tilth_event){.name = id_of(world, "bell"), .data = FAULTY, .bytes = "x", .size = 1});
    ring_at(world, 1, 2);
    FAILS(tilth_world_step(world), TILTH_ERROR_FAULT, "cracked");
    FAILS(tilth_timer_remove(world, 1), TILTH_ERROR_STATE, "stopped");
    OK(tilth_world_resume(world));
    run_ticks(world, 2);
    const Ring wanted[] = {{1, 1, ""}, {1, FAULTY, "x"}, {2, 2, ""}, {2, 3, ""}};
    require_rings(wanted, COUNT(wanted));
    tilth_world_destroy(world);
}
END_TEST

static tilth_status ring_now(tilth_world *world, void *unused) {
    (void)unused;
    return tilth_world_emit(world, &(tilth_event){.name = id_of(world, "bell")});
}

START_TEST(a_timer_that_finds_the_tick_full_of_events_is_kept) {
    tilth_world *world = world_with_bell(2);
    ring_at(world, 1, 1);
    ring_at(world, 1, 2);
    FAILS(tilth_timer_add(world, 1, &(tilth_event){.name = id_of(world, "bell")}, NULL),
          TILTH_ERROR_LIMIT, "2 timers");
    OK(tilth_hook_add(world, TILTH_HOOK_BEFORE_TICK, ring_now, NULL));
    FAILS(tilth_world_step(world), TILTH_ERROR_LIMIT, "2 events");
    OK(tilth_world_resume(world));
    run_ticks(world, 1);
    ck_assert(ring_count == 4 && rings[1].data == 1 && rings[3].data == 2);
    tilth_world_destroy(world);
}
END_TEST

/* Cancels the timer that is due just after this one, and sets itself again. */
static tilth_status repeat(tilth_world *world, const tilth_event *event, void *user) {
    uint64_t *doomed = user, next = info_of(world).tick + 1;
    OK(tilth_timer_remove(world, *doomed));
    add_timer(world, next, *event);
    *doomed = ring_at(world, next, 0);
    return note_ring(world, event, NULL);
}

START_TEST(a_listener_can_set_and_cancel_timers) {
    tilth_world *world = new_world();
    uint64_t doomed = 0;
    tilth_id again = add_event(world, "again");
    define_bell(world);
    OK(tilth_define_listener(world, again, NULL, repeat, &doomed));
    add_timer(world, 1, (tilth_event){.name = again, .bytes = "tock", .size = 4});
    doomed = ring_at(world, 1, 0);
    ring_count = 0;
    run_ticks(world, 200);
    ck_assert_int_eq(ring_count, 200);
    ck_assert_str_eq(rings[199].text, "tock");
    tilth_world_destroy(world);
}
END_TEST

START_TEST(a_bad_timer_is_refused) {
    tilth_world *world = world_with_bell(MOST);
    tilth_id bell = id_of(world, "bell");
    run_ticks(world, 2);
    FAILS(tilth_timer_add(world, 2, &(tilth_event){.name = bell}, NULL), TILTH_ERROR_ARGUMENT,
          "after tick 2");
    FAILS(tilth_timer_add(world, 3, NULL, NULL), TILTH_ERROR_ARGUMENT, "null");
    FAILS(tilth_timer_add(world, 3, &(tilth_event){.name = TILTH_EVENT_TICK}, NULL),
          TILTH_ERROR_ARGUMENT, "only the core");
    const tilth_event unsized = {.name = bell, .size = 1}, orphan = {.name = bell, .entity = 1};
    FAILS(tilth_timer_add(world, 3, &unsized, NULL), TILTH_ERROR_ARGUMENT, "null");
    FAILS(tilth_timer_add(world, 3, &orphan, NULL), TILTH_ERROR_UNKNOWN, "entity 1");
    ck_assert_uint_eq(ring_at(world, UINT64_MAX, 0), 1);
    tilth_world_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, timers_fire_once_on_their_tick_in_the_order_set_through_saves, 0, 3);
    tcase_add_test(tests, distant_timers_fire_on_their_tick_after_a_return_to_a_savepoint);
    tcase_add_loop_test(tests, bursts_of_timers_leave_no_memory_behind, 0, 2);
    tcase_add_test(tests, a_timer_carries_a_copy_of_its_bytes_during_delivery_only);
    tcase_add_test(tests, a_timer_is_dropped_with_its_entity_or_map);
    tcase_add_test(tests, a_dormant_timer_waits_for_its_event);
    tcase_add_test(tests, timers_behind_a_fault_fire_in_the_next_tick);
    tcase_add_test(tests, a_timer_that_finds_the_tick_full_of_events_is_kept);
    tcase_add_test(tests, a_listener_can_set_and_cancel_timers);
    tcase_add_test(tests, a_bad_timer_is_refused);
}
