/* The heat tick on two threads and on a GPU, and a town on a map a hundred times as large. */
#include "workloads.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

static void require_same_hash(const ModWorld *plays) {
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        for (int tick = 0; tick < 3; tick++)
            step_world(plays[i].world);
        must(plays[i].world, tilth_world_hash(plays[i].world, &hashes[i]));
    }
    require(hashes[0] == hashes[1], "the hashes differ");
}

static void *copy_half(void *context) {
    const Dense *dense = context;
    memcpy(dense->fields[1], dense->fields[0], dense_cells(dense) * sizeof(float));
    return NULL;
}

static Dense other_half(const Dense *dense) {
    return (Dense){dense->side, dense->stride, .fields = {dense->fields[2], dense->fields[3]}};
}

static void copy_on_one(void *dense) {
    Dense other = other_half(dense);
    copy_half(dense);
    copy_half(&other);
}

static void copy_on_two(void *dense) {
    Dense other = other_half(dense);
    pthread_t thread;
    require(pthread_create(&thread, NULL, copy_half, &other) == 0, "cannot start a thread");
    copy_half(dense);
    pthread_join(thread, NULL);
}

void bench_threads(void) {
    const size_t side = bench_options.quick ? 512 : 2048;
    Dense dense = workload_fill(&heat_tick, side);
    tilth_world_options two = sleepless_options();
    two.threads = 2;
    ModWorld plays[] = {workload_start(&heat_tick, &dense, sleepless_options()),
                        workload_start(&heat_tick, &dense, two)};
    require_same_hash(plays);
    Contestant all[] = {{step_world, plays[0].world, 0},
                        {step_world, plays[1].world, 0},
                        {copy_on_one, &dense, 0},
                        {copy_on_two, &dense, 0}};
    measure(all, 4);
    begin_workload("The heat tick, %zux%zu", side, side);
    report_time("one thread", all[0].seconds);
    report_time("two threads", all[1].seconds);
    report("speed on two, as a multiple", all[0].seconds / all[1].seconds, true, 1.8);
    report_figure("the same for memcpy", all[2].seconds / all[3].seconds);
    close_game(plays[0]);
    close_game(plays[1]);
    dense_free(&dense);
}

static char device[256];

static void keep_message(void *user, int32_t level, const char *text, size_t length) {
    (void)user, (void)level;
    (void)snprintf(device, sizeof device, "%.*s", (int)length, text);
}

static bool has_device(tilth_world *world) {
    tilth_world_info info;
    must(world, tilth_world_get_info(world, &info, sizeof info));
    return info.gpu;
}

void bench_gpu(void) {
    const size_t side = bench_options.quick ? 256 : 8192;
    tilth_world_options options = sleepless_options();
    options.gpu = 1;
    options.log = keep_message;
    tilth_world *probe = create_world(options);
    bool found = has_device(probe);
    tilth_world_destroy(probe);
    if (!found) {
        report_skip("the GPU", device);
        return;
    }
    Dense dense = workload_fill(&heat_tick, side);
    ModWorld plays[] = {workload_start(&heat_tick, &dense, sleepless_options()),
                        workload_start(&heat_tick, &dense, options)};
    dense_free(&dense);
    require_same_hash(plays);
    Contestant all[] = {{step_world, plays[0].world, 0}, {step_world, plays[1].world, 0}};
    measure(all, 2);
    require(has_device(plays[1].world), device);
    begin_workload("The heat tick, %zux%zu; %s", side, side, device);
    report_time("one thread of the CPU", all[0].seconds);
    report_time("the device", all[1].seconds);
    report("speed, as a multiple; the goal is for a real GPU", all[0].seconds / all[1].seconds,
           true, 10);
    close_game(plays[0]);
    close_game(plays[1]);
}

static ModWorld found_town(const char *scale) {
    ModWorld game = open_game(NULL, NULL, BENCH_FOLDER "/outskirts");
    must(game.world, tilth_mods_set(game.mods, "outskirts:side", scale));
    must(game.world, tilth_mods_start(game.mods, NULL, 1));
    return game;
}

static void run_100_ticks(void *mods) {
    for (int i = 0; i < 100; i++)
        require(tilth_mods_step(mods) == TILTH_OK, "the town failed");
}

void bench_sleep(void) {
    ModWorld plays[] = {found_town("500"), found_town("5000")};
    Contestant all[] = {{run_100_ticks, plays[0].mods, 0}, {run_100_ticks, plays[1].mods, 0}};
    double residents[2];
    for (int i = 0; i < 2; i++) {
        for (int warm = 0; warm < 10; warm++)
            run_100_ticks(plays[i].mods);
        tilth_world *world = plays[i].world;
        must(world, tilth_map_sum(world, 1, id_of(world, "city:residents"), &residents[i]));
    }
    require(residents[0] > 0 && residents[0] == residents[1], "the towns differ");
    measure(all, 2);
    begin_workload("A tick of a town of %.0f", residents[0]);
    report_time("on 500x500", all[0].seconds / 100);
    report_time("on 5000x5000", all[1].seconds / 100);
    report("the second, as a multiple", all[1].seconds / all[0].seconds, false, 1.2);
    close_game(plays[0]);
    close_game(plays[1]);
}
