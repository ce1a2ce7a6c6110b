/* The public calls that add to the schema. */
#include "world/define.h"

#include "schema/check.h"
#include "world/entities.h"

tilth_status tl_define(tilth_world *world, tl_definition definition, tl_check_fn extra_check) {
    if (!world)
        return TILTH_ERROR_ARGUMENT;
    tl_schema *schema = &world->contents->schema;
    if (world->contents->sealed)
        return TL_FAIL(world->context, TILTH_ERROR_STATE,
                       "the world is sealed; define everything before making maps, or use a stage");
    definition.lifetime = world->root == world ? TL_HOST : TL_STAGED;
    uint64_t mode = tl_float_mode_enter();
    tilth_status status = tl_check_definition(schema, &definition);
    if (status == TILTH_OK && extra_check)
        status = extra_check(schema, &definition);
    if (status == TILTH_OK)
        status = tl_schema_add(schema, definition);
    tl_float_mode_leave(mode);
    return status;
}

static tilth_status add(tilth_world *world, tl_definition definition) {
    return tl_define(world, definition, NULL);
}

tilth_status tl_define_named(tilth_world *world, const char *name, tl_definition definition,
                             tilth_id *id) {
    TL_TRY(tilth_name_id(world, name, &definition.name));
    TL_TRY(add(world, definition));
    if (id)
        *id = definition.name;
    return TILTH_OK;
}

void tilth_field_options_init(tilth_field_options *options, size_t size) {
    tilth_field_options defaults = {0};
    tl_options_export(options, size, &defaults, sizeof defaults);
}

tilth_status tilth_define_field(tilth_world *world, const char *name,
                                const tilth_field_options *options, tilth_id *id) {
    TL_NEED(world, name);
    tl_definition field = {.kind = TL_FIELD};
    TL_TRY(tl_options_import(world->context, &field.field, sizeof field.field, options));
    return tl_define_named(world, name, field, id);
}

tilth_status tilth_define_layer(tilth_world *world, const char *name, tilth_id initial,
                                tilth_id *id) {
    return tl_define_named(world, name, (tl_definition){.kind = TL_LAYER, .layer = {initial}}, id);
}

tilth_status tilth_define_type(tilth_world *world, const char *name, tilth_id layer, tilth_id *id) {
    return tl_define_named(world, name, (tl_definition){.kind = TL_TYPE, .type = {layer}}, id);
}

tilth_status tilth_define_property(tilth_world *world, const char *name, tilth_id layer,
                                   float initial, tilth_id *id) {
    return tl_define_named(
        world, name, (tl_definition){.kind = TL_PROPERTY, .property = {layer, initial, false}}, id);
}

tilth_status tilth_define_type_value(tilth_world *world, tilth_id type, tilth_id property,
                                     float value) {
    return add(world,
               (tl_definition){.kind = TL_TRAIT, .name = type, .trait = {property, false, value}});
}

tilth_status tilth_define_type_group(tilth_world *world, tilth_id type, tilth_id group) {
    return add(world, (tl_definition){.kind = TL_TRAIT, .name = type, .trait = {group, true, 0}});
}

tilth_status tilth_define_carried(tilth_world *world, tilth_id member) {
    bool is_layer = world && tl_schema_find(&world->contents->schema, TL_LAYER, member);
    return add(world, (tl_definition){.kind = TL_CARRIED,
                                      .name = member,
                                      .mark = {is_layer ? TL_LAYER : TL_FIELD}});
}

tilth_status tilth_define_variable(tilth_world *world, const char *name, int32_t per_map,
                                   double initial, tilth_id *id) {
    return tl_define_named(world, name,
                           (tl_definition){.kind = per_map ? TL_MAP_VARIABLE : TL_WORLD_VARIABLE,
                                           .variable = {initial}},
                           id);
}

tilth_status tilth_define_integer(tilth_world *world, tilth_id property_or_variable) {
    tl_definition mark = {.kind = TL_INTEGRAL, .name = property_or_variable, .mark = {TL_PROPERTY}};
    while (world && mark.mark.kind < TL_MAP_VARIABLE &&
           !tl_schema_find(&world->contents->schema, mark.mark.kind, mark.name))
        mark.mark.kind++;
    return add(world, mark);
}

tilth_status tilth_define_event(tilth_world *world, const char *name, tilth_id *id) {
    return tl_define_named(world, name, (tl_definition){.kind = TL_EVENT}, id);
}

tilth_status tilth_define_parent(tilth_world *world, tilth_id prototype, tilth_id parent) {
    return add(world, (tl_definition){.kind = TL_PARENT, .name = prototype, .parent = parent});
}

tilth_status tilth_define_component(tilth_world *world, const char *name, tilth_id *id) {
    return tl_define_named(world, name, (tl_definition){.kind = TL_COMPONENT}, id);
}

tilth_status tilth_define_component_field(tilth_world *world, tilth_id component, const char *name,
                                          const tilth_value *initial, int32_t list, tilth_id *id) {
    TL_NEED(world, initial);
    tl_component_field field = {.holds = initial->holds, .list = list != 0};
    tilth_id text = 0;
    TL_TRY(tilth_name_id(world, name, &field.name));
    if (!list)
        TL_TRY(tl_import_value(world, &field, initial, &field.initial));
    if (!list && field.holds == TILTH_TEXT && initial->text && *initial->text)
        TL_TRY(tilth_name_id(world, initial->text, &text));
    if (text)
        field.initial.integer = text;
    TL_TRY(add(
        world,
        (tl_definition){.kind = TL_COMPONENT_FIELD, .name = component, .component_field = field}));
    if (id)
        *id = field.name;
    return TILTH_OK;
}

tilth_status tilth_define_rename(tilth_world *world, int32_t what, tilth_id owner, tilth_id from,
                                 tilth_id to) {
    if (!world)
        return TILTH_ERROR_ARGUMENT;
    TL_TRY(tl_check_name(world->context, from));
    TL_TRY(tl_check_name(world->context, to));
    if (what < TILTH_RENAME_MEMBER || what > TILTH_RENAME_VEHICLE ||
        (what == TILTH_RENAME_COMPONENT_FIELD) != (owner != 0))
        return TL_FAIL(world->context, TILTH_ERROR_ARGUMENT,
                       "a rename needs a TILTH_RENAME_ constant, and an owner only for a part");
    return add(world,
               (tl_definition){.kind = TL_RENAME, .name = from, .rename = {what, owner, to}});
}

void tilth_rule_options_init(tilth_rule_options *options, size_t size) {
    tilth_rule_options defaults = {.every = 1};
    tl_options_export(options, size, &defaults, sizeof defaults);
}

tilth_status tilth_define_rule(tilth_world *world, const char *name, const tilth_op *ops,
                               uint32_t count, const tilth_rule_options *options) {
    TL_NEED(world, name);
    if (count > 0)
        TL_NEED(world, ops);
    /* The schema copies the ops, and never writes through this pointer. */
    tl_definition rule = {.kind = TL_RULE, .rule = {.ops = (tilth_op *)ops, .count = count}};
    tilth_rule_options_init(&rule.rule.options, sizeof rule.rule.options);
    TL_TRY(
        tl_options_import(world->context, &rule.rule.options, sizeof rule.rule.options, options));
    return tl_define_named(world, name, rule, NULL);
}

void tilth_filter_init(tilth_filter *filter, size_t size) {
    tilth_filter defaults = {0};
    tl_options_export(filter, size, &defaults, sizeof defaults);
}

tilth_status tilth_define_listener(tilth_world *world, tilth_id event, const tilth_filter *filter,
                                   tilth_event_fn callback, void *user) {
    if (!world)
        return TILTH_ERROR_ARGUMENT;
    tl_definition listener = {
        .kind = TL_LISTENER, .name = event, .listener = {.callback = callback, .user = user}};
    TL_TRY(
        tl_options_import(world->context, &listener.listener.filter, sizeof(tilth_filter), filter));
    return add(world, listener);
}
