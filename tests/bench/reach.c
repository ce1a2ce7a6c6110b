/* Life beside Golly; rules that reach far beside plain C; and what wrapping and the radius cost. */
#include "golly.h"
#include "in_c.h"
#include "workloads.h"

#include <string.h>

static bool is_wanted(const char *name) {
    return strstr(name, bench_options.only) != NULL;
}

/* Both start from the same soup, and must end with the same population. */
static void compare_with_golly(const Workload *workload, size_t side, const char *algorithm,
                               const char *rule, double goal) {
    const int ticks = bench_options.quick ? 5 : 100;
    Dense dense = workload_fill(workload, side);
    ModWorld game = workload_start(workload, &dense, sleepless_options());
    uint64_t own = 0, population = 0;
    const double start = seconds_now();
    for (int tick = 0; tick < ticks; tick++)
        step_world(game.world);
    const double seconds = (seconds_now() - start) / ticks;
    const double golly = golly_run(&dense, algorithm, rule, ticks, &population);
    must(game.world, tilth_map_count(game.world, 1, id_of(game.world, "works:alive"), &own));
    begin_workload("%s, %zux%zu, the first %d ticks, %s", workload->name, side, side, ticks,
                   backend_name(game.world));
    report_time("Tilth, a tick", seconds);
    if (golly > 0) {
        require(own == population, "Golly has another population");
        report_time("Golly", golly);
        report("speed, as a multiple of Golly's", golly / seconds, true, goal);
    } else {
        report_skip("Golly", "bgolly is not installed");
    }
    close_game(game);
    dense_free(&dense);
}

static void compare_with_c(const Workload *workload, size_t side, double goal) {
    Dense dense = workload_fill(workload, side);
    ModWorld game = workload_start(workload, &dense, sleepless_options());
    const InC in_c = in_c_for(backend_of(game.world));
    Contestant all[] = {{step_world, game.world, 0},
                        {workload == &lenia ? in_c.lenia : in_c.wide_life, &dense, 0}};
    step_world(game.world);
    all[1].run(&dense);
    workload_check(workload, game, &dense, 1e-4F);
    measure(all, 2);
    begin_workload("%s, %zux%zu, %s", workload->name, side, side, backend_name(game.world));
    report_time("Tilth", all[0].seconds);
    report_time(in_c.name, all[1].seconds);
    report("time, as a multiple of C's", all[0].seconds / all[1].seconds, false, goal);
    close_game(game);
    dense_free(&dense);
}

static void compare_two(const Workload *first, const Workload *second, size_t side,
                        const char *names[2], double goal) {
    Dense dense = workload_fill(first, side);
    ModWorld games[] = {workload_start(first, &dense, sleepless_options()),
                        workload_start(second, &dense, sleepless_options())};
    Contestant all[] = {{step_world, games[0].world, 0}, {step_world, games[1].world, 0}};
    measure(all, 2);
    begin_workload("%s, %zux%zu, %s", second->name, side, side, backend_name(games[0].world));
    for (int i = 0; i < 2; i++) {
        report_time(names[i], all[i].seconds);
        close_game(games[i]);
    }
    report("time, as a multiple of the first's", all[1].seconds / all[0].seconds, false, goal);
    dense_free(&dense);
}

static void compare_wrapping(const Workload *workload, size_t side) {
    Workload wrapping = *workload;
    wrapping.wraps = true;
    compare_two(workload, &wrapping, side, (const char *[]){"with edges", "wrapping"}, 1.1);
}

void bench_reach(void) {
    const size_t small = bench_options.quick ? 128 : 512, large = bench_options.quick ? 128 : 2048;
    if (is_wanted("golly")) {
        compare_with_golly(&life, large, "QuickLife", "B3/S23", 1);
        compare_with_golly(&wide_life, large, "Larger than Life", "R5,C0,M1,S34..58,B34..45,NM", 4);
    }
    if (is_wanted(wide_life.name))
        compare_with_c(&wide_life, large, 2);
    if (is_wanted(lenia.name))
        compare_with_c(&lenia, small, 1.5);
    if (is_wanted("radius"))
        compare_two(&count_near, &count_far, large,
                    (const char *[]){"a square of radius 2", "of radius 16"}, 5);
    if (is_wanted("wrap")) {
        compare_wrapping(&life, small);
        compare_wrapping(&gray_scott, small);
        compare_wrapping(&wide_life, small);
    }
}
