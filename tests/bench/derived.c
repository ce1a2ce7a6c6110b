/* Regions, distance, sight and light: made afresh beside SciPy and libtcod, and mended after an
 * edit. Afresh is the first read of a new map, so it includes all allocation. */
#include "measure.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef HAS_TCOD
#include <libtcod/fov.h>
#include <libtcod/path.h>
#endif

enum { FLOOR, MUD, LAMP, WALL, GOAL, TYPES };
enum { REGIONS, DISTANCE, LIGHT, KINDS };
enum { MOST_ROUNDS = 15, MOST_EDITS = 3000, SIGHT = 12, LIGHT_RADIUS = 8 };

static const float efforts[TYPES] = {1, 3, 1, 0, 1};

typedef struct Land {
    tilth_world *world;
    tilth_map_id map;
    int side;
    uint8_t *tiles;
    tilth_id types[TYPES], derived[KINDS];
    uint32_t random;
} Land;

static int ground(uint32_t *random) {
    const float draw = next_random(random);
    return draw < 0.01F ? LAMP : draw < 0.2F ? MUD : FLOOR;
}

/* Most walls have a door. */
static int rooms(int x, int y, uint32_t *random) {
    const bool is_door = (x % 12 == 5 || y % 9 == 4) && next_random(random) < 0.7F;
    return (x % 12 == 0 || y % 9 == 0) && !is_door ? WALL : ground(random);
}

static int rubble(int x, int y, uint32_t *random) {
    (void)x, (void)y;
    return next_random(random) < 0.25F ? WALL : ground(random);
}

static Land create_land(int side, int (*shape)(int, int, uint32_t *)) {
    static const char *const names[TYPES] = {"floor", "mud", "lamp", "wall", "goal"};
    Land land = {create_world(sleepless_options()), .side = side, .random = 7};
    tilth_world *world = land.world;
    tilth_distance_options options;
    tilth_id glow;
    tilth_distance_options_init(&options, sizeof options);
    must(world, tilth_define_property(world, "effort", TILTH_LAYER_TYPE, 0, &options.cost));
    must(world, tilth_define_property(world, "glow", TILTH_LAYER_TYPE, 0, &glow));
    for (int i = 0; i < TYPES; i++) {
        must(world, tilth_define_type(world, names[i], TILTH_LAYER_TYPE, &land.types[i]));
        must(world, tilth_define_type_value(world, land.types[i], options.cost, efforts[i]));
        if (i != WALL)
            must(world, tilth_define_type_group(world, land.types[i], id_of(world, "open")));
    }
    must(world, tilth_define_type_value(world, land.types[LAMP], glow, 1));
    options.to = land.types[GOAL];
    must(world,
         tilth_define_region(world, "room", id_of(world, "open"), 4, &land.derived[REGIONS]));
    must(world, tilth_define_distance(world, "far", &options, &land.derived[DISTANCE]));
    must(world, tilth_define_light(world, "lit", glow, LIGHT_RADIUS, land.types[WALL],
                                   &land.derived[LIGHT]));
    land.tiles = zeroed((size_t)side * (size_t)side, 1);
    for (int i = 0; i < side * side; i++) {
        const bool is_central = abs(i % side - side / 2) + abs(i / side - side / 2) < 9;
        land.tiles[i] = (uint8_t)(is_central ? FLOOR : shape(i % side, i / side, &land.random));
    }
    land.tiles[side / 2 * (side + 1)] = GOAL;
    return land;
}

static void replace_map(Land *land) {
    tilth_world *world = land->world;
    const size_t count = (size_t)land->side * (size_t)land->side;
    tilth_id *cells = zeroed(count, sizeof *cells);
    for (size_t i = 0; i < count; i++)
        cells[i] = land->types[land->tiles[i]];
    if (land->map)
        must(world, tilth_map_remove(world, land->map));
    must(world, tilth_map_create(world, land->side, land->side, NULL, &land->map));
    must(world,
         tilth_map_write(world, land->map, TILTH_LAYER_TYPE, NULL, cells, count * sizeof *cells));
    free(cells);
}

static tilth_point any_tile(Land *land) {
    const int32_t x = (int32_t)((float)land->side * next_random(&land->random));
    return (tilth_point){x, (int32_t)((float)land->side * next_random(&land->random))};
}

/* One read brings the whole map up to date. */
static double read_at(const Land *land, int kind, tilth_point at) {
    tilth_world *world = land->world;
    tilth_value value = {0};
    must(world,
         kind == REGIONS
             ? tilth_region_get(world, land->map, at.x, at.y, land->derived[kind],
                                TILTH_REGION_SIZE, 0, &value)
             : tilth_tile_get(world, land->map, at.x, at.y, land->derived[kind], &value.number));
    return value.number;
}

static int rounds(void) {
    return bench_options.quick ? 1 : MOST_ROUNDS;
}

static double afresh(Land *land, int kind) {
    double seconds[MOST_ROUNDS];
    for (int i = 0; i < rounds(); i++) {
        replace_map(land);
        const double start = seconds_now();
        (void)read_at(land, kind, (tilth_point){land->side / 2, land->side / 2});
        seconds[i] = seconds_now() - start;
    }
    return percentile(seconds, (size_t)rounds(), 0.5);
}

static void beside_scipy(Land *land, double own) {
    char path[] = "/tmp/tilth-tiles-XXXXXX";
    double answers[2];
    FILE *file = fdopen(mkstemp(path), "wb");
    require(file, "no temporary file");
    for (int i = 0; i < land->side * land->side; i++)
        (void)fputc(land->tiles[i] != WALL, file);
    require(fclose(file) == 0, "no room for SciPy's input");
    const bool has_run = ask_python("label_in_scipy.py", path, rounds(), answers);
    (void)unlink(path);
    if (!has_run) {
        report_skip("SciPy", "neither TILTH_PYTHON nor python3 has it");
        return;
    }
    const double theirs = answers[0];
    const tilth_point *firsts;
    uint32_t count;
    must(land->world,
         tilth_region_list(land->world, land->map, land->derived[REGIONS], &firsts, &count));
    require(answers[1] == count, "SciPy finds another number of regions");
    report_time("SciPy", theirs);
    report("speed, as a multiple of SciPy's", theirs / own, true, 1);
}

#ifdef HAS_TCOD
/* libtcod searches from the goal, so it pays for the tile that it leaves. */
static float step_cost(int from_x, int from_y, int x, int y, void *user) {
    const Land *land = user;
    return land->tiles[y * land->side + x] == WALL
               ? 0
               : efforts[land->tiles[from_y * land->side + from_x]];
}

static void beside_dijkstra(Land *land, double own) {
    TCOD_dijkstra_t rival =
        TCOD_dijkstra_new_using_function(land->side, land->side, step_cost, land, 0);
    double seconds[3];
    for (int i = 0; i < 3; i++) {
        const double start = seconds_now();
        TCOD_dijkstra_compute(rival, land->side / 2, land->side / 2);
        seconds[i] = seconds_now() - start;
    }
    for (int i = 0; i < MOST_EDITS; i++) {
        const tilth_point at = any_tile(land);
        const double theirs = TCOD_dijkstra_get_distance(rival, at.x, at.y);
        require(land->tiles[at.y * land->side + at.x] == WALL ||
                    fabs(read_at(land, DISTANCE, at) - (theirs < 0 ? 1e9 : theirs)) < 0.01,
                "libtcod finds another distance");
    }
    report_time("libtcod", percentile(seconds, 3, 0.5));
    report("speed, as a multiple of libtcod's", seconds[1] / own, true, 3);
    TCOD_dijkstra_delete(rival);
}

/* libtcod clears and scans all of its map, so it is given only the square around the eye. */
static void compare_sight(Land *land) {
    enum { WIDTH = 2 * SIGHT + 1 };
    TCOD_Map *rival = TCOD_map_new(WIDTH, WIDTH);
    double own = 0, theirs = 0, copying = 0, looks = 0, seen = 0, differing = 0;
    replace_map(land);
    while (looks < 2000 * rounds()) {
        const tilth_point eye = any_tile(land), *tiles = NULL;
        uint32_t count = 0;
        if (abs(2 * eye.x - land->side) > land->side - 2 * WIDTH ||
            abs(2 * eye.y - land->side) > land->side - 2 * WIDTH ||
            land->tiles[eye.y * land->side + eye.x] == WALL)
            continue;
        const uint8_t *corner = &land->tiles[(eye.y - SIGHT) * land->side + eye.x - SIGHT];
        const double before = seconds_now();
        for (int i = 0; i < WIDTH * WIDTH; i++)
            TCOD_map_set_properties(rival, i % WIDTH, i / WIDTH,
                                    corner[i / WIDTH * land->side + i % WIDTH] != WALL, true);
        const double start = seconds_now();
        must(land->world, tilth_map_visible(land->world, land->map, &eye, SIGHT, land->types[WALL],
                                            &tiles, &count));
        const double between = seconds_now();
        TCOD_map_compute_fov(rival, SIGHT, SIGHT, SIGHT, true, FOV_SYMMETRIC_SHADOWCAST);
        theirs += seconds_now() - between;
        own += between - start;
        copying += start - before;
        for (uint32_t i = 0; i < count; i++)
            differing +=
                !TCOD_map_is_in_fov(rival, tiles[i].x - eye.x + SIGHT, tiles[i].y - eye.y + SIGHT);
        seen += count;
        looks++;
    }
    require(differing < seen / 20, "libtcod sees other tiles");
    report_figure("tiles seen", seen / looks);
    report_figure("Tilth, in microseconds", 1e6 * own / looks);
    report_figure("libtcod", 1e6 * theirs / looks);
    report_figure("  and to give it the square", 1e6 * copying / looks);
    report("speed, as a multiple of libtcod's", theirs / own, true, 1);
    TCOD_map_delete(rival);
}
#else
static void compare_sight(Land *land) {
    (void)land;
    report_skip("libtcod", "libtcod-dev was not installed at the build");
}

static void beside_dijkstra(Land *land, double own) {
    (void)own;
    compare_sight(land);
}
#endif

static double edit(Land *land, int kind, tilth_point at, int type) {
    const double start = seconds_now();
    must(land->world,
         tilth_tile_set(land->world, land->map, at.x, at.y, TILTH_LAYER_TYPE, land->types[type]));
    (void)read_at(land, kind, (tilth_point){land->side / 2 + 1, land->side / 2});
    return seconds_now() - start;
}

/* Each edit builds or removes a wall, and is undone. The worst also has edits at the goal. */
static void mend(Land *land, int kind, double whole) {
    static double seconds[MOST_EDITS];
    const int count = bench_options.quick ? 40 : MOST_EDITS, middle = land->side / 2;
    double worst = 0;
    for (int i = 0; i < count; i++) {
        const tilth_point at =
            i < 9 ? (tilth_point){middle + i % 3 - 1, middle + i / 3 - 1} : any_tile(land);
        const int before = land->tiles[at.y * land->side + at.x];
        double slowest = INFINITY;
        /* An interruption does not come twice in a row. */
        for (int attempt = 0; attempt < 3 && slowest > worst; attempt++) {
            const double there = edit(land, kind, at, before == WALL ? FLOOR : WALL);
            slowest = fmin(slowest, fmax(there, edit(land, kind, at, before)));
            seconds[i] = attempt ? seconds[i] : there;
        }
        worst = fmax(worst, slowest);
    }
    const double median = percentile(seconds, (size_t)count, 0.5);
    report_time("an edit and a read, median", median);
    report_time("  the worst", worst);
    if (land->side >= 1024)
        report("afresh, as a multiple of the median", whole / median, true, 100);
    report("the worst, as a multiple of afresh", worst / whole, false, 2);
}

static void compare(const char *shape_name, int (*shape)(int, int, uint32_t *), int side) {
    static const char *const names[] = {"Regions", "Distance", "Light", "Sight"};
    for (int kind = 0; kind <= KINDS; kind++) {
        char workload[64];
        (void)snprintf(workload, sizeof workload, "%s in %s, %d", names[kind], shape_name, side);
        if (!strstr(workload, bench_options.only))
            continue;
        begin_workload("%s", workload);
        Land land = create_land(side, shape);
        if (kind == KINDS) {
            compare_sight(&land);
        } else {
            const double whole = afresh(&land, kind);
            report_time("Tilth, afresh", whole);
            if (kind != LIGHT)
                (kind == REGIONS ? beside_scipy : beside_dijkstra)(&land, whole);
            mend(&land, kind, whole);
        }
        tilth_world_destroy(land.world);
        free(land.tiles);
    }
}

static void compare_quiet_ticks(void) {
    ModWorld games[2];
    Contestant all[2];
    tilth_world_info before, after;
    for (int i = 0; i < 2; i++) {
        games[i] = open_game(NULL, NULL, BENCH_FOLDER "/quiet");
        tilth_world *world = games[i].world;
        must(world, tilth_mods_set(games[i].mods, "quiet:derived", i ? "false" : "true"));
        must(world,
             tilth_mods_set(games[i].mods, "quiet:side", bench_options.quick ? "128" : "1024"));
        must(world, tilth_mods_start(games[i].mods, "quiet:hall", 1));
        step_world(world);
        all[i] = (Contestant){step_world, world, 0};
    }
    must(games[0].world, tilth_world_get_info(games[0].world, &before, sizeof before));
    measure(all, 2);
    must(games[0].world, tilth_world_get_info(games[0].world, &after, sizeof after));
    begin_workload("A tick with no edit");
    report_figure("with all three, in microseconds", 1e6 * all[0].seconds);
    report_figure("with stored fields in their place", 1e6 * all[1].seconds);
    report("tiles visited", (double)(after.mended - before.mended), false, 0);
    close_game(games[0]);
    close_game(games[1]);
}

void bench_derived(void) {
    if (strstr("A tick with no edit", bench_options.only))
        compare_quiet_ticks();
    for (int side = 256; side <= (bench_options.quick ? 256 : 1024); side *= 4) {
        compare("rooms", rooms, side);
        compare("rubble", rubble, side);
    }
}
