/* Times several implementations in alternation, so that drift in the machine's speed affects all
 * alike. */
#ifndef TILTH_BENCH_MEASURE_H
#define TILTH_BENCH_MEASURE_H

#include "report.h"
#include "suites.h"
#include "system.h"

#include <tilth/mods.h>

typedef struct Contestant {
    void (*run)(void *context); /* NULL for one that is missing */
    void *context;
    double seconds; /* the median for one run */
} Contestant;

void measure(Contestant *contestants, size_t count);
double processor_seconds(void);  /* that this thread has used */
double resident_megabytes(void); /* 0 where the system does not say */
double peak_megabytes(void);

/* Sorts the samples, and returns the one that a fraction of them, from 0 to 1, lie below. */
double percentile(double *samples, size_t count, double fraction);

/* Each of these ends the program with a message on failure. */
void must(const tilth_world *world, tilth_status status);
void require(bool holds, const char *what);
void *zeroed(size_t count, size_t size); /* aligned to a cache line */

/* Options for a world whose chunks never sleep, on the back end that the command line names. */
tilth_world_options sleepless_options(void);
tilth_world *create_world(tilth_world_options options);

typedef struct ModWorld {
    tilth_world *world;
    tilth_mods *mods;
} ModWorld;

/* A world with one mod added and not yet started. Either options may be NULL. */
ModWorld open_game(const tilth_world_options *world_options, const tilth_mods_options *options,
                   const char *mod);
void close_game(ModWorld game);

extern const char *const backend_names[]; /* by number, and then NULL */
int32_t backend_of(tilth_world *world);
const char *backend_name(tilth_world *world);

tilth_id id_of(tilth_world *world, const char *name);
void step_world(void *world);

/* Runs a program, given as a shell takes it, which prints two numbers. False if it cannot be run.
 */
bool ask_program(const char *program, const char *word, int number, double answers[2]);

/* The same for a script of this folder. TILTH_PYTHON names a Python that has the peers. */
bool ask_python(const char *script, const char *word, int number, double answers[2]);

/* A repeatable number from 0 up to 1. */
float next_random(uint32_t *state);

#endif
