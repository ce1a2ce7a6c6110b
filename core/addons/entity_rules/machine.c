/* The machine's caches, and what the instructions on entities and those on tiles both use. */
#include "addons/entity_rules/records.h"

#include "world/entities.h"

void tl_forget_caches(tl_machine *machine) {
    const tl_contents *contents = machine->world->contents;
    for (uint32_t i = 0; i < machine->caches.count; i++)
        machine->caches.items[i].id = 0;
    tl_note_added_row(machine);
    machine->allowed_map = machine->home_id = UINT64_MAX;
    machine->stream_name = 0;
    machine->reports_moves = tl_addons_mind_detach(contents, false);
    machine->reports_removals = tl_addons_mind_detach(contents, true);
    machine->announced = machine->state->store->revision;
}

void tl_forget_rows(tl_machine *machine, tilth_entity id) {
    const bool have_moved = machine->relocations != machine->state->entities.relocations;
    machine->relocations = machine->state->entities.relocations;
    tl_row_cache *cache = machine->caches.items;
    for (const tl_row_cache *end = cache + machine->caches.count; cache < end; cache++)
        cache->id = (have_moved | (cache->id == id)) ? 0 : cache->id;
}

bool tl_locate_slowly(tl_row_cache *cache, tilth_entity id) {
    return tl_look_up(cache, id);
}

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
