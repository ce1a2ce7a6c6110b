/* The index of entities by tile. It is a cache: built when it is first asked, kept current from
 * then on, and dropped if memory runs out.
 *
 * Each tile has a list of its entities, which it shares with others in its row where entities are
 * few. A *census* also counts those of one *kind* on each tile: a kind is the name of a component,
 * or else of a prototype, which covers its descendants. The lists have only entities that some
 * census counts, until a question needs the others too. */
#ifndef TILTH_ENTITIES_INDEX_H
#define TILTH_ENTITIES_INDEX_H

#include "entities/table.h"
#include "schema/schema.h"

typedef struct tl_entity {
    tilth_id prototype;
    tilth_map_id map; /* 0 if it is on no map */
    uint16_t x, y;
    uint32_t node; /* while the index is built: its node there, or 0 if it is in no list */
} tl_entity;

static inline void tl_set_place(tl_entity *entity, tilth_map_id map, uint32_t x, uint32_t y) {
    entity->map = map;
    entity->x = (uint16_t)(map ? x : 0);
    entity->y = (uint16_t)(map ? y : 0);
}

typedef TL_ARRAY(tilth_entity) tl_entity_list;

enum {
    TL_SQUARE = 64,
    TL_SQUARE_TILES = TL_SQUARE * TL_SQUARE,
    TL_RECENT_SIDE = 32,
    TL_LOW_LIMIT = 32,
    TL_CENSUS_HINTS = 64,
    TL_CENSUSES = TL_MAX_COUNTING_FIELDS
};

/* What one census has counted on each tile of a square. Eight rows of its low parts can be
 * added up in bytes. */
typedef struct tl_counts {
    uint32_t *high; /* the multiples of TL_LOW_LIMIT; NULL while all are 0 */
    uint8_t low[TL_SQUARE_TILES + sizeof(uint64_t)]; /* a word can be read from any tile on */
} tl_counts;

static inline uint32_t tl_count_at(const tl_counts *counts, uint32_t tile) {
    return counts->low[tile] + (counts->high ? counts->high[tile] : 0);
}

/* The part of the index for a square of tiles. */
typedef struct tl_square {
    tilth_map_id map;
    uint32_t x, y; /* of its first tile */
    uint32_t count;
    uint32_t changed; /* a bit for each census, which is set here and cleared by whoever cares */
    uint64_t changed_rows;          /* likewise, for any census */
    tl_counts *counts[TL_CENSUSES]; /* NULL while all are 0 */
    uint32_t *first;                /* the first node of each list */
    uint32_t shift;                 /* a list is for 2^shift tiles */
} tl_square;

/* Node 0 stands for none, and may be written. */
typedef struct tl_index_node {
    tilth_entity id;
    uint32_t next, previous;
    uint32_t censuses; /* a bit for each that counts it */
    uint32_t tile;     /* in its square */
} tl_index_node;

typedef struct tl_square_slot {
    uint64_t key; /* 0 if it is free */
    tl_square *square;
} tl_square_slot;

typedef struct tl_census_hint {
    uint32_t key; /* 1 + a kind, or 0 */
    uint32_t census;
} tl_census_hint;

typedef struct tl_entity_index {
    const tl_schema *schema;
    tl_table *all, *components;
    bool is_built;
    bool lists_all;
    uint64_t generation;   /* grows whenever it is dropped */
    tl_square_slot *slots; /* a hash table, with linear probing */
    uint32_t slot_count, square_count;
    /* By place, in rows: what was last looked up there. It is in the block of `slots`. */
    tl_square_slot *recent;
    TL_ARRAY(tl_index_node) nodes;
    uint32_t free_node;
    tilth_id kinds[TL_CENSUSES];
    uint32_t census_count;
    tl_census_hint census_hints[TL_CENSUS_HINTS]; /* by kind: what was last found for such a one */
    uint32_t watched; /* the censuses for whose `changed` bit an empty square is kept */
} tl_entity_index;

void tl_index_drop(tl_entity_index *index);

static inline uint64_t tl_square_id(tilth_map_id map, uint32_t x, uint32_t y) {
    return (uint64_t)map << 32 | y / TL_SQUARE << 16 | x / TL_SQUARE;
}

static inline uint32_t tl_tile_in_square(uint32_t x, uint32_t y) {
    return y % TL_SQUARE * TL_SQUARE + x % TL_SQUARE;
}

/* The slot that has the key, or the free one where it belongs. */
tl_square_slot *tl_index_slot(const tl_entity_index *index, uint64_t key);

static inline tl_square_slot *tl_recent_slot(const tl_entity_index *index, uint32_t x, uint32_t y) {
    return &index->recent[y / TL_SQUARE % TL_RECENT_SIDE * TL_RECENT_SIDE +
                          x / TL_SQUARE % TL_RECENT_SIDE];
}

/* NULL if there is none. The index must be built. */
TL_ALWAYS_INLINE tl_square *tl_square_at(tl_entity_index *index, tilth_map_id map, uint32_t x,
                                         uint32_t y) {
    tl_square_slot *recent = tl_recent_slot(index, x, y);
    const uint64_t key = tl_square_id(map, x, y);
    if (TL_RARELY(recent->key != key))
        *recent = (tl_square_slot){key, tl_index_slot(index, key)->square};
    return recent->square;
}

TL_ALWAYS_INLINE uint32_t *tl_list_for(const tl_square *square, uint32_t tile) {
    return &square->first[tile >> square->shift];
}

/* Whether any entity is on a tile. The index must list all. */
static inline bool tl_index_is_taken(tl_entity_index *index, tilth_map_id map, uint32_t x,
                                     uint32_t y) {
    const tl_square *square = tl_square_at(index, map, x, y);
    const uint32_t tile = tl_tile_in_square(x, y);
    uint32_t at = square ? *tl_list_for(square, tile) : 0;
    while (square && square->shift && at && index->nodes.items[at].tile != tile)
        at = index->nodes.items[at].next;
    return at != 0;
}

/* Whether the entity is of a kind. Any is of kind 0. */
bool tl_is_of_kind(const tl_entity_index *index, tilth_entity id, const tl_entity *entity,
                   tilth_id kind);

/* Gives an entity's row a new place. The index must be built. */
void tl_index_move(tl_entity_index *index, tilth_entity id, tl_entity *entity, tilth_map_id map,
                   uint32_t x, uint32_t y);

/* Start to fetch what a move to a tile nearby, or a count around it, will touch. The second needs
 * what the first fetched.
 */
void tl_index_prefetch(tl_entity_index *index, const tl_entity *entity, tilth_point to);
void tl_index_prefetch_links(tl_entity_index *index, const tl_entity *entity, tilth_point to);

/* Must follow when an entity gains or loses a component, which is the kind. */
void tl_index_refresh(tl_entity_index *index, tilth_entity id, tilth_id kind);

#define TL_NOT_COUNTED UINT64_MAX

/* Counts those of a kind within a radius of a tile, with no wrapping. Gives TL_NOT_COUNTED unless
 * the radius is small and the kind has a census. */
uint64_t tl_index_count_near(tl_entity_index *index, tilth_map_id map, uint32_t x, uint32_t y,
                             uint32_t radius, tilth_id kind);

/* The rest build the index if need be, and give false if memory runs out. */

bool tl_index_list_all(tl_entity_index *index);

/* Sets *census to that of a kind, which this starts if it can; or else to TL_CENSUSES, and then the
 * index lists all. */
bool tl_index_census(tl_entity_index *index, tilth_id kind, uint32_t *census);

/* Add those of a kind in an area to a list, in no order, or to a count. */
bool tl_index_list(tl_entity_index *index, tilth_map_id map, tilth_rect area, tilth_id kind,
                   tl_entity_list *found);
bool tl_index_count(tl_entity_index *index, tilth_map_id map, tilth_rect area, tilth_id kind,
                    uint64_t *count);

/* The lowest id of a kind on a tile, or 0. */
bool tl_index_first(tl_entity_index *index, tilth_map_id map, tilth_point tile, tilth_id kind,
                    tilth_entity *found);

void tl_sort_entities(tl_entity_list *list);

#endif
