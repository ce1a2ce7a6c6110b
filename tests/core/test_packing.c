/* Packed chunks: they change no result, save memory, and survive a file that fails. */
#include "check_records.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { WIDTH = 150, HEIGHT = 70, TICKS = 40, BIG = 1024, BUDGET = 1 << 20 };

static Rule rule;
static int warnings;

static void count_warning(void *user, int32_t level, const char *text, size_t length) {
    (void)user;
    warnings += level == TILTH_LOG_WARNING && length > 0 && strstr(text, "stay in memory");
}

/* NULL if the processor lacks the back end. */
static tilth_world *packing_world(const Setup *setup, uint64_t budget, const char *folder) {
    tilth_world_options options;
    tilth_world_options_init(&options, sizeof options);
    options.backend = setup->backend;
    options.threads = setup->threads;
    options.sleep = setup->sleep;
    options.run_tasks = setup->run_tasks;
    options.memory_budget = budget;
    options.pack_folder = folder;
    options.log = count_warning;
    tilth_world *world = NULL;
    tilth_status status = tilth_world_create(&options, &world);
    REQUIRE(status == TILTH_OK || status == TILTH_ERROR_ARGUMENT, "no world: %d", status);
    warnings = 0;
    return world;
}

static const Setup usual = {TILTH_BACKEND_BEST, 64, 1, 1, NULL};

/* Packs in the middle of a tick, between the rules and what hears of them. */
static tilth_status pack_on_change(tilth_world *world, const tilth_event *event, void *packing) {
    double heat = tile_of(world, event->map, event->x, event->y, id_of(world, "heat"));
    if (*(bool *)packing && event->x % 16 == 0)
        OK(tilth_map_pack(world, event->map, NULL));
    return tilth_tile_set(world, event->map, event->x, event->y, id_of(world, "mark"), heat);
}

/* Every activity here dies down, so that chunks sleep beside ones that wake. */
static void define_embers(tilth_world *world, bool *packing) {
    tilth_field_options options = {.size = sizeof options, .diffusion = 0.3F};
    tilth_id ash = add_type(world, "ash", TILTH_LAYER_TYPE), heat,
             level = add_field(world, "level", true, 0);
    add_field(world, "mark", false, 0);
    OK(tilth_define_property(world, "flow", TILTH_LAYER_TYPE, 1, &options.conductivity));
    OK(tilth_define_type_value(world, ash, options.conductivity, 0.5F));
    OK(tilth_define_field(world, "heat", &options, &heat));
    OK(tilth_define_listener(world, TILTH_EVENT_CHANGED, NULL, pack_on_change, packing));
    uint32_t own = read_at(&rule, heat, 0, 0);
    uint32_t cooled = apply(&rule, TILTH_OP_SUBTRACT, own, number(&rule, 2));
    store(&rule, always(&rule), apply(&rule, TILTH_OP_MAX, cooled, number(&rule, 0)), heat);
    store(&rule, apply(&rule, TILTH_OP_LESS, number(&rule, 20), own),
          push(&rule, (tilth_op){.code = TILTH_OP_TYPE, .name = ash}), TILTH_LAYER_TYPE);
    add_rule(world, "burn", &rule, NULL);
    uint32_t near =
        apply(&rule, TILTH_OP_MAX, read_at(&rule, level, -1, -1), read_at(&rule, level, 1, 0));
    uint32_t spread = apply(&rule, TILTH_OP_SUBTRACT, near, number(&rule, 9));
    store(&rule, apply(&rule, TILTH_OP_LESS, read_at(&rule, level, 0, 0), spread), spread, level);
    add_rule(world, "spread", &rule,
             &(tilth_rule_options){sizeof(tilth_rule_options), 3, .before_diffusion = 1});
}

static void edit(tilth_world *world, uint64_t *random) {
    static const char *const members[] = {"heat", "level", "mark", "tilth:type"};
    tilth_map_id map = 1 + random_below(random, 2);
    uint32_t which = random_below(random, COUNT(members)), how = random_below(random, 8);
    tilth_id member = id_of(world, members[which]);
    double value = which == 3 ? 0 : random_below(random, 60);
    uint32_t x = random_below(random, WIDTH - 8), y = random_below(random, HEIGHT - 8);
    tilth_rect area = {(int)x, (int)y, 8, 8};
    uint32_t cells[8 * 8];
    if (how < 2) {
        OK(tilth_tile_set(world, map, area.x, area.y, member, value));
    } else if (how < 5) {
        OK(tilth_map_fill(world, map, member, &area, value));
    } else if (how < 7) {
        OK(tilth_map_read(world, map, member, &area, cells, sizeof cells));
        area.x = WIDTH - 8 - area.x;
        OK(tilth_map_write(world, map, member, &area, cells, sizeof cells));
    } else {
        OK(tilth_map_fill(world, map, member, &(tilth_rect){0, 0, 70, 66}, 0));
    }
}

static void disturb(tilth_world *world, uint64_t *random) {
    uint32_t choice = random_below(random, 16);
    if (choice < 5)
        OK(tilth_map_pack(world, 1 + choice % 2, NULL));
    else if (choice == 5)
        save_and_load(world);
    else if (choice == 6)
        restage(world, NULL);
}

typedef struct Record {
    uint64_t hash, ash;
    double marks;
} Record;

/* Gives how many ticks began with something packed. */
static int play(tilth_world *world, uint32_t side, uint64_t seed, bool disturbed, Record *records) {
    uint64_t edits = seed, disturbances = ~seed;
    int packed = 0;
    define_embers(world, &disturbed);
    for (int i = 0; i < 2; i++)
        add_map(world, WIDTH, HEIGHT, side);
    for (int tick = 0; tick < TICKS; tick++) {
        for (uint32_t left = tick % 20 < 12 ? 3 : 0; left > 0; left--) {
            edit(world, &edits);
            if (disturbed && left % 2)
                disturb(world, &disturbances);
        }
        packed += info_of(world).packed > 0;
        run_ticks(world, 1);
        records[tick].hash = hash_of(world);
        OK(tilth_map_count(world, 1, id_of(world, "ash"), &records[tick].ash));
        OK(tilth_map_sum(world, 2, id_of(world, "mark"), &records[tick].marks));
    }
    tilth_world_destroy(world);
    return packed;
}

START_TEST(packing_saving_and_staging_change_no_tick) {
    static const uint64_t budgets[] = {0, 1, 500000};
    const Setup *setup = &setups[_i % SETUP_COUNT];
    const char *folder = make_folder();
    tilth_world *world = packing_world(setup, budgets[_i % 3], _i / SETUP_COUNT ? folder : NULL);
    Record wanted[TICKS], given[TICKS];
#ifndef _WIN32 /* There the file has a name while it is open. */
    ck_assert_int_eq(count_files(folder), 0);
#endif
    if (!world) {
        remove_folder(folder);
        return;
    }
    const Setup plain = {TILTH_BACKEND_BEST, 64, 1, 0, NULL};
    ck_assert_int_eq(play(world_with(&plain), 64, (uint64_t)_i, false, wanted), 0);
    /* A chunk of one tile is always uniform. */
    uint32_t side = setup->chunk_side == 1 ? 9 : setup->chunk_side;
    ck_assert_int_gt(play(world, side, (uint64_t)_i, true, given), TICKS / 4);
    ck_assert_int_eq(count_files(folder), 0);
    remove_folder(folder);
    for (int tick = 0; tick < TICKS; tick++)
        REQUIRE(given[tick].hash == wanted[tick].hash && given[tick].ash == wanted[tick].ash &&
                    given[tick].marks == wanted[tick].marks,
                "tick %d differs", tick + 1);
}
END_TEST

static void write_noise(tilth_world *world, int width, int height, uint32_t range, uint64_t seed) {
    static int32_t row[BIG];
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++)
            row[x] = (int32_t)random_below(&seed, range);
        OK(tilth_map_write(world, 1, id_of(world, "soil"), &(tilth_rect){0, y, width, 1}, row,
                           sizeof row));
    }
}

/* A rule reads all of the soil, and wears a tile down only while it is above 2^20. */
static tilth_world *soil_world(int side, uint64_t budget, const char *folder) {
    tilth_world *world = packing_world(&usual, budget, folder);
    tilth_id soil = add_field(world, "soil", true, 0);
    uint32_t own = read_at(&rule, soil, 0, 0);
    store(&rule, apply(&rule, TILTH_OP_LESS, number(&rule, 1 << 20), own),
          apply(&rule, TILTH_OP_SUBTRACT, own, number(&rule, 1)), soil);
    add_rule(world, "wear", &rule, NULL);
    add_map(world, side, side, 64);
    write_noise(world, side, side, 2, 1);
    return world;
}

START_TEST(a_mostly_sleeping_world_keeps_to_its_budget_also_after_a_load) {
    const char *folder = make_folder();
    const uint64_t budget = _i ? BUDGET : 2 * BUDGET;
    tilth_world *world = soil_world(BIG, budget, _i ? folder : NULL);
    /* A large value in each chunk gives all its cells four bytes. */
    for (int i = 0; i < BIG * BIG / 64 / 64; i++)
        OK(tilth_tile_set(world, 1, i % (BIG / 64) * 64, i / (BIG / 64) * 64, id_of(world, "soil"),
                          1 << 16));
    OK(tilth_tile_set(world, 1, 500, 500, id_of(world, "soil"), 1 << 21));
    ck_assert_uint_gt(info_of(world).memory, 4 * BUDGET);
    run_ticks(world, 2);
    ck_assert_uint_le(info_of(world).memory, budget);
    uint64_t hash = hash_of(world);
    tilth_world *saver = world;
    const void *bytes;
    size_t size;
    OK(tilth_world_save(saver, &bytes, &size));
    world = soil_world(1, budget, _i ? folder : NULL);
    OK(tilth_world_load(world, bytes, size));
    ck_assert_uint_le(info_of(world).memory, budget);
    ck_assert_uint_eq(hash_of(world), hash);
    run_ticks(world, 2);
    ck_assert_uint_le(info_of(world).memory, budget);
    ck_assert_uint_eq(info_of(world).chunk_runs, 1);
    tilth_world_destroy(world);
    tilth_world_destroy(saver);
    remove_folder(folder);
}
END_TEST

#ifndef _WIN32

/* The scratch file has no name, so it is known by the descriptor that is free before it opens. */
static tilth_world *soil_world_with_file(int *descriptor) {
    const char *folder = make_folder();
    *descriptor = dup(STDERR_FILENO);
    close(*descriptor);
    tilth_world *world = soil_world(256, 0, folder);
    struct stat file;
    REQUIRE(fstat(*descriptor, &file) == 0 && file.st_nlink == 0 && file.st_size == 0,
            "that is not the scratch file");
    remove_folder(folder);
    return world;
}

static off_t size_of(int descriptor) {
    struct stat file;
    REQUIRE(fstat(descriptor, &file) == 0, "the scratch file is closed");
    return file.st_size;
}

START_TEST(the_scratch_file_reuses_its_room) {
    int descriptor;
    tilth_world *world = soil_world_with_file(&descriptor);
    for (uint32_t round = 0; round < 120; round++) {
        write_noise(world, 256, 128, 2U << round % 3 * 8, round);
        OK(tilth_map_pack(world, 1, NULL));
    }
    ck_assert_int_gt(size_of(descriptor), 0);
    ck_assert_int_lt(size_of(descriptor), 256 * 256 * 4 * 2);
    tilth_world_destroy(world);
}
END_TEST

START_TEST(a_full_disk_keeps_chunks_in_memory_and_warns_once) {
    int descriptor;
    tilth_world *world = soil_world_with_file(&descriptor);
    write_noise(world, 256, 256, 1 << 16, 2);
    uint64_t hash = hash_of(world);
    limit_file_size(50000);
    OK(tilth_map_pack(world, 1, NULL));
    ck_assert_uint_eq(info_of(world).packed, 16);
    run_ticks(world, 1);
    OK(tilth_map_pack(world, 1, NULL));
    limit_file_size(0);
    ck_assert_int_eq(warnings, 1);
    tilth_world *unpacked = soil_world(256, 0, NULL);
    write_noise(unpacked, 256, 256, 1 << 16, 2);
    ck_assert_uint_eq(hash_of(unpacked), hash);
    run_ticks(unpacked, 1);
    ck_assert_uint_eq(hash_of(world), hash_of(unpacked));
    tilth_world_destroy(unpacked);
    tilth_world_destroy(world);
}
END_TEST

START_TEST(a_chunk_that_cannot_be_read_back_is_an_error_and_never_zeros) {
    int descriptor;
    tilth_world *world = soil_world_with_file(&descriptor);
    tilth_id soil = id_of(world, "soil");
    tilth_world *twin = soil_world_with_file(&(int){0});
    uint64_t hash = hash_of(twin), unused; /* the world's own would spare the next its reading */
    tilth_world_destroy(twin);
    const void *bytes;
    size_t size;
    double value;
    uint8_t start[64], zeros[64] = {0};
    OK(tilth_map_pack(world, 1, NULL));
    ck_assert(pread(descriptor, start, 64, 32) == 64 && pwrite(descriptor, zeros, 64, 32) == 64);
    FAILS(tilth_tile_get(world, 1, 0, 0, soil, &value), TILTH_ERROR_FILE, "read back");
    FAILS(tilth_tile_set(world, 1, 0, 0, soil, 5), TILTH_ERROR_FILE, "read back");
    FAILS(tilth_world_hash(world, &unused), TILTH_ERROR_FILE, "read back");
    FAILS(tilth_world_save(world, &bytes, &size), TILTH_ERROR_FILE, "read back");
    ck_assert(pwrite(descriptor, start, 64, 32) == 64);
    ck_assert_uint_eq(hash_of(world), hash);
    tilth_world_destroy(world);
}
END_TEST

#endif

START_TEST(a_missing_pack_folder_is_refused) {
    tilth_world_options options;
    tilth_world_options_init(&options, sizeof options);
    options.pack_folder = make_folder();
    remove_folder(options.pack_folder);
    tilth_world *world;
    ck_assert_int_eq(tilth_world_create(&options, &world), TILTH_ERROR_FILE);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, packing_saving_and_staging_change_no_tick, 0, 2 * SETUP_COUNT);
    tcase_add_loop_test(tests, a_mostly_sleeping_world_keeps_to_its_budget_also_after_a_load, 0, 2);
#ifndef _WIN32
    tcase_add_test(tests, the_scratch_file_reuses_its_room);
    tcase_add_test(tests, a_full_disk_keeps_chunks_in_memory_and_warns_once);
    tcase_add_test(tests, a_chunk_that_cannot_be_read_back_is_an_error_and_never_zeros);
#endif
    tcase_add_test(tests, a_missing_pack_folder_is_refused);
}
