/* The checks for each kind of definition. */
#include "schema/check.h"

#include "base/error.h"
#include "schema/ops.h"
#include "schema/types.h"

#include <float.h>
#include <math.h>

tilth_status tl_invalid_definition(const tl_schema *schema, const tl_definition *definition,
                                   const char *problem) {
    return TL_FAIL(schema->context, TILTH_ERROR_ARGUMENT, "\"%s\" %s",
                   tl_name_text(schema->context, definition->name), problem);
}

static tilth_status check_exists(const tl_schema *schema, tl_kind kind, tilth_id name) {
    const tl_definition *found;
    return tl_schema_need(schema, kind, name, &found);
}

static tilth_status check_optional_name(const tl_schema *schema, tilth_id name) {
    return name ? tl_check_name(schema->context, name) : TILTH_OK;
}

static tilth_status check_name_is_free(const tl_schema *schema, const tl_definition *definition) {
    for (tl_kind kind = 0; kind < TL_RENAME && definition->kind < TL_RENAME; kind++) {
        bool competes = kind == definition->kind ||
                        (kind <= TL_MAP_VARIABLE && definition->kind <= TL_MAP_VARIABLE);
        const tl_definition *rival = tl_schema_find(schema, kind, definition->name);
        if (competes && rival && !(kind == TL_RULE && rival->rule.is_replaceable))
            return TL_FAIL(schema->context, TILTH_ERROR_ARGUMENT, "there is already a %s \"%s\"",
                           tl_kind_text(kind), tl_name_text(schema->context, definition->name));
    }
    return TILTH_OK;
}

tilth_status tl_check_optional_number(const tl_schema *schema, tilth_id name) {
    if (!name || tl_schema_find(schema, TL_PROPERTY, name) ||
        tl_schema_find_any(schema, TL_FIELD, name))
        return TILTH_OK;
    return TL_FAIL(schema->context, TILTH_ERROR_UNKNOWN, "there is no field or property \"%s\"",
                   tl_name_text(schema->context, name));
}

static tilth_status check_derivation(const tl_schema *schema, const tl_derivation *derivation) {
    TL_TRY(check_optional_name(schema, derivation->types));
    TL_TRY(tl_check_optional_number(schema, derivation->numbers[0]));
    return tl_check_optional_number(schema, derivation->numbers[1]);
}

static tilth_status check_field(const tl_schema *schema, const tl_definition *definition) {
    const tilth_field_options *field = &definition->field;
    if (schema->field_count >= schema->context->options.max_fields)
        return TL_FAIL(schema->context, TILTH_ERROR_LIMIT, "more than the limit of %u fields",
                       schema->context->options.max_fields);
    if (!(fabs(field->initial) <= (field->diffusion > 0 ? 1e37 : FLT_MAX)))
        return tl_invalid_definition(schema, definition,
                                     "has an initial value that it cannot hold");
    if (!(field->diffusion >= 0 && field->diffusion <= TILTH_MAX_DIFFUSION))
        return tl_invalid_definition(schema, definition, "must have a diffusion rate from 0 to 64");
    if (field->counts && (!field->integer || field->initial != 0))
        return tl_invalid_definition(
            schema, definition, "counts entities, so it must be an integer field that starts at 0");
    TL_TRY(check_optional_name(schema, field->counts));
    TL_TRY(check_derivation(schema, &definition->derivation));
    if (field->counts && schema->counting_fields == TL_MAX_COUNTING_FIELDS)
        return TL_FAIL(schema->context, TILTH_ERROR_LIMIT,
                       "tile rules can count at most %d kinds of entity", TL_MAX_COUNTING_FIELDS);
    if (field->integer && field->diffusion > 0)
        return tl_invalid_definition(schema, definition,
                                     "is an integer field, which cannot diffuse");
    return field->conductivity ? check_exists(schema, TL_PROPERTY, field->conductivity) : TILTH_OK;
}

static tilth_status check_type(const tl_schema *schema, const tl_definition *type) {
    const tl_definition *layer;
    TL_TRY(tl_schema_need(schema, TL_LAYER, type->type.layer, &layer));
    if (schema->planes.items[layer->slot].types.count <= schema->context->options.max_types)
        return TILTH_OK;
    return TL_FAIL(schema->context, TILTH_ERROR_LIMIT,
                   "more than the limit of %u types in one layer",
                   schema->context->options.max_types);
}

static tilth_status check_trait(const tl_schema *schema, const tl_definition *trait) {
    const tl_definition *type, *property;
    TL_TRY(tl_schema_need(schema, TL_TYPE, trait->name, &type));
    if (trait->trait.is_group)
        return trait->trait.name
                   ? check_optional_name(schema, trait->trait.name)
                   : tl_invalid_definition(schema, trait, "cannot join a group with no name");
    TL_TRY(tl_schema_need(schema, TL_PROPERTY, trait->trait.name, &property));
    if (property->property.layer != type->type.layer)
        return tl_invalid_definition(schema, property, "belongs to the types of another layer");
    return isfinite(trait->trait.value) ? TILTH_OK
                                        : tl_invalid_definition(schema, property, "must be finite");
}

static tilth_status check_listener(const tl_schema *schema, const tl_definition *listener) {
    const tilth_filter *filter = &listener->listener.filter;
    const tilth_id names[] = {filter->on, filter->tag, filter->from, filter->to};
    TL_TRY(check_exists(schema, TL_EVENT, listener->name));
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        TL_TRY(check_optional_name(schema, names[i]));
    if (filter->component)
        TL_TRY(check_exists(schema, TL_COMPONENT, filter->component));
    if (filter->vehicle)
        TL_TRY(check_exists(schema, TL_VEHICLE, filter->vehicle));
    if (listener->name != TILTH_EVENT_TICK && (filter->every > 1 || filter->spread))
        return tl_invalid_definition(schema, listener,
                                     "is no tick, so it has no `every` or `spread`");
    if ((filter->phase > 0 && filter->phase >= filter->every) ||
        (filter->spread && !filter->component))
        return tl_invalid_definition(
            schema, listener, "needs a `phase` below its `every`, and a component to spread");
    if (listener->name != TILTH_EVENT_CHANGED && (filter->layer || filter->from || filter->to))
        return tl_invalid_definition(schema, listener,
                                     "is no change of type, so it has no layer, from or to");
    return filter->layer ? check_exists(schema, TL_LAYER, filter->layer) : TILTH_OK;
}

static tilth_status check_component_field(const tl_schema *schema, const tl_definition *field) {
    const tl_definition *component;
    TL_TRY(tl_schema_need(schema, TL_COMPONENT, field->name, &component));
    const tl_component_kind *kind = &schema->components.items[component->slot];
    for (uint32_t i = 0; i < kind->fields.count; i++)
        if (kind->fields.items[i].name == field->component_field.name)
            return tl_invalid_definition(schema, field, "has a field of that name already");
    if (field->component_field.holds < TILTH_NUMBER || field->component_field.holds > TILTH_TILE)
        return tl_invalid_definition(schema, field, "cannot hold that sort of value");
    return kind->fields.count < TL_MAX_COMPONENT_FIELDS
               ? TILTH_OK
               : tl_invalid_definition(schema, field, "cannot have more than 255 fields");
}

static tilth_status check_parent(const tl_schema *schema, const tl_definition *prototype) {
    TL_TRY(tl_check_name(schema->context, prototype->name));
    TL_TRY(tl_check_name(schema->context, prototype->parent));
    if (tl_index_get(&schema->parents, prototype->name) ||
        tl_descends_from(schema, prototype->parent, prototype->name))
        return tl_invalid_definition(schema, prototype,
                                     "has a parent already, or would be its own ancestor");
    return TILTH_OK;
}

static tilth_status check_rule(const tl_schema *schema, const tl_definition *rule) {
    if (rule->rule.options.every == 0)
        return tl_invalid_definition(schema, rule, "cannot run every 0 ticks");
    if (rule->rule.options.phase >= rule->rule.options.every)
        return tl_invalid_definition(schema, rule, "must have a `phase` below its `every`");
    if (rule->rule.options.when < TILTH_WHEN_TICK || rule->rule.options.when > TILTH_WHEN_GENERATED)
        return tl_invalid_definition(schema, rule, "has an unknown `when`");
    TL_TRY(check_optional_name(schema, rule->rule.options.with_tag));
    TL_TRY(check_optional_name(schema, rule->rule.options.without_tag));
    return tl_check_ops(schema, rule);
}

tilth_status tl_check_definition(const tl_schema *schema, const tl_definition *definition) {
    TL_TRY(check_name_is_free(schema, definition));
    switch (definition->kind) {
    case TL_FIELD:
        return check_field(schema, definition);
    case TL_REGION:
        return check_derivation(schema, &definition->derivation);
    case TL_LAYER:
        return check_optional_name(schema, definition->layer.initial);
    case TL_PROPERTY:
        if (!isfinite(definition->property.initial))
            return tl_invalid_definition(schema, definition, "must be finite");
        return check_exists(schema, TL_LAYER, definition->property.layer);
    case TL_WORLD_VARIABLE:
    case TL_MAP_VARIABLE:
        return fabs(definition->variable.initial) <= FLT_MAX
                   ? TILTH_OK
                   : tl_invalid_definition(schema, definition, "must be finite");
    case TL_TYPE:
        return check_type(schema, definition);
    case TL_TRAIT:
        return check_trait(schema, definition);
    case TL_CARRIED:
        TL_TRY(check_exists(schema, definition->mark.kind, definition->name));
        return tl_source_of(schema, definition->name)
                   ? tl_invalid_definition(schema, definition, "is derived, and cannot be carried")
                   : TILTH_OK;
    case TL_INTEGRAL:
        if (!tl_schema_find(schema, definition->mark.kind, definition->name))
            return tl_invalid_definition(schema, definition, "is no property or variable");
        return TILTH_OK;
    case TL_RULE:
        return check_rule(schema, definition);
    case TL_PARENT:
        return check_parent(schema, definition);
    case TL_COMPONENT_FIELD:
        return check_component_field(schema, definition);
    case TL_LISTENER:
        return check_listener(schema, definition);
    default:
        return TILTH_OK;
    }
}

double tl_greatest_alpha(const tl_schema *schema, const tl_definition *field) {
    const tl_definition *property = tl_schema_find(schema, TL_PROPERTY, field->field.conductivity);
    if (!property)
        return field->field.diffusion;
    const tl_plane_kind *layer = &schema->planes.items[tl_property_plane(schema, property)];
    double greatest = 0;
    for (uint32_t i = 0; i < layer->types.count; i++) {
        double value = tl_type_value(schema, layer->types.items[i], property);
        if (value < 0)
            return INFINITY;
        greatest = fmax(greatest, value);
    }
    return greatest * field->field.diffusion;
}

/* Of a property's initial value, or a type's own. A float32 holds no larger integer exactly. */
static tilth_status check_integral(const tl_schema *schema, const tl_definition *definition) {
    const bool is_trait = definition->kind == TL_TRAIT;
    const tl_definition *property =
        is_trait ? tl_schema_find(schema, TL_PROPERTY, definition->trait.name) : definition;
    const float value = is_trait ? definition->trait.value : definition->property.initial;
    if (!property->property.integer || (value == floorf(value) && fabsf(value) <= 0x1p24F))
        return TILTH_OK;
    return TL_FAIL(schema->context, TILTH_ERROR_ARGUMENT,
                   "\"%s\" holds integers up to 16777216 in size, so it cannot be %.9g",
                   tl_name_text(schema->context, property->name), (double)value);
}

tilth_status tl_check_schema(const tl_schema *schema) {
    for (uint32_t i = 0; i < schema->definitions.count; i++) {
        const tl_definition *definition = &schema->definitions.items[i];
        if (definition->kind == TL_FIELD &&
            tl_greatest_alpha(schema, definition) > TILTH_MAX_DIFFUSION)
            return tl_invalid_definition(
                schema, definition,
                "needs conductivities that are not negative and, times its rate, at most 64");
        if (definition->kind == TL_PROPERTY ||
            (definition->kind == TL_TRAIT && !definition->trait.is_group))
            TL_TRY(check_integral(schema, definition));
        if (definition->kind == TL_LAYER && definition->layer.initial &&
            schema->planes.items[definition->slot].initial.bits == 0)
            return tl_invalid_definition(schema, definition,
                                         "starts with a type that is not one of its own");
    }
    return TILTH_OK;
}
