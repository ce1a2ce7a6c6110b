/* Writes a map as RLE, and times bgolly on it. */
#include "golly.h"

#include "measure.h"

#include <ctype.h>
#include <fcntl.h>
#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* The plane is bounded, as Tilth's map is. */
static void write_pattern(FILE *file, const Dense *start, const char *rule) {
    fprintf(file, "x = %zu, y = %zu, rule = %s:P%zu,%zu\n", start->side, start->side, rule,
            start->side, start->side);
    for (size_t y = 0; y < start->side; y++) {
        for (size_t x = 0; x < start->side; x++)
            fprintf(file, x % 64 == 63 ? "%c\n" : "%c",
                    start->types[dense_at(start, x, y)] ? 'o' : 'b');
        fputs(y + 1 < start->side ? "$\n" : "!\n", file);
    }
}

/* Its last line is the generation and the population, as in "100: 12,345". */
static uint64_t last_population(FILE *output) {
    uint64_t population = 0;
    for (char line[256]; fgets(line, sizeof line, output);) {
        if (!isdigit((unsigned char)line[0]) || !strchr(line, ':'))
            continue;
        population = 0;
        for (const char *at = strchr(line, ':'); *at; at++)
            population =
                isdigit((unsigned char)*at) ? 10 * population + (uint64_t)(*at - '0') : population;
    }
    return population;
}

/* NAN if it cannot be run. */
static double run_once(const char *path, const char *algorithm, int ticks, uint64_t *population) {
    char count[16];
    (void)snprintf(count, sizeof count, "%d", ticks);
    const char *arguments[] = {"bgolly", "-a", algorithm, "-m", count, "-i", ticks ? count : "1",
                               path,     NULL};
    FILE *output = tmpfile();
    posix_spawn_file_actions_t actions;
    pid_t child;
    int status = 1;
    require(output && posix_spawn_file_actions_init(&actions) == 0, "no temporary file");
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDERR_FILENO);
    const double start = seconds_now();
    if (posix_spawnp(&child, arguments[0], &actions, NULL, (char **)arguments, (char *[]){NULL}) ==
        0)
        waitpid(child, &status, 0);
    const double spent = seconds_now() - start;
    posix_spawn_file_actions_destroy(&actions);
    *population = fseek(output, 0, SEEK_SET) == 0 ? last_population(output) : 0;
    (void)fclose(output);
    return status == 0 ? spent : NAN;
}

double golly_run(const Dense *start, const char *algorithm, const char *rule, int ticks,
                 uint64_t *population) {
    char path[] = "/tmp/tilth-bench-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    require(file != NULL, "no temporary file");
    write_pattern(file, start, rule);
    require(fclose(file) == 0, "the pattern cannot be written");
    double reading = INFINITY, running = INFINITY;
    for (int round = 0; round < (bench_options.quick ? 1 : 3); round++) {
        reading = fmin(reading, run_once(path, algorithm, 0, population));
        running = fmin(running, run_once(path, algorithm, ticks, population));
    }
    unlink(path);
    return isinf(running) ? 0 : fmax(running - reading, 1e-9) / ticks;
}
