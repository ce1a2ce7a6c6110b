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

static tilth_status read_field(tl_machine *machine, const tl_linked *own, tl_datum a,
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

static tilth_status write_field(tl_machine *machine, const tl_linked *own, tl_datum a,
                                tl_datum value) {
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

static tilth_status place(tl_machine *machine, const tl_row_cache *found, tl_datum tile) {
    tl_contents *contents = machine->world->contents;
    tl_entity *row = found->row;
    tl_spot spot = {0};
    if (tile.tag != TL_TAG_NIL)
        TL_TRY(tl_need_spot(machine, tile, &spot));
    const bool may_travel = machine->reports_moves && row->map != 0;
    if ((may_travel && !tl_addons_prepare_detach(contents, found->id, false)) ||
        !tl_page_preserve(machine->context, found->table, found->page))
        return TL_NO_MEMORY(machine->context);
    tl_entity_place(&machine->state->entities, found->id, row, spot.map ? spot.map->id : 0,
                    (uint32_t)spot.at.x, (uint32_t)spot.at.y);
    if (may_travel)
        tl_addons_detach_entity(contents, found->id, false);
    return TILTH_OK;
}

tilth_status tl_do_spawn(tl_machine *machine, const tl_linked *own) {
    tl_entities *entities = &machine->state->entities;
    TL_TRY(tl_entity_add(machine->context, entities, entities->last + 1,
                         (tl_entity){.prototype = own->name}));
    tl_note_added_row(machine);
    *own->result = tl_datum_of(TL_TAG_ENTITY, (int64_t)entities->last);
    return TILTH_OK;
}

tilth_status tl_do_attach(tl_machine *machine, const tl_linked *own) {
    tl_row_cache *found;
    TL_TRY(tl_need_entity(machine, tl_datum_in(own->a), &found));
    const tilth_entity id = found->id;
    if (own->cache->table->count == 0) /* which may have dormant fields to forget */
        TL_TRY(tilth_component_add(machine->world, id, own->name));
    else if (!tl_entity_attach(&machine->state->entities, id, found->row, own->slot))
        return TL_NO_MEMORY(machine->context);
    tl_note_added_row(machine);
    *own->result = tl_datum_of(TL_TAG_COMPONENT, (int64_t)id);
    return TILTH_OK;
}

tilth_status tl_do_remove(tl_machine *machine, const tl_linked *own) {
    tl_row_cache *found;
    TL_TRY(tl_need_entity(machine, tl_datum_in(own->a), &found));
    if (machine->reports_removals)
        TL_TRY(tilth_entity_remove(machine->world, found->id));
    else if (!tl_entity_remove(machine->context, &machine->state->entities, found->id))
        return TL_NO_MEMORY(machine->context);
    tl_forget_rows(machine, found->id);
    return TILTH_OK;
}

/* Those that need the entity to exist. */
static tilth_status do_to_row(tl_machine *machine, const tl_linked *own, tl_datum b,
                              tilth_id name) {
    tl_row_cache *found;
    TL_TRY(tl_need_entity(machine, tl_datum_in(own->a), &found));
    const tl_entity *entity = found->row;
    const tilth_entity id = found->id;
    switch (own->code) {
    case TILTH_DO_DESCENDS:
        *own->result = tl_datum_of(
            TL_TAG_BOOLEAN, tl_descends_from(machine->state->schema, entity->prototype, name));
        return TILTH_OK;
    case TILTH_DO_COMPONENT:
        *own->result = tl_optional(TL_TAG_COMPONENT, tl_locate(own->cache, id) ? (int64_t)id : 0);
        return TILTH_OK;
    case TILTH_DO_PLACE:
        return place(machine, found, b);
    default:
        /* The interpreter leaves the others only when they are faults. */
        TL_ASSERT(own->code == TILTH_DO_DETACH);
        if (!tl_entity_detach(&machine->state->entities, id, own->slot))
            return TL_NO_MEMORY(machine->context);
        tl_forget_rows(machine, id);
        return TILTH_OK;
    }
}

tilth_status tl_do_to_entity(tl_machine *machine, const tl_linked *own) {
    const tl_datum a = tl_datum_in(own->a), b = tl_datum_in(own->b);
    const tilth_entity id = (tilth_entity)a.integer;
    tilth_id name = 0;
    if (own->code == TILTH_DO_FIELD)
        return read_field(machine, own, a, own->result);
    if (own->code == TILTH_DO_SET_FIELD)
        return write_field(machine, own, a, b);
    if (own->code == TILTH_DO_MATCHES || own->code == TILTH_DO_DESCENDS)
        TL_TRY(tl_need_name(machine, b, &name));
    if (a.tag != TL_TAG_ENTITY || (own->code != TILTH_DO_ID && own->code != TILTH_DO_MATCHES))
        return do_to_row(machine, own, b, name);
    *own->result =
        own->code == TILTH_DO_ID
            ? tl_datum_of(TL_TAG_INTEGER, a.integer)
            : tl_datum_of(TL_TAG_BOOLEAN, tl_locate(own->cache, id) &&
                                              tl_is_of_kind(&machine->state->entities.index, id,
                                                            own->cache->row, name));
    return TILTH_OK;
}
