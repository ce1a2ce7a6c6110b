/* Sight against a check of every pair, and light against a sum over those. */
#include "check_land.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { EDITS = 250 };

static const float radius = 5.5F;

static void define(tilth_world *world, int which) {
    (void)which;
    OK(tilth_define_light(world, "lit", id_of(world, "glow"), radius, id_of(world, "wall"), NULL));
}

static bool sees(const Land *land, int a, int b) {
    tilth_world *world = land->world;
    const tilth_point ends[] = {point_of(land, a), point_of(land, b)};
    int32_t result;
    OK(tilth_map_sees(world, 1, &ends[0], &ends[1], land->types[WALL], &result));
    return result;
}

static double distance(const Land *land, int a, int b) {
    int dx = abs(a % land->width - b % land->width), dy = abs(a / land->width - b / land->width);
    dx = land->options.wrap & TILTH_WRAP_X && 2 * dx > land->width ? land->width - dx : dx;
    dy = land->options.wrap & TILTH_WRAP_Y && 2 * dy > land->height ? land->height - dy : dy;
    return sqrt(dx * dx + dy * dy);
}

/* Between open tiles. In each row that the line crosses it is in one tile, or else between two. It
 * may graze walls on one side only. */
static bool has_clear_line(const Land *land, int from, int dx, int dy) {
    const int rows = abs(dx) > abs(dy) ? abs(dx) : abs(dy);
    bool grazes[2] = {false, false};
    for (int row = 1; row < rows; row++) {
        for (int side = 0; side < 2; side++) {
            const double nudge = side ? 1e-6 : -1e-6;
            const int tile = tile_beside(land, from, (int)lround((double)dx * row / rows + nudge),
                                         (int)lround((double)dy * row / rows + nudge));
            grazes[side] |= tile < 0 || land->kinds[tile] == WALL;
        }
    }
    return !grazes[0] || !grazes[1];
}

static int check_view(Land *land, int eye, float reach) {
    tilth_world *world = land->world;
    const tilth_point from = point_of(land, eye), *tiles;
    uint32_t count, found = 0;
    OK(tilth_map_visible(world, 1, &from, reach, land->types[WALL], &tiles, &count));
    for (int i = 0; i < land->count; i++) {
        if (distance(land, eye, i) > reach)
            continue;
        const bool is_seen = sees(land, eye, i);
        REQUIRE(is_seen == sees(land, i, eye), "tiles %d and %d disagree", eye, i);
        REQUIRE(!is_seen || (found < count && tiles[found].y * land->width + tiles[found].x == i),
                "tile %d is not listed from %d", i, eye);
        found += is_seen;
        const bool are_open = land->kinds[i] != WALL && land->kinds[eye] != WALL &&
                              land->kinds[i] != NO_LAND && land->kinds[eye] != NO_LAND;
        REQUIRE(!are_open || land->options.wrap ||
                    is_seen == has_clear_line(land, eye, i % land->width - from.x,
                                              i / land->width - from.y),
                "the line from tile %d to %d says otherwise", eye, i);
    }
    ck_assert_uint_eq(found, count);
    return (int)count;
}

static void check_light(const Land *land) {
    static double sums[MOST_TILES], sizes[MOST_TILES];
    static int lit_by[MOST_TILES];
    for (int i = 0; i < land->count; i++)
        sums[i] = sizes[i] = lit_by[i] = 0;
    for (int source = 0; source < land->count; source++) {
        for (int i = 0; land->glows[source] != 0 && i < 11 * 11; i++) {
            const int tile = tile_beside(land, source, i % 11 - 5, i / 11 - 5);
            if (tile < 0 || lit_by[tile] == source + 1 || !sees(land, source, tile))
                continue;
            const double gift =
                land->glows[source] * fmax(1 - distance(land, source, tile) / radius, 0);
            lit_by[tile] = source + 1;
            sums[tile] += gift;
            sizes[tile] += fabs(gift);
        }
    }
    const float *cells = read_field(land, "lit");
    for (int i = 0; i < land->count; i++)
        REQUIRE(fabs(cells[i] - sums[i]) <= sizes[i] * 1e-7, "tile %d has %.9g, not %.9g", i,
                (double)cells[i], sums[i]);
}

START_TEST(sight_and_light_match_every_pair_after_every_edit) {
    static float mended[MOST_TILES];
    Land *land = new_land(_i, define, NULL);
    int seen = 0;
    for (int edit = 0; edit < EDITS; edit++) {
        edit_land(land);
        check_light(land);
        seen += check_view(land, (int)random_below(&land->random, (uint32_t)land->count),
                           edit % 25 ? (float)(edit % 25) / 2 : 200);
    }
    ck_assert_int_gt(seen, 2 * EDITS);
    memcpy(mended, read_field(land, "lit"), sizeof mended);
    if (land->savepoint)
        tilth_savepoint_release(land->world, land->savepoint);
    save_and_load(land->world);
    ck_assert_mem_eq(mended, read_field(land, "lit"), sizeof mended);
    free_land(land);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, sight_and_light_match_every_pair_after_every_edit, 0, LAND_COUNT);
}
