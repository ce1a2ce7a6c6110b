/* Distance fields against a plain search, and against paths. */
#include "check_land.h"

#include <math.h>

enum { EDITS = 300 };

static tilth_distance_options options;

static void define(tilth_world *world, int which) {
    tilth_distance_options_init(&options, sizeof options);
    options.to = which % 5 == 4 ? 0 : id_of(world, "food");
    options.having = which % 5 == 4 ? id_of(world, "glow") : 0;
    options.cost = which == 2 ? 0 : id_of(world, "effort");
    options.moves = which % 3 == 0 || which == 7 ? 8 : 4;
    options.max = which % 4 == 2 && which != 10 ? 20 : options.max;
    OK(tilth_define_distance(world, "far", &options, NULL));
}

static double cost_of(const Land *land, int tile) {
    return tile < 0 ? 0 : options.cost ? efforts[land->kinds[tile]] : 1;
}

/* Of a step, or 0 if it cannot be made. */
static double step_cost(const Land *land, int tile, uint32_t way) {
    const tilth_point step = steps[way];
    if (way % 2 && !(cost_of(land, tile_beside(land, tile, step.x, 0)) > 0 &&
                     cost_of(land, tile_beside(land, tile, 0, step.y)) > 0))
        return 0;
    return cost_of(land, tile_beside(land, tile, step.x, step.y)) * (way % 2 ? sqrt(2) : 1);
}

static double distances[MOST_TILES];

/* Relaxes steps from a queue until none improves. */
static void search(const Land *land) {
    static int queue[MOST_TILES];
    static bool is_queued[MOST_TILES];
    int first = 0, count = 0;
    for (int i = 0; i < land->count; i++) {
        is_queued[i] =
            land->kinds[i] != NO_LAND && (options.to ? land->kinds[i] == FOOD : land->glows[i] > 0);
        distances[i] = is_queued[i] ? 0 : INFINITY;
        queue[count] = i;
        count += is_queued[i];
    }
    for (; count > 0; first = (first + 1) % MOST_TILES, count--) {
        const int tile = queue[first];
        is_queued[tile] = false;
        for (uint32_t way = 0; way < 8; way += 8 / options.moves) {
            const int from = tile_beside(land, tile, -steps[way].x, -steps[way].y);
            const double cost = from < 0 ? 0 : step_cost(land, from, way);
            if (cost == 0 || distances[tile] + cost >= distances[from] - 1e-9)
                continue;
            distances[from] = distances[tile] + cost;
            if (!is_queued[from])
                queue[(first + count++) % MOST_TILES] = from;
            is_queued[from] = true;
        }
    }
}

static void check_steps(const Land *land) {
    const uint32_t *ways = read_field(land, "far (next step)");
    for (int i = 0; i < land->count; i++) {
        uint32_t wanted = 0;
        for (uint32_t way = 0;
             !wanted && distances[i] > 0 && distances[i] <= options.max * (1 + 0x1p-23) && way < 8;
             way += 8 / options.moves) {
            const double cost = step_cost(land, i, way);
            if (cost > 0 && distances[tile_beside(land, i, steps[way].x, steps[way].y)] + cost <
                                distances[i] + 1e-8)
                wanted = way + 1;
        }
        REQUIRE(ways[i] == wanted, "the step from tile %d is %u, not %u", i, ways[i], wanted);
    }
}

static void check_path(const Land *land, int tile) {
    tilth_world *world = land->world;
    const tilth_point from = point_of(land, tile);
    tilth_path_options asked;
    tilth_path path;
    tilth_path_options_init(&asked, sizeof asked);
    asked.cost = options.cost;
    asked.moves = options.moves;
    OK(tilth_path_nearest(world, 1, &from, options.to, options.having, &asked, &path));
    const double wanted = path.count ? fmin(path.cost, options.max) : options.max;
    ck_assert_double_le(fabs(tile_of(world, 1, from.x, from.y, id_of(world, "far")) - wanted),
                        wanted * 1e-7);
}

START_TEST(distances_match_a_plain_search_after_every_edit) {
    Land *land = new_land(_i, define, NULL);
    int reached = 0;
    for (int edit = 0; edit < EDITS; edit++) {
        edit_land(land);
        search(land);
        if (random_below(&land->random, 3) == 0)
            check_steps(land);
        const float *cells = read_field(land, "far");
        for (int i = 0; i < land->count; i++) {
            const double wanted = fmin(distances[i], options.max);
            REQUIRE(fabs(cells[i] - wanted) <= wanted * 1e-7,
                    "tile %d has %.9g, not %.9g, after edit %d", i, (double)cells[i], wanted, edit);
            reached += wanted > 0 && wanted < options.max;
        }
        const int tile = (int)random_below(&land->random, (uint32_t)land->count);
        if (land->kinds[tile] != NO_LAND)
            check_path(land, tile);
    }
    ck_assert_int_gt(reached, EDITS);
    free_land(land);
}
END_TEST

static void define_by_glow(tilth_world *world, int which) {
    define(world, which);
    options.cost = id_of(world, "glow");
    options.max = 3e38F;
    OK(tilth_define_distance(world, "by_glow", &options, NULL));
}

START_TEST(costs_may_be_of_any_size_but_not_negative) {
    Land *land = new_land(10, define_by_glow, NULL);
    tilth_world *world = land->world;
    const tilth_id glow = id_of(world, "glow"), field = id_of(world, "by_glow");
    tilth_point next;
    OK(tilth_map_fill(world, 1, glow, &(tilth_rect){0, 0, 100, 1}, 1e-30));
    OK(tilth_tile_set(world, 1, 0, 0, TILTH_LAYER_TYPE, land->types[FOOD]));
    ck_assert_double_eq(tile_of(world, 1, 90, 0, field), (float)(90 * (double)1e-30F));
    OK(tilth_tile_set(world, 1, 5, 0, glow, 1e30));
    ck_assert_double_eq(tile_of(world, 1, 90, 0, field), 1e30F);
    OK(tilth_tile_uphill(world, 1, 90, 0, field, 4, 1, &next));
    ck_assert(next.x == 89 && next.y == 0);
    OK(tilth_tile_set(world, 1, 7, 0, glow, -1));
    for (int i = 0; i < 2; i++)
        FAILS(tilth_tile_get(world, 1, 0, 0, field, &(double){0}), TILTH_ERROR_FAULT,
              "negative at tile 7, 0");
    OK(tilth_tile_set(world, 1, 7, 0, glow, 0));
    ck_assert_double_eq(tile_of(world, 1, 90, 0, field), 3e38F);
    FAILS(tilth_tile_set(world, 1, 0, 0, field, 1), TILTH_ERROR_ARGUMENT, "cannot be written");
    free_land(land);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, distances_match_a_plain_search_after_every_edit, 0, LAND_COUNT);
    tcase_add_test(tests, costs_may_be_of_any_size_but_not_negative);
}
