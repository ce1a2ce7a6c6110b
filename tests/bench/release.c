/* The same host on this source and on the last release, in turns. TILTH_RELEASE names the second.
 */
#include "measure.h"

#include <stdlib.h>

enum { MOST_ROUNDS = 9 };

typedef struct Outcome {
    double seconds, figure;
} Outcome;

/* Gives the medians: of this source, and of the release, whose time is 0 if it is missing. */
static void compare(const char *work, int number, size_t rounds, Outcome outcomes[2]) {
    static const char *const drivers[] = {"\"$TILTH_DRIVER\"", "\"$TILTH_RELEASE\""};
    double seconds[2][MOST_ROUNDS] = {0}, answers[2][2] = {0};
    for (size_t round = 0; round < rounds; round++) {
        for (size_t i = 0; i < (getenv("TILTH_RELEASE") ? 2U : 1U); i++) {
            require(ask_program(drivers[i], work, number, answers[i]), "a driver failed");
            seconds[i][round] = answers[i][0];
        }
    }
    for (size_t i = 0; i < 2; i++)
        outcomes[i] = (Outcome){percentile(seconds[i], rounds, 0.5), answers[i][1]};
}

static void report_speed(const Outcome outcomes[2], double goal) {
    report_time("this source", outcomes[0].seconds);
    if (outcomes[1].seconds == 0) {
        report_skip("the last release", "TILTH_RELEASE is not set, as ./run bench sets it");
        return;
    }
    report_time("the last release", outcomes[1].seconds);
    const char *what = "speed, as a multiple of the last release's";
    if (goal > 0)
        report(what, outcomes[1].seconds / outcomes[0].seconds, true, goal);
    else
        report_figure(what, outcomes[1].seconds / outcomes[0].seconds);
}

void bench_release(void) {
    const size_t rounds = bench_options.quick ? 1 : MOST_ROUNDS;
    Outcome outcomes[2];
    require(setenv("TILTH_DRIVER", DRIVER, 1) == 0, "no room in the environment");
    begin_workload("Starting the base game");
    compare("start", 0, rounds, outcomes);
    report_speed(outcomes, 3);

    begin_workload("Reloading it after an edit to one rule");
    compare("reload", 0, rounds, outcomes);
    require(outcomes[0].figure > 0, "the edited rule did not run");
    report_speed(outcomes, 5);

    begin_workload("Reloading it after an edit to a field, which runs all the mods afresh");
    compare("reload", 1, rounds, outcomes);
    report_speed(outcomes, 0);

    begin_workload("A tick of the large city");
    compare("city", bench_options.quick ? 60 : 500, (rounds + 2) / 3, outcomes);
    report_figure("residents", outcomes[0].figure);
    report_figure("residents in the last release", outcomes[1].figure);
    report_speed(outcomes, 3);
}
