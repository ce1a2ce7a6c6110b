/* Zones, as a bit for each tile in squares of 8x8, and for each map an index of its squares. */
#ifndef TILTH_ADDONS_ZONES_ZONES_H
#define TILTH_ADDONS_ZONES_ZONES_H

#include "entities/entities.h"

enum { TL_PLOT_SIDE = 8, TL_MAX_PLOTS = 1 << 18 };

/* A zone's tiles in one square, row after row from the lowest bit; never none. In a zone's list the
 * key is the square's, and in a square's list the zone's. Both are sorted by it. */
typedef struct tl_plot {
    uint64_t key, bits;
} tl_plot;

typedef TL_ARRAY(tl_plot) tl_plots;

typedef struct tl_zone {
    tl_plots plots;
    tilth_entity owner;
    tilth_map_id map;
    uint32_t tiles;
    tilth_rect bounds; /* a cache: with no width, they are yet to be found */
} tl_zone;

typedef struct tl_zoning {
    tl_rows squares; /* of tl_plots */
    tl_rows members; /* a row for each zone, empty ones too */
} tl_zoning;

typedef struct tl_zones {
    tl_rows all;                /* of tl_zone */
    TL_ARRAY(tl_zoning *) maps; /* by id; NULL, or past the end, for one that never had zones */
} tl_zones;

static inline uint64_t tl_square_key(uint32_t x, uint32_t y) {
    return 1 + ((uint64_t)(y / TL_PLOT_SIDE) << 13 | x / TL_PLOT_SIDE);
}

static inline tilth_point tl_square_corner(uint64_t key) {
    return (tilth_point){(int32_t)((key - 1) & 0x1FFF) * TL_PLOT_SIDE,
                         (int32_t)((key - 1) >> 13) * TL_PLOT_SIDE};
}

/* The tiles of a square that lie in an area. */
uint64_t tl_square_bits(uint64_t key, tilth_rect area);

void tl_zones_init(tl_zones *zones, tl_undo *undo);
void tl_zones_free(tl_shell *shell, tl_zones *zones);

static inline tl_zoning *tl_zoning_of(const tl_zones *zones, tilth_map_id map) {
    return map < zones->maps.count ? zones->maps.items[map] : NULL;
}

tilth_rect tl_zone_bounds(tl_zone *zone);

/* Each of these can fail without memory, and then changes nothing. But under a savepoint, one that
 * takes tiles out may have taken out some. */
bool tl_zones_leave_map(tl_shell *shell, tl_zones *zones, tilth_map_id map);
bool tl_zone_set(tl_shell *shell, tl_zones *zones, tilth_entity id, tilth_map_id map,
                 tilth_entity owner);
bool tl_zone_put(tl_shell *shell, tl_zones *zones, tilth_entity id, tl_plot plot);
tilth_status tl_zone_edit(tl_shell *shell, tl_zones *zones, tilth_entity id, tilth_rect area,
                          bool present);

/* Both do nothing if the entity is no zone. The first must precede the second, and takes all the
 * memory that removal needs; it gives false if memory runs out. */
bool tl_zone_preserve(tl_shell *shell, tl_zones *zones, tilth_entity id);
void tl_zone_remove(tl_shell *shell, tl_zones *zones, tilth_entity id);

uint64_t tl_zone_bits(const tl_zone *zone, uint64_t key);

/* Lists, by id, the zones with a tile in an area. */
bool tl_zones_within(tl_shell *shell, const tl_zoning *zoning, tilth_rect area,
                     tl_entity_list *found);

#endif
