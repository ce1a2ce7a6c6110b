/* Rules in plain Lua, every chunk awake, against hand-written AVX2, Lua 5.4 and LuaJIT. All start
 * from the same map, and must agree after one tick: AVX2 to the bit, the Luas to their rounding. */
#include "by_hand.h"
#include "in_c.h"
#include "in_lua.h"
#include "workloads.h"

#include <string.h>

enum { TILTH, AVX2, TILTH_ON_AVX2, LUA, LUAJIT, CONTESTANTS };

static void report_peers(const Contestant *all, double goal) {
    const double own = all[TILTH].seconds;
    report_time("Tilth", own);
    if (all[AVX2].run) {
        report_time("hand-written AVX2", all[AVX2].seconds);
        const double alike = all[TILTH_ON_AVX2].run ? all[TILTH_ON_AVX2].seconds : own;
        report_time("Tilth with no more than AVX2", alike);
        report("time on AVX2, as a multiple of by hand", alike / all[AVX2].seconds, false, goal);
    } else {
        report_skip("hand-written AVX2", "this processor has none");
    }
    if (!all[LUA].run)
        return;
    report_time("Lua 5.4", all[LUA].seconds);
    report("speed, as a multiple of Lua 5.4's", all[LUA].seconds / own, true, 150);
    if (all[LUAJIT].run) {
        report_time("LuaJIT", all[LUAJIT].seconds);
        report("speed, as a multiple of LuaJIT's", all[LUAJIT].seconds / own, true, 8);
    } else {
        report_skip("LuaJIT", "libluajit-5.1-2 is not installed");
    }
}

static void compare(const Workload *workload, void (*by_hand)(void *), size_t side) {
    if (!strstr(workload->name, bench_options.only))
        return;
    Dense dense = workload_fill(workload, side), result = dense_create(side);
    ModWorld game = workload_start(workload, &dense, sleepless_options());
    const int fields = workload_fields(workload);
    Contestant all[CONTESTANTS] = {{step_world, game.world, 0}, {by_hand, &dense, 0}};
    ModWorld held = {0};
    if (backend_of(game.world) == TILTH_BACKEND_AVX512) {
        tilth_world_options options = sleepless_options();
        options.backend = TILTH_BACKEND_NATIVE;
        held = workload_start(workload, &dense, options);
        all[TILTH_ON_AVX2] = (Contestant){step_world, held.world, 0};
    }
    step_world(game.world);
    for (int i = LUA; i <= LUAJIT && workload != &heat_tick; i++) {
        Loop *loop = loop_create(i == LUAJIT, workload->name, &dense,
                                 workload == &gray_scott ? FIELDS : fields);
        if (!loop)
            continue;
        all[i] = (Contestant){loop_run, loop, 0};
        loop_run(loop);
        loop_read(loop, &result, fields);
        workload_check(workload, game, &result, 1e-4F);
    }
    if (by_hand) {
        by_hand(&dense);
        workload_check(workload, game, &dense, 0);
    }
    measure(all, CONTESTANTS);
    begin_workload("%s, %zux%zu, %s", workload->name, side, side, backend_name(game.world));
    report_peers(all, workload == &life ? 1.5 : 1.25);
    loop_free(all[LUA].context);
    loop_free(all[LUAJIT].context);
    close_game(held);
    close_game(game);
    dense_free(&dense);
    dense_free(&result);
}

static void compare_rules(size_t side) {
    compare(&wild_health, BY_HAND(wild_health_by_hand), side);
    compare(&life, BY_HAND(life_by_hand), side);
    compare(&wildfire, BY_HAND(wildfire_by_hand), side);
    compare(&gray_scott, BY_HAND(gray_scott_by_hand), side);
}

void bench_rules(void) {
    compare_rules(bench_options.quick ? 128 : 512);
    if (!bench_options.quick)
        compare_rules(2048);
    compare(&heat_tick, BY_HAND(heat_by_hand), bench_options.quick ? 128 : 2048);
}

static void compare_portable(const Workload *workload, void (*in_c)(void *), size_t side) {
    if (!strstr(workload->name, bench_options.only))
        return;
    tilth_world_options options = sleepless_options();
    options.backend = TILTH_BACKEND_VECTOR;
    Dense dense = workload_fill(workload, side);
    ModWorld game = workload_start(workload, &dense, options);
    Contestant all[] = {{step_world, game.world, 0}, {in_c, &dense, 0}};
    step_world(game.world);
    in_c(&dense);
    workload_check(workload, game, &dense, workload == &lenia ? 1e-4F : 0);
    measure(all, 2);
    begin_workload("%s, %zux%zu, the portable interpreter", workload->name, side, side);
    report_time("Tilth", all[0].seconds);
    report_time("C for 128-bit vectors", all[1].seconds);
    report("time, as a multiple of C's", all[0].seconds / all[1].seconds, false, 2.5);
    close_game(game);
    dense_free(&dense);
}

void bench_portable(void) {
    const size_t side = bench_options.quick ? 128 : 512;
    const InC in_c = in_c_for(TILTH_BACKEND_VECTOR);
    compare_portable(&wild_health, in_c.wild_health, side);
    compare_portable(&life, in_c.life, side);
    compare_portable(&wildfire, in_c.wildfire, side);
    compare_portable(&gray_scott, in_c.gray_scott, side);
    compare_portable(&wide_life, in_c.wide_life, side);
    compare_portable(&lenia, in_c.lenia, side);
}
