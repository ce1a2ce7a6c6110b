/* The instructions on entities and their components. */
#ifndef TILTH_ADDONS_ENTITY_RULES_RECORDS_H
#define TILTH_ADDONS_ENTITY_RULES_RECORDS_H

#include "addons/entity_rules/machine.h"

/* Whether the cache's table has a row for the entity. The cache then says where. */
TL_ALWAYS_INLINE bool tl_look_up(tl_row_cache *cache, tilth_entity id) {
    tl_page *page = tl_page_with(cache->table, id);
    if (!page)
        return false;
    cache->row = tl_row_of(cache->table, page, id);
    cache->id = id;
    cache->page = page;
    return true;
}

bool tl_locate_slowly(tl_row_cache *cache, tilth_entity id);

/* The same, for an entity that may be in the cache already. */
TL_ALWAYS_INLINE bool tl_locate(tl_row_cache *cache, tilth_entity id) {
    return !TL_RARELY(cache->id != id) || tl_locate_slowly(cache, id);
}

/* The fault for a value that is no entity, or one that is gone. */
tilth_status tl_refuse_entity(tl_machine *machine, tl_datum value);

TL_ALWAYS_INLINE tilth_status tl_need_entity(tl_machine *machine, tl_datum value,
                                             tl_row_cache **found) {
    *found =
        &machine->caches
             .items[(tilth_entity)value.integer == machine->self ? TL_OWN_CACHE : TL_OTHER_CACHE];
    return value.tag == TL_TAG_ENTITY && tl_locate(*found, (tilth_entity)value.integer)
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

/* The instructions of these names. */
tilth_status tl_do_spawn(tl_machine *machine, const tl_linked *own);
tilth_status tl_do_attach(tl_machine *machine, const tl_linked *own);
tilth_status tl_do_remove(tl_machine *machine, const tl_linked *own);

/* The other instructions from ID to SET_FIELD. */
tilth_status tl_do_to_entity(tl_machine *machine, const tl_linked *own);

#endif
