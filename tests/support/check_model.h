/* A fixed set of definitions, random rules over them, and a scalar model of what the header says
 * that those rules do. The model shares no code with the core. */
#ifndef TILTH_TESTS_CHECK_MODEL_H
#define TILTH_TESTS_CHECK_MODEL_H

#include "check_world.h"

/* Planes are float fields, then integer fields, then layers. */
enum { FLOATS = 8, FIELDS = 12, LAYERS = 4, PLANES = FIELDS + LAYERS };
/* The last property holds integers, as does the variable `count`. */
enum { PROPERTIES = 4, MOST_TYPES = 300, DRAWS = 2, MODEL_EVENTS = 2 };

extern const uint32_t type_counts[LAYERS];

/* The same in every world, since they are named in the same order. */
typedef struct Names {
    tilth_id planes[PLANES], types[LAYERS][MOST_TYPES], properties[LAYERS][PROPERTIES];
    tilth_id group, variable, count, events[MODEL_EVENTS];
} Names;

typedef union Cell {
    float number;
    int32_t integer;
    uint32_t bits; /* also a truth, or a type's id */
} Cell;

typedef struct Model {
    const Names *names;
    int width, height;
    uint32_t wrap;
    int64_t tick, count;
    float variable;
    Cell *cells;        /* plane after plane */
    const float *draws; /* of this tick, draw after draw */
    tilth_event *events;
    uint32_t event_count;
} Model;

void define_names(tilth_world *world, Names *names);

/* With `approximate`, the rule also has the ops whose bits the model cannot predict. */
void generate_rule(Rule *rule, const Names *names, uint64_t seed, uint32_t length, int reach,
                   bool approximate);

void model_run(Model *model, const Rule *rule);

#endif
