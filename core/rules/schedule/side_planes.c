/* A table of rows by chunk and slot. */
#include "rules/schedule/side_planes.h"

static bool needs_copy(const tl_schema *schema, const tl_use *use) {
    return use->written && use->reach > 0 && !tl_reads_edges(schema, use);
}

static bool give_slots(tl_context *context, tl_side_planes *sides, tl_chunk *chunk) {
    tl_rows **slots = &sides->by_chunk.items[chunk->index];
    if (*slots)
        return true;
    const size_t bytes = sides->slots * sizeof **slots;
    tl_rows *room = tl_arena_take(context, &sides->arena, bytes);
    if (!room || !TL_PUSH(context, sides->chunks, chunk->index))
        return false;
    *slots = memset(room, 0, bytes);
    return true;
}

static bool copy_plane(tl_context *context, tl_side_planes *sides, const tl_chunk *chunk,
                       const tl_use *use) {
    tl_rows *copy = &sides->by_chunk.items[chunk->index][use->slot];
    const tl_rows rows = tl_plane_rows(&chunk->planes[use->plane]);
    const size_t bytes = (size_t)chunk->shape.height * TL_ROW * rows.size;
    *copy = rows;
    if (rows.first && (copy->first = tl_arena_take(context, &sides->arena, bytes)))
        memcpy(copy->first, rows.first, bytes);
    return copy->first || !rows.first;
}

bool tl_side_planes_prepare(tl_side_planes *sides, const tl_pass *pass, const tl_map *map,
                            const tl_chunk_list *chunks) {
    tl_context *context = map->schema->context;
    for (uint32_t i = 0; i < pass->uses.count; i++) {
        const tl_use *use = &pass->uses.items[i];
        const bool copies = needs_copy(map->schema, use);
        if (!copies && !(use->written && use->plane == TL_SIDE_PLANE))
            continue;
        if (!TL_RESERVE(context, sides->by_chunk, map->chunks.count))
            return false;
        /* All the slots come first, so that those of neighbors share lines of the cache. */
        for (uint32_t k = 0; k < chunks->count; k++)
            if (!give_slots(context, sides, chunks->items[k]))
                return false;
        for (uint32_t k = 0; copies && k < chunks->count; k++)
            if (!copy_plane(context, sides, chunks->items[k], use))
                return false;
    }
    return true;
}

void tl_side_planes_clear(tl_side_planes *sides) {
    while (sides->chunks.count > 0)
        sides->by_chunk.items[sides->chunks.items[--sides->chunks.count]] = NULL;
    sides->arena.mark = (tl_arena_mark){0};
}

void tl_side_planes_free(tl_context *context, tl_side_planes *sides) {
    tl_free(context, (void *)sides->by_chunk.items);
    tl_free(context, sides->chunks.items);
    tl_arena_free(context, &sides->arena);
    *sides = (tl_side_planes){0};
}
