/* Adds definitions, gives them slots, and finds them by name. */
#include "schema/schema.h"

#include "base/error.h"
#include "base/memory.h"

#include <float.h>
#include <math.h>

const char *tl_kind_text(tl_kind kind) {
    static const char texts[][16] = {"field",        "layer",   "property", "world variable",
                                     "map variable", "type",    "event",    "rule",
                                     "component",    "vehicle", "region",   "rename"};
    return texts[kind];
}

const tl_definition *tl_schema_find_plane(const tl_schema *schema, tilth_id name) {
    const tl_definition *field = tl_schema_find(schema, TL_FIELD, name);
    return field ? field : tl_schema_find(schema, TL_LAYER, name);
}

tilth_status tl_schema_need(const tl_schema *schema, tl_kind kind, tilth_id name,
                            const tl_definition **found) {
    *found = tl_schema_find(schema, kind, name);
    if (*found)
        return TILTH_OK;
    return TL_FAIL(schema->context, TILTH_ERROR_UNKNOWN, "there is no %s \"%s\"",
                   tl_kind_text(kind), tl_name_text(schema->context, name));
}

static bool add_plane(tl_schema *schema, tl_definition *definition) {
    tl_plane_kind plane = {.name = definition->name,
                           .dormant = definition->lifetime == TL_DORMANT,
                           .limit = TL_MAGNITUDE};
    if (!TL_RESERVE(schema->context, schema->planes, schema->planes.count + 1))
        return false;
    if (definition->kind == TL_LAYER) {
        plane.format = TL_TYPES;
        if (!TL_PUSH(schema->context, plane.types, 0))
            return false;
    } else if (definition->field.integer) {
        plane.format = TL_INTEGERS;
        plane.initial.integer = tl_saturate(definition->field.initial);
    } else {
        /* Diffusion sums up to eight values and never increases the largest, so this limit keeps it
         * finite. */
        tl_cell limit = {.number = definition->field.diffusion > 0 ? 1e37F : FLT_MAX};
        plane.format = TL_FLOATS;
        plane.initial.number = (float)definition->field.initial;
        plane.limit = limit.bits;
    }
    if (definition->kind == TL_FIELD) {
        plane.counts = definition->field.counts;
        plane.source = plane.counts ? TL_COUNTED : definition->derivation.source;
        plane.discarded = plane.source != TL_STORED;
        schema->field_count += !plane.dormant;
        schema->counting_fields += plane.source == TL_COUNTED;
        schema->derived_count += plane.source > TL_COUNTED;
    }
    definition->slot = schema->planes.count;
    schema->planes.items[schema->planes.count++] = plane;
    return true;
}

static bool add_type(tl_schema *schema, tl_definition *type) {
    const tl_definition *layer = tl_schema_find_any(schema, TL_LAYER, type->type.layer);
    tl_plane_kind *plane = &schema->planes.items[layer->slot];
    type->slot = plane->types.count;
    if (!TL_RESERVE(schema->context, plane->types, type->slot + 1) ||
        !tl_index_set(schema->context, &plane->type_index, type->name, type->slot))
        return false;
    plane->types.items[plane->types.count++] = type->name;
    if (layer->layer.initial == type->name)
        plane->initial.bits = type->slot;
    return true;
}

static bool add_variable(tl_schema *schema, tl_variable_kinds *kinds, tl_definition *variable) {
    tl_variable_kind kind = {variable->name, variable->variable.initial, false};
    variable->slot = kinds->count;
    return TL_PUSH(schema->context, *kinds, kind);
}

double tl_variable_value(const tl_variable_kind *kind, double number) {
    return kind->integer ? (double)(int64_t)fmax(-0x1p53, fmin(number, 0x1p53)) : number;
}

static void mark_integral(tl_schema *schema, tl_kind kind, tilth_id name) {
    tl_definition *marked =
        &schema->definitions.items[tl_index_get(&schema->positions[kind], name) - 1];
    if (kind == TL_PROPERTY) {
        marked->property.integer = true;
        return;
    }
    tl_variable_kind *variable =
        (kind == TL_MAP_VARIABLE ? schema->map_variables : schema->world_variables).items +
        marked->slot;
    variable->integer = true;
    variable->initial = tl_variable_value(variable, variable->initial);
}

static void link_last(tl_schema *schema, tl_kind head_kind, tilth_id head) {
    tl_definition *all = schema->definitions.items,
                  *first = &all[tl_index_get(&schema->positions[head_kind], head) - 1];
    (first->last ? &all[first->last - 1] : first)->next = schema->definitions.count + 1;
    first->last = schema->definitions.count + 1;
}

static bool copy_code(tl_context *context, tl_definition *definition) {
    tilth_program *program = &definition->rule.program;
    if (program->count > 0)
        return (program->instructions = tl_duplicate(context, program->instructions,
                                                     program->count * sizeof(tilth_instruction)));
    return (definition->rule.ops = tl_duplicate(context, definition->rule.ops,
                                                definition->rule.count * sizeof(tilth_op)));
}

static void free_code(tl_context *context, const tl_definition *rule) {
    tl_free(context, rule->rule.ops);
    tl_free(context, (void *)rule->rule.program.instructions);
}

static bool give_slot(tl_schema *schema, tl_definition *definition) {
    switch (definition->kind) {
    case TL_FIELD:
    case TL_LAYER:
        return add_plane(schema, definition);
    case TL_TYPE:
        return add_type(schema, definition);
    case TL_WORLD_VARIABLE:
        return add_variable(schema, &schema->world_variables, definition);
    case TL_MAP_VARIABLE:
        return add_variable(schema, &schema->map_variables, definition);
    case TL_COMPONENT:
        definition->slot = schema->components.count;
        return TL_PUSH(schema->context, schema->components,
                       (tl_component_kind){.name = definition->name});
    case TL_COMPONENT_FIELD:
        return TL_PUSH(
            schema->context,
            schema->components.items[tl_schema_find(schema, TL_COMPONENT, definition->name)->slot]
                .fields,
            definition->component_field);
    case TL_RENAME:
        definition->next = tl_index_get(&schema->positions[TL_RENAME], definition->name);
        return true;
    case TL_TRAIT:
        if (definition->trait.is_group &&
            !tl_index_set(schema->context, &schema->groups, definition->trait.name, 1))
            return false;
        link_last(schema, TL_TYPE, definition->name);
        return true;
    case TL_LISTENER:
        link_last(schema, TL_EVENT, definition->name);
        return true;
    case TL_REGION:
        schema->derived_count++;
        return true;
    case TL_VEHICLE:
        definition->slot = schema->vehicle_count++;
        schema->has_derived_costs |=
            tl_source_of(schema, definition->vehicle.path.cost) != TL_STORED;
        return true;
    case TL_DEPOSIT:
        definition->slot = tl_schema_find(schema, TL_FIELD, definition->deposit.field)->slot;
        link_last(schema, TL_VEHICLE, definition->name);
        return true;
    case TL_CARRIED:
        definition->slot =
            tl_schema_find_any(schema, definition->mark.kind, definition->name)->slot;
        schema->planes.items[definition->slot].carried = true;
        return true;
    case TL_INTEGRAL:
        mark_integral(schema, definition->mark.kind, definition->name);
        return true;
    case TL_PARENT:
        return tl_index_set(schema->context, &schema->parents, definition->name,
                            definition->parent);
    case TL_RULE:
        return copy_code(schema->context, definition);
    default:
        return true;
    }
}

tilth_status tl_schema_add(tl_schema *schema, tl_definition definition) {
    tl_context *context = schema->context;
    /* A dormant type is listed only in its layer, since another layer may have a live one of that
     * name. */
    bool listed = definition.kind < TL_NAMED_KINDS &&
                  !(definition.kind == TL_TYPE && definition.lifetime == TL_DORMANT);
    definition.next = definition.last = 0;
    if (!TL_RESERVE(context, schema->definitions, schema->definitions.count + 1) ||
        (listed && !TL_RESERVE(context, schema->positions[definition.kind], definition.name + 1)) ||
        !give_slot(schema, &definition))
        return TL_NO_MEMORY(context);
    const uint32_t replaced =
        definition.kind == TL_RULE ? tl_index_get(&schema->positions[TL_RULE], definition.name) : 0;
    if (replaced) {
        free_code(context, &schema->definitions.items[replaced - 1]);
        schema->definitions.items[replaced - 1] = definition;
        return TILTH_OK;
    }
    schema->definitions.items[schema->definitions.count++] = definition;
    if (listed)
        schema->positions[definition.kind].items[definition.name] = schema->definitions.count;
    return TILTH_OK;
}

/* The order gives these names the ids that the public header promises. */
static tilth_status add_built_ins(tl_schema *schema) {
    static const struct {
        char name[16];
        tl_kind kind;
    } built_ins[] = {{"tilth:type", TL_LAYER},    {"tilth:tick", TL_EVENT},
                     {"tilth:changed", TL_EVENT}, {"tilth:enter", TL_EVENT},
                     {"tilth:blocked", TL_EVENT}, {"tilth:arrived", TL_EVENT}};
    for (size_t i = 0; i < sizeof built_ins / sizeof *built_ins; i++) {
        tl_definition definition = {.kind = built_ins[i].kind, .lifetime = TL_HOST};
        TL_TRY(tl_name_id(schema->context, built_ins[i].name, &definition.name));
        TL_TRY(tl_schema_add(schema, definition));
    }
    return TILTH_OK;
}

tilth_status tl_schema_init(tl_schema *schema, tl_context *context, const tl_schema *model,
                            tl_lifetime least) {
    *schema = (tl_schema){.context = context};
    if (!model)
        return add_built_ins(schema);
    for (uint32_t i = 0; i < model->definitions.count; i++)
        if (model->definitions.items[i].lifetime >= least)
            TL_TRY(tl_schema_add(schema, model->definitions.items[i]));
    return TILTH_OK;
}

void tl_schema_free(tl_schema *schema) {
    tl_context *context = schema->context;
    for (uint32_t i = 0; i < schema->definitions.count; i++)
        if (schema->definitions.items[i].kind == TL_RULE)
            free_code(context, &schema->definitions.items[i]);
    tl_free(context, schema->parents.items);
    for (uint32_t i = 0; i < schema->planes.count; i++) {
        tl_free(context, schema->planes.items[i].types.items);
        tl_free(context, schema->planes.items[i].type_index.items);
        tl_free(context, schema->planes.items[i].readers.items);
    }
    for (int kind = 0; kind < TL_NAMED_KINDS; kind++)
        tl_free(context, schema->positions[kind].items);
    tl_free(context, schema->groups.items);
    for (uint32_t i = 0; i < schema->components.count; i++)
        tl_free(context, schema->components.items[i].fields.items);
    tl_free(context, schema->components.items);
    tl_free(context, schema->definitions.items);
    tl_free(context, schema->planes.items);
    tl_free(context, schema->world_variables.items);
    tl_free(context, schema->map_variables.items);
}
