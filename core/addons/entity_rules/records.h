/* The instructions on entities and their components. */
#ifndef TILTH_ADDONS_ENTITY_RULES_RECORDS_H
#define TILTH_ADDONS_ENTITY_RULES_RECORDS_H

#include "addons/entity_rules/machine.h"

/* Whether the table has a row for the entity. The cache then says where. */
TL_ALWAYS_INLINE bool tl_locate(const tl_machine *machine, const tl_table *table,
                                tl_row_cache *cache, tilth_entity id) {
    if (cache->id == id && cache->epoch == machine->epoch)
        return true;
    tl_page *page = tl_page_with(table, id);
    if (page)
        *cache = (tl_row_cache){id, machine->epoch, page, tl_row_of(table, page, id)};
    return page != NULL;
}

/* The fault for a value that is no entity, or one that is gone. */
tilth_status tl_refuse_entity(tl_machine *machine, tl_datum value);

/* Leaves the entity's row in the machine's cache. */
TL_ALWAYS_INLINE tilth_status tl_need_entity(tl_machine *machine, tl_datum value) {
    return value.tag == TL_TAG_ENTITY && tl_locate(machine, &machine->state->entities.all,
                                                   &machine->entity, (tilth_entity)value.integer)
               ? TILTH_OK
               : tl_refuse_entity(machine, value);
}

/* The id of a text that is a name, or 0 for nil. */
TL_ALWAYS_INLINE tilth_status tl_need_name(tl_machine *machine, tl_datum value, tilth_id *name) {
    *name = (tilth_id)value.integer;
    if (value.tag == TL_TAG_NIL ||
        (value.tag == TL_TAG_TEXT && *name && value.integer < TL_HELD_TEXT))
        return TILTH_OK;
    return value.tag == TL_TAG_TEXT
               ? TL_FAIL(machine->context, TILTH_ERROR_FAULT, "\"%s\" names nothing",
                         tl_text_of(&machine->heap, value))
               : tl_refuse(machine->context, "take a name from", value);
}

/* Between registers and the values of the public calls. */
tilth_status tl_import_datum(tl_machine *machine, const tilth_value *value, tl_datum *result);
tilth_status tl_export_datum(tl_machine *machine, tl_datum datum, tilth_value *value);

/* FIELD and SET_FIELD in full. */
tilth_status tl_read_field(tl_machine *machine, const tl_linked *own, tl_datum a, tl_datum *result);
tilth_status tl_write_field(tl_machine *machine, const tl_linked *own, tl_datum a, tl_datum value);

tilth_status tl_place_entity(tl_machine *machine, tl_datum entity, tl_datum tile);

/* The rarer instructions from SPAWN on. */
tilth_status tl_do_to_entity(tl_machine *machine, const tl_linked *own, tl_datum a, tl_datum b,
                             tl_datum *result);

#endif
