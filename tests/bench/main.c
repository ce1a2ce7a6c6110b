/* tilth-bench: runs each suite in a process of its own, so that its memory is its own too. */
#include "measure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

BenchOptions bench_options = {.only = ""};

static struct {
    const char *name;
    void (*run)(void);
    bool chosen;
} suites[] = {{"diffusion", bench_diffusion, false}, {"rules", bench_rules, false},
              {"threads", bench_threads, false},     {"gpu", bench_gpu, false},
              {"sleep", bench_sleep, false},         {"paths", bench_paths, false},
              {"city", bench_city, false},           {"entities", bench_entities, false},
              {"state", bench_state, false},         {"editing", bench_editing, false},
              {"zones", bench_zones, false},         {"world", bench_world, false},
              {"frames", bench_frames, false},       {"undo", bench_undo, false},
              {"moves", bench_moves, false},         {"reach", bench_reach, false},
              {"portable", bench_portable, false},   {"agents", bench_agents, false},
              {"derived", bench_derived, false},     {"growth", bench_growth, false},
              {"release", bench_release, false}};
enum { SUITES = sizeof suites / sizeof *suites };

static _Noreturn void show_usage(const char *mistake) {
    FILE *out = mistake ? stderr : stdout;
    if (mistake)
        fprintf(out, "tilth-bench: cannot make sense of \"%s\"\n", mistake);
    fputs(
        "Usage: tilth-bench [OPTION]... [SUITE]...\n"
        "  --json FILE      also write the results there\n"
        "  --backend NAME   plain, vector, avx2, native or avx512, for the core's own suites\n"
        "  --only TEXT      of a suite that compares several, only the work with this in its name\n"
        "  --quick          small maps and short turns: shows agreement, and not speed\n"
        "  --minutes N      draw frames for so long\n"
        "Suites:",
        out);
    for (size_t i = 0; i < SUITES; i++)
        fprintf(out, " %s", suites[i].name);
    fputs("\n", out);
    exit(mistake ? 2 : 0);
}

static void choose_suite(const char *name) {
    size_t at = 0;
    while (strcmp(suites[at].name, name) != 0)
        if (++at == SUITES)
            show_usage(name);
    suites[at].chosen = true;
}

static void choose_backend(const char *name) {
    for (bench_options.backend = 0; strcmp(backend_names[bench_options.backend], name) != 0;)
        if (!backend_names[++bench_options.backend])
            show_usage(name);
}

static bool run_in_child(size_t suite) {
    int status;
    pid_t child = fork();
    if (child == 0) {
        begin_suite(suites[suite].name);
        suites[suite].run();
        exit(EXIT_SUCCESS);
    }
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

int main(int count, char **values) {
    const char *json = NULL;
    bool all = true, failed = false;
    for (int i = 1; i < count; i++) {
        const char *word = values[i];
        bool has_value = i + 1 < count;
        if (strcmp(word, "--help") == 0) {
            show_usage(NULL);
        } else if (strcmp(word, "--quick") == 0) {
            bench_options.quick = true;
        } else if (has_value && strcmp(word, "--json") == 0) {
            json = values[++i];
        } else if (has_value && strcmp(word, "--only") == 0) {
            bench_options.only = values[++i];
        } else if (has_value && strcmp(word, "--backend") == 0) {
            choose_backend(values[++i]);
        } else if (has_value && strcmp(word, "--minutes") == 0) {
            bench_options.minutes = strtod(values[++i], NULL);
        } else {
            choose_suite(word);
            all = false;
        }
    }
    (void)setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    start_reports();
    for (size_t i = 0; i < SUITES; i++)
        if ((all || suites[i].chosen) && !run_in_child(i))
            failed = fprintf(stderr, "tilth-bench: the suite %s failed\n", suites[i].name) != 0;
    finish_reports(json);
    return failed;
}
