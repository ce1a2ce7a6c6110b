/* Savepoints and replays, under random use of every call that writes. */
#include "check_model.h"
#include "check_records.h"

#include <stdlib.h>
#include <string.h>

typedef struct Game {
    tilth_world *world;
    Names names;
    tilth_id box, count, label, owners, bell, cart, tag, diary, rule;
    uint64_t random;
} Game;

static tilth_status write_tiles(Game *game, tilth_map_id map, tilth_rect area) {
    static const float row[] = {1, 2, 3, 4};
    tilth_world *world = game->world;
    const Names *names = &game->names;
    uint32_t number = random_below(&game->random, 8);
    switch (random_below(&game->random, 10)) {
    case 0:
        return tilth_tile_set(world, map, area.x, area.y, names->planes[number], number);
    case 1:
        return tilth_map_fill(world, map, names->planes[number], &area, number);
    case 2:
        return tilth_map_fill(world, map, names->planes[FIELDS], &area,
                              names->types[0][number % type_counts[0]]);
    case 3:
        return tilth_map_write(world, map, names->planes[number],
                               &(tilth_rect){area.x, area.y, 2, 2}, row, sizeof row);
    case 4:
        return tilth_map_apply_area(world, map, game->rule, &area, NULL);
    case 5:
        return tilth_map_set_tag(world, map, game->tag, (int32_t)number % 2);
    case 6:
        return tilth_map_set_paused(world, map, number == 0);
    case 7:
        return tilth_map_generate(world, map, &area);
    case 8:
        return tilth_tile_swap(world, map, area.x, area.y, 1, (int32_t)number, 1);
    default:
        return tilth_variable_set(world, 0, names->variable, number);
    }
}

static tilth_status write_entity(Game *game, tilth_map_id map, tilth_rect area) {
    tilth_world *world = game->world;
    tilth_entity entity = random_below(&game->random, 140);
    int32_t number = (int32_t)random_below(&game->random, 6);
    switch (random_below(&game->random, 14)) {
    case 0:
        return tilth_entity_remove(world, entity);
    case 1:
        return tilth_entity_move(world, entity, map, area.x, area.y);
    case 2:
        return tilth_component_add(world, entity, game->box);
    case 3:
        return tilth_component_remove(world, entity, game->box);
    case 4:
        return tilth_component_set(world, entity, game->box, game->count, 0, &INTEGER(number));
    case 5:
        return tilth_component_set(world, entity, game->box, game->label, 0,
                                   &TEXT(&"barley"[number]));
    case 6:
        return tilth_component_set_length(world, entity, game->box, game->owners, number);
    case 7:
        return tilth_component_set(world, entity, game->box, game->owners, 0, &INTEGER(number));
    case 8:
        return tilth_zone_set(world, entity, map, 0);
    case 9:
        return tilth_zone_edit(world, entity % 8, &area, number > 1);
    case 10:
        return tilth_journey_start(world, entity, game->cart, &(tilth_point){area.x, area.y});
    case 11:
        return tilth_journey_hold(world, entity, number % 2);
    case 12:
        return tilth_journey_stop(world, entity);
    default:
        return tilth_entity_create(world, 0, &entity);
    }
}

static tilth_status add_small_map(Game *game, bool lazy) {
    tilth_map_options options;
    tilth_map_options_init(&options, sizeof options);
    options.chunk_side = 16;
    options.lazy = lazy;
    tilth_map_id map;
    return tilth_map_create(game->world, lazy ? 4096 : 40, lazy ? 4096 : 30, &options, &map);
}

/* Many of these are refused, which is also to leave no trace. */
static tilth_status write_something(Game *game) {
    tilth_world *world = game->world;
    uint64_t *random = &game->random;
    uint32_t choice = random_below(random, 40), number = random_below(random, 12);
    tilth_map_id map = number < 6 ? 1 : number - 5;
    tilth_rect area = {.x = (int32_t)random_below(random, map == 2 ? 130 : 30)};
    area.y = (int32_t)random_below(random, 20);
    area.width = 1 + (int32_t)random_below(random, 10);
    area.height = 1 + (int32_t)random_below(random, 10);
    const tilth_event event = {game->bell, .data = number, .bytes = "ding", .size = number % 5};
    switch (choice) {
    case 0:
        return add_small_map(game, false);
    case 1:
        return tilth_map_remove(world, 3 + number % 4);
    case 2:
    case 3:
        return tilth_timer_add(world, info_of(world).tick + 1 + number, &event, NULL);
    case 4:
        return tilth_timer_remove(world, number);
    case 5:
        return tilth_timer_set_bytes(world, number, "dong", number % 5);
    case 6:
        return tilth_blob_set(world, game->diary, "dear diary,", number);
    default:
        return choice < 20 ? write_tiles(game, map, area) : write_entity(game, map, area);
    }
}

static tilth_status play_on(Game *game) {
    switch (random_below(&game->random, 24)) {
    case 0:
    case 1:
        return tilth_world_step(game->world);
    case 2:
        return tilth_map_pack(game->world, 1, NULL);
    case 3:
        return tilth_world_emit(game->world, &(tilth_event){.name = game->bell});
    default:
        return write_something(game);
    }
}

static void open_game(Game *game, tilth_world *world, uint64_t seed) {
    static Rule rule;
    *game = (Game){.world = world, .random = seed};
    define_names(world, &game->names);
    tilth_id heat = game->names.planes[0];
    uint32_t warmer = apply(&rule, TILTH_OP_ADD, read_at(&rule, heat, 1, 0),
                            read_at(&rule, game->names.variable, 0, 0));
    uint32_t is_cool = apply(&rule, TILTH_OP_LESS, warmer, number(&rule, 9));
    store(&rule, is_cool, warmer, heat);
    add_rule(world, "warm", &rule, NULL);
    add_part(world, "box", "count", INTEGER(0), false);
    add_part(world, "box", "label", TEXT("none"), false);
    add_part(world, "box", "owners", INTEGER(0), true);
    OK(tilth_define_vehicle(world, "cart", NULL, NULL, &game->cart));
    game->bell = add_event(world, "bell");
    game->rule = id_of(world, "warm");
    game->box = id_of(world, "box");
    game->count = id_of(world, "count");
    game->label = id_of(world, "label");
    game->owners = id_of(world, "owners");
    game->tag = id_of(world, "wild");
    game->diary = id_of(world, "diary");
    OK(add_small_map(game, false));
    OK(add_small_map(game, true));
    for (int i = 0; i < 130; i++) {
        tilth_entity entity = add_entity(world, "box");
        OK(i < 8 ? tilth_zone_set(world, entity, 1, 0)
                 : tilth_entity_move(world, entity, 1, i % 40, i % 30));
    }
}

static tilth_world *world_on(Heap *heap) {
    tilth_world_options options;
    tilth_world_options_init(&options, sizeof options);
    options.allocate = allocate_from_heap;
    options.user = heap;
    options.threads = 1;
    tilth_world *world = NULL;
    ck_assert_int_eq(tilth_world_create(&options, &world), TILTH_OK);
    return world;
}

/* The hash that is worked out afresh, so that a stale digest cannot hide a difference. */
static uint64_t full_hash(tilth_world *world) {
    uint64_t hash;
    OK(tilth_world_hash_as(world, 1, &hash));
    return hash;
}

/* `plain` never has a savepoint: it follows each return by loading. */
START_TEST(a_world_that_returns_to_savepoints_goes_on_as_one_that_loaded) {
    enum { HELD = 6 };
    tilth_world *world = world_with(&setups[_i]);
    if (!world)
        return;
    Game game, plain;
    open_game(&game, world, (uint64_t)_i);
    open_game(&plain, new_world(), (uint64_t)_i);
    tilth_savepoint ids[HELD];
    uint64_t hashes[HELD], random = 77 + (uint64_t)_i;
    uint32_t held = 0, returns = 0;
    for (int round = 0; round < 150; round++) {
        uint32_t choice = random_below(&random, 4), which = random_below(&random, held + !held);
        if (choice < 2 && held < HELD) {
            hashes[held] = full_hash(world);
            OK(tilth_savepoint_create(world, &ids[held++]));
        } else if (choice == 2 && held > 0) {
            OK(tilth_savepoint_release(world, ids[which]));
            held--;
            memmove(ids + which, ids + which + 1, (held - which) * sizeof *ids);
            memmove(hashes + which, hashes + which + 1, (held - which) * sizeof *hashes);
        } else if (held > 0) {
            const void *bytes;
            size_t size;
            OK(tilth_savepoint_restore(world, ids[which]));
            held = which + 1;
            returns++;
            REQUIRE(full_hash(world) == hashes[which], "round %d came back changed", round);
            OK(tilth_world_save(world, &bytes, &size));
            OK(tilth_world_load(plain.world, bytes, size));
        }
        for (uint32_t left = random_below(&random, 30); left > 0; left--)
            REQUIRE(play_on(&game) == play_on(&plain), "round %d: a call's status differs", round);
        REQUIRE(hash_of(world) == hash_of(plain.world), "round %d went on differently", round);
    }
    ck_assert_uint_gt(returns, 10);
    while (held > 0)
        OK(tilth_savepoint_release(world, ids[--held]));
    ck_assert_uint_eq(info_of(world).savepoint_memory, 0);
    tilth_world_destroy(plain.world);
    tilth_world_destroy(world);
}
END_TEST

START_TEST(any_allocation_may_fail_in_a_savepoint_and_the_return_needs_none) {
    Heap heap = {-1, 0};
    Game game;
    tilth_world *world = world_on(&heap);
    open_game(&game, world, (uint64_t)_i);
    for (int i = 0; i < 200; i++)
        play_on(&game);
    uint64_t hash = full_hash(world), random = game.random;
    long failing = 0;
    for (bool failed = true; failed; failing++) {
        tilth_savepoint savepoint;
        game.random = random;
        heap.until_failure = failing;
        if (tilth_savepoint_create(world, &savepoint) != TILTH_OK)
            continue;
        for (int i = 0; i < 60; i++)
            play_on(&game);
        failed = heap.until_failure < 0;
        heap.until_failure = 0;
        OK(tilth_savepoint_restore(world, savepoint));
        OK(tilth_savepoint_release(world, savepoint));
        REQUIRE(heap.until_failure == 0, "the return asked for memory");
        heap.until_failure = -1;
        REQUIRE(full_hash(world) == hash, "request %ld left a trace", failing);
    }
    ck_assert_int_gt(failing, 20);
    tilth_world_destroy(world);
    ck_assert_uint_eq(heap.held, 0);
}
END_TEST

static tilth_status restore_given(tilth_world *world, void *savepoint) {
    return tilth_savepoint_restore(world, *(tilth_savepoint *)savepoint);
}

START_TEST(a_savepoint_that_has_ended_or_is_out_of_reach_is_refused) {
    tilth_world *world = new_world();
    tilth_savepoint first, second;
    OK(tilth_savepoint_create(world, &first));
    OK(tilth_savepoint_create(world, &second));
    FAILS(tilth_world_call(world, restore_given, &second), TILTH_ERROR_STATE, "made itself");
    OK(tilth_savepoint_restore(world, first));
    FAILS(tilth_savepoint_restore(world, second), TILTH_ERROR_UNKNOWN, "no savepoint");
    save_and_load(world);
    FAILS(tilth_savepoint_release(world, first), TILTH_ERROR_UNKNOWN, "no savepoint");
    tilth_world_destroy(world);
}
END_TEST

static tilth_status write_in_hook(tilth_world *world, void *game) {
    tilth_savepoint savepoint;
    write_something(game);
    OK(tilth_savepoint_create(world, &savepoint));
    write_something(game);
    if (random_below(&((Game *)game)->random, 2))
        OK(tilth_savepoint_restore(world, savepoint));
    return TILTH_OK;
}

static tilth_status write_in_listener(tilth_world *world, const tilth_event *event, void *game) {
    (void)event;
    return write_in_hook(world, game);
}

static tilth_status repeat_in(tilth_world *world, const tilth_activity *activity, void *follower) {
    if (activity->kind <= TILTH_DID_STEP)
        REQUIRE(tilth_world_replay(follower, activity->bytes, activity->size, NULL, NULL, 0) ==
                    activity->status,
                "at tick %d: %s", (int)info_of(world).tick, tilth_world_error(follower));
    return TILTH_OK;
}

START_TEST(a_replay_of_what_was_observed_needs_neither_the_host_nor_its_hooks) {
    Game game, follower;
    tilth_world *world = new_world(), *other = new_world();
    id_of(other, "so that its names have other ids");
    OK(tilth_define_listener(world, add_event(world, "knock"), NULL, write_in_listener, &game));
    add_event(other, "knock");
    open_game(&game, world, (uint64_t)_i);
    open_game(&follower, other, 0);
    game.bell = id_of(world, "knock");
    OK(tilth_hook_add(world, TILTH_HOOK_TICK, write_in_hook, &game));
    OK(tilth_hook_add(world, TILTH_HOOK_BEFORE_TICK, write_in_hook, &game));
    OK(tilth_world_observe(world, repeat_in, other));
    uint64_t first = hash_of(world);
    for (int round = 0; round < 60; round++) {
        for (int i = 0; i < 20; i++)
            play_on(&game);
        REQUIRE(hash_of(world) == hash_of(other), "round %d differs", round);
    }
    ck_assert_uint_ne(hash_of(world), first);
    tilth_world_destroy(world);
    tilth_world_destroy(other);
}
END_TEST

START_TEST(random_bytes_are_refused_or_replayed_to_a_sound_world) {
    Game game;
    tilth_world *world = new_world();
    open_game(&game, world, 0);
    uint64_t random = 5;
    int refused = 0;
    for (int round = 0; round < 20000; round++) {
        uint8_t bytes[12];
        for (int i = 0; i < COUNT(bytes); i++)
            bytes[i] = (uint8_t)random_below(&random, i == 1 ? 128 : 34);
        refused += tilth_world_replay(world, bytes, 1 + random_below(&random, sizeof bytes), NULL,
                                      NULL, 0) == TILTH_ERROR_FORMAT;
    }
    ck_assert_int_gt(refused, 1000);
    uint64_t hash = hash_of(world);
    save_and_load(world);
    ck_assert_uint_eq(hash_of(world), hash);
    tilth_world_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_world_that_returns_to_savepoints_goes_on_as_one_that_loaded, 0,
                        SETUP_COUNT);
    tcase_add_loop_test(tests, any_allocation_may_fail_in_a_savepoint_and_the_return_needs_none, 0,
                        4);
    tcase_add_test(tests, a_savepoint_that_has_ended_or_is_out_of_reach_is_refused);
    tcase_add_loop_test(tests, a_replay_of_what_was_observed_needs_neither_the_host_nor_its_hooks,
                        0, 4);
    tcase_add_test(tests, random_bytes_are_refused_or_replayed_to_a_sound_world);
}
