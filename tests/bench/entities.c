/* The memory that a million placed entities of three small components take, against an array of
 * structs; and the time to make, save and load them. */
#include "measure.h"

#include <stdio.h>
#include <stdlib.h>

enum { MILLION = 1000000, COMPONENTS = 3, PARTS = 2, FIELDS = 4 };

typedef struct Plain {
    uint64_t id;
    uint32_t prototype, map;
    int32_t x, y;
    struct {
        double amount;
        int64_t count;
    } components[COMPONENTS];
} Plain;

typedef struct Scene {
    tilth_world *world;
    tilth_id components[COMPONENTS], parts[PARTS], fields[FIELDS];
    tilth_map_id map;
    int32_t side;
    const void *saved;
    size_t saved_size;
} Scene;

static double held_megabytes(tilth_world *world) {
    tilth_world_info info;
    must(world, tilth_world_get_info(world, &info, sizeof info));
    return (double)info.memory / 1e6;
}

static Scene create_scene(int32_t side) {
    static const char *const components[] = {"body", "hunger", "purse"};
    static const char *const fields[] = {"heat", "health", "water", "wealth"};
    Scene scene = {.world = create_world(sleepless_options()), .side = side};
    tilth_world *world = scene.world;
    for (int i = 0; i < FIELDS; i++)
        must(world, tilth_define_field(world, fields[i], NULL, &scene.fields[i]));
    for (int i = 0; i < COMPONENTS; i++) {
        must(world, tilth_define_component(world, components[i], &scene.components[i]));
        for (int part = 0; part < PARTS; part++)
            must(world, tilth_define_component_field(
                            world, scene.components[i], part ? "count" : "amount",
                            &(tilth_value){.holds = part ? TILTH_INTEGER : TILTH_NUMBER}, 0,
                            &scene.parts[part]));
    }
    must(world, tilth_map_create(world, side, side, NULL, &scene.map));
    return scene;
}

static Plain random_entity(int32_t side, uint32_t *random) {
    Plain plain = {.map = 1};
    plain.x = (int32_t)(next_random(random) * (float)side);
    plain.y = (int32_t)(next_random(random) * (float)side);
    for (int i = 0; i < COMPONENTS; i++) {
        plain.components[i].amount = next_random(random);
        plain.components[i].count = (int64_t)(next_random(random) * 1000);
    }
    return plain;
}

static void populate(const Scene *scene, int count) {
    tilth_world *world = scene->world;
    tilth_id prototype = id_of(world, "sheep");
    uint32_t random = 1;
    while (count-- > 0) {
        Plain plain = random_entity(scene->side, &random);
        must(world, tilth_entity_create(world, prototype, &plain.id));
        must(world, tilth_entity_move(world, plain.id, scene->map, plain.x, plain.y));
        for (int i = 0; i < COMPONENTS; i++) {
            tilth_value values[PARTS] = {
                {.holds = TILTH_NUMBER, .number = plain.components[i].amount},
                {.holds = TILTH_INTEGER, .integer = plain.components[i].count}};
            must(world, tilth_component_add(world, plain.id, scene->components[i]));
            for (int part = 0; part < PARTS; part++)
                must(world, tilth_component_set(world, plain.id, scene->components[i],
                                                scene->parts[part], 0, &values[part]));
        }
    }
}

static void fill_with_noise(const Scene *scene) {
    size_t tiles = (size_t)scene->side * (size_t)scene->side;
    float *cells = zeroed(tiles, sizeof *cells);
    uint32_t random = 2;
    for (int field = 0; field < FIELDS; field++) {
        for (size_t i = 0; i < tiles; i++)
            cells[i] = next_random(&random);
        must(scene->world, tilth_map_write(scene->world, scene->map, scene->fields[field], NULL,
                                           cells, tiles * sizeof *cells));
    }
    free(cells);
}

static void save(void *context) {
    Scene *scene = context;
    must(scene->world, tilth_world_save(scene->world, &scene->saved, &scene->saved_size));
}

static void load(void *context) {
    const Scene *scene = context;
    must(scene->world, tilth_world_load(scene->world, scene->saved, scene->saved_size));
}

static void compare_memory(void) {
    double start = resident_megabytes();
    Plain *plain = zeroed(MILLION, sizeof *plain);
    uint32_t random = 1;
    for (int i = 0; i < MILLION; i++)
        plain[i] = random_entity(1000, &random);
    Scene scene = create_scene(1000);
    double between = resident_megabytes(), empty = held_megabytes(scene.world);
    double began = seconds_now();
    populate(&scene, MILLION);
    double seconds = seconds_now() - began, grown = resident_megabytes() - between,
           held = held_megabytes(scene.world) - empty;
    tilth_entity_info last;
    must(scene.world, tilth_entity_get_info(scene.world, MILLION, &last, sizeof last));
    require(last.x == plain[MILLION - 1].x && last.y == plain[MILLION - 1].y,
            "the array holds other entities");
    begin_workload(
        "A million entities, made in %.0f ms; an array of structs holds %.0f MB (%.0f resident)",
        seconds * 1e3, MILLION * sizeof *plain / 1e6, between - start);
    report("MB that the core holds", held, false, 150);
    report("MB by which the process grew", grown, false, 150);
    free(plain);
    tilth_world_destroy(scene.world);
}

static void time_saving(int32_t side, int count, double seconds[2]) {
    Scene scene = create_scene(side);
    fill_with_noise(&scene);
    populate(&scene, count);
    Contestant contestants[] = {{save, &scene, 0}, {load, &scene, 0}};
    measure(contestants, 2);
    begin_workload(
        "%dx%d with %d fields of noise and %d entities: %.1f MB, saved in %.1f ms, loaded in "
        "%.1f ms",
        side, side, FIELDS, count, (double)scene.saved_size / 1e6, contestants[0].seconds * 1e3,
        contestants[1].seconds * 1e3);
    for (int i = 0; i < 2; i++)
        seconds[i] = contestants[i].seconds;
    tilth_world_destroy(scene.world);
}

void bench_entities(void) {
    double small[2], large[2];
    compare_memory();
    time_saving(500, MILLION / 10, small);
    time_saving(1581, MILLION, large);
    report("time to save ten times as much, as a multiple", large[0] / small[0], false, 12);
    report("time to load ten times as much, as a multiple", large[1] / small[1], false, 12);
}
