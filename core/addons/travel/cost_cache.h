/* What a gauge reads on a map, kept block by block in the form that searches want. A block is read
 * when first asked for, and again when its chunks have changed. So a search knows nothing of chunk
 * sides or packing. */
#ifndef TILTH_ADDONS_TRAVEL_COST_CACHE_H
#define TILTH_ADDONS_TRAVEL_COST_CACHE_H

#include "addons/travel/sampler.h"
#include "entities/table.h"

/* One block of a survey. */
typedef struct tl_patch {
    uint64_t revision;     /* of its chunks, when it was read */
    uint64_t checked;      /* the shell's revision when that was last found to hold */
    uint64_t search;       /* the last search to use it, */
    uint32_t sheet;        /* and where that keeps its distances */
    float least;           /* of the values other than 0, or infinity */
    float *values;         /* NULL until asked for */
    uint64_t open[TL_ROW]; /* a word for each row: a bit for each value other than 0 */
} tl_patch;

typedef struct tl_survey {
    const tl_map *map;
    const tl_gauge *gauge;
    tl_rows patches; /* of pointers */
    uint64_t reads;  /* of blocks, so far */
} tl_survey;

/* These take a block by its northwest tile. A patch keeps its address. NULL without memory. */
tl_patch *tl_survey_patch(tl_survey *survey, tilth_point corner, bool with_values);

/* A patch's `least`, for which a uniform block needs none. False without memory. */
bool tl_survey_least(tl_survey *survey, tilth_point corner, float *least);

void tl_survey_free(tl_shell *shell, tl_survey *survey);

static inline tilth_point tl_block_corner(tilth_point tile) {
    return (tilth_point){tile.x & -TL_ROW, tile.y & -TL_ROW};
}

static inline uint64_t tl_block_key(const tl_map *map, tilth_point corner) {
    return 1 + (uint64_t)corner.y / TL_ROW * ((map->width + TL_ROW - 1) / TL_ROW) +
           (uint64_t)corner.x / TL_ROW;
}

#endif
