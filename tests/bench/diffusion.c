/* Diffusion of one field, every chunk awake, against two ways to copy the plane and against Halide.
 */
#include "by_hand.h"
#include "dense.h"
#include "halide.h"
#include "measure.h"

#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TILTH, MEMCPY, STREAMING, HALIDE, SCHEDULES = 8 };
static const float alpha = 0.125F;

typedef struct Schedule {
    Diffusion run;
    void *pipeline;
    Dense *dense;
} Schedule;

static void copy_plane(void *context) {
    Dense *dense = context;
    memcpy(dense->fields[1], dense->fields[0], dense->side * dense->side * sizeof(float));
    dense_swap(dense, 0, 1);
}

static void run_schedule(void *context) {
    const Schedule *schedule = context;
    Dense *dense = schedule->dense;
    size_t first = dense_at(dense, 0, 0);
    dense_insulate(dense, dense->fields[2]);
    schedule->run(schedule->pipeline, dense->fields[2] + first, dense->fields[3] + first,
                  (int)dense->side, (int)dense->stride);
    dense_swap(dense, 2, 3);
}

static void compile_schedules(Schedule *schedules) {
#ifdef HALIDE_MODULE
    CompileDiffusion compile;
    void *module = dlopen(HALIDE_MODULE, RTLD_NOW);
    *(void **)&compile = module ? dlsym(module, "compile_diffusion") : NULL;
    for (int i = 0; compile && i < SCHEDULES; i++)
        schedules[i].run = compile(i, alpha, &schedules[i].pipeline);
#else
    (void)schedules;
#endif
}

static void check_agreement(tilth_world *world, tilth_id field, Schedule *schedules) {
    Dense *dense = schedules->dense;
    const size_t side = dense->side;
    for (Schedule *schedule = schedules; schedule < schedules + SCHEDULES && schedule->run;
         schedule++) {
        step_world(world);
        run_schedule(schedule);
        must(world,
             tilth_map_read(world, 1, field, NULL, dense->fields[0], side * side * sizeof(float)));
        for (size_t i = 0; i < side * side; i++)
            require(
                fabsf(dense->fields[0][i] - dense->fields[2][dense_at(dense, i % side, i / side)]) <
                    1e-5F * (10 + dense->fields[0][i]),
                "Tilth and Halide disagree");
    }
}

static void compare_at(size_t side, double halide_goal, Schedule *schedules) {
    char name[16];
    (void)snprintf(name, sizeof name, "%zu", side);
    if (!strstr(name, bench_options.only))
        return;
    Dense dense = dense_create(side);
    uint32_t random = 1;
    /* The slope outlasts the noise, so that no chunk settles during the run. */
    for (size_t y = 0; y < side; y++)
        for (size_t x = 0; x < side; x++)
            dense.fields[0][y * side + x] = dense.fields[2][dense_at(&dense, x, y)] =
                10 * next_random(&random) + (float)(x * y) / (float)side;

    tilth_field_options options;
    tilth_world *world = create_world(sleepless_options());
    tilth_id field;
    tilth_map_id map;
    tilth_field_options_init(&options, sizeof options);
    options.diffusion = alpha;
    must(world, tilth_define_field(world, "field", &options, &field));
    must(world, tilth_map_create(world, (int32_t)side, (int32_t)side, NULL, &map));
    must(world,
         tilth_map_write(world, map, field, NULL, dense.fields[0], side * side * sizeof(float)));

    Contestant all[HALIDE + SCHEDULES] = {
        {step_world, world, 0}, {copy_plane, &dense, 0}, {BY_HAND(stream_by_hand), &dense, 0}};
    for (int i = 0; i < SCHEDULES; i++) {
        schedules[i].dense = &dense;
        all[HALIDE + i] = (Contestant){schedules[i].run ? run_schedule : NULL, &schedules[i], 0};
    }
    check_agreement(world, field, schedules);
    measure(all, HALIDE + SCHEDULES);

    double copy = all[MEMCPY].seconds, halide = INFINITY;
    begin_workload("Diffusion, %zux%zu, %s", side, side, backend_name(world));
    report_time("Tilth", all[TILTH].seconds);
    report_time("memcpy", copy);
    if (all[STREAMING].run) {
        report_time("a streaming copy", all[STREAMING].seconds);
        copy = fmin(copy, all[STREAMING].seconds);
    } else {
        report_skip("a streaming copy", "this processor has no AVX2");
    }
    report("speed, as a multiple of the better copy's", copy / all[TILTH].seconds, true, 0.8);
    for (int i = HALIDE; i < HALIDE + SCHEDULES && all[i].run; i++)
        halide = fmin(halide, all[i].seconds);
    if (all[HALIDE].run) {
        report_time("Halide, with its best schedule", halide);
        report("speed, as a multiple of Halide's", halide / all[TILTH].seconds, true, halide_goal);
    } else {
        report_skip("Halide", "libhalide14-0-dev was not installed at the build");
    }
    tilth_world_destroy(world);
    dense_free(&dense);
}

void bench_diffusion(void) {
    Schedule schedules[SCHEDULES] = {0};
    compile_schedules(schedules);
    compare_at(bench_options.quick ? 128 : 512, 1.2, schedules);
    if (bench_options.quick)
        return;
    compare_at(2048, 1.3, schedules);
    compare_at(8192, 1.2, schedules);
}
