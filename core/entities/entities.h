/* Entities, their places, and an index of those by square of the map. */
#ifndef TILTH_ENTITIES_ENTITIES_H
#define TILTH_ENTITIES_ENTITIES_H

#include "entities/components.h"

typedef struct tl_entity {
    tilth_id prototype;
    tilth_map_id map; /* 0 for no place */
    uint16_t x, y;
    uint32_t slot; /* in its square's list */
} tl_entity;

typedef TL_ARRAY(tilth_entity) tl_entity_list;

typedef struct tl_entities {
    tilth_entity last;            /* the highest id given so far */
    tl_rows all;                  /* of tl_entity */
    tl_rows squares;              /* of tl_entity_list */
    TL_ARRAY(tl_rows) components; /* as in the schema */
} tl_entities;

/* Readies zeroed entities, and again after each addition of a component to the schema. After a
 * failure they are fit only to be freed. */
bool tl_entities_init(const tl_schema *schema, tl_entities *entities, tl_undo *undo);
void tl_entities_free(tl_shell *shell, tl_entities *entities);

/* The id must be above that of every entity so far. One that is given a place here needs
 * tl_entities_index afterward. */
tilth_status tl_entity_add(tl_shell *shell, tl_entities *entities, tilth_entity id,
                           tl_entity entity);

/* These give false without memory, and only the last may then have changed anything. */
bool tl_entity_remove(tl_shell *shell, tl_entities *entities, tilth_entity id);
bool tl_entity_move(tl_shell *shell, tl_entities *entities, tilth_entity id, tilth_map_id map,
                    uint32_t x, uint32_t y);
bool tl_entities_leave_map(tl_shell *shell, tl_entities *entities, tilth_map_id map);

/* Builds the empty index at once, for entities that were added with places. After a failure they
 * are fit only to be freed. */
bool tl_entities_index(tl_shell *shell, tl_entities *entities);

void tl_sort_entities(tl_entity_list *list);

/* Lists, by id, those within an area of a map that have a row in `having`, or with NULL all. */
bool tl_entities_within(tl_shell *shell, const tl_entities *entities, tilth_map_id map,
                        tilth_rect area, const tl_rows *having, tl_entity_list *found);

#endif
