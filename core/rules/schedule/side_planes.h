/* The side planes of a map's chunks, which last while one rule runs and is settled: its requests,
 * the swaps that were granted, and the old values of a plane that is written while neighbors read
 * it. */
#ifndef TILTH_RULES_SCHEDULE_SIDE_PLANES_H
#define TILTH_RULES_SCHEDULE_SIDE_PLANES_H

#include "base/arena.h"
#include "grid/map.h"
#include "rules/ir/pass.h"

/* Starts zeroed. */
typedef struct tl_side_planes {
    TL_ARRAY(tl_rows *) by_chunk; /* by index: NULL, or rows for each slot, which may be NULL too */
    TL_ARRAY(uint32_t) chunks;    /* the indices of those that have some */
    uint32_t slots;
    tl_arena arena;
} tl_side_planes;

static inline tl_rows tl_side_plane(const tl_side_planes *sides, const tl_chunk *chunk,
                                    uint32_t slot) {
    const tl_rows *all =
        chunk->index < sides->by_chunk.capacity ? sides->by_chunk.items[chunk->index] : NULL;
    return all ? all[slot] : (tl_rows){0};
}

/* Whether neighbors read a use through the edges of its planes. */
static inline bool tl_reads_edges(const tl_schema *schema, const tl_use *use) {
    return use->reach == 1 && use->plane != TL_SIDE_PLANE &&
           schema->planes.items[use->plane].has_edges;
}

/* Gives these chunks room for the side planes that the pass writes, and copies the planes that it
 * writes while neighbors read them. False if memory runs out. */
bool tl_side_planes_prepare(tl_side_planes *sides, const tl_pass *pass, const tl_map *map,
                            const tl_chunk_list *chunks);

/* A use's values in a chunk when the pass began: rows, or else *uniform. Safe in tasks, unless the
 * use is written and has edges. */
static inline tl_rows tl_old_values(const tl_side_planes *sides, const tl_chunk *chunk,
                                    const tl_use *use, tl_cell *uniform) {
    const bool is_aside = use->plane == TL_SIDE_PLANE;
    const tl_rows aside = is_aside || (use->written && use->reach > 0)
                              ? tl_side_plane(sides, chunk, use->slot)
                              : (tl_rows){0};
    *uniform = (tl_cell){0};
    if (is_aside || aside.first)
        return aside;
    *uniform = chunk->planes[use->plane].uniform;
    return tl_plane_rows(&chunk->planes[use->plane]);
}

void tl_side_planes_clear(tl_side_planes *sides);
void tl_side_planes_free(tl_context *context, tl_side_planes *sides);

#endif
