/* Makes random rules that are valid, never fault, and let most of their ops reach a store. */
#include "check_model.h"

#include <math.h>

/* What an op gives. A type of layer n is TYPE + n. */
enum { NOTHING, NUMBER, TRUTH, TYPE };

typedef struct Generator {
    Rule *rule;
    const Names *names;
    uint64_t state;
    int reach;
    bool approximate, restless, integral;
    uint32_t kinds[MAX_OPS];
    bool used[MAX_OPS];
} Generator;

static uint32_t below(Generator *generator, uint32_t limit) {
    return random_below(&generator->state, limit);
}

static uint32_t add(Generator *generator, uint32_t kind, tilth_op op) {
    uint32_t at = push(generator->rule, op);
    generator->kinds[at] = kind;
    return at;
}

static int32_t offset_within(Generator *generator, int reach) {
    return (int32_t)below(generator, 2 * (uint32_t)reach + 1) - reach;
}

/* Many lie at the ends of a size of lane. */
static tilth_op integer_constant(Generator *generator) {
    static const int32_t lows[] = {0,     1,      -1,     2,       3,         7,
                                   -5,    8,      100,    127,     -128,      255,
                                   32767, -32768, 104729, 1 << 24, INT32_MAX, INT32_MIN};
    static const int32_t highs[] = {1, -1, INT32_MAX, INT32_MIN};
    const uint32_t choice = below(generator, 16);
    return (tilth_op){.code = TILTH_OP_INTEGER,
                      .dx = lows[below(generator, choice % 2 ? 8 : COUNT(lows))],
                      .dy = choice ? 0 : highs[below(generator, COUNT(highs))]};
}

static tilth_op leaf(Generator *generator, uint32_t kind) {
    static const float numbers[] = {0,    -0.0F, 1,      -1,   2,     0.5F,     -4,       3,
                                    0.1F, 7.25F, 1e-40F, 3e9F, -3e9F, 0x1p127F, INFINITY, NAN};
    const Names *names = generator->names;
    tilth_op op = {.code = TILTH_OP_READ};
    if (below(generator, 2)) {
        const int reach = below(generator, 2) ? 1 : generator->reach;
        op.dx = offset_within(generator, reach);
        op.dy = offset_within(generator, reach);
    }
    const bool is_integer = generator->integral && below(generator, 8);
    uint32_t choice = below(generator, 12);
    if (kind == TRUTH) {
        op.code = choice < 4 ? TILTH_OP_TRUTH : TILTH_OP_EXISTS;
        op.value = (float)choice;
    } else if (kind >= TYPE && choice < 3) {
        op = (tilth_op){
            .code = TILTH_OP_TYPE,
            .name =
                choice ? names->types[kind - TYPE][below(generator, type_counts[kind - TYPE])] : 0};
    } else if (kind >= TYPE) {
        op.name = names->planes[FIELDS + kind - TYPE];
    } else if (choice < 4 && is_integer) {
        op = integer_constant(generator);
    } else if (choice < 4) {
        op = (tilth_op){.code = TILTH_OP_NUMBER,
                        .value = numbers[below(generator, choice ? 10 : COUNT(numbers))]};
    } else if (choice == 4) {
        op = (tilth_op){.code = TILTH_OP_READ, .name = is_integer ? names->count : names->variable};
    } else if (choice == 5 && generator->restless) {
        op = (tilth_op){.code = TILTH_OP_X + below(generator, 2)};
    } else {
        op.name = names->planes[is_integer ? FLOATS + below(generator, FIELDS - FLOATS)
                                           : below(generator, FIELDS)];
    }
    return op;
}

/* Prefers what nothing uses yet, which makes deep trees, to any earlier op, which makes sharing. */
static uint32_t pick(Generator *generator, uint32_t kind) {
    uint32_t choice = below(generator, 8), at = generator->rule->count;
    if (choice == 0)
        at = below(generator, at + 1);
    while (at > 0 && (generator->kinds[at - 1] != kind || (choice > 1 && generator->used[at - 1])))
        at--;
    at = at > 0 && choice < 6 ? at - 1 : add(generator, kind, leaf(generator, kind));
    generator->used[at] = true;
    return at;
}

static uint32_t is_within(Rule *rule, uint32_t value, float limit) {
    uint32_t size = apply(rule, TILTH_OP_ABS, value, 0);
    return apply(rule, TILTH_OP_LESS_EQUAL, size, number(rule, limit));
}

/* One NaN or huge term would hide all the others in a sum. */
static uint32_t tamed(Rule *rule, uint32_t value) {
    uint32_t within = is_within(rule, value, 1000);
    return push(
        rule,
        (tilth_op){.code = TILTH_OP_SELECT, .a = within, .b = value, .c = number(rule, 1.5F)});
}

static uint32_t select_of(Rule *rule, uint32_t test, uint32_t yes, uint32_t no) {
    return push(rule, (tilth_op){.code = TILTH_OP_SELECT, .a = test, .b = yes, .c = no});
}

static uint32_t integer(Rule *rule, int32_t value) {
    return push(rule, (tilth_op){.code = TILTH_OP_INTEGER, .dx = value});
}

/* A number that has bits. */
static uint32_t pick_whole(Generator *generator) {
    Rule *rule = generator->rule;
    const uint32_t whole = apply(rule, TILTH_OP_FLOOR, pick(generator, NUMBER), 0);
    const uint32_t within = is_within(rule, whole, 4e18F);
    return select_of(rule, within, whole, integer(rule, 5));
}

static void add_integer_operation(Generator *generator) {
    Rule *rule = generator->rule;
    tilth_op op = {.code = TILTH_OP_QUOTIENT + below(generator, TILTH_OP_AT - TILTH_OP_QUOTIENT)};
    const bool on_bits = op.code >= TILTH_OP_BIT_AND && op.code <= TILTH_OP_SHIFT;
    op.a = on_bits ? pick_whole(generator) : pick(generator, NUMBER);
    op.b = below(generator, 2) ? push(rule, integer_constant(generator))
           : on_bits           ? pick_whole(generator)
                               : pick(generator, NUMBER);
    if (op.code == TILTH_OP_SHIFT && below(generator, 2))
        op.b = integer(rule, offset_within(generator, 66));
    if (op.code <= TILTH_OP_REMAINDER) {
        const uint32_t is_zero = apply(rule, TILTH_OP_EQUAL, op.b, integer(rule, 0));
        op.b = select_of(rule, is_zero, integer(rule, 3), op.b);
    }
    op.c = always(rule);
    op.name =
        op.code == TILTH_OP_AS_STORED ? generator->names->planes[FLOATS - below(generator, 2)] : 0;
    add(generator, NUMBER, op);
}

static void add_sum(Generator *generator) {
    const Names *names = generator->names;
    const uint32_t choice = below(generator, 4), layer = below(generator, LAYERS);
    uint32_t term =
        read_at(generator->rule,
                names->planes[choice < 2 ? FIELDS + layer : below(generator, FIELDS)], 0, 0);
    if (choice < 2)
        term = push(
            generator->rule,
            (tilth_op){.code = choice ? TILTH_OP_IS : TILTH_OP_PROPERTY,
                       .a = term,
                       .name = choice ? names->group
                                      : names->properties[layer][below(generator, PROPERTIES)]});
    tilth_op op = {.code = below(generator, 4) ? TILTH_OP_SUM : TILTH_OP_AT, .a = term};
    if (op.code == TILTH_OP_SUM) {
        op.b = below(generator, 2) ? (uint32_t)generator->reach
                                   : below(generator, (uint32_t)generator->reach + 1);
        op.c = below(generator, 3);
    }
    op.dx = offset_within(generator, generator->reach - (int)op.b);
    op.dy = offset_within(generator, generator->reach - (int)op.b);
    add(generator, NUMBER, op);
}

static void add_operation(Generator *generator) {
    const Names *names = generator->names;
    tilth_op op = {.code = TILTH_OP_TICK + below(generator, TILTH_OP_STORE - TILTH_OP_TICK)};
    uint32_t layer = below(generator, LAYERS), any = below(generator, 3) + NUMBER;
    any += any == TYPE ? layer : 0;
    bool inexact =
        op.code == TILTH_OP_POWER || (op.code >= TILTH_OP_EXP && op.code <= TILTH_OP_ATAN);
    /* The commonest ops have the most fused forms. */
    if ((inexact && !generator->approximate) ||
        (op.code <= TILTH_OP_RANDOM && !generator->restless))
        op.code = below(generator, 4) ? TILTH_OP_ADD + below(generator, 3) : TILTH_OP_SELECT;
    uint32_t kind = op.code >= TILTH_OP_LESS || op.code == TILTH_OP_IS ? TRUTH : NUMBER;
    if (op.code <= TILTH_OP_RANDOM) {
        op.a = pick(generator, TRUTH);
        op.b = generator->approximate ? pick(generator, NUMBER)
                                      : number(generator->rule, (float)below(generator, DRAWS));
    } else if (op.code <= TILTH_OP_IS) {
        op.a = pick(generator, TYPE + layer);
        op.name = op.code == TILTH_OP_PROPERTY
                      ? names->properties[layer][below(generator, PROPERTIES)]
                  : below(generator, 2) ? names->group
                                        : names->types[layer][below(generator, type_counts[layer])];
    } else if (op.code == TILTH_OP_SELECT) {
        kind = any;
        op.a = pick(generator, TRUTH);
        op.b = pick(generator, kind);
        op.c = pick(generator, kind);
    } else {
        uint32_t operands = op.code == TILTH_OP_EQUAL  ? any
                            : op.code > TILTH_OP_EQUAL ? TRUTH
                                                       : NUMBER;
        op.a = pick(generator, operands);
        if (op.code != TILTH_OP_NOT && (op.code < TILTH_OP_NEGATE || op.code > TILTH_OP_COS))
            op.b = pick(generator, operands);
    }
    add(generator, kind, op);
}

static void add_store(Generator *generator, uint32_t plane) {
    Rule *rule = generator->rule;
    uint32_t when = below(generator, 2) ? always(rule) : pick(generator, TRUTH), value;
    if (plane >= FIELDS) {
        value = pick(generator, TYPE + plane - FIELDS);
    } else if (below(generator, 3) == 0) {
        value = read_at(rule, generator->names->planes[below(generator, FIELDS)], 0, 0);
    } else {
        value = pick(generator, NUMBER);
        when = apply(rule, TILTH_OP_AND, when, is_within(rule, value, 1e30F));
    }
    store(rule, when, value, generator->names->planes[plane]);
}

/* A large integer's low digits would be lost in a float. */
static uint32_t low_digits(Rule *rule, uint32_t value) {
    const uint32_t divisor = integer(rule, 997);
    return push(
        rule, (tilth_op){.code = TILTH_OP_REMAINDER, .a = value, .b = divisor, .c = always(rule)});
}

static void store_what_is_unused(Generator *generator, uint32_t plane) {
    Rule *rule = generator->rule;
    uint32_t count = rule->count, total = number(rule, 0);
    for (uint32_t i = 0; i < count; i++) {
        if (generator->used[i] || generator->kinds[i] == NOTHING || generator->kinds[i] >= TYPE)
            continue;
        uint32_t term =
            generator->kinds[i] == NUMBER
                ? tamed(rule, generator->integral ? low_digits(rule, i) : i)
                : push(rule,
                       (tilth_op){
                           .code = TILTH_OP_SELECT, .a = i, .b = number(rule, 0.375F), .c = count});
        total = apply(rule, TILTH_OP_SUBTRACT, term, total);
    }
    store(rule, always(rule), total, generator->names->planes[plane]);
}

void generate_rule(Rule *rule, const Names *names, uint64_t seed, uint32_t length, int reach,
                   bool approximate) {
    Generator generator = {
        .rule = rule, .names = names, .state = seed, .reach = reach, .approximate = approximate};
    generator.restless = below(&generator, 2);
    generator.integral = below(&generator, 2);
    rule->count = 0;
    uint32_t first = below(&generator, FLOATS), stores = below(&generator, PLANES);
    for (uint32_t i = 0; i <= stores; i++) {
        while (rule->count < length * (i + 1) / (stores + 1))
            (below(&generator, 10 + 2 * (uint32_t)reach) == 0  ? add_sum
             : generator.integral && below(&generator, 5) == 0 ? add_integer_operation
                                                               : add_operation)(&generator);
        if (i < stores) /* 5 is prime to PLANES, so no plane comes twice. */
            add_store(&generator, (first + 5 * (i + 1)) % PLANES);
        if (i < MODEL_EVENTS && below(&generator, 2))
            push(rule, (tilth_op){.code = TILTH_OP_EMIT,
                                  .a = pick(&generator, TRUTH),
                                  .name = names->events[i]});
    }
    store_what_is_unused(&generator, first);
}
