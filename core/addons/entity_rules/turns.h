/* The order of a pass's entities, and the beginning of each one's turn. */
#ifndef TILTH_ADDONS_ENTITY_RULES_TURNS_H
#define TILTH_ADDONS_ENTITY_RULES_TURNS_H

#include "addons/entity_rules/records.h"

/* Lists the entities in `order`, with room for one more. It must last for the pass. False if memory
 * runs out. */
bool tl_begin_pass(tl_machine *machine, tl_entity_list *order);

/* Goes on to the next batch of entities. False if there are no more. */
bool tl_next_batch(tl_machine *machine);

/* Whether the entities on a map, or on none, take turns. */
bool tl_enter_map(tl_machine *machine, tilth_map_id id);

/* Takes the first of a table's caches to an entity, and starts to fetch the row of the one after
 * it. */
TL_ALWAYS_INLINE bool tl_advance(tl_row_cache *own, tilth_entity id, tilth_entity following) {
    tl_row_cache *ahead = own + TL_NEXT_CACHE;
    own->id = ahead->id;
    own->row = ahead->row;
    own->page = ahead->page;
    if (tl_look_up(ahead, following))
        TL_PREFETCH(ahead->row);
    return tl_locate(own, id);
}

/* False at the end of the pass. */
TL_ALWAYS_INLINE bool tl_begin_turn(tl_machine *machine) {
    for (;;) {
        if (TL_RARELY(machine->next == machine->end_of_batch) && !tl_next_batch(machine))
            return false;
        const tilth_entity id = *machine->next++;
        tl_row_cache *own = machine->caches.items;
        if (TL_RARELY(!tl_advance(own, id, *machine->next)))
            continue;
        const tilth_map_id map = ((const tl_entity *)own->row)->map;
        if ((TL_RARELY(map != machine->allowed_map) && !tl_enter_map(machine, map)) ||
            (machine->main_cache &&
             TL_RARELY(!tl_advance(machine->main_cache, id, *machine->next)) &&
             machine->needs_component))
            continue;
        machine->self = id;
        *machine->self_register = tl_datum_of(TL_TAG_ENTITY, (int64_t)id);
        machine->work = 0;
        if (TL_RARELY(machine->heap.items | machine->heap.texts.count))
            tl_heap_clear(&machine->heap);
        return true;
    }
}

#endif
