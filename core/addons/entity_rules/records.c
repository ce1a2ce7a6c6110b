#include "addons/entity_rules/records.h"

#include "addons/entity_rules/tiles.h"
#include "world/addon.h"
#include "world/entities.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

/* ---- Values ---- */

tilth_status tl_export_datum(tl_machine *machine, tl_datum datum, tilth_value *value) {
    if (datum.tag > TL_TAG_TILE)
        return tl_refuse_tile(machine, datum);
    if (datum.tag == TL_TAG_TABLE || datum.tag == TL_TAG_COMPONENT)
        return tl_refuse(machine->context, "store or pass on", datum);
    *value = (tilth_value){tl_holds_of(datum), datum.tag == TL_TAG_NUMBER ? datum.number : 0,
                           datum.tag == TL_TAG_NUMBER ? 0 : datum.integer,
                           datum.tag == TL_TAG_TEXT ? tl_text_of(&machine->heap, datum) : NULL};
    return TILTH_OK;
}

/* ---- Fields ---- */

static tilth_id field_of(const tl_machine *machine, const tl_linked *own) {
    return machine->program->instructions[own - machine->linked].second;
}

tilth_status tl_read_field(tl_machine *machine, const tl_linked *own, tl_datum a,
                           tl_datum *result) {
    tilth_value value;
    int64_t whole;
    if (a.tag != TL_TAG_COMPONENT)
        return tl_refuse(machine->context, "index", a);
    TL_TRY(tilth_component_get(machine->world, (tilth_entity)a.integer, own->name,
                               field_of(machine, own), 0, &value));
    TL_TRY(tl_import_datum(machine, &value, result));
    if (own->integer && result->tag == TL_TAG_NUMBER && fabs(result->number) <= 0x1p53 &&
        tl_as_whole(*result, &whole))
        *result = tl_datum_of(TL_TAG_INTEGER, whole);
    return TILTH_OK;
}

/* Gives the value what the field holds, if it suits that. */
static bool convert(const tl_machine *machine, int32_t holds, tl_datum datum, tilth_value *value) {
    const bool is_alike = value->holds == holds;
    value->holds = holds;
    if (holds == TILTH_NUMBER) {
        value->number = tl_as_double(datum) + 0.0; /* -0 becomes 0 */
        return is_alike || (datum.tag == TL_TAG_INTEGER && fabs(value->number) < 0x1p53);
    }
    if (holds == TILTH_INTEGER)
        return tl_as_whole(datum, &value->integer);
    if (holds == TILTH_TYPE && datum.tag == TL_TAG_TEXT)
        return datum.integer < TL_HELD_TEXT &&
               tl_schema_find(machine->state->schema, TL_TYPE, (tilth_id)datum.integer);
    return is_alike || (holds >= TILTH_TYPE && datum.tag == TL_TAG_NIL);
}

tilth_status tl_write_field(tl_machine *machine, const tl_linked *own, tl_datum a, tl_datum value) {
    static const char wanted[][32] = {
        "a float, or below 2^53", "a whole number", "true or false", "text",
        "the name of a type",     "an entity",      "a map",         "a tile on a map"};
    tilth_value given = {0};
    if (a.tag != TL_TAG_COMPONENT)
        return tl_refuse(machine->context, "index", a);
    if (own->integer && value.tag == TL_TAG_NIL)
        return TILTH_OK;
    TL_TRY(tl_export_datum(machine, value, &given));
    if (convert(machine, own->form, value, &given))
        return tilth_component_set(machine->world, (tilth_entity)a.integer, own->name,
                                   field_of(machine, own), 0, &given);
    char shown[32];
    (void)snprintf(shown, sizeof shown, "%.14g", tl_as_double(value));
    return TL_FAIL(machine->context, TILTH_ERROR_FAULT, "%s must be %s, not %s",
                   tl_name_text(machine->context, field_of(machine, own)),
                   own->form == TILTH_NUMBER && value.tag != TL_TAG_INTEGER ? "a number"
                                                                            : wanted[own->form],
                   value.tag == TL_TAG_TEXT ? tl_text_of(&machine->heap, value)
                   : tl_is_numeric(value)   ? shown
                                            : tl_sort_of(value));
}

/* ---- Entities ---- */

tilth_status tl_place_entity(tl_machine *machine, tl_datum entity, tl_datum tile) {
    tl_contents *contents = machine->world->contents;
    tl_entities *entities = &machine->state->entities;
    const tilth_entity id = (tilth_entity)entity.integer;
    tl_spot spot = {0};
    TL_TRY(tl_need_entity(machine, entity));
    if (tile.tag != TL_TAG_NIL)
        TL_TRY(tl_need_spot(machine, tile, &spot));
    tl_entity *row = machine->entity.row;
    const bool may_travel = machine->reports_moves && row->map != 0;
    if ((may_travel && !tl_addons_prepare_detach(contents, id, false)) ||
        !tl_page_preserve(machine->context, &entities->all, machine->entity.page))
        return TL_NO_MEMORY(machine->context);
    tl_entity_place(entities, id, row, spot.map ? spot.map->id : 0, (uint32_t)spot.at.x,
                    (uint32_t)spot.at.y);
    if (may_travel)
        tl_addons_detach_entity(contents, id, false);
    return TILTH_OK;
}

static tilth_status attach(tl_machine *machine, const tl_linked *own, tilth_entity id) {
    tl_entities *entities = &machine->state->entities;
    if (entities->components.items[own->slot].count ==
        0) /* which may have dormant fields to forget */
        return tilth_component_add(machine->world, id, own->name);
    return tl_entity_attach(entities, id, own->slot) ? TILTH_OK : TL_NO_MEMORY(machine->context);
}

tilth_status tl_do_to_entity(tl_machine *machine, const tl_linked *own, tl_datum a, tl_datum b,
                             tl_datum *result) {
    tl_entities *entities = &machine->state->entities;
    const tilth_entity id = (tilth_entity)a.integer;
    tilth_id name = 0;
    if (own->code == TILTH_DO_SPAWN) {
        machine->epoch++;
        *result = tl_datum_of(TL_TAG_ENTITY, (int64_t)entities->last + 1);
        return tl_entity_add(machine->context, entities, entities->last + 1,
                             (tl_entity){.prototype = own->name});
    }
    if (own->code == TILTH_DO_MATCHES || own->code == TILTH_DO_DESCENDS)
        TL_TRY(tl_need_name(machine, b, &name));
    if (a.tag == TL_TAG_ENTITY && (own->code == TILTH_DO_ID || own->code == TILTH_DO_MATCHES)) {
        *result =
            own->code == TILTH_DO_ID
                ? tl_datum_of(TL_TAG_INTEGER, a.integer)
                : tl_datum_of(TL_TAG_BOOLEAN,
                              tl_locate(machine, &entities->all, &machine->entity, id) &&
                                  tl_is_of_kind(&entities->index, id, machine->entity.row, name));
        return TILTH_OK;
    }
    TL_TRY(tl_need_entity(machine, a));
    const tilth_id prototype = ((const tl_entity *)machine->entity.row)->prototype;
    switch (own->code) {
    case TILTH_DO_DESCENDS:
        *result =
            tl_datum_of(TL_TAG_BOOLEAN, tl_descends_from(machine->state->schema, prototype, name));
        return TILTH_OK;
    case TILTH_DO_ATTACH:
        machine->components[own->slot].epoch = 0;
        *result = tl_datum_of(TL_TAG_COMPONENT, a.integer);
        return attach(machine, own, id);
    case TILTH_DO_DETACH:
        machine->epoch++;
        return tl_entity_detach(entities, id, own->slot) ? TILTH_OK
                                                         : TL_NO_MEMORY(machine->context);
    default:
        machine->epoch++;
        return tilth_entity_remove(machine->world, id);
    }
}
