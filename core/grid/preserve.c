#include "grid/preserve.h"

#include "base/error.h"
#include "base/memory.h"

typedef struct PlaneImage {
    tl_image image;
    tl_plane_store *store;
    tl_map *map; /* which may be gone, if the image is only to be discarded */
    tl_chunk *chunk;
    uint32_t index;
    bool shared;
    tl_plane plane;
} PlaneImage;

static void finish_plane(tl_shell *shell, tl_image *image, bool restore) {
    PlaneImage *copy = (PlaneImage *)image;
    tl_plane *discarded = restore ? &copy->chunk->planes[copy->index] : &copy->plane;
    (void)shell;
    tl_plane_make_uniform(copy->store, discarded, (tl_cell){0}, copy->shared);
    if (!restore)
        return;
    *discarded = copy->plane;
    tl_plane_changed(copy->map, copy->chunk, copy->index);
}

tilth_status tl_copy_to_savepoint(tl_map *map, tl_chunk *chunk, uint32_t plane) {
    tl_shell *shell = map->schema->shell;
    tl_plane *own = &chunk->planes[plane];
    bool shared = map->schema->planes.items[plane].shared;
    tl_chunk_fetch(map, chunk, plane);
    TL_TRY(tl_reading_status(map->store));
    uint64_t before = shell->memory;
    PlaneImage *copy = tl_allocate(shell, 1, sizeof *copy);
    if (copy)
        *copy =
            (PlaneImage){{.finish = finish_plane}, map->store, map, chunk, plane, .shared = shared};
    if (!copy || !tl_plane_copy(shell, own, chunk->shape, shared, &copy->plane)) {
        tl_free(shell, copy);
        return TL_NO_MEMORY(shell);
    }
    copy->image.memory = shell->memory - before;
    tl_undo_add(map->undo, &copy->image, &own->stamp);
    return TILTH_OK;
}
