/* The regions of one kind on one map.
 *
 * Each block is labeled alone, into *parts*. A part on the block's border is a *joint*, and the
 * joints of a region are in a list whose first, the *root*, has its totals. So an edit labels one
 * block again. Only if that changes how the block's border is connected are the regions there taken
 * apart and joined again. */
#ifndef TILTH_ADDONS_REGIONS_REGIONS_H
#define TILTH_ADDONS_REGIONS_REGIONS_H

#include "base/exact_sum.h"
#include "entities/table.h"
#include "grid/blocks.h"

enum { TL_MOST_RUNS = TL_PLANE_CELLS / 2 };

typedef struct tl_part {
    uint16_t size, first; /* a cell of the block */
    bool touches_edge;
} tl_part;

/* A *run* is a row's longest stretch of tiles. Runs are numbered row after row. */
typedef struct tl_labels {
    uint64_t bits[TL_ROW];
    uint16_t first_runs[TL_ROW + 1];
    uint8_t sides[TL_SIDES][TL_ROW];  /* 1 + the part of each tile on the border, or 0 */
    uint32_t part_count, joint_count; /* joints come first, in order of appearance in `sides` */
    uint16_t *parts_of_runs;
    tl_part *parts;
} tl_labels;

typedef struct tl_joint {
    struct tl_region_block *block;
    struct tl_joint *root, *next; /* the root is NULL while it is in no region */
    bool is_loose;                /* it is being joined */
    /* At a root. */
    uint32_t first; /* y << 16 | x */
    uint32_t edge_parts;
    uint64_t size;
    uint64_t stamp; /* grows with any change to the region */
} tl_joint;

/* A sum or a count. */
typedef struct tl_total {
    union {
        int64_t integer;
        double number;
    };
    float narrow;
    uint64_t stamp; /* for a root: its stamp when this became the total of its whole region */
} tl_total;

/* One measure in one block. Integers are summed in a sum's first limb. */
typedef struct tl_tally {
    tl_total *totals;   /* by part */
    tl_exact_sum *sums; /* by joint */
} tl_tally;

typedef struct tl_region_block {
    tilth_rect area;
    tl_labels labels;
    tl_joint *joints;
    TL_ARRAY(tl_tally) tallies; /* by measure */
    uint64_t stamp;             /* grows with any change to its parts or tallies */
    bool is_loose, is_new;      /* it has loose joints; they are new */
} tl_region_block;

/* What has been summed or counted. */
typedef struct tl_measure {
    tl_sampler *sampler;
    bool is_integer;
    uint64_t revision, hold;
} tl_measure;

typedef struct tl_regions {
    tl_map *map;
    tl_context *context;
    tl_sampler *of;
    bool has_diagonals;
    uint64_t revision; /* of the store, when they were last current; 0 at first */
    uint64_t hold, stamp;
    uint64_t work;   /* tiles visited since it was last read */
    tl_table blocks; /* of pointers; none for a block that has never had a part */
    TL_ARRAY(tl_measure) measures;
    TL_ARRAY(uint64_t) written; /* by plane: `stamp` when that field was last written */
    TL_ARRAY(tl_region_block *) loose;
    TL_ARRAY(tl_exact_sum) sums;
    tl_points changed;
} tl_regions;

/* A part of a block, which stands for its region. */
typedef struct tl_place_in_region {
    tl_region_block *block; /* NULL where there is none */
    uint32_t part;
} tl_place_in_region;

/* NULL unless the region goes on to the block's border. */
static inline tl_joint *tl_root_of(tl_place_in_region place) {
    return place.part < place.block->labels.joint_count ? place.block->joints[place.part].root
                                                        : NULL;
}

static inline tl_region_block *tl_region_block_at(const tl_regions *regions, tilth_point tile) {
    tl_region_block **row =
        (tl_region_block **)tl_table_find(&regions->blocks, tl_block_key(regions->map, tile));
    return row ? *row : NULL;
}

/* As y << 16 | x. */
static inline uint32_t tl_first_of_part(const tl_region_block *block, const tl_part *part) {
    return ((uint32_t)block->area.y + part->first / TL_ROW) << 16 |
           ((uint32_t)block->area.x + part->first % TL_ROW);
}

/* Takes the first run out of a row's bits, which must have one. */
static inline uint64_t tl_take_run(uint64_t *bits) {
    const uint64_t rest = *bits & (*bits + (*bits & (0 - *bits))), run = *bits ^ rest;
    *bits = rest;
    return run;
}

/* labeling.c. Those that give a bool give false if memory runs out. */

/* Fills in the rest from the bits. */
bool tl_label(const tl_regions *regions, tilth_rect area, tl_labels *labels);
tl_place_in_region tl_region_at(const tl_regions *regions, tilth_point tile);

/* joining.c */

bool tl_regions_update(tl_regions *regions);
void tl_regions_empty(tl_context *context, void *regions);

/* measures.c */

/* Gives the position of a sum or count, which it adds if need be. */
bool tl_find_measure(tl_regions *regions, bool counts, tilth_id name, uint32_t *measure);
bool tl_measure_update(tl_regions *regions, uint32_t measure);
void tl_forget_tallies(tl_context *context, tl_region_block *block);
tl_total tl_total_of(const tl_regions *regions, tl_place_in_region place, uint32_t measure);

/* answers.c */

/* `what` is a TILTH_REGION_ constant. */
tilth_value tl_region_answer(const tl_regions *regions, tl_place_in_region place, int32_t what,
                             uint32_t measure);
tilth_status tl_write_region_field(tl_regions *regions, const tl_definition *field,
                                   uint32_t measure);

/* These add to a list, row after row. */
bool tl_list_region_tiles(tl_regions *regions, tl_place_in_region place, tl_points *tiles);
bool tl_list_regions(const tl_regions *regions, tl_points *firsts);

#endif
