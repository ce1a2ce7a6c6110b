/* The index of entities by tile. It is a cache: built when it is first asked, kept current from
 * then on, and dropped if memory runs out.
 *
 * Each tile has a list of its entities. A *census* also counts those of one *kind* on each tile: a
 * kind is the name of a component, or else of a prototype, which covers its descendants. */
#ifndef TILTH_ENTITIES_INDEX_H
#define TILTH_ENTITIES_INDEX_H

#include "entities/table.h"
#include "schema/schema.h"

typedef struct tl_entity {
    tilth_id prototype;
    tilth_map_id map; /* 0 if it is on no map */
    uint16_t x, y;
    uint32_t node; /* in the index, while that is built and this is on a map */
} tl_entity;

typedef TL_ARRAY(tilth_entity) tl_entity_list;

enum {
    TL_SQUARE = 16,
    TL_SQUARE_TILES = TL_SQUARE * TL_SQUARE,
    TL_CENSUSES = TL_MAX_COUNTING_FIELDS
};

/* The part of the index for a square of tiles. */
typedef struct tl_square {
    tilth_map_id map;
    uint32_t x, y; /* of its first tile */
    uint32_t count;
    uint32_t changed; /* a bit for each census, which is set here and cleared by whoever cares */
    /* By tile; NULL while all are 0. They can be read up to a row before and after. */
    uint32_t *counts[TL_CENSUSES];
    uint32_t first[TL_SQUARE_TILES];
} tl_square;

/* Node 0 stands for none, and may be written. */
typedef struct tl_index_node {
    tilth_entity id;
    uint32_t next, previous;
    uint32_t censuses; /* a bit for each that counts it */
} tl_index_node;

typedef struct tl_square_slot {
    uint64_t key; /* 0 if it is free */
    tl_square *square;
} tl_square_slot;

typedef struct tl_entity_index {
    const tl_schema *schema;
    tl_table *all, *components;
    bool is_built;
    uint64_t generation;   /* grows whenever it is dropped */
    tl_square_slot *slots; /* a hash table, with linear probing */
    uint32_t slot_count, square_count;
    tl_square_slot recent[TL_SQUARE][TL_SQUARE]; /* by place: what was last looked up there */
    TL_ARRAY(tl_index_node) nodes;
    uint32_t free_node;
    tilth_id kinds[TL_CENSUSES];
    uint32_t census_count;
    uint32_t watched; /* the censuses for whose `changed` bit an empty square is kept */
} tl_entity_index;

void tl_index_drop(tl_entity_index *index);

/* Whether the entity is of a kind. Any is of kind 0. */
bool tl_is_of_kind(const tl_entity_index *index, tilth_entity id, const tl_entity *entity,
                   tilth_id kind);

/* Gives an entity's row a new place. The index must be built. */
void tl_index_move(tl_entity_index *index, tilth_entity id, tl_entity *entity, tl_entity moved);

/* Start to fetch what a move to a tile nearby, or a count around it, will touch. The second needs
 * what the first fetched.
 */
void tl_index_prefetch(tl_entity_index *index, const tl_entity *entity, tilth_point to);
void tl_index_prefetch_links(tl_entity_index *index, const tl_entity *entity, tilth_point to);

/* Must follow when an entity gains or loses a component. */
void tl_index_refresh(tl_entity_index *index, tilth_entity id);

/* The rest build the index if need be, and give false if memory runs out. */

/* Sets *census to that of a kind, which this starts if it can; or else to TL_CENSUSES. */
bool tl_index_census(tl_entity_index *index, tilth_id kind, uint32_t *census);

/* Add those of a kind in an area to a list, in no order, or to a count. */
bool tl_index_list(tl_entity_index *index, tilth_map_id map, tilth_rect area, tilth_id kind,
                   tl_entity_list *found);
bool tl_index_count(tl_entity_index *index, tilth_map_id map, tilth_rect area, tilth_id kind,
                    uint64_t *count);

bool tl_index_is_taken(tl_entity_index *index, tilth_map_id map, tilth_point tile, bool *is_taken);

/* The lowest id of a kind on a tile, or 0. */
bool tl_index_first(tl_entity_index *index, tilth_map_id map, tilth_point tile, tilth_id kind,
                    tilth_entity *found);

void tl_sort_entities(tl_entity_list *list);

#endif
