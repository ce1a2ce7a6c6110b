/* What the instructions on entities and those on tiles both use. */
#include "addons/entity_rules/records.h"

#include "world/entities.h"

tilth_status tl_refuse_entity(tl_machine *machine, tl_datum value) {
    tl_entity *found;
    return value.tag == TL_TAG_ENTITY
               ? tl_find_entity(machine->world, (tilth_entity)value.integer, &found)
               : tl_refuse(machine->context, "index", value);
}

tilth_status tl_import_datum(tl_machine *machine, const tilth_value *value, tl_datum *result) {
    static const uint8_t tags[] = {[TILTH_TYPE] = TL_TAG_TEXT,
                                   [TILTH_ENTITY] = TL_TAG_ENTITY,
                                   [TILTH_MAP] = TL_TAG_MAP,
                                   [TILTH_TILE] = TL_TAG_TILE};
    switch (value->holds) {
    case TILTH_NUMBER:
        *result = tl_number_datum(value->number);
        return TILTH_OK;
    case TILTH_INTEGER:
        *result = tl_datum_of(TL_TAG_INTEGER, value->integer);
        return TILTH_OK;
    case TILTH_BOOLEAN:
        *result = tl_datum_of(TL_TAG_BOOLEAN, value->integer != 0);
        return TILTH_OK;
    case TILTH_TEXT:
        return tl_hold_text(&machine->heap, value->text, result);
    default:
        *result = value->holds >= TILTH_TYPE && value->holds <= TILTH_TILE && value->integer > 0
                      ? tl_datum_of(tags[value->holds], value->integer)
                      : (tl_datum){0};
        return TILTH_OK;
    }
}
