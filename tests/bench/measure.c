#include "measure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

enum { ROUNDS = 15, MAX_CONTESTANTS = 16 };
static const double seconds_per_turn = 0.03;

/* A quick contestant first gets a run to warm the caches. */
static double take_turn(const Contestant *contestant) {
    double start = seconds_now();
    contestant->run(contestant->context);
    double spent = seconds_now() - start;
    if (spent > seconds_per_turn || bench_options.quick)
        return spent;
    int runs = 0;
    for (start = seconds_now(); runs == 0 || spent < seconds_per_turn; runs++) {
        contestant->run(contestant->context);
        spent = seconds_now() - start;
    }
    return spent / runs;
}

static int compare(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

void measure(Contestant *contestants, size_t count) {
    double times[MAX_CONTESTANTS][ROUNDS];
    require(count <= MAX_CONTESTANTS, "too many contestants");
    size_t rounds = bench_options.quick ? 1 : ROUNDS;
    for (size_t round = 0; round < rounds; round++)
        for (size_t i = 0; i < count; i++)
            times[i][round] = contestants[i].run ? take_turn(&contestants[i]) : 0;
    for (size_t i = 0; i < count; i++)
        contestants[i].seconds = percentile(times[i], rounds, 0.5);
}

void require(bool holds, const char *what) {
    if (holds)
        return;
    fprintf(stderr, "benchmark failed: %s\n", what);
    exit(EXIT_FAILURE);
}

void must(const tilth_world *world, tilth_status status) {
    require(status == TILTH_OK, tilth_world_error(world));
}

void *zeroed(size_t count, size_t size) {
    size_t bytes = (count * size + 63) / 64 * 64;
    void *block = aligned_alloc(64, bytes);
    require(block != NULL, "out of memory");
    return memset(block, 0, bytes);
}

const char *const backend_names[] = {"best", "plain", "vector", "avx2", "native", "avx512", NULL};

tilth_world_options sleepless_options(void) {
    tilth_world_options options;
    tilth_world_options_init(&options, sizeof options);
    options.sleep = 0;
    options.backend = bench_options.backend;
    return options;
}

tilth_world *create_world(tilth_world_options options) {
    tilth_world *world;
    require(tilth_world_create(&options, &world) == TILTH_OK, "this processor lacks that back end");
    return world;
}

ModWorld open_game(const tilth_world_options *world_options, const tilth_mods_options *options,
                   const char *mod) {
    ModWorld game;
    if (world_options)
        game.world = create_world(*world_options);
    else
        must(NULL, tilth_world_create(NULL, &game.world));
    must(game.world, tilth_mods_create(game.world, options, &game.mods));
    must(game.world, tilth_mods_add(game.mods, mod));
    return game;
}

void close_game(ModWorld game) {
    tilth_mods_destroy(game.mods);
    tilth_world_destroy(game.world);
}

int32_t backend_of(tilth_world *world) {
    tilth_world_info info;
    must(world, tilth_world_get_info(world, &info, sizeof info));
    return info.backend;
}

const char *backend_name(tilth_world *world) {
    return backend_names[backend_of(world)];
}

tilth_id id_of(tilth_world *world, const char *name) {
    tilth_id id;
    must(world, tilth_name_id(world, name, &id));
    return id;
}

void step_world(void *world) {
    must(world, tilth_world_step(world));
}

float next_random(uint32_t *state) {
    *state = *state * 1664525U + 1013904223U;
    return (float)(*state >> 8) / 16777216.0F;
}

double processor_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double percentile(double *samples, size_t count, double fraction) {
    qsort(samples, count, sizeof *samples, compare);
    return samples[(size_t)(fraction * (double)(count - 1))];
}

double resident_megabytes(void) {
    char line[128] = "", *second;
    FILE *file = fopen("/proc/self/statm", "r");
    if (!file)
        return 0;
    require(fgets(line, sizeof line, file) != NULL, "cannot read the resident size");
    (void)fclose(file);
    (void)strtod(line, &second);
    return strtod(second, NULL) * (double)sysconf(_SC_PAGESIZE) / 1e6;
}

double peak_megabytes(void) {
    struct rusage usage;
    require(getrusage(RUSAGE_SELF, &usage) == 0, "cannot read the memory in use");
    return (double)usage.ru_maxrss / 1e3;
}

bool ask_program(const char *program, const char *word, int number, double answers[2]) {
    char command[256], line[128];
    (void)snprintf(command, sizeof command, "%s %s %d 2>/dev/null", program, word, number);
    FILE *output = popen(command, "r"); /* NOLINT(cert-env33-c): the command is our own. */
    char *rest = output && fgets(line, sizeof line, output) ? line : NULL;
    if (output)
        (void)pclose(output);
    for (int i = 0; rest && i < 2; i++)
        answers[i] = strtod(rest, &rest);
    return rest != NULL;
}

bool ask_python(const char *script, const char *word, int number, double answers[2]) {
    char program[128];
    (void)snprintf(program, sizeof program, "\"${TILTH_PYTHON:-python3}\" -B \"$TILTH_BENCH/%s\"",
                   script);
    require(setenv("TILTH_BENCH", BENCH_FOLDER, 1) == 0, "no room in the environment");
    return ask_program(program, word, number, answers);
}
