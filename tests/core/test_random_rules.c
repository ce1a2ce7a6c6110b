/* Random rules, under every setup, against the scalar model and against each other. */
#include "check_model.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TICKS = 3, MOST_TILES = 130 * 130 };

typedef struct Trial {
    uint64_t seed;
    int width, height;
    uint32_t length;
    bool approximate;
    int reach;
    uint32_t wrap;
} Trial;

typedef struct Outcome {
    Cell cells[PLANES * MOST_TILES];
    tilth_event events[(LAYERS + MODEL_EVENTS) * MOST_TILES];
    uint32_t event_count;
    uint64_t hash;
} Outcome;

static Names names;
static Rule rule;
static Cell start[PLANES * MOST_TILES];
static Outcome expected[TICKS];

/* Some planes are uniform, or so but for a few tiles, so that chunks sleep and hold no cells. */
static void make_start(const Trial *trial) {
    static const int32_t largest[FIELDS - FLOATS] = {INT32_MAX, 127, 32767, 200};
    uint64_t state = trial->seed;
    int tiles = trial->width * trial->height;
    for (int plane = 0; plane < PLANES; plane++) {
        uint32_t rarity = random_below(&state, 3) == 0 || trial->seed % 5 == 0 ? 2000 : 1;
        Cell *cells = start + (ptrdiff_t)plane * tiles;
        for (int i = 0; i < tiles; i++) {
            int32_t small = (int32_t)random_below(&state, 41) - 20;
            if (i > 0 && random_below(&state, rarity) > 0)
                cells[i] = cells[0];
            else if (plane < FLOATS)
                cells[i].number = small == 20 ? -0.0F : (float)small / (plane % 2 ? 7.0F : 2.0F);
            else if (plane < FIELDS)
                cells[i].integer = small == 20    ? largest[plane - FLOATS]
                                   : small == -20 ? -largest[plane - FLOATS] - 1
                                                  : small;
            else
                cells[i].bits =
                    small > 16 ? 0
                               : names.types[plane - FIELDS]
                                            [random_below(&state, type_counts[plane - FIELDS])];
        }
    }
}

/* The wind holds still once, so that chunks may sleep, and then wakes them. */
static float wind_at(int tick) {
    return tick < 2 ? 0.3F : -2;
}

/* It outgrows the narrow lanes that it had at first. */
static int64_t count_at(int tick) {
    return tick < 2 ? -3 : 5000000000;
}

/* Draws depend on the rule's name but not its ops, so a namesake can tell the model what they are.
 */
static tilth_world *new_draw_teller(const Trial *trial) {
    static Rule teller;
    tilth_world *world = world_with(&setups[0]);
    for (int i = 0; i < DRAWS; i++) {
        uint32_t yes = always(&teller);
        store(&teller, yes, apply(&teller, TILTH_OP_RANDOM, yes, number(&teller, (float)i)),
              add_field(world, i ? "second" : "first", false, 0));
    }
    add_rule(world, "trial", &teller, NULL);
    add_map(world, trial->width, trial->height, 64);
    return world;
}

static void predict(const Trial *trial) {
    static float draws[DRAWS * MOST_TILES];
    size_t tiles = (size_t)trial->width * (size_t)trial->height;
    tilth_world *world = new_draw_teller(trial);
    for (int tick = 0; tick < TICKS; tick++) {
        Outcome *outcome = &expected[tick];
        run_ticks(world, 1);
        for (size_t i = 0; i < DRAWS; i++)
            OK(tilth_map_read(world, 1, id_of(world, i ? "second" : "first"), NULL,
                              draws + i * tiles, tiles * sizeof *draws));
        memcpy(outcome->cells, tick ? expected[tick - 1].cells : start,
               PLANES * tiles * sizeof(Cell));
        Model model = {
            &names,        trial->width,   trial->height, trial->wrap,     tick + 1, count_at(tick),
            wind_at(tick), outcome->cells, draws,         outcome->events, 0};
        model_run(&model, &rule);
        outcome->event_count = model.event_count;
    }
    tilth_world_destroy(world);
}

static bool same_event(const tilth_event *a, const tilth_event *b) {
    return a->name == b->name && a->x == b->x && a->y == b->y && a->layer == b->layer &&
           a->from == b->from && a->to == b->to;
}

/* The first setup sets the hash; for a rule that the model cannot run, it sets the rest too. */
static void compare(tilth_world *world, const Trial *trial, int setup, int tick) {
    static Cell cells[MOST_TILES];
    Outcome *outcome = &expected[tick];
    bool record = setup == 0 && trial->approximate;
    size_t tiles = (size_t)trial->width * (size_t)trial->height;
    const tilth_event *events;
    uint32_t count;
    OK(tilth_world_events(world, &events, &count));
    for (size_t plane = 0; plane < PLANES; plane++) {
        Cell *wanted = outcome->cells + plane * tiles;
        OK(tilth_map_read(world, 1, names.planes[plane], NULL, record ? wanted : cells,
                          tiles * sizeof *cells));
        for (size_t i = 0; i < tiles && !record; i++)
            REQUIRE(cells[i].bits == wanted[i].bits,
                    "setup %d, tick %d, plane %d, tile %d, %d: %08x, not %08x", setup, tick + 1,
                    (int)plane, (int)i % trial->width, (int)i / trial->width, cells[i].bits,
                    wanted[i].bits);
    }
    if (record)
        outcome->event_count = count;
    REQUIRE(count == outcome->event_count, "setup %d: %u events, not %u", setup, count,
            outcome->event_count);
    for (uint32_t i = 0; i < count; i++) {
        if (record)
            outcome->events[i] = events[i];
        else
            REQUIRE(same_event(&events[i], &outcome->events[i]), "setup %d: event %u differs",
                    setup, i);
    }
    if (setup == 0)
        outcome->hash = hash_of(world);
    else
        REQUIRE(hash_of(world) == outcome->hash, "setup %d: the hash differs", setup);
}

/* `build` makes the rule, or with NULL it is a random one. */
static void run_trial_of(Trial trial, void (*build)(uint64_t seed)) {
    size_t tiles = (size_t)trial.width * (size_t)trial.height;
    for (int setup = 0; setup < SETUP_COUNT; setup++) {
        uint32_t chunk_side = setups[setup].chunk_side;
        if (chunk_side == 50 && trial.reach > 1)
            chunk_side = 1 + (uint32_t)(trial.seed * 7 + (uint64_t)setup * 13) % 64;
        /* Small chunks on a large map take long and show nothing new. */
        if (tiles > (size_t)100 * chunk_side * chunk_side + (trial.reach > 1 ? 600 : 100))
            continue;
        tilth_world *world = world_with(&setups[setup]);
        if (!world)
            continue;
        define_names(world, &names);
        if (setup == 0) {
            rule.count = 0;
            if (build)
                build(trial.seed);
            else
                generate_rule(&rule, &names, trial.seed, trial.length, trial.reach,
                              trial.approximate);
            make_start(&trial);
            if (!trial.approximate)
                predict(&trial);
        }
        OK(tilth_define_rule(world, "trial", rule.ops, rule.count, NULL));
        tilth_map_options options;
        tilth_map_options_init(&options, sizeof options);
        options.chunk_side = chunk_side;
        options.wrap = trial.wrap;
        tilth_map_id map;
        OK(tilth_map_create(world, trial.width, trial.height, &options, &map));
        for (size_t plane = 0; plane < PLANES; plane++)
            OK(tilth_map_write(world, map, names.planes[plane], NULL, start + plane * tiles,
                               tiles * sizeof(Cell)));
        for (int tick = 0; tick < TICKS; tick++) {
            OK(tilth_variable_set(world, 0, names.variable, wind_at(tick)));
            OK(tilth_variable_set(world, 0, names.count, (double)count_at(tick)));
            run_ticks(world, 1);
            compare(world, &trial, setup, tick);
        }
        tilth_world_destroy(world);
    }
}

static void run_trial(Trial trial) {
    run_trial_of(trial, NULL);
}

static Trial trial_of(int seed, uint32_t length, bool approximate) {
    static const int sizes[][2] = {{67, 9}, {1, 1}, {9, 8}, {64, 3}, {2, 66}, {131, 5}, {30, 23}};
    const int *size = sizes[seed % COUNT(sizes)];
    return (Trial){(uint64_t)seed, size[0], size[1], length, approximate, 1, 0};
}

/* Each side wraps in some trials in which it is long enough. */
static Trial far_trial(int seed, int width, int height, int reach) {
    const uint32_t wrap =
        (width > 2 * reach ? TILTH_WRAP_X : 0U) | (height > 2 * reach ? TILTH_WRAP_Y : 0U);
    return (Trial){(uint64_t)seed,           width, height, 20 + (uint32_t)seed % 40, false, reach,
                   wrap & (uint32_t)seed / 3};
}

START_TEST(short_rules_match_the_model) {
    run_trial(trial_of(_i, 4 + (uint32_t)_i % 60, false));
}
END_TEST

START_TEST(long_rules_match_the_model) {
    run_trial(trial_of(_i, 150 + (uint32_t)_i % 10 * 90, false));
}
END_TEST

/* Only a map of three chunks by three has a whole chunk that is away from every edge. */
START_TEST(inner_chunks_match_the_model) {
    run_trial((Trial){(uint64_t)_i, 130, 130, _i % 3 ? 30 : 200, false, 1 + _i % 2 * 2, 0});
}
END_TEST

/* Whole chunks side by side have faster ways to fill their windows. */
START_TEST(whole_chunks_match_the_model) {
    static const int shapes[][3] = {{128, 128, 1}, {128, 128, 5}, {64, 128, 12}, {192, 64, 2}};
    const int *shape = shapes[_i % COUNT(shapes)];
    Trial trial = far_trial(_i, shape[0], shape[1], shape[2]);
    trial.length = 8 + (uint32_t)_i % 23;
    run_trial(trial);
}
END_TEST

START_TEST(rules_that_reach_far_or_wrap_match_the_model) {
    static const int shapes[][3] = {{67, 9, 4},   {35, 33, 16}, {3, 3, 1},    {131, 7, 3},
                                    {5, 4, 16},   {9, 70, 2},   {24, 23, 11}, {66, 66, 1},
                                    {128, 11, 5}, {40, 5, 16},  {11, 130, 5}};
    const int *shape = shapes[_i % COUNT(shapes)];
    run_trial(far_trial(_i, shape[0], shape[1], shape[2]));
}
END_TEST

START_TEST(approximate_functions_have_the_same_bits_everywhere) {
    run_trial(trial_of(_i, 30 + (uint32_t)_i % 4 * 40, true));
}
END_TEST

/* Each count goes to a field of its own, where nothing can hide an error. */
static void build_counts(uint64_t seed) {
    const bool is_far = seed % 2;
    for (uint32_t field = 0; field < FIELDS; field++) {
        const uint32_t layer = field / 6 * random_below(&seed, LAYERS),
                       radius = field % 6 < 3 ? 1 : random_below(&seed, is_far ? 16 : 6);
        const uint32_t type = read_at(&rule, names.planes[FIELDS + layer], 0, 0);
        const tilth_id wanted = names.types[layer][random_below(&seed, type_counts[layer])];
        tilth_op count = {.code = TILTH_OP_SUM, .b = radius, .c = field % 3};
        count.a = push(&rule, (tilth_op){.code = TILTH_OP_IS, .a = type, .name = wanted});
        count.dx = field < 6 ? 0 : (int32_t)random_below(&seed, 3) - 1;
        count.dy = field < 6 ? 0 : (int32_t)random_below(&seed, 3) - 1;
        store(&rule, always(&rule), push(&rule, count), names.planes[field]);
    }
}

START_TEST(counts_of_one_type_match_the_model) {
    run_trial_of(far_trial(_i, 67, 14, _i % 2 ? 16 : 6), build_counts);
}
END_TEST

/* As in Life, nothing else looks at the neighbors, and the layer changes by the count. */
static void build_automaton(uint64_t seed) {
    const uint32_t type = read_at(&rule, names.planes[FIELDS], 0, 0);
    const tilth_id alive = names.types[0][seed % 3];
    const uint32_t test = push(&rule, (tilth_op){.code = TILTH_OP_IS, .a = type, .name = alive});
    const uint32_t count =
        push(&rule, (tilth_op){.code = TILTH_OP_SUM, .a = test, .b = 1, .c = TILTH_SHAPE_SQUARE});
    store(&rule, always(&rule), count, names.planes[FLOATS]);
    store(&rule, apply(&rule, TILTH_OP_EQUAL, count, number(&rule, (float)(seed % 4))),
          push(&rule, (tilth_op){.code = TILTH_OP_TYPE, .name = alive}), names.planes[FIELDS]);
}

START_TEST(automata_match_the_model) {
    run_trial_of(far_trial(_i, 128 + _i % 2 * 2, 66, 1), build_automaton);
}
END_TEST

/* In postfix: a to d are fields, digits are constants, and > is the maximum. */
static uint32_t build_formula(const char *text, uint32_t first_field) {
    static const float constants[] = {0, -0.0F, 1, -4, 0.3F, -0.7F, 0x1p127F, INFINITY};
    uint32_t stack[8] = {0}, depth = 0;
    for (; *text; text++) {
        const uint32_t code = *text == '+'   ? TILTH_OP_ADD
                              : *text == '-' ? TILTH_OP_SUBTRACT
                              : *text == '*' ? TILTH_OP_MULTIPLY
                              : *text == '>' ? TILTH_OP_MAX
                                             : 0;
        depth -= code ? 2 : 0;
        stack[depth] =
            code ? apply(&rule, code, stack[depth], stack[depth + 1])
            : *text >= 'a'
                ? read_at(&rule, names.planes[(first_field + (uint32_t)(*text - 'a')) % FLOATS], 0,
                          0)
                : number(&rule, constants[*text - '0']);
        depth++;
    }
    return stack[0];
}

/* Shapes that are joined or simplified, each beside some that only look alike. */
static const char *const formulas[] = {
    "ab+c3*+5*c+", "ab+c3*+5*d+", "ab*b*",   "ab*a*",     "5a-4*b+",      "a5-4*b+",
    "ab-5c-4*+",   "0ab-0>+",     "ab-0>",   "0ab->",     "ab-0>1+",      "ab-0>cd-0>+",
    "a4-0>",       "1a-0>",       "a0>b+",   "0a0>+b0>+", "a6*b6*-0>0+",  "0a6*b6*+>",
    "a6*b6*+4-0>", "a6*0*4-0>",   "a7*4-0>", "a6*b*4-0>", "0a6*0>+b6*+0>"};

static void build_formulas(uint64_t seed) {
    for (uint32_t field = 0; field < FLOATS; field += 2) {
        const uint32_t value = build_formula(formulas[(seed + field) % COUNT(formulas)], field);
        const uint32_t size = apply(&rule, TILTH_OP_ABS, value, 0);
        store(&rule, apply(&rule, TILTH_OP_LESS, size, number(&rule, 1e30F)), value,
              names.planes[field]);
    }
}

START_TEST(formulas_keep_their_zeros_and_nans) {
    run_trial_of((Trial){(uint64_t)_i, 64, 40, 0, false, 1, 0}, build_formulas);
}
END_TEST

void add_tests(TCase *tests) {
    /* For a longer search after a change to a back end. */
    const char *setting = getenv("TILTH_TEST_EFFORT");
    int effort = setting ? (int)strtol(setting, NULL, 10) : 1;
    tcase_add_loop_test(tests, short_rules_match_the_model, 0, 21 * effort);
    tcase_add_loop_test(tests, long_rules_match_the_model, 100000, 100000 + 7 * effort);
    tcase_add_loop_test(tests, inner_chunks_match_the_model, 200000, 200000 + effort);
    tcase_add_loop_test(tests, whole_chunks_match_the_model, 500000, 500000 + 8 * effort);
    tcase_add_loop_test(tests, rules_that_reach_far_or_wrap_match_the_model, 400000,
                        400000 + 22 * effort);
    tcase_add_loop_test(tests, counts_of_one_type_match_the_model, 600001, 600001 + 9 * effort);
    tcase_add_loop_test(tests, automata_match_the_model, 700000, 700000 + 12 * effort);
    tcase_add_loop_test(tests, formulas_keep_their_zeros_and_nans, 0, COUNT(formulas) * effort);
    tcase_add_loop_test(tests, approximate_functions_have_the_same_bits_everywhere, 300000,
                        300000 + 7 * effort);
}
