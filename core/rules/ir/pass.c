/* Turns public ops, and the diffusion formula, into graphs. */
#include "rules/ir/pass.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "rules/ir/functions.h"
#include "rules/ir/lower.h"
#include "rules/ir/noise.h"
#include "rules/ir/requests.h"
#include "schema/check.h"
#include "schema/types.h"

#include <float.h>
#include <string.h>

typedef struct Builder {
    const tl_schema *schema;
    tl_pass *pass;
    tl_graph *graph;
    int variant;
    tl_value *amounts; /* by request: what its cells will hold, as far as the ops have come */
} Builder;

/* What an op gave. */
typedef struct Result {
    tl_value value;
    bool is_number;
    uint32_t plane; /* of a type */
} Result;

static uint32_t use_of(Builder *builder, uint32_t plane, bool around, bool written) {
    tl_pass *pass = builder->pass;
    uint32_t at = 0;
    while (at < pass->uses.count && pass->uses.items[at].plane != plane)
        at++;
    if (at == pass->uses.count &&
        !TL_PUSH(builder->schema->context, pass->uses, (tl_use){.plane = plane})) {
        builder->graph->failed = true;
        return 0;
    }
    pass->uses.items[at].around |= around;
    pass->uses.items[at].written |= written;
    return at;
}

static tl_value read_input(Builder *builder, tl_input input) {
    tl_pass *pass = builder->pass;
    uint32_t at = 0;
    while (at < pass->inputs.count &&
           (pass->inputs.items[at].kind != input.kind || pass->inputs.items[at].slot != input.slot))
        at++;
    if (at == pass->inputs.count)
        builder->graph->failed |= !TL_PUSH(builder->schema->context, pass->inputs, input);
    return tl_leaf(builder->graph, TL_INPUT, at, 0, 0);
}

static tl_value exists(Builder *builder, int dx, int dy) {
    if (!(builder->variant & TL_AT_MAP_EDGE) || (!dx && !dy))
        return tl_bits(builder->graph, TL_TRUE);
    return tl_leaf(builder->graph, TL_EXISTS, 0, dx, dy);
}

static tl_value in_chunk(Builder *builder, tl_value when) {
    if (!(builder->variant & TL_NARROW))
        return when;
    return tl_binary(builder->graph, TL_AND, when, tl_leaf(builder->graph, TL_IN_CHUNK, 0, 0, 0));
}

static tl_value read_cell(Builder *builder, uint32_t plane, int dx, int dy) {
    tl_value cell =
        tl_leaf(builder->graph, TL_CELL, use_of(builder, plane, dx || dy, false), dx, dy);
    return builder->schema->planes.items[plane].format == TL_INTEGERS
               ? tl_unary(builder->graph, TL_TO_FLOAT, cell)
               : cell;
}

static tl_value read_plane(Builder *builder, uint32_t plane, int dx, int dy) {
    tl_value cell = read_cell(builder, plane, dx, dy);
    if (!dx || !dy || builder->schema->planes.items[plane].format == TL_TYPES)
        return cell;
    /* A cell off the map borders three tiles, and can hold the own value of only the nearest. */
    return tl_select(builder->graph, exists(builder, dx, dy), cell,
                     read_cell(builder, plane, 0, 0));
}

/* Looks up a type's property or, without one, whether it is `name`. */
static tl_value ask_type(Builder *builder, Result type, const tl_definition *property,
                         tilth_id name) {
    enum { LONG_TABLE = 256 };
    const tl_plane_kind *layer = &builder->schema->planes.items[type.plane];
    const tl_definition *named = tl_schema_find(builder->schema, TL_TYPE, name);
    /* Short tables fold into each other, but a long one for each rule would cost types x rules. */
    if (named && layer->types.count > LONG_TABLE && named->slot < layer->types.count &&
        layer->types.items[named->slot] == name && !tl_index_get(&builder->schema->groups, name))
        return tl_binary(builder->graph, TL_SAME_BITS, type.value,
                         tl_bits(builder->graph, named->slot));
    /* The extra entry is for dormant types, which come later. */
    tl_cell *entries = tl_lookup_room(builder->graph, layer->types.count + 1);
    for (uint32_t i = 0; entries && i <= layer->types.count; i++) {
        tilth_id id = i < layer->types.count ? layer->types.items[i] : 0;
        if (property)
            entries[i].number = tl_type_value(builder->schema, id, property);
        else
            entries[i] = tl_truth(tl_type_is(builder->schema, id, name));
    }
    return tl_lookup(builder->graph, type.value, entries, layer->types.count + 1);
}

static void add_effect(Builder *builder, tl_effect effect) {
    effect.when = in_chunk(builder, effect.when);
    if (effect.when)
        builder->graph->failed |=
            !TL_PUSH(builder->schema->context, builder->graph->effects, effect);
}

static void add_store(Builder *builder, uint32_t plane, tl_value when, tl_value value,
                      tilth_id source) {
    tl_graph *graph = builder->graph;
    const tl_plane_kind *kind = &builder->schema->planes.items[plane];
    if (kind->format == TL_INTEGERS) {
        tl_value finite =
            tl_is_always_finite(graph, value)
                ? tl_bits(graph, TL_TRUE)
                : tl_binary(graph, TL_LESS_EQUAL, tl_abs(graph, value), tl_number(graph, FLT_MAX));
        tl_value fails = tl_binary(graph, TL_AND, when, tl_not(graph, finite));
        add_effect(builder, (tl_effect){.kind = TL_FAIL_TO_STORE,
                                        .when = fails,
                                        .name = kind->name,
                                        .source = source});
        when = tl_binary(graph, TL_AND, when, finite);
        value = tl_unary(graph, TL_TO_INTEGER, value);
    }
    add_effect(builder, (tl_effect){TL_STORE, when, value, use_of(builder, plane, false, true),
                                    kind->limit, kind->name, source});
}

static tl_value read_input_where(Builder *builder, tl_input input, tl_flag flag, tl_value when) {
    tl_value reached = tl_flag_where(builder->graph, flag, in_chunk(builder, when));
    return tl_binary(builder->graph, TL_AND, reached, read_input(builder, input));
}

static tl_value read_variable(Builder *builder, tilth_id name, tl_value when) {
    const tl_definition *of_world = tl_schema_find(builder->schema, TL_WORLD_VARIABLE, name);
    tl_input input =
        of_world
            ? (tl_input){TL_OF_WORLD, of_world->slot}
            : (tl_input){TL_OF_MAP, tl_schema_find(builder->schema, TL_MAP_VARIABLE, name)->slot};
    return read_input_where(builder, input, TL_READS_VARIABLES, when);
}

static Result expand_read(Builder *builder, const tilth_op *op) {
    const tl_definition *found = tl_schema_find_plane(builder->schema, op->name);
    if (found)
        return (Result){read_plane(builder, found->slot, op->dx, op->dy), found->kind == TL_FIELD,
                        found->kind == TL_LAYER ? found->slot : 0};
    return (Result){read_variable(builder, op->name, tl_bits(builder->graph, TL_TRUE)), true, 0};
}

static Result expand_type(Builder *builder, tilth_id name) {
    const tl_definition *type = tl_schema_find(builder->schema, TL_TYPE, name);
    if (!type)
        return (Result){0};
    return (Result){tl_bits(builder->graph, type->slot), false,
                    tl_schema_find(builder->schema, TL_LAYER, type->type.layer)->slot};
}

static tl_value expand_number(Builder *builder, const tilth_op *op, tl_value a, tl_value b) {
    tl_graph *graph = builder->graph;
    switch (op->code) {
    case TILTH_OP_X:
        return tl_leaf(graph, TL_X, 0, 0, 0);
    case TILTH_OP_Y:
        return tl_leaf(graph, TL_Y, 0, 0, 0);
    case TILTH_OP_WIDTH:
        return read_input(builder, (tl_input){TL_MAP_WIDTH, 0});
    case TILTH_OP_HEIGHT:
        return read_input(builder, (tl_input){TL_MAP_HEIGHT, 0});
    case TILTH_OP_TICK:
        return read_input_where(builder, (tl_input){TL_TICK, 0}, TL_STAYS_AWAKE, a);
    case TILTH_OP_VARIABLE:
        return read_variable(builder, op->name, a);
    case TILTH_OP_RANDOM: /* -0 and 0 are the same draw, and every NaN is another. */
        b = tl_select(graph, tl_binary(graph, TL_EQUAL, b, b), tl_abs(graph, b),
                      tl_number(graph, -1));
        return tl_binary(graph, TL_RANDOM, in_chunk(builder, a), b);
    case TILTH_OP_ADD:
        return tl_binary(graph, TL_ADD, a, b);
    case TILTH_OP_SUBTRACT:
        return tl_binary(graph, TL_SUBTRACT, a, b);
    case TILTH_OP_MULTIPLY:
        return tl_binary(graph, TL_MULTIPLY, a, b);
    case TILTH_OP_DIVIDE:
        return tl_binary(graph, TL_DIVIDE, a, b);
    case TILTH_OP_MODULO:
        return tl_modulo(graph, a, b);
    case TILTH_OP_POWER:
        return tl_power(graph, a, b);
    case TILTH_OP_MIN:
        return tl_binary(graph, TL_LESSER, a, b);
    case TILTH_OP_MAX:
        return tl_binary(graph, TL_GREATER, a, b);
    case TILTH_OP_NEGATE:
        return tl_negate(graph, a);
    case TILTH_OP_ABS:
        return tl_abs(graph, a);
    case TILTH_OP_FLOOR:
        return tl_unary(graph, TL_FLOOR, a);
    case TILTH_OP_SQRT:
        return tl_unary(graph, TL_SQRT, a);
    case TILTH_OP_EXP:
        return tl_exp(graph, a);
    case TILTH_OP_LOG:
        return tl_log(graph, a);
    case TILTH_OP_SIN:
        return tl_sin(graph, a);
    case TILTH_OP_COS:
        return tl_cos(graph, a);
    case TILTH_OP_ATAN:
        return tl_atan(graph, a, b);
    default:
        return tl_number(graph, op->value);
    }
}

/* Adds a gift to those in its direction, or lets a swap replace the earlier ones. */
static void expand_move(Builder *builder, const tilth_op *op, tl_value when, tl_value amount) {
    tl_graph *graph = builder->graph;
    const tl_pass *pass = builder->pass;
    if (!op->dx && !op->dy)
        return;
    const tl_request *request = tl_request_of(builder->schema, pass, op);
    tl_value *all = &builder->amounts[request - pass->requests.items];
    when = tl_binary(graph, TL_AND, when, exists(builder, op->dx, op->dy));
    if (tl_is_swap(request)) {
        *all = tl_select(graph, when, tl_bits(graph, 1 + tl_swap_position(pass, op)), *all);
        return;
    }
    amount = tl_binary(graph, TL_AND, when, amount);
    *all = *all ? tl_binary(graph, TL_ADD, *all, amount) : amount;
    if (builder->schema->planes.items[request->plane].format != TL_INTEGERS)
        return;
    tl_value is_whole = tl_binary(graph, TL_EQUAL, tl_unary(graph, TL_FLOOR, amount), amount);
    tl_value fits = tl_binary(graph, TL_LESS, tl_abs(graph, *all), tl_number(graph, 0x1p31F));
    add_effect(builder, (tl_effect){TL_FAIL_TO_GIVE, tl_not(graph, is_whole), .name = op->name,
                                    .source = op->source});
    add_effect(builder, (tl_effect){TL_FAIL_TO_SETTLE, tl_not(graph, fits), .name = op->name,
                                    .source = op->source});
}

/* This must follow all else that uses a plane. */
static void store_requests(Builder *builder) {
    tl_graph *graph = builder->graph;
    const tl_pass *pass = builder->pass;
    for (uint32_t i = 0; i < pass->requests.count; i++) {
        const tl_request *request = &pass->requests.items[i];
        const tl_plane_kind *kind = &builder->schema->planes.items[request->plane];
        tl_value value = builder->amounts[i];
        if (kind->format == TL_INTEGERS)
            value = tl_unary(graph, TL_TO_INTEGER, value);
        else if (kind->format == TL_FLOATS) /* -0 is no gift either */
            value = tl_select(graph, tl_binary(graph, TL_EQUAL, value, 0), 0, value);
        add_effect(builder,
                   (tl_effect){TL_STORE, tl_bits(graph, TL_TRUE), value, pass->uses.count + i,
                               kind->limit, kind->name, request->overflow.source});
    }
}

static Result expand_op(Builder *builder, const tilth_op *op, Result a, Result b, Result c) {
    tl_graph *graph = builder->graph;
    switch (op->code) {
    case TILTH_OP_TRUTH:
        return (Result){.value = tl_bits(graph, tl_truth(op->value != 0).bits)};
    case TILTH_OP_TYPE:
        return expand_type(builder, op->name);
    case TILTH_OP_READ:
        return expand_read(builder, op);
    case TILTH_OP_EXISTS:
        return (Result){.value = exists(builder, op->dx, op->dy)};
    case TILTH_OP_PROPERTY:
        return (Result){
            ask_type(builder, a, tl_schema_find(builder->schema, TL_PROPERTY, op->name), 0), true,
            0};
    case TILTH_OP_IS:
        return (Result){.value = ask_type(builder, a, NULL, op->name)};
    case TILTH_OP_NOISE:
        return (Result){tl_noise(graph, read_input(builder, (tl_input){TL_NOISE_KEY, 0}), a.value,
                                 b.value, c.value),
                        true, 0};
    case TILTH_OP_LESS:
        return (Result){.value = tl_binary(graph, TL_LESS, a.value, b.value)};
    case TILTH_OP_LESS_EQUAL:
        return (Result){.value = tl_binary(graph, TL_LESS_EQUAL, a.value, b.value)};
    case TILTH_OP_EQUAL:
        return (Result){
            .value = tl_binary(graph, a.is_number ? TL_EQUAL : TL_SAME_BITS, a.value, b.value)};
    case TILTH_OP_AND:
        return (Result){.value = tl_binary(graph, TL_AND, a.value, b.value)};
    case TILTH_OP_OR:
        return (Result){.value = tl_binary(graph, TL_OR, a.value, b.value)};
    case TILTH_OP_NOT:
        return (Result){.value = tl_not(graph, a.value)};
    case TILTH_OP_SELECT:
        return (Result){tl_select(graph, a.value, b.value, c.value), b.is_number,
                        TL_MAX(b.plane, c.plane)};
    case TILTH_OP_STORE:
        add_store(builder, tl_schema_find_plane(builder->schema, op->name)->slot, a.value, b.value,
                  op->source);
        return (Result){0};
    case TILTH_OP_GIVE:
    case TILTH_OP_SWAP:
        expand_move(builder, op, a.value, b.value);
        return (Result){0};
    case TILTH_OP_EMIT:
    case TILTH_OP_FAIL:
        add_effect(builder,
                   (tl_effect){.kind = op->code == TILTH_OP_EMIT ? TL_EMIT : TL_FAIL_WITH_TEXT,
                               .when = a.value,
                               .name = op->name,
                               .source = op->source});
        return (Result){0};
    default:
        return (Result){expand_number(builder, op, a.value, b.value), true, 0};
    }
}

static void expand_rule(Builder *builder, const tl_definition *rule) {
    uint32_t count = rule->rule.count;
    /* The last result stands in for operands that an op does not have. */
    Result *results = tl_allocate(builder->schema->context, (size_t)count + 1, sizeof *results);
    builder->amounts = tl_allocate(builder->schema->context, builder->pass->requests.count + 1,
                                   sizeof *builder->amounts);
    bool has_room = results && builder->amounts;
    builder->graph->failed |= !has_room;
    for (uint32_t i = 0; has_room && i < count; i++) {
        const tilth_op *op = &rule->rule.ops[i];
        results[i] = expand_op(builder, op, results[TL_MIN(op->a, count)],
                               results[TL_MIN(op->b, count)], results[TL_MIN(op->c, count)]);
    }
    if (has_room)
        store_requests(builder);
    tl_free(builder->schema->context, builder->amounts);
    tl_free(builder->schema->context, results);
}

/* What flows into the tile along one axis. Off the map the neighbor is the tile, so nothing does.
 */
static tl_value flow_along(Builder *builder, const tl_definition *field, int dx, int dy) {
    tl_graph *graph = builder->graph;
    const tl_definition *property =
        tl_schema_find(builder->schema, TL_PROPERTY, field->field.conductivity);
    tl_value own = read_plane(builder, field->slot, 0, 0);
    tl_value sides[2] = {read_plane(builder, field->slot, -dx, -dy),
                         read_plane(builder, field->slot, dx, dy)};
    if (!property) {
        tl_value twice = tl_binary(graph, TL_ADD, own, own);
        return tl_binary(graph, TL_ADD, tl_binary(graph, TL_SUBTRACT, sides[0], twice), sides[1]);
    }
    uint32_t layer = tl_property_plane(builder->schema, property);
    tl_value here =
        ask_type(builder, (Result){read_plane(builder, layer, 0, 0), false, layer}, property, 0);
    for (int i = 0, way = -1; i < 2; i++, way += 2) {
        tl_value there = ask_type(
            builder, (Result){read_plane(builder, layer, way * dx, way * dy), false, layer},
            property, 0);
        sides[i] = tl_binary(graph, TL_MULTIPLY, tl_binary(graph, TL_SUBTRACT, sides[i], own),
                             tl_binary(graph, TL_LESSER, here, there));
    }
    return tl_binary(graph, TL_ADD, sides[0], sides[1]);
}

static void expand_diffusion(Builder *builder, const tl_definition *field) {
    tl_graph *graph = builder->graph;
    tl_pass *pass = builder->pass;
    pass->repeats = (uint32_t)fmax(1, ceil(tl_greatest_alpha(builder->schema, field) * 4));
    float alpha = field->field.diffusion / (float)pass->repeats;
    pass->alpha = field->field.conductivity ? 0 : alpha;
    tl_value across = flow_along(builder, field, 1, 0), down = flow_along(builder, field, 0, 1);
    tl_value gain = tl_binary(graph, TL_MULTIPLY, tl_binary(graph, TL_ADD, across, down),
                              tl_number(graph, alpha));
    add_store(builder, field->slot, tl_bits(graph, TL_TRUE),
              tl_binary(graph, TL_ADD, read_plane(builder, field->slot, 0, 0), gain), 0);
}

tilth_status tl_pass_compile(const tl_schema *schema, const tl_definition *definition,
                             tl_pass *pass) {
    const char *name = tl_name_text(schema->context, definition->name);
    *pass = (tl_pass){.name = definition->name,
                      .name_hash = tl_hash(name, strlen(name)),
                      .options.every = 1,
                      .repeats = 1};
    if (definition->kind == TL_RULE) {
        pass->options = definition->rule.options;
        TL_TRY(tl_list_requests(schema, definition, pass));
    }
    for (int variant = 0; variant < TL_VARIANTS; variant++) {
        Builder builder = {schema, pass, &pass->graphs[variant], .variant = variant};
        tl_graph_init(builder.graph, schema->context);
        if (definition->kind == TL_RULE)
            expand_rule(&builder, definition);
        else
            expand_diffusion(&builder, definition);
        tl_graph_finish(builder.graph);
        if (builder.graph->failed ||
            !tl_lower(builder.graph, tl_view_count(pass), &pass->programs[variant]))
            return TL_NO_MEMORY(schema->context);
    }
    return TILTH_OK;
}

void tl_pass_free(tl_context *context, tl_pass *pass) {
    for (int variant = 0; variant < TL_VARIANTS; variant++) {
        tl_graph_free(&pass->graphs[variant]);
        tl_program_free(context, &pass->programs[variant]);
    }
    if (pass->attachment)
        pass->attachment->destroy(pass->attachment);
    tl_free(context, pass->uses.items);
    tl_free(context, pass->inputs.items);
    tl_free(context, pass->requests.items);
    tl_free(context, pass->swap_offsets.items);
}
