/* The undo entry of a plane. */
#include "grid/copy_on_write.h"

#include "base/error.h"
#include "base/memory.h"

typedef struct PlaneEntry {
    tl_undo_entry entry;
    tl_plane_store *store;
    tl_map *map; /* may have been freed, if the entry is only being discarded */
    tl_chunk *chunk;
    uint32_t index;
    tl_plane plane;
} PlaneEntry;

static void finish_plane(tl_context *context, tl_undo_entry *entry, bool restore) {
    PlaneEntry *copy = (PlaneEntry *)entry;
    tl_plane *discarded = restore ? &copy->chunk->planes[copy->index] : &copy->plane;
    (void)context;
    tl_plane_make_uniform(copy->store, discarded, (tl_cell){0});
    if (!restore)
        return;
    *discarded = copy->plane;
    tl_plane_changed(copy->map, copy->chunk, copy->index);
}

tilth_status tl_copy_to_savepoint(tl_map *map, tl_chunk *chunk, uint32_t plane) {
    tl_context *context = map->schema->context;
    tl_plane *own = &chunk->planes[plane];
    tl_chunk_fetch(map, chunk, plane);
    TL_TRY(tl_take_read_error(map->store));
    uint64_t before = context->memory;
    PlaneEntry *copy = tl_allocate(context, 1, sizeof *copy);
    if (copy)
        *copy = (PlaneEntry){{.finish = finish_plane}, map->store, map, chunk, .index = plane};
    if (!copy || !tl_plane_copy(context, own, chunk->shape, &copy->plane)) {
        tl_free(context, copy);
        return TL_NO_MEMORY(context);
    }
    copy->entry.memory = context->memory - before;
    tl_undo_add(map->undo, &copy->entry, &own->stamp);
    return TILTH_OK;
}
