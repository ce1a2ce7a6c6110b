/* The examples of the C reference. The body of show_NAME is printed under tilth_NAME. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tilth/mods.h>

static void expect(int holds, int line, const char *why) {
    if (!holds) {
        fprintf(stderr, "examples.c:%d: %s\n", line, why);
        abort();
    }
}

#define EXPECT(condition) expect(condition, __LINE__, #condition)
#define OK(call) expect((call) == TILTH_OK, __LINE__, #call)

static tilth_id grass, water, effort, heat, wool, length, hooves, bleat;
static tilth_map_id map;
static tilth_entity sheep;

static void prepare(tilth_world *world) {
    OK(tilth_define_type(world, "grass", TILTH_LAYER_TYPE, &grass));
    OK(tilth_define_type(world, "water", TILTH_LAYER_TYPE, &water));
    OK(tilth_define_property(world, "effort", TILTH_LAYER_TYPE, 1, &effort));
    OK(tilth_define_type_value(world, water, effort, 0));
    OK(tilth_define_field(world, "heat", NULL, &heat));
    OK(tilth_define_event(world, "bleat", &bleat));
    OK(tilth_define_component(world, "wool", &wool));
    tilth_value three = {.holds = TILTH_NUMBER, .number = 3};
    OK(tilth_define_component_field(world, wool, "length", &three, 0, &length));
    tilth_vehicle_options vehicle;
    tilth_vehicle_options_init(&vehicle, sizeof vehicle);
    vehicle.speed = 1;
    OK(tilth_define_vehicle(world, "hooves", &vehicle, NULL, &hooves));

    OK(tilth_map_create(world, 8, 8, NULL, &map));
    OK(tilth_map_fill(world, map, TILTH_LAYER_TYPE, NULL, grass));
    OK(tilth_entity_create(world, 0, &sheep));
    OK(tilth_component_add(world, sheep, wool));
    OK(tilth_entity_move(world, sheep, map, 2, 2));
}

/* ---- Given an empty world ----------------------------------------------------------------- */

static void show_world_create(tilth_world *world) {
    tilth_world_options options;
    tilth_world_options_init(&options, sizeof options);
    options.seed = 42;
    OK(tilth_world_create(&options, &world));
    tilth_world_info info;
    OK(tilth_world_get_info(world, &info, sizeof info));
    EXPECT(info.seed == 42);
    tilth_world_destroy(world);
}

static void show_world_error(tilth_world *world) {
    EXPECT(tilth_map_remove(world, 7) == TILTH_ERROR_UNKNOWN);
    puts(tilth_world_error(world));
}

static void show_name_id(tilth_world *world) {
    tilth_id tag;
    OK(tilth_name_id(world, "indoors", &tag));
    EXPECT(strcmp(tilth_name_text(world, tag), "indoors") == 0);
}

static void show_define_field(tilth_world *world) {
    tilth_field_options options;
    tilth_field_options_init(&options, sizeof options);
    options.diffusion = 0.25f;
    OK(tilth_define_field(world, "heat", &options, &heat));
    OK(tilth_map_create(world, 3, 3, NULL, &map));
    OK(tilth_tile_set(world, map, 1, 1, heat, 8));
    OK(tilth_world_step(world));
    double beside;
    OK(tilth_tile_get(world, map, 0, 1, heat, &beside));
    EXPECT(beside == 2);
}

static void show_define_type_group(tilth_world *world) {
    tilth_id wet;
    OK(tilth_define_type(world, "water", TILTH_LAYER_TYPE, &water));
    OK(tilth_name_id(world, "wet", &wet));
    OK(tilth_define_type_group(world, water, wet));
    tilth_map_options options;
    tilth_map_options_init(&options, sizeof options);
    options.fill = water;
    OK(tilth_map_create(world, 4, 4, &options, &map));
    uint64_t count;
    OK(tilth_map_count(world, map, wet, &count));
    EXPECT(count == 16);
}

static void show_define_variable(tilth_world *world) {
    tilth_id wind;
    OK(tilth_define_variable(world, "wind", 0, 1, &wind));
    OK(tilth_variable_set(world, 0, wind, 3));
    double value;
    OK(tilth_variable_get(world, 0, wind, &value));
    EXPECT(value == 3);
}

static void show_define_rule(tilth_world *world) {
    OK(tilth_define_field(world, "heat", NULL, &heat));
    const tilth_op ops[] = {
        {.code = TILTH_OP_READ, .name = heat},                  /* 0 */
        {.code = TILTH_OP_NUMBER, .value = 1},                  /* 1 */
        {.code = TILTH_OP_ADD, .a = 0, .b = 1},                 /* 2: heat + 1 */
        {.code = TILTH_OP_TRUTH, .value = 1},                   /* 3: everywhere */
        {.code = TILTH_OP_STORE, .a = 3, .b = 2, .name = heat}, /* 4 */
    };
    OK(tilth_define_rule(world, "warm", ops, 5, NULL));
    OK(tilth_map_create(world, 4, 4, NULL, &map));
    OK(tilth_world_step(world));
    double total;
    OK(tilth_map_sum(world, map, heat, &total));
    EXPECT(total == 16);
}

static void show_map_generate(tilth_world *world) {
    tilth_map_options options;
    tilth_map_options_init(&options, sizeof options);
    options.lazy = 1;
    OK(tilth_map_create(world, 60000, 60000, &options, &map));
    OK(tilth_map_generate(world, map, &(tilth_rect){0, 0, 10, 10}));
    tilth_map_info info;
    OK(tilth_map_get_info(world, map, &info, sizeof info));
    EXPECT(info.tiles == 4096); /* one chunk */
}

static tilth_status count_event(tilth_world *world, const tilth_event *event, void *user) {
    (void)world, (void)event;
    ++*(int *)user;
    return TILTH_OK;
}

static void show_define_listener(tilth_world *world) {
    static int calls; /* count_event adds 1 to this */
    OK(tilth_define_event(world, "bleat", &bleat));
    OK(tilth_define_listener(world, bleat, NULL, count_event, &calls));
    OK(tilth_world_emit(world, &(tilth_event){.name = bleat}));
    EXPECT(calls == 1);
}

static void show_mods_create(tilth_world *world) {
    tilth_mods *mods;
    OK(tilth_mods_create(world, NULL, &mods));
    OK(tilth_mods_add(mods, "life"));
    OK(tilth_mods_start(mods, NULL, 1));
    OK(tilth_mods_step(mods));
    tilth_mods_destroy(mods);
}

/* ---- Given the prepared world ------------------------------------------------------------- */

static void show_map_read(tilth_world *world) {
    float row[] = {1, 2, 3}, column[2];
    OK(tilth_map_write(world, map, heat, &(tilth_rect){0, 0, 3, 1}, row, sizeof row));
    OK(tilth_map_read(world, map, heat, &(tilth_rect){2, 0, 1, 2}, column, sizeof column));
    EXPECT(column[0] == 3 && column[1] == 0);
}

static void show_map_find(tilth_world *world) {
    OK(tilth_tile_set(world, map, 5, 1, TILTH_LAYER_TYPE, water));
    const tilth_point *tiles;
    uint32_t count;
    OK(tilth_map_find(world, map, water, NULL, &tiles, &count));
    EXPECT(count == 1 && tiles[0].x == 5);
}

static void show_tile_swap(tilth_world *world) {
    OK(tilth_tile_set(world, map, 0, 0, TILTH_LAYER_TYPE, water));
    OK(tilth_tile_swap(world, map, 0, 0, map, 7, 7));
    int32_t is_water;
    OK(tilth_tile_is(world, map, 7, 7, water, &is_water));
    EXPECT(is_water);
}

static void show_map_revision(tilth_world *world) {
    uint64_t drawn, now;
    OK(tilth_map_revision(world, map, heat, 0, 0, &drawn));
    OK(tilth_tile_set(world, map, 1, 1, heat, 5));
    OK(tilth_map_revision(world, map, heat, 0, 0, &now));
    EXPECT(now > drawn); /* so draw that chunk again */
}

static void show_entity_next(tilth_world *world) {
    tilth_entity entity = 0;
    while (tilth_entity_next(world, wool, &entity) == TILTH_OK && entity) {
        tilth_entity_info info;
        OK(tilth_entity_get_info(world, entity, &info, sizeof info));
        EXPECT(info.x == 2);
    }
}

static void show_entity_find(tilth_world *world) {
    const tilth_entity *found;
    uint32_t count;
    OK(tilth_entity_find(world, map, &(tilth_rect){0, 0, 4, 4}, wool, &found, &count));
    EXPECT(count == 1 && found[0] == sheep);
}

static void show_component_get(tilth_world *world) {
    tilth_value value;
    OK(tilth_component_get(world, sheep, wool, length, 0, &value));
    EXPECT(value.number == 3);
    value.number += 1;
    OK(tilth_component_set(world, sheep, wool, length, 0, &value));
}

static void show_zone_set(tilth_world *world) {
    tilth_entity pen;
    OK(tilth_entity_create(world, 0, &pen));
    OK(tilth_zone_set(world, pen, map, sheep));
    OK(tilth_zone_edit(world, pen, &(tilth_rect){1, 1, 3, 2}, 1));
    tilth_zone_info info;
    OK(tilth_zone_get_info(world, pen, &info, sizeof info));
    EXPECT(info.tiles == 6);
}

static void show_path_find(tilth_world *world) {
    OK(tilth_tile_set(world, map, 1, 0, TILTH_LAYER_TYPE, water));
    tilth_path_options options;
    tilth_path_options_init(&options, sizeof options);
    options.cost = effort;
    tilth_path path;
    OK(tilth_path_find(world, map, &(tilth_point){0, 0}, &(tilth_point){2, 0}, &options, &path));
    EXPECT(path.cost == 4); /* around the water */
    OK(tilth_path_nearest(world, map, &(tilth_point){1, 3}, water, 0, NULL, &path));
    EXPECT(path.cost == 3);
}

static void show_journey_start(tilth_world *world) {
    OK(tilth_journey_start(world, sheep, hooves, &(tilth_point){7, 2}));
    OK(tilth_world_step(world));
    tilth_journey_info info;
    OK(tilth_journey_get_info(world, sheep, &info, sizeof info));
    EXPECT(info.ahead_count == 4);
}

static void show_timer_add(tilth_world *world) {
    OK(tilth_timer_add(world, 1, &(tilth_event){.name = bleat, .entity = sheep}, NULL));
    OK(tilth_world_step(world));
    const tilth_event *events;
    uint32_t count;
    OK(tilth_world_events(world, &events, &count));
    EXPECT(count > 0 && events[0].name == bleat);
}

static void show_blob_set(tilth_world *world) {
    tilth_id name;
    OK(tilth_name_id(world, "host:camera", &name));
    OK(tilth_blob_set_unhashed(world, name, "12,40", 6));
    const void *bytes;
    size_t size;
    OK(tilth_blob_get(world, name, &bytes, &size));
    EXPECT(strcmp(bytes, "12,40") == 0);
}

static void show_world_save(tilth_world *world) {
    const void *bytes;
    size_t size;
    uint64_t saved, loaded;
    OK(tilth_world_hash(world, &saved));
    OK(tilth_world_save(world, &bytes, &size));
    OK(tilth_entity_remove(world, sheep));
    OK(tilth_world_load(world, bytes, size));
    OK(tilth_world_hash(world, &loaded));
    EXPECT(loaded == saved);
}

static void show_savepoint_create(tilth_world *world) {
    tilth_savepoint before;
    OK(tilth_savepoint_create(world, &before));
    OK(tilth_entity_remove(world, sheep));
    OK(tilth_savepoint_restore(world, before));
    OK(tilth_savepoint_release(world, before));
    uint64_t count;
    OK(tilth_entity_count(world, wool, &count));
    EXPECT(count == 1);
}

static void show_stage_create(tilth_world *world) {
    tilth_world *stage;
    tilth_id smoke;
    OK(tilth_stage_create(world, 1, &stage));
    OK(tilth_define_field(stage, "smoke", NULL, &smoke));
    OK(tilth_stage_copy_state(stage));
    OK(tilth_stage_commit(stage));
    OK(tilth_tile_set(world, map, 0, 0, smoke, 1)); /* the old map has the new field */

    OK(tilth_stage_create(world, 1, &stage));
    OK(tilth_stage_copy_definitions(stage)); /* keeps smoke */
    OK(tilth_define_field(stage, "soot", NULL, NULL));
    OK(tilth_stage_copy_state(stage));
    OK(tilth_stage_commit(stage));
    OK(tilth_tile_set(world, map, 0, 0, smoke, 2));
}

/* ---- Given the base game ------------------------------------------------------------------ */

static void show_mods_changed(tilth_world *world, tilth_mods *mods) {
    int32_t changed;
    OK(tilth_mods_changed(mods, &changed));
    if (changed && tilth_mods_reload(mods) != TILTH_OK) {
        puts(tilth_world_error(world)); /* the old mods go on */
    }
}

static void show_mods_act(tilth_world *world, tilth_mods *mods) {
    const char *arguments = "{\"x\": 1, \"y\": 1, \"type\": \"road\"}";
    OK(tilth_mods_act(mods, "city:build", arguments, NULL));
    EXPECT(tilth_mods_check(mods, "city:build", arguments) == TILTH_ERROR_REFUSED);
    puts(tilth_world_error(world));
}

static void show_mods_view(tilth_world *world, tilth_mods *mods) {
    const char *json;
    tilth_status status = tilth_mods_view(mods, "tilth:declarations", NULL, &json);
    EXPECT(status == TILTH_OK && strstr(json, "city:heat"));
    EXPECT(tilth_mods_view(mods, "nothing", NULL, &json) != TILTH_OK);
    puts(tilth_world_error(world));
}

static void show_mods_paint(tilth_world *world, tilth_mods *mods) {
    tilth_map_info info;
    OK(tilth_map_get_info(world, 1, &info, sizeof info));
    size_t size = (size_t)info.width * (size_t)info.height * 4;
    void *pixels = malloc(size);
    OK(tilth_mods_paint(mods, 1, NULL, NULL, pixels, size));
    free(pixels);
}

static void show_drawer_pixels(tilth_world *world, tilth_mods *mods) {
    tilth_drawer *drawer;
    tilth_view view;
    tilth_picture picture;
    tilth_map_info info;
    OK(tilth_map_get_info(world, 1, &info, sizeof info));
    OK(tilth_drawer_create(mods, &drawer));
    tilth_view_init(&view, sizeof view);
    view.width = info.width * view.zoom;
    view.height = info.height * view.zoom;
    EXPECT(tilth_drawer_look(drawer, &view) == TILTH_OK);
    EXPECT(tilth_drawer_pixels(drawer, &view, &picture, sizeof picture) == TILTH_OK);
    EXPECT(picture.changed.width == view.width && picture.pixels[3] == 255);
    tilth_drawer_destroy(drawer);
}

static void show_mods_rewind(tilth_world *world, tilth_mods *mods) {
    for (int tick = 1; tick <= 5; tick++)
        OK(tilth_mods_step(mods)); /* with max_history set */
    OK(tilth_mods_rewind(mods, 2));
    tilth_world_info info;
    OK(tilth_world_get_info(world, &info, sizeof info));
    EXPECT(info.tick == 2);
}

static void show_mods_record(tilth_world *world, tilth_mods *mods) {
    OK(tilth_mods_step(mods));
    const void *bytes;
    size_t size;
    uint64_t played, replayed;
    OK(tilth_world_hash(world, &played));
    OK(tilth_mods_record(mods, &bytes, &size));
    OK(tilth_mods_load(mods, bytes, size));
    OK(tilth_mods_step(mods));
    OK(tilth_world_hash(world, &replayed));
    EXPECT(replayed == played);
}

typedef void (*CoreExample)(tilth_world *world);
typedef void (*ModsExample)(tilth_world *world, tilth_mods *mods);

static void run_core(const CoreExample *examples, int is_prepared) {
    for (; *examples; examples++) {
        tilth_world *world;
        OK(tilth_world_create(NULL, &world));
        if (is_prepared)
            prepare(world);
        (*examples)(world);
        tilth_world_destroy(world);
    }
}

static void run_mods(const ModsExample *examples) {
    tilth_mods_options options;
    tilth_mods_options_init(&options, sizeof options);
    options.max_history = 1 << 24;
    options.max_milliseconds = 600000;
    for (; *examples; examples++) {
        tilth_world *world;
        tilth_mods *mods;
        OK(tilth_world_create(NULL, &world));
        OK(tilth_mods_create(world, &options, &mods));
        OK(tilth_mods_start(mods, "city:grown_town", 1));
        (*examples)(world, mods);
        tilth_mods_destroy(mods);
        tilth_world_destroy(world);
    }
}

int main(void) {
    run_core((CoreExample[]){show_world_create, show_world_error, show_name_id, show_define_field,
                             show_define_type_group, show_define_variable, show_define_rule,
                             show_map_generate, show_define_listener, show_mods_create, NULL},
             0);
    run_core((CoreExample[]){show_map_read, show_map_find, show_tile_swap, show_map_revision,
                             show_entity_next, show_entity_find, show_component_get, show_zone_set,
                             show_path_find, show_journey_start, show_timer_add, show_blob_set,
                             show_world_save, show_savepoint_create, show_stage_create, NULL},
             1);
    run_mods((ModsExample[]){show_mods_changed, show_mods_act, show_mods_view, show_mods_paint,
                             show_drawer_pixels, show_mods_rewind, show_mods_record, NULL});
    return 0;
}
