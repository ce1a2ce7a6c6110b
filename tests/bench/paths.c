/* Weighted paths between random tiles of 512x512, against libtcod's A* with a cost callback.
 *
 * Each workload starts from a new world, so Tilth's time includes all that it builds. The two take
 * each query in turn, and Tilth's path must be no more costly. No cost is below 1, which libtcod
 * assumes. */
#include "measure.h"

#ifdef HAS_TCOD
#include <libtcod/path.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 512, TILES = SIDE * SIDE, EDITS = 4, QUERIES = 300 };

typedef enum Change { NONE, FEW_TILES, EVERY_TILE } Change;

static float lattice(int x, int y, uint32_t salt) {
    uint32_t state = ((uint32_t)x * 73856093U ^ (uint32_t)y * 19349663U) + salt;
    state = (state ^ state >> 15) * 2654435761U;
    state ^= state >> 13;
    return next_random(&state);
}

static float hills(int x, int y, int size, uint32_t salt) {
    int column = x / size, row = y / size;
    float east = (float)(x % size) / (float)size, south = (float)(y % size) / (float)size;
    return (1 - south) *
               ((1 - east) * lattice(column, row, salt) + east * lattice(column + 1, row, salt)) +
           south * ((1 - east) * lattice(column, row + 1, salt) +
                    east * lattice(column + 1, row + 1, salt));
}

/* Five kinds of ground in patches, with lakes. */
static float terrain(int x, int y) {
    static const float costs[] = {1, 1.5F, 2, 4, 8};
    if (0.7F * hills(x, y, 32, 1) + 0.3F * hills(x, y, 8, 2) < 0.3F)
        return 0;
    return costs[(int)(5 * (0.7F * hills(x, y, 48, 3) + 0.3F * hills(x, y, 6, 4)))];
}

/* 1 to 9, and one tile in ten impassable. */
static float scatter(int x, int y) {
    return floorf(10 * lattice(x, y, 5));
}

static float roads(int x, int y) {
    return x % 6 == 0 || y % 5 == 0 ? 1.0F : terrain(x, y) == 0 ? 0.0F : 2.0F;
}

/* libtcod would cut corners if its callback did not forbid that. */
static float step_cost(int from_x, int from_y, int x, int y, void *user) {
    const float *costs = user;
    if (from_x != x && from_y != y &&
        (costs[from_y * SIDE + x] == 0 || costs[y * SIDE + from_x] == 0))
        return 0;
    return costs[y * SIDE + x];
}

static double cost_of(TCOD_path_t path, tilth_point at, const float *costs) {
    double total = 0;
    for (int i = 0, x, y; i < TCOD_path_size(path); i++, at = (tilth_point){x, y}) {
        TCOD_path_get(path, i, &x, &y);
        total += costs[y * SIDE + x] * (x != at.x && y != at.y ? sqrt(2) : 1);
    }
    return total;
}

typedef struct Course {
    tilth_world *world;
    tilth_map_id map;
    tilth_id field;
    float (*land)(int x, int y);
    float *costs;
    uint32_t random;
} Course;

static tilth_point any_tile(Course *course) {
    int32_t x = (int32_t)(SIDE * next_random(&course->random));
    return (tilth_point){x, (int32_t)(SIDE * next_random(&course->random))};
}

static tilth_point passable_tile(Course *course) {
    tilth_point tile;
    do
        tile = any_tile(course);
    while (course->costs[tile.y * SIDE + tile.x] == 0);
    return tile;
}

/* Congestion adds up to half to each cost. */
static void write_land(Course *course, float congestion) {
    for (int i = 0; i < TILES; i++)
        course->costs[i] =
            course->land(i % SIDE, i / SIDE) * (1 + congestion * next_random(&course->random));
    must(course->world, tilth_map_write(course->world, course->map, course->field, NULL,
                                        course->costs, TILES * sizeof(float)));
}

static void change_land(Course *course, Change change) {
    if (change == EVERY_TILE)
        write_land(course, 0.5F);
    for (int i = 0; change == FEW_TILES && i < EDITS; i++) {
        tilth_point tile = any_tile(course), model = any_tile(course);
        float cost = course->costs[tile.y * SIDE + tile.x] = course->land(model.x, model.y);
        must(course->world,
             tilth_tile_set(course->world, course->map, tile.x, tile.y, course->field, cost));
    }
}

static void compare(const char *name, float (*land)(int, int), uint32_t moves, Change change) {
    static const char *const changes[] = {"", ", 4 edits a query", ", all costs changing"};
    const int queries = bench_options.quick ? 2 : QUERIES;
    char workload[64];
    (void)snprintf(workload, sizeof workload, "%s, %u moves%s", name, moves, changes[change]);
    if (!strstr(workload, bench_options.only))
        return;
    begin_workload("%s", workload);
    Course course = {.world = create_world(sleepless_options()),
                     .land = land,
                     .costs = zeroed(TILES, sizeof(float)),
                     .random = 1};
    tilth_world *world = course.world;
    tilth_path_options options;
    must(world, tilth_define_field(world, "cost", NULL, &course.field));
    must(world, tilth_map_create(world, SIDE, SIDE, NULL, &course.map));
    write_land(&course, 0);
    tilth_path_options_init(&options, sizeof options);
    options.cost = course.field;
    options.moves = moves;
    TCOD_path_t rival = TCOD_path_new_using_function(SIDE, SIDE, step_cost, course.costs,
                                                     moves == 8 ? sqrtf(2) : 0);
    double own = 0, theirs = 0, early = 0;
    for (int i = 0; i < queries; i++) {
        change_land(&course, change);
        tilth_point from = passable_tile(&course), to = passable_tile(&course);
        tilth_path path;
        double start = processor_seconds();
        must(world, tilth_path_find(world, course.map, &from, &to, &options, &path));
        double between = processor_seconds();
        bool found = TCOD_path_compute(rival, from.x, from.y, to.x, to.y);
        theirs += processor_seconds() - between;
        own += between - start;
        early = i < 20 ? theirs / own : early;
        require(found == (path.count > 0), "only one of the two found a path");
        require(!found || path.cost <= cost_of(rival, from, course.costs) * (1 + 1e-6),
                "libtcod found a cheaper path");
    }
    report_time("Tilth", own / queries);
    report_time("libtcod", theirs / queries);
    report_figure("speed over the first 20, as a multiple of libtcod's", early);
    report("speed, as a multiple of libtcod's", theirs / own, true, change == EVERY_TILE ? 5 : 10);
    TCOD_path_delete(rival);
    tilth_world_destroy(world);
    free(course.costs);
}

void bench_paths(void) {
    for (uint32_t moves = 4; moves <= 8; moves += 4) {
        for (Change change = NONE; change <= FEW_TILES; change++) {
            compare("Terrain", terrain, moves, change);
            compare("Random weights", scatter, moves, change);
            compare("Road grid", roads, moves, change);
        }
        compare("Terrain", terrain, moves, EVERY_TILE);
    }
}
#else
void bench_paths(void) {
    report_skip("libtcod", "libtcod-dev was not installed at the build");
}
#endif
