/* Storage for zones. A zone is a list of bit masks, one for each 8x8 square that it touches. Each
 * map has an index from squares to zones. */
#ifndef TILTH_ADDONS_ZONES_ZONES_H
#define TILTH_ADDONS_ZONES_ZONES_H

#include "entities/entities.h"

enum { TL_SQUARE_SIDE = 8, TL_MAX_ZONE_SQUARES = 1 << 18 };

/* A zone's tiles in one square, row by row from the lowest bit; never empty. In a zone's list the
 * key identifies the square, and in a square's list it is the zone's id. Both are sorted by key. */
typedef struct tl_zone_mask {
    uint64_t key, bits;
} tl_zone_mask;

typedef TL_ARRAY(tl_zone_mask) tl_zone_masks;

typedef struct tl_zone {
    tl_zone_masks masks;
    tilth_entity owner;
    tilth_map_id map;
    uint32_t tiles;
    tilth_rect bounds; /* a cache; a width of 0 means that it has to be recomputed */
} tl_zone;

typedef struct tl_zone_index {
    tl_table squares; /* of tl_zone_masks */
    tl_table members; /* a row for each zone, empty ones too */
} tl_zone_index;

typedef struct tl_zones {
    tl_table all; /* of tl_zone */
    /* By map id; NULL, or past the end, for a map that never had zones. */
    TL_ARRAY(tl_zone_index *) maps;
} tl_zones;

static inline uint64_t tl_square_key(uint32_t x, uint32_t y) {
    return 1 + ((uint64_t)(y / TL_SQUARE_SIDE) << 13 | x / TL_SQUARE_SIDE);
}

static inline tilth_point tl_square_corner(uint64_t key) {
    return (tilth_point){(int32_t)((key - 1) & 0x1FFF) * TL_SQUARE_SIDE,
                         (int32_t)((key - 1) >> 13) * TL_SQUARE_SIDE};
}

/* The mask of a square's tiles that lie in an area. */
uint64_t tl_square_bits(uint64_t key, tilth_rect area);

void tl_zones_init(tl_zones *zones, tl_undo *undo);
void tl_zones_free(tl_context *context, tl_zones *zones);

static inline tl_zone_index *tl_zone_index_of(const tl_zones *zones, tilth_map_id map) {
    return map < zones->maps.count ? zones->maps.items[map] : NULL;
}

tilth_rect tl_zone_bounds(tl_zone *zone);

/* Each of these changes nothing if memory runs out, except that under a savepoint, one that removes
 * tiles may have removed some. */
bool tl_zones_leave_map(tl_context *context, tl_zones *zones, tilth_map_id map);
bool tl_zone_set(tl_context *context, tl_zones *zones, tilth_entity id, tilth_map_id map,
                 tilth_entity owner);
bool tl_zone_put(tl_context *context, tl_zones *zones, tilth_entity id, tl_zone_mask mask);
tilth_status tl_zone_edit(tl_context *context, tl_zones *zones, tilth_entity id, tilth_rect area,
                          bool present);

/* Both do nothing if the entity is no zone. The first must precede the second, and takes all the
 * memory that removal needs; it gives false if memory runs out. */
bool tl_zone_preserve(tl_context *context, tl_zones *zones, tilth_entity id);
void tl_zone_remove(tl_context *context, tl_zones *zones, tilth_entity id);

uint64_t tl_zone_bits(const tl_zone *zone, uint64_t key);

/* Lists, by id, the zones with a tile in an area. */
bool tl_zones_within(tl_context *context, const tl_zone_index *index, tilth_rect area,
                     tl_entity_list *found);

#endif
