/* What a host does through the core, its hooks and its functions is part of history. */
#include "check_world.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tilth/mods.h>

static const char source[] =
    "tilth.tile('grass') tilth.field('wet') tilth.variable('fails')\n"
    "tilth.scenario('s', { width = 8, height = 8, fill = 'grass' })\n"
    "local ticks = 0\n"
    "tilth.on('tick', function()\n"
    "  ticks = ticks + 1\n"
    "  tilth.storage.sum = (tilth.storage.sum or 0) + tilth.host.roll() * ticks\n"
    "  assert(tilth.variables.fails == 0, 'as asked')\n"
    "end)\n";

static tilth_status read_file(void *user, const char *path, const void **bytes, size_t *size) {
    (void)user;
    *bytes = strcmp(path, "m/mod.lua") == 0    ? "return { name = 'm', version = '1', api = 1 }"
             : strcmp(path, "m/init.lua") == 0 ? source
                                               : NULL;
    *size = *bytes ? strlen(*bytes) : 0;
    return *bytes ? TILTH_OK : TILTH_ERROR_UNKNOWN;
}

/* Neither of these would do the same a second time. */
static int calls;

static tilth_status roll(tilth_world *world, const char *argument, const char **result,
                         void *user) {
    static char text[16];
    (void)world, (void)argument, (void)user;
    (void)snprintf(text, sizeof text, "%d", ++calls);
    *result = text;
    return TILTH_OK;
}

static tilth_id id_of_name(tilth_world *world, const char *name) {
    tilth_id id;
    OK(tilth_name_id(world, name, &id));
    return id;
}

static tilth_status rain(tilth_world *world, void *user) {
    (void)user;
    calls++;
    return tilth_tile_set(world, 1, calls % 8, 0, id_of_name(world, "m:wet"), calls);
}

static tilth_mods *begin(tilth_world **made, uint64_t history, bool is_host) {
    tilth_mods_options options;
    tilth_mods *mods;
    calls = 0;
    ck_assert_int_eq(tilth_world_create(NULL, made), TILTH_OK);
    tilth_world *world = *made;
    tilth_mods_options_init(&options, sizeof options);
    options.read_file = read_file;
    options.max_history = history;
    options.checkpoint_ticks = 4;
    OK(tilth_mods_create(world, &options, &mods));
    if (is_host) {
        OK(tilth_mods_add_function(mods, "roll", roll, NULL));
        OK(tilth_hook_add(world, TILTH_HOOK_TICK, rain, NULL));
    }
    OK(tilth_mods_add(mods, "m"));
    OK(tilth_mods_start(mods, NULL, 1));
    return mods;
}

static void end(tilth_world *world, tilth_mods *mods) {
    tilth_mods_destroy(mods);
    tilth_world_destroy(world);
}

START_TEST(a_step_through_the_core_that_fails_is_undone_without_calling_the_host) {
    tilth_world *world;
    tilth_mods *mods = begin(&world, 0, true);
    for (int tick = 0; tick < 30; tick++)
        OK(tilth_world_step(world));
    OK(tilth_variable_set(world, 0, id_of_name(world, "m:fails"), 1));
    uint64_t before = hash_of(world);
    FAILS(tilth_world_step(world), TILTH_ERROR_FAULT, "as asked");
    ck_assert_int_eq(calls, 61);
    ck_assert_uint_eq(hash_of(world), before);
    OK(tilth_variable_set(world, 0, id_of_name(world, "m:fails"), 0));
    OK(tilth_world_step(world));
    end(world, mods);
}
END_TEST

START_TEST(rewinds_and_recordings_need_no_host) {
    tilth_world *world, *elsewhere;
    tilth_mods *mods = begin(&world, 1 << 24, true), *viewer = begin(&elsewhere, 0, false);
    uint64_t hashes[21];
    const void *bytes;
    size_t size;
    for (int tick = 1; tick <= 20; tick++) {
        OK(tilth_mods_step(mods));
        hashes[tick] = hash_of(world);
    }
    OK(tilth_mods_record(mods, &bytes, &size));
    OK(tilth_mods_load(viewer, bytes, size));
    for (int tick = 1; tick <= 20; tick++) {
        ck_assert_int_eq(tilth_mods_step(viewer), TILTH_OK);
        ck_assert_uint_eq(hash_of(elsewhere), hashes[tick]);
    }
    for (int tick = 19; tick > 0; tick -= 3) {
        OK(tilth_mods_rewind(mods, (uint64_t)tick));
        ck_assert_uint_eq(hash_of(world), hashes[tick]);
    }
    ck_assert_int_eq(calls, 40);
    end(world, mods);
    end(elsewhere, viewer);
}
END_TEST

static tilth_status try_and_take_back(tilth_world *world, void *user) {
    tilth_savepoint savepoint;
    OK(tilth_savepoint_create(world, &savepoint));
    OK(rain(world, user));
    return tilth_savepoint_restore(world, savepoint);
}

START_TEST(savepoints_of_the_host_outlast_a_rewind_and_leave_no_trace_in_history) {
    tilth_world *world;
    tilth_mods *mods = begin(&world, 1 << 24, true);
    tilth_savepoint first;
    const void *bytes;
    size_t size;
    OK(tilth_hook_add(world, TILTH_HOOK_BEFORE_TICK, try_and_take_back, NULL));
    OK(tilth_mods_step(mods));
    OK(tilth_world_save(world, &bytes, &size));
    OK(tilth_savepoint_create(world, &first));
    uint64_t at_first = hash_of(world), at_ten = 0;
    for (int tick = 2; tick <= 20; tick++) {
        OK(tilth_mods_step(mods));
        at_ten = tick == 10 ? hash_of(world) : at_ten;
    }
    OK(tilth_mods_rewind(mods, 10));
    ck_assert_uint_eq(hash_of(world), at_ten);
    OK(tilth_savepoint_restore(world, first));
    ck_assert_uint_eq(hash_of(world), at_first);
    FAILS(tilth_mods_rewind(mods, 2), TILTH_ERROR_ARGUMENT, "ticks 0 to 1");
    /* History's own saves have not touched the host's. */
    OK(tilth_mods_load(mods, bytes, size));
    ck_assert_uint_eq(hash_of(world), at_first);
    end(world, mods);
}
END_TEST

START_TEST(a_world_takes_one_set_of_mods) {
    tilth_world *world;
    tilth_mods *mods = begin(&world, 0, true), *second;
    FAILS(tilth_mods_create(world, NULL, &second), TILTH_ERROR_STATE, "already");
    OK(tilth_mods_step(mods));
    end(world, mods);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_step_through_the_core_that_fails_is_undone_without_calling_the_host);
    tcase_add_test(tests, rewinds_and_recordings_need_no_host);
    tcase_add_test(tests, savepoints_of_the_host_outlast_a_rewind_and_leave_no_trace_in_history);
    tcase_add_test(tests, a_world_takes_one_set_of_mods);
}
