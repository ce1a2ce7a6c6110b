/* The public calls on the components of an entity. */
#include "world/call_log.h"
#include "world/entities.h"

#include <inttypes.h>
#include <string.h>

/* A save leaves out a component that no entity has, and with it that component's dormant fields. So
 * they must not come back with the next row either, or a save and load would change the world. */
static bool forget_dormant_fields(tilth_world *world, tl_component_kind *kind) {
    while (tl_field_count(kind) > 0 && kind->fields.items[tl_field_count(kind) - 1].dormant) {
        if (!tl_preserve_bytes(world->context, &world->contents->state.undo, &kind->forgotten,
                               sizeof kind->forgotten, &kind->stamp))
            return false;
        kind->forgotten++;
    }
    return true;
}

tilth_status tilth_component_add(tilth_world *world, tilth_entity entity, tilth_id component) {
    const tl_definition *live;
    const tl_component_kind *kind;
    tl_table *rows;
    tl_entity *found;
    TL_LOG_CALL(world, tilth_component_add(world, entity, component), TL_COMPONENT_ADD,
                .entity = entity, .names = {component});
    TL_TRY(tl_check_writable(world));
    TL_TRY(tl_find_entity(world, entity, &found));
    TL_TRY(tl_schema_need(&world->contents->schema, TL_COMPONENT, component, &live));
    TL_TRY(tl_find_component(world, component, &kind, &rows));
    bool ready =
        rows->count > 0 ||
        forget_dormant_fields(world, &world->contents->schema.components.items[live->slot]);
    return ready && tl_entity_attach(&world->contents->state.entities, entity, found, live->slot)
               ? TILTH_OK
               : TL_NO_MEMORY(world->context);
}

tilth_status tilth_component_remove(tilth_world *world, tilth_entity entity, tilth_id component) {
    const tl_component_kind *kind;
    tl_table *rows;
    tl_entity *found;
    TL_LOG_CALL(world, tilth_component_remove(world, entity, component), TL_COMPONENT_REMOVE,
                .entity = entity, .names = {component});
    TL_TRY(tl_check_writable(world));
    TL_TRY(tl_find_entity(world, entity, &found));
    TL_TRY(tl_find_component(world, component, &kind, &rows));
    tl_entities *entities = &world->contents->state.entities;
    return tl_entity_detach(entities, entity, (uint32_t)(rows - entities->components.items))
               ? TILTH_OK
               : TL_NO_MEMORY(world->context);
}

tilth_status tilth_component_has(tilth_world *world, tilth_entity entity, tilth_id component,
                                 int32_t *result) {
    const tl_component_kind *kind;
    tl_table *rows;
    tl_entity *found;
    TL_NEED(world, result);
    TL_TRY(tl_find_component(world, component, &kind, &rows));
    *result = tl_page_with(rows, entity) != NULL;
    return *result ? TILTH_OK : tl_find_entity(world, entity, &found);
}

/* Live fields come first, so one of those wins over a dormant one of its name. */
static tilth_status find_value(tilth_world *world, tilth_entity entity, tilth_id component,
                               tilth_id field, const tl_component_field **spec,
                               tl_field_value **stored) {
    const tl_component_kind *kind;
    tl_table *rows;
    tl_entity *found;
    TL_TRY(tl_find_component(world, component, &kind, &rows));
    tl_note_read(&world->reads->components,
                 (uint32_t)(rows - world->contents->state.entities.components.items));
    *stored = tl_table_find(rows, entity);
    if (!*stored) {
        TL_TRY(tl_find_entity(world, entity, &found));
        return TL_FAIL(world->context, TILTH_ERROR_UNKNOWN, "entity %" PRIu64 " has no \"%s\"",
                       entity, tl_name_text(world->context, component));
    }
    for (uint32_t i = 0; i < tl_field_count(kind); i++, ++*stored) {
        *spec = &kind->fields.items[i];
        if ((*spec)->name == field)
            return TILTH_OK;
    }
    return TL_FAIL(world->context, TILTH_ERROR_UNKNOWN, "the component \"%s\" has no field \"%s\"",
                   tl_name_text(world->context, component), tl_name_text(world->context, field));
}

static tilth_status past_the_end(tl_context *context, const tl_component_field *spec,
                                 const tl_field_value *stored, uint32_t index) {
    return TL_FAIL(context, TILTH_ERROR_ARGUMENT,
                   "\"%s\" has %u items, so index %u is past its end",
                   tl_name_text(context, spec->name), tl_value_length(spec, stored), index);
}

tilth_status tilth_component_get(tilth_world *world, tilth_entity entity, tilth_id component,
                                 tilth_id field, uint32_t index, tilth_value *value) {
    const tl_component_field *spec;
    tl_field_value *stored;
    TL_NEED(world, value);
    TL_TRY(find_value(world, entity, component, field, &spec, &stored));
    if (index >= tl_value_length(spec, stored))
        return past_the_end(world->context, spec, stored, index);
    const tl_field_value *item = tl_value_item(spec, stored, index);
    *value = (tilth_value){.holds = spec->holds};
    if (spec->holds == TILTH_NUMBER)
        value->number = item->number;
    else if (spec->holds == TILTH_TEXT)
        value->text = item->text ? item->text : "";
    else
        value->integer = item->integer;
    return TILTH_OK;
}

tilth_status tilth_component_get_length(tilth_world *world, tilth_entity entity, tilth_id component,
                                        tilth_id field, int32_t *length) {
    const tl_component_field *spec;
    tl_field_value *stored;
    TL_NEED(world, length);
    TL_TRY(find_value(world, entity, component, field, &spec, &stored));
    *length = spec->list ? (int32_t)tl_value_length(spec, stored) : -1;
    return TILTH_OK;
}

static tilth_status find_to_change(tilth_world *world, tilth_entity entity, tilth_id component,
                                   tilth_id field, const tl_component_field **spec,
                                   tl_field_value **stored) {
    TL_TRY(tl_check_writable(world));
    TL_TRY(find_value(world, entity, component, field, spec, stored));
    if ((*spec)->dormant)
        return TL_FAIL(world->context, TILTH_ERROR_STATE, "\"%s\" is dormant, and can only be read",
                       tl_name_text(world->context, field));
    tl_state *state = &world->contents->state;
    uint32_t slot = tl_schema_find_any(state->schema, TL_COMPONENT, component)->slot;
    return tl_table_preserve(world->context, &state->entities.components.items[slot], entity)
               ? TILTH_OK
               : TL_NO_MEMORY(world->context);
}

tilth_status tl_import_value(tilth_world *world, const tl_component_field *spec,
                             const tilth_value *value, tl_field_value *stored) {
    const char *name = tl_name_text(world->context, spec->name);
    if (value->holds != spec->holds)
        return TL_FAIL(world->context, TILTH_ERROR_ARGUMENT, "\"%s\" holds another sort of value",
                       name);
    if (spec->holds == TILTH_NUMBER && !isfinite(value->number))
        return TL_FAIL(world->context, TILTH_ERROR_ARGUMENT, "\"%s\" cannot hold NaN or infinity",
                       name);
    if (spec->holds == TILTH_TYPE && value->integer)
        TL_TRY(tl_check_name(world->context, value->integer > 0 && value->integer <= UINT32_MAX
                                                 ? (tilth_id)value->integer
                                                 : 0));
    if (spec->holds == TILTH_NUMBER)
        stored->number = value->number;
    else
        stored->integer = spec->holds == TILTH_TEXT      ? 0
                          : spec->holds == TILTH_BOOLEAN ? value->integer != 0
                                                         : value->integer;
    return TILTH_OK;
}

tilth_status tilth_component_set(tilth_world *world, tilth_entity entity, tilth_id component,
                                 tilth_id field, uint32_t index, const tilth_value *value) {
    const tl_component_field *spec;
    tl_field_value *stored, item;
    TL_NEED(world, value);
    bool is_text = value->holds == TILTH_TEXT, copies = is_text && value->text && *value->text;
    TL_LOG_CALL(
        world, tilth_component_set(world, entity, component, field, index, value), TL_COMPONENT_SET,
        .entity = entity, .numbers = {index, (uint64_t)value->holds, (uint64_t)value->integer},
        .value = value->number,
        .names = {component, field, value->holds == TILTH_TYPE ? (tilth_id)value->integer : 0},
        .bytes = value->text, .size = copies ? strlen(value->text) : 0);
    TL_TRY(find_to_change(world, entity, component, field, &spec, &stored));
    uint32_t length = tl_value_length(spec, stored);
    if (index >= length + spec->list || index >= TL_MAX_LIST)
        return past_the_end(world->context, spec, stored, index);
    TL_TRY(tl_import_value(world, spec, value, &item));
    if (copies)
        item.text = tl_duplicate(world->context, value->text, strlen(value->text) + 1);
    if ((copies && !item.text) ||
        (spec->list && !tl_list_resize(world->context, spec, stored, TL_MAX(length, index + 1)))) {
        if (copies)
            tl_free(world->context, item.text);
        return TL_NO_MEMORY(world->context);
    }
    if (is_text)
        tl_free(world->context, tl_value_item(spec, stored, index)->text);
    *tl_value_item(spec, stored, index) = item;
    return TILTH_OK;
}

tilth_status tilth_component_set_length(tilth_world *world, tilth_entity entity, tilth_id component,
                                        tilth_id field, int32_t length) {
    const tl_component_field *spec;
    tl_field_value *stored;
    TL_LOG_CALL(world, tilth_component_set_length(world, entity, component, field, length),
                TL_COMPONENT_RESIZE, .entity = entity, .numbers = {(uint64_t)length},
                .names = {component, field});
    TL_TRY(find_to_change(world, entity, component, field, &spec, &stored));
    if (!spec->list || length < 0 || length > TL_MAX_LIST)
        return TL_FAIL(world->context, TILTH_ERROR_ARGUMENT, "\"%s\" cannot be a list of %d items",
                       tl_name_text(world->context, field), length);
    return tl_list_resize(world->context, spec, stored, (uint32_t)length)
               ? TILTH_OK
               : TL_NO_MEMORY(world->context);
}

tilth_status tilth_component_next(tilth_world *world, tilth_entity entity, tilth_id *component) {
    const tl_component_kind *kind = NULL;
    tl_table *rows;
    tl_entity *found;
    TL_NEED(world, component);
    TL_TRY(entity ? tl_find_entity(world, entity, &found) : tl_check_readable(world));
    if (*component)
        TL_TRY(tl_find_component(world, *component, &kind, &rows));
    const tl_schema *schema = &world->contents->schema;
    const tl_table *tables = world->contents->state.entities.components.items;
    uint32_t slot = kind ? (uint32_t)(kind - schema->components.items) + 1 : 0;
    while (slot < schema->components.count && entity && !tl_page_with(&tables[slot], entity))
        slot++;
    *component = slot < schema->components.count ? schema->components.items[slot].name : 0;
    return TILTH_OK;
}

tilth_status tilth_component_get_field(tilth_world *world, tilth_id component, uint32_t position,
                                       tilth_component_field_info *info, size_t size) {
    const tl_component_kind *kind;
    tl_table *rows;
    tilth_component_field_info own = {0};
    TL_NEED(world, info);
    TL_TRY(tl_find_component(world, component, &kind, &rows));
    if (position < tl_field_count(kind)) {
        const tl_component_field *field = &kind->fields.items[position];
        own = (tilth_component_field_info){field->name, field->holds, field->list, field->dormant};
    }
    tl_copy_out(info, size, &own, sizeof own);
    return TILTH_OK;
}

static tilth_status find_plain_value(tilth_world *world, tilth_entity entity, tilth_id component,
                                     tilth_id field, const tl_component_field **spec,
                                     tl_field_value **stored) {
    TL_TRY(find_value(world, entity, component, field, spec, stored));
    if (!(*spec)->list && (*spec)->holds != TILTH_TEXT)
        return TILTH_OK;
    return TL_FAIL(world->context, TILTH_ERROR_ARGUMENT,
                   "\"%s\" is a list or text, which takes a call for each entity",
                   tl_name_text(world->context, field));
}

tilth_status tilth_component_read(tilth_world *world, const tilth_entity *entities, uint32_t count,
                                  tilth_id component, tilth_id field, void *values) {
    const tl_component_field *spec;
    tl_field_value *stored;
    TL_TRY(tl_check_pointer(world, count ? (const void *)entities : world, "entities"));
    TL_TRY(tl_check_pointer(world, count ? values : world, "values"));
    for (size_t i = 0; i < count; i++) {
        TL_TRY(find_plain_value(world, entities[i], component, field, &spec, &stored));
        memcpy((char *)values + i * sizeof(int64_t), stored, sizeof(int64_t));
    }
    return TILTH_OK;
}

/* The first round does all that can fail. The second makes calls that are logged as any are. */
tilth_status tilth_component_write(tilth_world *world, const tilth_entity *entities, uint32_t count,
                                   tilth_id component, tilth_id field, const void *values) {
    const tl_component_field *spec = NULL;
    tl_field_value *stored, given;
    TL_TRY(tl_check_pointer(world, count ? (const void *)entities : world, "entities"));
    TL_TRY(tl_check_pointer(world, count ? values : world, "values"));
    for (int is_writing = 0; is_writing < 2; is_writing++) {
        for (size_t i = 0; i < count; i++) {
            if (!is_writing) {
                TL_TRY(find_plain_value(world, entities[i], component, field, &spec, &stored));
                TL_TRY(find_to_change(world, entities[i], component, field, &spec, &stored));
            }
            memcpy(&given, (const char *)values + i * sizeof(int64_t), sizeof(int64_t));
            const bool is_number = spec->holds == TILTH_NUMBER;
            const tilth_value value = {spec->holds, is_number ? given.number : 0,
                                       is_number ? 0 : given.integer, NULL};
            TL_TRY(is_writing ? tilth_component_set(world, entities[i], component, field, 0, &value)
                              : tl_import_value(world, spec, &value, &given));
        }
    }
    return TILTH_OK;
}
