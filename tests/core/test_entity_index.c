/* The index of entities by tile, against a plain array. */
#include "check_records.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The map spans three squares each way, and there are more kinds than censuses. */
enum { MOST = 1500, SIDE = 140, KINDS = 40, HELD = 4 };

typedef struct Thing {
    bool is_alive, is_placed;
    int x, y;
    uint64_t kinds;
} Thing;

typedef struct Things {
    Thing all[MOST + 1]; /* by id */
    uint32_t last;
} Things;

typedef struct Play {
    tilth_world *world;
    uint64_t random;
    tilth_map_id map;
    bool wraps;
    tilth_id kinds[KINDS];
    Things things;
} Play;

static int below(Play *play, int limit) {
    return (int)random_below(&play->random, (uint32_t)limit);
}

/* Mostly at the borders of squares and of the map. One tile gets a crowd. */
static int coordinate(Play *play) {
    static const int borders[] = {0, 62, 126, SIDE - 4};
    const int choice = below(play, 8);
    return choice < 3 ? 63 : choice < 7 ? borders[choice - 3] + below(play, 4) : below(play, SIDE);
}

static void change_one(Play *play, int removals_in_ten) {
    tilth_world *world = play->world;
    Things *things = &play->things;
    tilth_entity id = (tilth_entity)below(play, (int)things->last + 1);
    if (things->last < MOST && below(play, 10) >= removals_in_ten + 5) {
        OK(tilth_entity_create(world, 0, &id));
        things->all[things->last = (uint32_t)id] = (Thing){.is_alive = true};
    }
    Thing *thing = &things->all[id];
    if (!thing->is_alive)
        return;
    if (below(play, 10) < removals_in_ten) {
        OK(tilth_entity_remove(world, id));
        *thing = (Thing){0};
        return;
    }
    if (!thing->is_placed || below(play, 2)) {
        *thing =
            (Thing){true, below(play, 12) > 0, coordinate(play), coordinate(play), thing->kinds};
        OK(tilth_entity_move(world, id, thing->is_placed ? play->map : 0, thing->x, thing->y));
    }
    const int kind = below(play, below(play, 4) ? 2 : KINDS);
    thing->kinds ^= UINT64_C(1) << kind;
    OK(thing->kinds >> kind & 1 ? tilth_component_add(world, id, play->kinds[kind])
                                : tilth_component_remove(world, id, play->kinds[kind]));
}

static int apart(const Play *play, int a, int b) {
    return play->wraps && abs(a - b) > SIDE / 2 ? SIDE - abs(a - b) : abs(a - b);
}

/* A kind of KINDS asks for all entities. */
static void compare_question(Play *play, int kind) {
    tilth_world *world = play->world;
    const int x = coordinate(play), y = coordinate(play),
              radius = below(play, below(play, 4) ? 5 : 70);
    const tilth_id name = kind < KINDS ? play->kinds[kind] : 0;
    const tilth_entity *found;
    uint32_t listed, here = 0;
    uint64_t count, near = 0;
    tilth_entity first;
    OK(tilth_tile_entity(world, play->map, x, y, name, &first));
    OK(tilth_tile_count_entities(world, play->map, x, y, name, (uint32_t)radius, &count));
    OK(tilth_entity_find(world, play->map, &(tilth_rect){x, y, 1, 1}, name, &found, &listed));
    for (uint32_t id = 1; id <= play->things.last; id++) {
        const Thing *thing = &play->things.all[id];
        if (!thing->is_placed || (name && !(thing->kinds >> kind & 1)))
            continue;
        near += apart(play, thing->x, x) <= radius && apart(play, thing->y, y) <= radius;
        if (thing->x == x && thing->y == y)
            REQUIRE(here < listed && found[here++] == id, "entity %u was not found", id);
    }
    REQUIRE(count == near && listed == here && first == (here ? found[0] : 0),
            "the answers for kind %d at %d, %d with the radius %d are wrong", kind, x, y, radius);
}

START_TEST(answers_match_a_plain_array_through_crowds_and_savepoints) {
    static Play play;
    static Things saved[HELD];
    tilth_savepoint points[HELD];
    tilth_map_options options;
    tilth_world *world = new_world();
    play = (Play){.world = world, .random = (uint64_t)_i, .wraps = _i % 2};
    for (int kind = 0; kind < KINDS; kind++) {
        char name[16];
        (void)snprintf(name, sizeof name, "kind%d", kind);
        OK(tilth_define_component(world, name, &play.kinds[kind]));
    }
    tilth_map_options_init(&options, sizeof options);
    options.wrap = play.wraps ? TILTH_WRAP_X | TILTH_WRAP_Y : 0;
    OK(tilth_map_create(world, SIDE, SIDE, &options, &play.map));
    for (int round = 0, held = 0; round < 90; round++) {
        if (held < HELD) {
            OK(tilth_savepoint_create(world, &points[held]));
            saved[held++] = play.things;
        }
        for (int i = 0; i < 300; i++)
            change_one(&play, round % 30 < 18 ? 0 : 8);
        if (below(&play, 4) == 0) {
            held = below(&play, held);
            OK(tilth_savepoint_restore(world, points[held]));
            play.things = saved[held++];
        }
        while (held > 0 && round % 5 == 0)
            OK(tilth_savepoint_release(world, points[--held]));
        /* A load drops the index, which then lists more and more as it is asked. */
        if (round % 15 == 0)
            save_and_load(world);
        for (int i = 0; i < 30; i++)
            compare_question(
                &play, below(&play, round % 15 < 10 || i % 2 ? 1 + round % 15 / 5 : KINDS + 1));
    }
    tilth_world_destroy(world);
}
END_TEST

START_TEST(listing_more_kinds_takes_no_more_memory) {
    enum { WIDE = 1024, LISTED = 16 };
    tilth_world *world = new_world();
    tilth_id kinds[LISTED];
    uint64_t random = 1, memory = 0;
    for (int kind = 0; kind < LISTED; kind++) {
        char name[16];
        (void)snprintf(name, sizeof name, "kind%d", kind);
        OK(tilth_define_component(world, name, &kinds[kind]));
    }
    const tilth_map_id map = add_map(world, WIDE, WIDE, 64);
    for (int i = 0; i < 2000; i++) {
        const tilth_entity id = add_entity(world, NULL);
        const int tile = (int)random_below(&random, WIDE * WIDE);
        OK(tilth_component_add(world, id, kinds[i % LISTED]));
        OK(tilth_entity_move(world, id, map, tile % WIDE, tile / WIDE));
    }
    for (int kind = 0; kind < LISTED; kind++) {
        const tilth_entity *found;
        uint32_t count;
        OK(tilth_entity_find(world, map, NULL, kinds[kind], &found, &count));
        ck_assert_uint_eq(count, 2000 / LISTED);
        memory = kind ? memory : info_of(world).memory;
    }
    ck_assert_uint_eq(info_of(world).memory, memory);
    tilth_world_destroy(world);
}
END_TEST

START_TEST(a_few_wanderers_take_no_more_memory_for_where_they_have_been) {
    enum { WIDE = 256, WANDERERS = 64 };
    tilth_world *world = new_world();
    const tilth_map_id map = add_map(world, WIDE, WIDE, 64);
    uint64_t memory = 0;
    for (int i = 0; i < WANDERERS; i++)
        add_entity(world, NULL);
    for (int step = 0; step < 32; step++) {
        for (int i = 0; i < WANDERERS; i++) {
            const tilth_rect tile = {i % 8 * 32 + step, i / 8 * 32 + step, 1, 1};
            const tilth_entity *found;
            uint32_t count;
            OK(tilth_entity_move(world, (tilth_entity)i + 1, map, tile.x, tile.y));
            OK(tilth_entity_find(world, map, &tile, 0, &found, &count));
            ck_assert(count == 1 && found[0] == (tilth_entity)i + 1);
        }
        memory = step ? memory : info_of(world).memory;
    }
    ck_assert_uint_eq(info_of(world).memory, memory);
    tilth_world_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_few_wanderers_take_no_more_memory_for_where_they_have_been);
    tcase_add_test(tests, listing_more_kinds_takes_no_more_memory);
    tcase_add_loop_test(tests, answers_match_a_plain_array_through_crowds_and_savepoints, 0, 4);
}
