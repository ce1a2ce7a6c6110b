/* Entities, their places and their components. */
#ifndef TILTH_ENTITIES_ENTITIES_H
#define TILTH_ENTITIES_ENTITIES_H

#include "entities/components.h"
#include "entities/index.h"

typedef struct tl_found_page {
    tl_table *table;
    tl_page *page;
} tl_found_page;

typedef struct tl_entities {
    tilth_entity last;             /* the highest id given so far */
    tl_table all;                  /* of tl_entity; a gap there has no prototype */
    TL_ARRAY(tl_table) components; /* as in the schema */
    uint64_t relocations;          /* of all those tables */
    TL_ARRAY(tl_found_page) found; /* room for one entity's components, while it is removed */
    tl_entity_index index;
} tl_entities;

/* Sets up a zeroed tl_entities. Call it again after the schema gains a component. After a failure
 * it can only be freed. */
bool tl_entities_init(const tl_schema *schema, tl_entities *entities, tl_undo *undo);
void tl_entities_free(tl_context *context, tl_entities *entities);

/* The id must be higher than any so far. */
tilth_status tl_entity_add(tl_context *context, tl_entities *entities, tilth_entity id,
                           tl_entity entity);

/* These give false if memory runs out. Only the last may have changed anything by then. */
bool tl_entity_remove(tl_context *context, tl_entities *entities, tilth_entity id);
bool tl_entity_move(tl_context *context, tl_entities *entities, tilth_entity id, tilth_map_id map,
                    uint32_t x, uint32_t y);
bool tl_entities_leave_map(tl_context *context, tl_entities *entities, tilth_map_id map);

/* Moves an entity whose row is preserved. */
static inline void tl_entity_place(tl_entities *entities, tilth_entity id, tl_entity *entity,
                                   tilth_map_id map, uint32_t x, uint32_t y) {
    if (entities->index.is_built && (entity->node || !entity->map))
        tl_index_move(&entities->index, id, entity, map, x, y);
    else
        tl_set_place(entity, map, x, y);
}

/* These take the component's slot, and do nothing if the entity has it, or lacks it, already. The
 * first gives the row. NULL or false if memory runs out. */
tl_field_value *tl_entity_attach(tl_entities *entities, tilth_entity id, const tl_entity *entity,
                                 uint32_t component);
bool tl_entity_detach(tl_entities *entities, tilth_entity id, uint32_t component);

#endif
