/* The public calls on the components of an entity. */
#include "world/entities.h"

#include "world/call_log.h"

#include <inttypes.h>
#include <string.h>

/* A save leaves out a component that no entity has, and its dormant fields with it. So they must
 * not come back with the next row, or saving and loading would show. */
static bool forget_dormant_parts(tilth_world *world, tl_component_kind *kind) {
    while (tl_part_count(kind) > 0 && kind->parts.items[tl_part_count(kind) - 1].dormant) {
        if (!tl_preserve_bytes(world->shell, &world->contents->state.undo, &kind->forgotten,
                               sizeof kind->forgotten, &kind->stamp))
            return false;
        kind->forgotten++;
    }
    return true;
}

tilth_status tilth_component_add(tilth_world *world, tilth_entity entity, tilth_id component) {
    const tl_definition *live;
    const tl_component_kind *kind;
    tl_rows *rows;
    tl_entity *found;
    TL_LOG(world, tilth_component_add(world, entity, component), TL_COMPONENT_ADD, .entity = entity,
           .names = {component});
    TL_TRY(tl_check_writable(world));
    TL_TRY(tl_find_entity(world, entity, &found));
    TL_TRY(tl_schema_need(&world->contents->schema, TL_COMPONENT, component, &live));
    TL_TRY(tl_find_rows(world, component, &kind, &rows));
    bool ready = rows->count > 0 ||
                 forget_dormant_parts(world, &world->contents->schema.components.items[live->slot]);
    return ready && tl_component_add(world->shell, kind, rows, entity) ? TILTH_OK
                                                                       : TL_NO_MEMORY(world->shell);
}

tilth_status tilth_component_remove(tilth_world *world, tilth_entity entity, tilth_id component) {
    const tl_component_kind *kind;
    tl_rows *rows;
    tl_entity *found;
    TL_LOG(world, tilth_component_remove(world, entity, component), TL_COMPONENT_REMOVE,
           .entity = entity, .names = {component});
    TL_TRY(tl_check_writable(world));
    TL_TRY(tl_find_entity(world, entity, &found));
    TL_TRY(tl_find_rows(world, component, &kind, &rows));
    if (!tl_rows_preserve(world->shell, rows, entity))
        return TL_NO_MEMORY(world->shell);
    if (tl_rows_find(rows, entity))
        tl_rows_remove(world->shell, rows, entity);
    return TILTH_OK;
}

tilth_status tilth_component_has(tilth_world *world, tilth_entity entity, tilth_id component,
                                 int32_t *result) {
    const tl_component_kind *kind;
    tl_rows *rows;
    tl_entity *found;
    TL_NEED(world, result);
    TL_TRY(tl_find_entity(world, entity, &found));
    TL_TRY(tl_find_rows(world, component, &kind, &rows));
    *result = tl_rows_find(rows, entity) != NULL;
    return TILTH_OK;
}

/* Live fields come first, so one of those wins over a dormant one of its name. */
static tilth_status find_datum(tilth_world *world, tilth_entity entity, tilth_id component,
                               tilth_id field, const tl_part **part, tl_datum **datum) {
    const tl_component_kind *kind;
    tl_rows *rows;
    tl_entity *found;
    TL_TRY(tl_find_rows(world, component, &kind, &rows));
    *datum = tl_rows_find(rows, entity);
    if (!*datum) {
        TL_TRY(tl_find_entity(world, entity, &found));
        return TL_FAIL(world->shell, TILTH_ERROR_UNKNOWN, "entity %" PRIu64 " has no \"%s\"",
                       entity, tl_name_text(world->shell, component));
    }
    for (uint32_t i = 0; i < tl_part_count(kind); i++, ++*datum) {
        *part = &kind->parts.items[i];
        if ((*part)->name == field)
            return TILTH_OK;
    }
    return TL_FAIL(world->shell, TILTH_ERROR_UNKNOWN, "the component \"%s\" has no field \"%s\"",
                   tl_name_text(world->shell, component), tl_name_text(world->shell, field));
}

static tilth_status past_the_end(tl_shell *shell, const tl_part *part, const tl_datum *datum,
                                 uint32_t index) {
    return TL_FAIL(shell, TILTH_ERROR_ARGUMENT, "\"%s\" has %u items, so index %u is past its end",
                   tl_name_text(shell, part->name), tl_datum_length(part, datum), index);
}

tilth_status tilth_component_get(tilth_world *world, tilth_entity entity, tilth_id component,
                                 tilth_id field, uint32_t index, tilth_value *value) {
    const tl_part *part;
    tl_datum *datum;
    TL_NEED(world, value);
    TL_TRY(find_datum(world, entity, component, field, &part, &datum));
    if (index >= tl_datum_length(part, datum))
        return past_the_end(world->shell, part, datum, index);
    const tl_datum *item = tl_datum_item(part, datum, index);
    *value = (tilth_value){.holds = part->holds};
    if (part->holds == TILTH_NUMBER)
        value->number = item->number;
    else if (part->holds == TILTH_TEXT)
        value->text = item->text ? item->text : "";
    else
        value->integer = item->integer;
    return TILTH_OK;
}

tilth_status tilth_component_get_length(tilth_world *world, tilth_entity entity, tilth_id component,
                                        tilth_id field, int32_t *length) {
    const tl_part *part;
    tl_datum *datum;
    TL_NEED(world, length);
    TL_TRY(find_datum(world, entity, component, field, &part, &datum));
    *length = part->list ? (int32_t)tl_datum_length(part, datum) : -1;
    return TILTH_OK;
}

static tilth_status find_to_change(tilth_world *world, tilth_entity entity, tilth_id component,
                                   tilth_id field, const tl_part **part, tl_datum **datum) {
    TL_TRY(tl_check_writable(world));
    TL_TRY(find_datum(world, entity, component, field, part, datum));
    if ((*part)->dormant)
        return TL_FAIL(world->shell, TILTH_ERROR_STATE, "\"%s\" is dormant, and can only be read",
                       tl_name_text(world->shell, field));
    tl_state *state = &world->contents->state;
    uint32_t slot = tl_schema_find_any(state->schema, TL_COMPONENT, component)->slot;
    return tl_rows_preserve(world->shell, &state->entities.components.items[slot], entity)
               ? TILTH_OK
               : TL_NO_MEMORY(world->shell);
}

tilth_status tl_datum_of(tilth_world *world, const tl_part *part, const tilth_value *value,
                         tl_datum *datum) {
    const char *name = tl_name_text(world->shell, part->name);
    if (value->holds != part->holds)
        return TL_FAIL(world->shell, TILTH_ERROR_ARGUMENT, "\"%s\" holds another sort of value",
                       name);
    if (part->holds == TILTH_NUMBER && !isfinite(value->number))
        return TL_FAIL(world->shell, TILTH_ERROR_ARGUMENT, "\"%s\" cannot hold NaN or infinity",
                       name);
    if (part->holds == TILTH_TYPE && value->integer)
        TL_TRY(tl_check_name(world->shell, value->integer > 0 && value->integer <= UINT32_MAX
                                               ? (tilth_id)value->integer
                                               : 0));
    if (part->holds == TILTH_NUMBER)
        datum->number = value->number;
    else
        datum->integer = part->holds == TILTH_TEXT      ? 0
                         : part->holds == TILTH_BOOLEAN ? value->integer != 0
                                                        : value->integer;
    return TILTH_OK;
}

tilth_status tilth_component_set(tilth_world *world, tilth_entity entity, tilth_id component,
                                 tilth_id field, uint32_t index, const tilth_value *value) {
    const tl_part *part;
    tl_datum *datum, item;
    TL_NEED(world, value);
    bool is_text = value->holds == TILTH_TEXT, copies = is_text && value->text && *value->text;
    TL_LOG(world, tilth_component_set(world, entity, component, field, index, value),
           TL_COMPONENT_SET, .entity = entity,
           .numbers = {index, (uint64_t)value->holds, (uint64_t)value->integer},
           .value = value->number,
           .names = {component, field, value->holds == TILTH_TYPE ? (tilth_id)value->integer : 0},
           .bytes = value->text, .size = copies ? strlen(value->text) : 0);
    TL_TRY(find_to_change(world, entity, component, field, &part, &datum));
    uint32_t length = tl_datum_length(part, datum);
    if (index >= length + part->list || index >= TL_MAX_LIST)
        return past_the_end(world->shell, part, datum, index);
    TL_TRY(tl_datum_of(world, part, value, &item));
    if (copies)
        item.text = tl_duplicate(world->shell, value->text, strlen(value->text) + 1);
    if ((copies && !item.text) ||
        (part->list && !tl_list_resize(world->shell, part, datum, TL_MAX(length, index + 1)))) {
        if (copies)
            tl_free(world->shell, item.text);
        return TL_NO_MEMORY(world->shell);
    }
    if (is_text)
        tl_free(world->shell, tl_datum_item(part, datum, index)->text);
    *tl_datum_item(part, datum, index) = item;
    return TILTH_OK;
}

tilth_status tilth_component_set_length(tilth_world *world, tilth_entity entity, tilth_id component,
                                        tilth_id field, int32_t length) {
    const tl_part *part;
    tl_datum *datum;
    TL_LOG(world, tilth_component_set_length(world, entity, component, field, length),
           TL_COMPONENT_RESIZE, .entity = entity, .numbers = {(uint64_t)length},
           .names = {component, field});
    TL_TRY(find_to_change(world, entity, component, field, &part, &datum));
    if (!part->list || length < 0 || length > TL_MAX_LIST)
        return TL_FAIL(world->shell, TILTH_ERROR_ARGUMENT, "\"%s\" cannot be a list of %d items",
                       tl_name_text(world->shell, field), length);
    return tl_list_resize(world->shell, part, datum, (uint32_t)length) ? TILTH_OK
                                                                       : TL_NO_MEMORY(world->shell);
}
