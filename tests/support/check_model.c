#include "check_model.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const uint32_t type_counts[LAYERS] = {3, 12, 30, MOST_TYPES};

static float value_of_type(tilth_id type, int property) {
    const uint32_t mix = type + 7 * (uint32_t)property;
    if (property == PROPERTIES - 1)
        return type == 0 ? 2 : (float)(mix % 11 ? (int)(mix % 9) - 3 : 70000);
    if (type == 0 || mix % 5 == 0)
        return 0.75F;
    return mix % 7 == 0 ? -0.0F : (float)(type * mix % 23) / 3 - 2;
}

static bool is_in_group(tilth_id type) {
    return type % 3 == 1;
}

static void define_layer(tilth_world *world, Names *names, int index) {
    char name[48];
    tilth_id layer = TILTH_LAYER_TYPE;
    (void)snprintf(name, sizeof name, "layer %d", index);
    if (index > 0)
        OK(tilth_define_layer(world, name, 0, &layer));
    names->planes[FIELDS + index] = layer;
    tilth_id *properties = names->properties[index];
    for (int i = 0; i < PROPERTIES; i++) {
        (void)snprintf(name, sizeof name, "property %d %d", index, i);
        OK(tilth_define_property(world, name, layer, value_of_type(0, i), &properties[i]));
    }
    OK(tilth_define_integer(world, properties[PROPERTIES - 1]));
    for (uint32_t i = 0; i < type_counts[index]; i++) {
        (void)snprintf(name, sizeof name, "type %d %u", index, i);
        tilth_id type = names->types[index][i] = add_type(world, name, layer);
        if (is_in_group(type))
            OK(tilth_define_type_group(world, type, names->group));
        for (int k = 0; k < PROPERTIES; k++)
            if (value_of_type(type, k) != value_of_type(0, k))
                OK(tilth_define_type_value(world, type, properties[k], value_of_type(type, k)));
    }
}

void define_names(tilth_world *world, Names *names) {
    names->group = id_of(world, "group");
    for (int i = 0; i < FIELDS; i++)
        names->planes[i] = add_field(world, (char[]){(char)('a' + i), 0}, i >= FLOATS, 0);
    for (int i = 0; i < LAYERS; i++)
        define_layer(world, names, i);
    names->events[0] = add_event(world, "spark");
    names->events[1] = add_event(world, "sprout");
    OK(tilth_define_variable(world, "wind", 0, 0, &names->variable));
    OK(tilth_define_variable(world, "count", 0, 0, &names->count));
    OK(tilth_define_integer(world, names->count));
    OK(tilth_define_listener(world, TILTH_EVENT_CHANGED, NULL, NULL, NULL));
}

/* PLANES for a name that is no plane. */
static int plane_of(const Model *model, tilth_id name) {
    int plane = 0;
    while (plane < PLANES && model->names->planes[plane] != name)
        plane++;
    return plane;
}

/* A number as Lua has it, but with floats of 32 bits. A truth or a type's id is an integer. */
typedef struct Value {
    bool is_float;
    bool may_be_integer; /* as the header's rules have it, whatever this tile has */
    int64_t integer;
    float number;
} Value;

static Value of_integer(int64_t integer) {
    return (Value){false, true, integer, (float)integer};
}

static Value of_float(float number) {
    return (Value){true, false, 0, number};
}

/* What stays of an integer that is too large, infinite or NaN. */
static Value of_overflow(float number) {
    return (Value){true, true, 0, number};
}

/* Brings a tile back onto a map that wraps, and tells whether it is on the map. */
static bool find_tile(const Model *model, int *x, int *y) {
    *x = model->wrap & TILTH_WRAP_X ? (*x + model->width) % model->width : *x;
    *y = model->wrap & TILTH_WRAP_Y ? (*y + model->height) % model->height : *y;
    return *x >= 0 && *y >= 0 && *x < model->width && *y < model->height;
}

static int index_of(const Model *model, int plane, int x, int y) {
    return (plane * model->height + y) * model->width + x;
}

static Value read_name(const Model *model, const tilth_op *op, int x, int y) {
    int plane = plane_of(model, op->name), at_x = x + op->dx, at_y = y + op->dy;
    if (plane == PLANES)
        return op->name == model->names->count ? of_integer(model->count)
                                               : of_float(model->variable);
    bool inside = find_tile(model, &at_x, &at_y);
    if (!inside && plane >= FIELDS)
        return of_integer(0);
    Cell cell =
        model->cells[inside ? index_of(model, plane, at_x, at_y) : index_of(model, plane, x, y)];
    return plane < FLOATS ? of_float(cell.number) : of_integer(cell.integer);
}

static Value property_of(const Model *model, tilth_id name, Value type) {
    const tilth_id *all = &model->names->properties[0][0];
    int at = 0;
    while (all[at] != name)
        at++;
    const float value = value_of_type((tilth_id)type.integer, at % PROPERTIES);
    return at % PROPERTIES == PROPERTIES - 1 ? of_integer((int64_t)value) : of_float(value);
}

static float on_floats(uint32_t code, float a, float b) {
    switch (code) {
    case TILTH_OP_ADD:
        return a + b;
    case TILTH_OP_SUBTRACT:
        return a - b;
    case TILTH_OP_MULTIPLY:
        return a * b;
    case TILTH_OP_DIVIDE:
        return a / b;
    case TILTH_OP_QUOTIENT:
        return floorf(a / b);
    case TILTH_OP_MODULO:
    case TILTH_OP_REMAINDER:
        return a - floorf(a / b) * b;
    default:
        return sqrtf(a);
    }
}

static int64_t on_integers(uint32_t code, int64_t a, int64_t b) {
    const uint64_t first = (uint64_t)a, second = (uint64_t)b;
    switch (code) {
    case TILTH_OP_ADD:
        return (int64_t)(first + second);
    case TILTH_OP_SUBTRACT:
        return (int64_t)(first - second);
    case TILTH_OP_MULTIPLY:
        return (int64_t)(first * second);
    case TILTH_OP_QUOTIENT:
        return b == -1 ? (int64_t)(0 - first) : a / b - (a % b != 0 && (a < 0) != (b < 0));
    case TILTH_OP_REMAINDER:
        return b == -1 ? 0 : a % b + (a % b != 0 && (a < 0) != (b < 0) ? b : 0);
    case TILTH_OP_BIT_AND:
        return a & b;
    case TILTH_OP_BIT_OR:
        return a | b;
    case TILTH_OP_BIT_XOR:
        return a ^ b;
    default:
        return b <= -64 || b >= 64 ? 0 : (int64_t)(b < 0 ? first >> -b : first << b);
    }
}

static Value calculate(uint32_t code, Value a, Value b) {
    if (code >= TILTH_OP_BIT_AND)
        return of_integer(on_integers(code, a.is_float ? (int64_t)a.number : a.integer,
                                      b.is_float ? (int64_t)b.number : b.integer));
    if (code == TILTH_OP_DIVIDE || code == TILTH_OP_MODULO || code == TILTH_OP_SQRT ||
        !a.may_be_integer || !b.may_be_integer)
        return of_float(on_floats(code, a.number, b.number));
    return a.is_float || b.is_float ? of_overflow(on_floats(code, a.number, b.number))
                                    : of_integer(on_integers(code, a.integer, b.integer));
}

/* Below 0, 0 or above; or NaN. */
static double compare(Value a, Value b) {
    if (!a.is_float && !b.is_float)
        return (a.integer > b.integer) - (a.integer < b.integer);
    if (a.is_float && !b.is_float)
        return -compare(b, a);
    if (a.is_float || a.number != b.number || fabsf(b.number) >= 0x1p63F || b.may_be_integer)
        return a.number == b.number ? 0 : (double)a.number - b.number;
    return compare(a, of_integer((int64_t)b.number));
}

static Value choose(bool takes_first, Value first, Value second) {
    const Value chosen = takes_first ? first : second;
    return first.may_be_integer && second.may_be_integer ? chosen : of_float(chosen.number);
}

static Value extreme(bool is_max, Value a, Value b) {
    if (!a.may_be_integer || !b.may_be_integer)
        a = of_float(a.number), b = of_float(b.number);
    return choose((is_max ? compare(a, b) : compare(b, a)) < 0, b, a);
}

static Value floor_of(Value a) {
    if (a.may_be_integer)
        return a;
    return fabsf(a.number) < 0x1p63F ? of_integer((int64_t)floorf(a.number))
                                     : of_overflow(a.number);
}

static Value negated(Value a) {
    return a.may_be_integer ? calculate(TILTH_OP_SUBTRACT, of_integer(0), a) : of_float(-a.number);
}

static Value as_stored(int plane, Value a) {
    if (plane < FLOATS || plane >= FIELDS)
        return plane < FLOATS ? of_float(a.number) : a;
    if (!isfinite(a.number))
        return of_overflow(a.number);
    return of_integer(
        (int64_t)fmax(INT32_MIN, fmin(INT32_MAX, a.is_float ? a.number : (double)a.integer)));
}

static Value evaluate(const Model *model, const Rule *rule, const tilth_op *op, const Value *values,
                      int x, int y);

/* The generator makes a term of one or two ops. */
static Value term_at(const Model *model, const Rule *rule, uint32_t term, int x, int y) {
    static Value values[MAX_OPS];
    const tilth_op *op = &rule->ops[term];
    const bool inside = find_tile(model, &x, &y);
    if (op->code != TILTH_OP_READ)
        values[op->a] = read_name(model, &rule->ops[op->a], inside ? x : 0, inside ? y : 0);
    const Value value = evaluate(model, rule, op, values, inside ? x : 0, inside ? y : 0);
    return inside ? value : value.is_float ? of_float(0) : of_integer(0);
}

static Value sum_around(const Model *model, const Rule *rule, const tilth_op *op, int x, int y) {
    const int radius = (int)op->b;
    const Value zero = term_at(model, rule, op->a, x, y).is_float ? of_float(0) : of_integer(0);
    Value total = zero;
    for (int dy = -radius; dy <= radius; dy++) {
        Value row = zero;
        for (int dx = -radius; dx <= radius; dx++)
            if ((dx || dy) && (op->c != TILTH_SHAPE_DIAMOND || abs(dx) + abs(dy) <= radius) &&
                (op->c != TILTH_SHAPE_DISC || dx * dx + dy * dy <= radius * radius))
                row = calculate(TILTH_OP_ADD, row,
                                term_at(model, rule, op->a, x + op->dx + dx, y + op->dy + dy));
        total = calculate(TILTH_OP_ADD, total, row);
    }
    return total;
}

static Value evaluate_leaf(const Model *model, const tilth_op *op, int x, int y) {
    switch (op->code) {
    case TILTH_OP_NUMBER:
        return of_float(op->value);
    case TILTH_OP_INTEGER:
        return of_integer((int64_t)((uint64_t)(int64_t)op->dx + (uint64_t)op->dy * 0x100000000));
    case TILTH_OP_TRUTH:
        return of_integer(op->value != 0);
    case TILTH_OP_TYPE:
        return of_integer(op->name);
    case TILTH_OP_READ:
        return read_name(model, op, x, y);
    case TILTH_OP_EXISTS:
        return of_integer(find_tile(model, &(int){x + op->dx}, &(int){y + op->dy}));
    default:
        return of_integer(op->code == TILTH_OP_X ? x : y);
    }
}

static Value evaluate(const Model *model, const Rule *rule, const tilth_op *op, const Value *values,
                      int x, int y) {
    const Value a = values[op->a], b = values[op->b];
    switch (op->code) {
    case TILTH_OP_TICK:
        return of_integer(a.integer ? model->tick : 0);
    case TILTH_OP_RANDOM:
        return of_float(a.integer ? model->draws[index_of(model, (int)b.number, x, y)] : 0);
    case TILTH_OP_PROPERTY:
        return property_of(model, op->name, a);
    case TILTH_OP_IS:
        return of_integer(op->name == model->names->group ? is_in_group((tilth_id)a.integer)
                                                          : a.integer == op->name);
    case TILTH_OP_MIN:
    case TILTH_OP_MAX:
        return extreme(op->code == TILTH_OP_MAX, a, b);
    case TILTH_OP_NEGATE:
        return negated(a);
    case TILTH_OP_ABS:
        return a.may_be_integer ? extreme(true, a, negated(a)) : of_float(fabsf(a.number));
    case TILTH_OP_FLOOR:
        return floor_of(a);
    case TILTH_OP_LESS:
        return of_integer(compare(a, b) < 0);
    case TILTH_OP_LESS_EQUAL:
        return of_integer(compare(a, b) <= 0);
    case TILTH_OP_EQUAL:
        return of_integer(compare(a, b) == 0);
    case TILTH_OP_AND:
    case TILTH_OP_OR:
        return of_integer(op->code == TILTH_OP_AND ? a.integer && b.integer
                                                   : a.integer || b.integer);
    case TILTH_OP_NOT:
        return of_integer(!a.integer);
    case TILTH_OP_SELECT:
        return choose(a.integer, b, values[op->c]);
    case TILTH_OP_AS_STORED:
        return as_stored(plane_of(model, op->name), a);
    case TILTH_OP_AT:
        return term_at(model, rule, op->a, x + op->dx, y + op->dy);
    case TILTH_OP_SUM:
        return sum_around(model, rule, op, x, y);
    default:
        return op->code <= TILTH_OP_Y || op->code == TILTH_OP_INTEGER
                   ? evaluate_leaf(model, op, x, y)
                   : calculate(op->code, a, b);
    }
}

static void run_tile(Model *model, const Rule *rule, Cell *next, int x, int y) {
    static Value values[MAX_OPS];
    tilth_event changes[LAYERS];
    int change_count = 0;
    for (uint32_t i = 0; i < rule->count; i++) {
        const tilth_op *op = &rule->ops[i];
        if (op->code != TILTH_OP_STORE && op->code != TILTH_OP_EMIT)
            values[i] = evaluate(model, rule, op, values, x, y);
        else if (op->code == TILTH_OP_EMIT && values[op->a].integer)
            model->events[model->event_count++] = (tilth_event){.name = op->name, .x = x, .y = y};
        if (op->code != TILTH_OP_STORE || !values[op->a].integer)
            continue;
        int plane = plane_of(model, op->name);
        const Value stored = as_stored(plane, values[op->b]);
        Cell value =
            plane < FLOATS ? (Cell){stored.number} : (Cell){.integer = (int32_t)stored.integer};
        Cell *target = &next[index_of(model, plane, x, y)];
        if (plane >= FIELDS && target->bits != value.bits)
            changes[change_count++] = (tilth_event){.name = TILTH_EVENT_CHANGED,
                                                    .x = x,
                                                    .y = y,
                                                    .layer = op->name,
                                                    .from = target->bits,
                                                    .to = value.bits};
        *target = value;
    }
    for (int i = 0; i < change_count; i++)
        model->events[model->event_count++] = changes[i];
}

void model_run(Model *model, const Rule *rule) {
    size_t size = (size_t)index_of(model, PLANES, 0, 0) * sizeof(Cell);
    Cell *next = malloc(size);
    ck_assert_ptr_nonnull(next);
    memcpy(next, model->cells, size);
    model->event_count = 0;
    for (int y = 0; y < model->height; y++)
        for (int x = 0; x < model->width; x++)
            run_tile(model, rule, next, x, y);
    memcpy(model->cells, next, size);
    free(next);
}
