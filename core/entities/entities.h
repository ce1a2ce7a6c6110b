/* Entities, their positions, and a spatial index that lists them by 8x8 square. */
#ifndef TILTH_ENTITIES_ENTITIES_H
#define TILTH_ENTITIES_ENTITIES_H

#include "entities/components.h"

typedef struct tl_entity {
    tilth_id prototype;
    tilth_map_id map; /* 0 if it is on no map */
    uint16_t x, y;
    uint32_t slot; /* its index in its square's list */
} tl_entity;

typedef TL_ARRAY(tilth_entity) tl_entity_list;

typedef struct tl_entities {
    tilth_entity last;             /* the highest id given so far */
    tl_table all;                  /* of tl_entity */
    tl_table squares;              /* of tl_entity_list */
    TL_ARRAY(tl_table) components; /* as in the schema */
} tl_entities;

/* Sets up a zeroed tl_entities. Call it again after the schema gains a component. After a failure
 * it can only be freed. */
bool tl_entities_init(const tl_schema *schema, tl_entities *entities, tl_undo *undo);
void tl_entities_free(tl_context *context, tl_entities *entities);

/* The id must be higher than any so far. If the entity has a position, tl_entities_index must
 * follow. */
tilth_status tl_entity_add(tl_context *context, tl_entities *entities, tilth_entity id,
                           tl_entity entity);

/* These give false if memory runs out. Only the last may have changed anything by then. */
bool tl_entity_remove(tl_context *context, tl_entities *entities, tilth_entity id);
bool tl_entity_move(tl_context *context, tl_entities *entities, tilth_entity id, tilth_map_id map,
                    uint32_t x, uint32_t y);
bool tl_entities_leave_map(tl_context *context, tl_entities *entities, tilth_map_id map);

/* Builds the spatial index, which must be empty, for entities that were added with positions. After
 * a failure they can only be freed. */
bool tl_entities_index(tl_context *context, tl_entities *entities);

void tl_sort_entities(tl_entity_list *list);

/* Lists the entities in an area, in order of id. Unless `having` is NULL, only those with a row in
 * it. */
bool tl_entities_within(tl_context *context, const tl_entities *entities, tilth_map_id map,
                        tilth_rect area, const tl_table *having, tl_entity_list *found);

#endif
