/* Regions against a plain flood. */
#include "check_land.h"

#include <math.h>
#include <stdlib.h>

enum { EDITS = 400 };

static uint32_t moves_of(int which) {
    return which % 3 == 2 || which == 5 || which == 7 ? 8 : 4;
}

static void define(tilth_world *world, int which) {
    tilth_id room;
    OK(tilth_define_region(world, "room", id_of(world, "open"), moves_of(which), &room));
    OK(tilth_define_region_field(world, "sizes", room, TILTH_REGION_SIZE, 0, NULL));
    OK(tilth_define_region_field(world, "columns", room, TILTH_REGION_X, 0, NULL));
    OK(tilth_define_region_field(world, "edges", room, TILTH_REGION_EDGE, 0, NULL));
    OK(tilth_define_region_field(world, "muds", room, TILTH_REGION_COUNT, id_of(world, "mud"),
                                 NULL));
    OK(tilth_define_region_field(world, "glows", room, TILTH_REGION_SUM, id_of(world, "glow"),
                                 NULL));
}

typedef struct Room {
    int first, size, edge, muds;
    double glows[2]; /* the large and the tiny apart, so that each is exact */
} Room;

static Room rooms[MOST_TILES];
static int firsts[MOST_TILES];

static int flood(const Land *land, uint32_t moves) {
    static int queue[MOST_TILES];
    int count = 0;
    for (int i = 0; i < land->count; i++)
        firsts[i] = land->kinds[i] == WALL || land->kinds[i] == NO_LAND ? -1 : -2;
    for (int first = 0; first < land->count; first++) {
        if (firsts[first] != -2)
            continue;
        Room room = {.first = firsts[first] = queue[0] = first, .size = 1};
        for (int i = 0; i < room.size; i++) {
            room.muds += land->kinds[queue[i]] == MUD;
            room.glows[fabsf(land->glows[queue[i]]) < 1e-6F] += land->glows[queue[i]];
            for (uint32_t way = 0; way < 8; way += 8 / moves) {
                const int next = tile_beside(land, queue[i], steps[way].x, steps[way].y);
                room.edge |= next < 0;
                if (next >= 0 && firsts[next] == -2)
                    firsts[queue[room.size++] = next] = first;
            }
        }
        rooms[first] = room;
        count++;
    }
    return count;
}

static tilth_value ask(const Land *land, int tile, int32_t what, const char *name) {
    tilth_world *world = land->world;
    tilth_value value;
    OK(tilth_region_get(world, 1, tile % land->width, tile / land->width, id_of(world, "room"),
                        what, name ? id_of(world, name) : 0, &value));
    return value;
}

/* The tiny part breaks a tie, even where a double has no room for it. */
static float narrow_glow(const Room *room) {
    const double sum = room->glows[0] + room->glows[1];
    return (float)(room->glows[1] > 0 && sum == room->glows[0] ? nextafter(sum, INFINITY) : sum);
}

static void check_field(const Land *land, uint32_t which) {
    static const char names[][8] = {"sizes", "columns", "edges", "muds", "glows"};
    const int32_t *cells = read_field(land, names[which]);
    for (int i = 0; i < land->count; i++) {
        const Room *room = &rooms[firsts[i] < 0 ? 0 : firsts[i]];
        const int32_t wanted[] = {room->size, room->first % land->width, room->edge, room->muds,
                                  (int32_t)bits_of(narrow_glow(room))};
        REQUIRE(cells[i] == (firsts[i] >= 0 ? wanted[which]
                             : which == 4   ? (int32_t)bits_of(-1)
                                            : -1),
                "%s differs at tile %d", names[which], i);
    }
}

static void check_lists(const Land *land, int count, int tile) {
    tilth_world *world = land->world;
    const tilth_point *tiles;
    uint32_t listed;
    OK(tilth_region_list(world, 1, id_of(world, "room"), &tiles, &listed));
    ck_assert_int_eq(listed, count);
    for (int i = 0; i < land->count; i++)
        REQUIRE(firsts[i] != i || (tiles->y * land->width + tiles->x == i && tiles++),
                "a first differs");
    OK(tilth_region_tiles(world, 1, tile % land->width, tile / land->width, id_of(world, "room"),
                          &tiles, &listed));
    ck_assert_int_eq(listed, firsts[tile] < 0 ? 0 : rooms[firsts[tile]].size);
    for (int i = 0; listed > 0 && i < land->count; i++)
        REQUIRE(firsts[i] != firsts[tile] || (tiles->y * land->width + tiles->x == i && tiles++),
                "a tile differs");
}

START_TEST(regions_match_a_flood_after_every_edit) {
    Land *land = new_land(_i, define, NULL);
    for (int edit = 0; edit < EDITS; edit++) {
        edit_land(land);
        const int count = flood(land, moves_of(_i));
        const int tile = (int)random_below(&land->random, (uint32_t)land->count);
        const Room *room = &rooms[firsts[tile] < 0 ? 0 : firsts[tile]];
        check_field(land, 0);
        check_field(land, 1 + random_below(&land->random, 4));
        check_lists(land, count, tile);
        if (firsts[tile] < 0) {
            ck_assert_int_eq(ask(land, tile, TILTH_REGION_SIZE, NULL).holds, TILTH_NOTHING);
            continue;
        }
        ck_assert_int_eq(ask(land, tile, TILTH_REGION_ID, NULL).integer, room->first);
        ck_assert_double_eq(ask(land, tile, TILTH_REGION_SUM, "glow").number,
                            room->glows[0] + room->glows[1]);
    }
    free_land(land);
}
END_TEST

START_TEST(a_sum_is_exact_and_rounded_once) {
    static const float cases[][5] = {{3e38F, 1e-45F, -3e38F, 0, 1e-45F},
                                     {0x1p24F, 1, 0x1p-100F, 0, 0x1p24F + 2},
                                     {-0x1p24F, -1, 0x1p-100F, 0, -0x1p24F},
                                     {0x1p24F, 1, 0, 0, 0x1p24F},
                                     {3e38F, 3e38F, -3e38F, -2e38F, 3e38F - 2e38F}};
    Land *land = new_land(2, define, NULL);
    tilth_world *world = land->world;
    for (int i = 0; i < COUNT(cases); i++) {
        for (int k = 0; k < 4; k++)
            OK(tilth_tile_set(world, 1, 43 * k, 0, id_of(world, "glow"), cases[i][k]));
        ck_assert_double_eq(tile_of(world, 1, 5, 5, id_of(world, "glows")), cases[i][4]);
    }
    OK(tilth_map_fill(world, 1, id_of(world, "glow"), NULL, 0x1p127));
    ck_assert_double_eq(ask(land, 0, TILTH_REGION_SUM, "glow").number, land->count * 0x1p127);
    FAILS(tilth_tile_get(world, 1, 0, 0, id_of(world, "glows"), &(double){0}), TILTH_ERROR_FAULT,
          "too large");
    free_land(land);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, regions_match_a_flood_after_every_edit, 0, LAND_COUNT);
    tcase_add_test(tests, a_sum_is_exact_and_rounded_once);
}
